//! What the page needs to let someone draw a board: its symbols, its geometry, and boards of other sizes.

use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Page, board_json};
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::random::Random;
use crate::family::tiling::Tiles;
use crate::grid::{Board, Dimensions, Drawing, Point, Size, Tessellation, tessellation};
use crate::judge::{CellForm, Sizing};
use crate::render::canvas::{self, Look};
use crate::render::picture::{Mark, Medium, Paint, Panel, Sign, Square, Viewport};
use crate::render::sign;
use crate::render::symbols::square_of;
use crate::render::tiling::{Scene, tint_of_region};
use crate::tools::generate::Generator;

/// The side of a board that is made where there is none to go by.
const PLAIN_SIDE: usize = 5;

/// Asks for another board in the place of the present one.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(super) struct Reshape {
    /// Its rows, columns and layers, unless it keeps its size.
    sides: Option<[usize; 3]>,
    /// The drawing of which the present board is the top left part, since it was made smaller.
    uncut: Option<Vec<String>>,
    /// The same for its map.
    uncut_map: Option<Vec<String>>,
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
pub(super) fn drawing(grid: &'static Tessellation, rows: &[String]) -> Result<Drawing> {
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

/// What paints `symbol`, which looks like `square`.
pub(super) fn brush(symbol: u8, meaning: &str, square: Square) -> Value {
    let look = Look::of(&square);
    let sign = sign(&Sign::Square(square.marked(Mark::None)));
    json!({ "symbol": char::from(symbol), "meaning": meaning, "look": look, "sign": sign })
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
            let mark = if meaning == given { Mark::Given } else { Mark::None };
            brush(symbol, meaning, square_of(symbol, family).marked(mark))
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
            "hasMap": rules.input.has_map,
            "hasGround": family.tiling().is_some_and(|rules| !rules.groupings.is_empty() || !rules.labels.is_empty()),
            "brushes": Vec::from_iter(symbols.map(brush)),
            "sides": sides,
        })
    }

    /// For rules with groups or labels, which its symbols do not show: the board without an answer, a brush for each
    /// region and for one more, and the sets of labeled cells of which a person chooses one each.
    pub(super) fn ground(&self) -> Result<Value> {
        let (rules, board) = (self.rules.family.tiling_for("this picture")?, &self.board()?);
        let mut regions = Vec::from_iter(board.map().into_iter().flat_map(|map| map.labels()));
        let wanted = board.map().map_or(0, |_| board.rows().max(regions.len() + 1));
        let spare =
            Vec::from_iter((b'A'..=b'Z').chain(b'a'..=b'z').filter(|name| !regions.contains(name)));
        regions.extend(spare.into_iter().take(wanted - regions.len()));
        regions.sort_unstable();
        let region =
            |name| brush(name, "region", Square::new(name, Paint::Tint(tint_of_region(name))));
        Ok(json!({
            "coloring": canvas::coloring(&Scene { rules, board, medium: Medium::Slide }.to_draw_on(&Tiles::default())),
            "regions": Vec::from_iter(regions.into_iter().map(region)),
            "choices": rules.labeled_cells(board),
        }))
    }

    /// The new board and its map, and the larger ones that they are cut from.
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
        let tiling = rules.family.tiling();
        let mut blank = tiling.map_or(frame.clone(), |rules| rules.with_plain_map(frame.clone()));
        let labeled = tiling.map_or(Vec::new(), |rules| rules.labeled_cells(&frame));
        let (board, uncut) = match wish.fill {
            Fill::Keep if present.is_some() => (self.rows.clone(), wish.uncut.clone()),
            Fill::Keep => self.resized(size, wish.uncut.as_deref().unwrap_or_default()),
            Fill::Clear => return Ok(board_json(&blank, rules)),
            Fill::Random(seed) if !labeled.is_empty() => {
                let random = &mut Random::new(seed);
                labeled.iter().for_each(|cells| blank.set(cells[random.below(cells.len())], false));
                return Ok(board_json(&blank, rules));
            }
            Fill::Random(seed) => {
                let board = Generator::new(rules, seed).next(
                    Some(size),
                    None,
                    &mut self.options.meter()?,
                )?;
                return Ok(board_json(&drawable(board)?, rules));
            }
        };
        let whole = self
            .map
            .as_deref()
            .map(|map| overlaid(map, wish.uncut_map.as_deref().unwrap_or_default()));
        let map = whole.as_deref().and_then(|whole| resized_map(whole, frame.size()));
        let map = map.unwrap_or_else(|| board_json(&blank, rules)["map"].take());
        Ok(json!({ "board": board, "map": map, "uncut": uncut, "uncutMap": whole }))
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

/// The rows of `top`, continued by whatever of `below` sticks out to the right and at the bottom.
fn overlaid(top: &[String], below: &[String]) -> Vec<String> {
    let row = |row| {
        let [top, below] = [top, below].map(|rows| rows.get(row).map_or("", String::as_str));
        top.chars().chain(below.chars().skip(top.len())).collect()
    };
    (0..top.len().max(below.len())).map(row).collect()
}

/// `map` cut to `size`, or with its last row and column repeated.
fn resized_map(map: &[String], size: Size) -> Option<Value> {
    let row = |row| {
        let own = map.get(row).or(map.last())?;
        let last = own.chars().last()?;
        Some(String::from_iter(own.chars().chain(std::iter::repeat(last)).take(size.cols)))
    };
    (0..size.rows).map(row).collect()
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
