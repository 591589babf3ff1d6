//! What the page needs to let someone draw a board: its symbols, its geometry, and boards of other sizes.

use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Page, rows};
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::grid::{Board, Dimensions, Drawing, Point, Tessellation, tessellation};
use crate::judge::{CellForm, Sizing};
use crate::render::canvas::{self, Look};
use crate::render::picture::{Mark, Medium, Panel, Sign, Square, Viewport};
use crate::render::sign;
use crate::render::symbols::square_of;
use crate::tools::generate::Generator;

/// The side of a board that is made where there is none to go by.
const PLAIN_SIDE: usize = 5;

/// Asks for another board in the place of the present one.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Reshape {
    /// Its rows, columns and layers, unless it keeps its size.
    sides: Option<[usize; 3]>,
    /// The drawing of which the present board is the top left part, since it was made smaller.
    uncut: Option<Vec<String>>,
    fill: Fill,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Fill {
    Keep,
    Clear,
    /// With a seed.
    Random(u64),
}

/// Fails unless all of `board` fits in a picture.
pub(super) fn drawable(board: Board) -> Result<Board> {
    let (size, room) = (board.size(), Medium::Slide.room(&board, true));
    match size.rows <= room.rows && size.cols <= room.cols {
        true => Ok(board),
        false => Err(Error::too_large(format!(
            "the board's picture is {size}, and this page draws at most {room}"
        ))),
    }
}

/// The picture in `rows`, whatever its symbols are, and even if the rules refuse it.
fn drawing(grid: &'static Tessellation, rows: &[String]) -> Result<Drawing> {
    let byte = |symbol: char| if symbol.is_ascii() { symbol as u8 } else { b'?' };
    let rows = rows.iter().map(|row| row.chars().map(byte).collect()).collect();
    let drawing = Drawing::new(grid, rows).map_err(|fault| Error::input(fault.message))?;
    limits::check(drawing.size().area(), limits::CELLS, "the board", "cells")?;
    let has_cells = drawing.size().area() > 0;
    has_cells.then_some(drawing).ok_or_else(|| Error::input("a board has at least one cell"))
}

fn outline(grid: &'static Tessellation, rows: &[String]) -> Result<Board> {
    drawable(drawing(grid, rows)?.board([0, 1], None).with_cells(|_| true))
}

/// Where the cells of a picture lie on the grid of that `name`, and its rows, columns and layers.
pub(super) fn geometry(name: &str, rows: &[String]) -> Result<Value> {
    let grid = tessellation::ALL.into_iter().find(|grid| grid.name == name);
    let board = &outline(grid.ok_or_else(|| Error::input("there is no such grid"))?, rows)?;
    let panel = Panel::new("", board, Viewport::whole(board.size()), |_| Square::default());
    let mut geometry = canvas::geometry(&panel);
    geometry["sides"] = json!(board.dimensions().lengths());
    Ok(geometry)
}

/// The row, the column and the layer of `point` as a board's size counts them, and then its kind.
fn coordinates(grid: &Tessellation, point: Point) -> [i32; 4] {
    let upright = point.col - grid.slant as i32 * point.row;
    [point.row, upright.div_euclid(grid.columns_per_side as i32), point.layer, point.kind]
}

impl Page {
    /// The rules, the symbols that a cell can be painted with, and the sides that a board has.
    pub(super) fn describe(&self) -> Value {
        let (rules, family) = (&self.rules, &*self.rules.family);
        let [clear, set] = family.input_symbols();
        let meanings = match family.allows_holes() {
            true => ["blocked", "open"],
            false => ["moves second", "moves first"],
        };
        let given = if family.start().is_some() { "start" } else { "given" };
        let has_clear = family.has_clear_cells();
        let symbols = [clear, set].into_iter().zip(meanings).skip(usize::from(!has_clear));
        let symbols = symbols.chain(family.optional().map(|symbol| (symbol, "optional")));
        let symbols = symbols.chain(family.given_symbols().iter().map(|&symbol| (symbol, given)));
        let brush = |(symbol, meaning)| {
            let square = square_of(symbol, family);
            let mark = if meaning == given { Mark::Given } else { Mark::None };
            json!({
                "symbol": char::from(symbol),
                "meaning": meaning,
                "look": Look::of(&square.clone().marked(mark)),
                "sign": sign(&Sign::Square(square)),
            })
        };
        let sides = match rules.input.sizing {
            _ if rules.input.only_size.is_some() => [None; 3],
            Sizing::Side => [Some("Side"), None, None],
            Sizing::Length => [None, Some("Length"), None],
            _ => [Some("Rows"), Some("Columns"), rules.input.grid.has_layers.then_some("Layers")],
        };
        json!({
            "source": rules.source(),
            "title": rules.title(),
            "about": about(rules.source()),
            "family": rules.family(),
            "grid": rules.input.grid.name,
            "symbols": {
                "blocked": has_clear.then_some(char::from(clear)),
                "open": char::from(set),
                "start": family.start().map(char::from),
                "optional": family.optional().map(char::from),
            },
            "hasGivens": family.tiling().is_some_and(|rules| rules.givens),
            "brushes": Vec::from_iter(symbols.map(brush)),
            "sides": sides,
        })
    }

    /// The new board, and the larger drawing that it is cut from, if it is.
    pub(super) fn reshape(&self, wish: &Reshape) -> Result<Value> {
        let (rules, input) = (&self.rules, &self.rules.input);
        let wanted = wish.sides.map(|sides| match input.sizing {
            Sizing::Side => input.of_extent(sides[0]),
            Sizing::Length => input.of_extent(sides[1]),
            _ => input.of_extent(1).map(|axis, _| sides[axis]),
        });
        let wanted = input.only_size.map(|only| only.size().into()).or(wanted);
        wanted.map_or(Ok(()), |size| rules.check_size(size, "the board"))?;
        let is_legal = |board: &Board| {
            (!board.has_spaces() || input.cells == CellForm::Picture)
                && rules.check_size(board.dimensions(), "").is_ok()
                && wanted.is_none_or(|size| size == board.dimensions())
        };
        let present = outline(input.grid, &self.rows).ok().filter(is_legal);
        let plain = || drawable(wanted.unwrap_or(input.of_extent(PLAIN_SIDE)).board(true));
        let frame = present.clone().map_or_else(plain, Ok)?;
        let size = frame.dimensions();
        let (board, uncut) = match wish.fill {
            Fill::Keep if present.is_some() => (self.rows.clone(), wish.uncut.clone()),
            Fill::Keep => self.resized(size, wish.uncut.as_deref().unwrap_or_default()),
            Fill::Clear => (rows(&frame, rules), None),
            Fill::Random(seed) => {
                let meter = &mut self.options.meter()?;
                let board = Generator::new(rules, seed).next(Some(size), None, meter)?;
                (rows(&drawable(board)?, rules), None)
            }
        };
        Ok(json!({ "board": board, "uncut": uncut }))
    }

    /// The drawing in a frame of `size`, and in one that holds all of it, if that is larger. The gaps of a
    /// picture become blocked cells, if the rules have those.
    fn resized(&self, size: Dimensions, uncut: &[String]) -> (Vec<String>, Option<Vec<String>>) {
        let (grid, [blocked, open]) = (size.grid, self.rules.family.input_symbols());
        let (mut symbols, mut drawn) = (FxHashMap::default(), [0; 3]);
        for picture in [uncut, &self.rows].into_iter().filter_map(|rows| drawing(grid, rows).ok()) {
            let at = |cell| coordinates(grid, picture.layout.point(cell));
            let left = picture.symbols().map(|(cell, _)| at(cell)[1]).min().unwrap_or(0);
            for (cell, symbol) in picture.symbols() {
                let mut place = at(cell);
                place[1] -= left;
                drawn = [0, 1, 2].map(|axis| drawn[axis].max(place[axis] + 1));
                // A start that has been painted anew replaces the one that was cut off.
                if Some(symbol) == self.rules.family.start() {
                    symbols.values_mut().filter(|old| **old == symbol).for_each(|old| *old = open);
                }
                symbols.insert(place, symbol);
            }
        }
        let framed = |size: Dimensions| {
            let frame = size.board(true);
            let mut rows = vec![vec![b' '; frame.cols()]; frame.rows()];
            for cell in frame.cells() {
                let place = coordinates(grid, frame.layout().point(cell));
                let is_gap = (0..3).all(|axis| place[axis] < drawn[axis]);
                let blank =
                    if is_gap && self.rules.family.has_clear_cells() { blocked } else { open };
                rows[cell.row()][cell.col()] = symbols.get(&place).copied().unwrap_or(blank);
            }
            rows.iter().map(|row| String::from_utf8_lossy(row.trim_ascii_end()).into()).collect()
        };
        let whole = size.map(|axis, length| length.max(drawn[axis] as usize));
        (framed(size), (whole != size && whole.area() <= limits::CELLS).then(|| framed(whole)))
    }
}

/// The start of the comment that heads a rule file: whole paragraphs, until they are more than a name and a credit.
fn about(source: &str) -> String {
    const ENOUGH: usize = 80;
    let lines =
        Vec::from_iter(source.lines().map_while(|line| Some(line.strip_prefix('#')?.trim())));
    let mut words = Vec::new();
    for paragraph in lines.split(|line| line.is_empty()) {
        words.extend(paragraph.iter().copied());
        if words.iter().map(|line: &&str| line.len()).sum::<usize>() >= ENOUGH {
            break;
        }
    }
    words.join(" ")
}
