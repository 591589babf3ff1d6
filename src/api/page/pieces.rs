//! The tiles of the rules as pieces that a person draws, and the rule file that their drawing makes.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::drawing::{brush, drawing};
use super::tables::Tables;
use super::{Page, rows};
use crate::base::error::{Error, Result, counted};
use crate::family::tiling::{Tile, Tiling};
use crate::grid::{Board, Point, Tessellation};
use crate::render::parts::figure;
use crate::render::picture::{Medium, Paint, Square};
use crate::render::tiling::Scene;
use crate::rules::Rules;

/// A gap and a cell of a shape.
const SYMBOLS: [u8; 2] = *b".#";
/// The least rows and columns of a frame, and the least side of one for cubes.
const FLAT_FRAME: i32 = 6;
const SOLID_FRAME: i32 = 3;

/// A tile as the page edits it.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Draft {
    /// Its index among the tiles of the rule file, unless it is new.
    origin: Option<usize>,
    name: Option<String>,
    /// Its shape, with room around it. A tile with paint or with several forms has none, and keeps those.
    frame: Option<Vec<String>>,
    /// A number, two of them, or null, as the rule file has it.
    count: Value,
    rotate: bool,
    reflect: bool,
}

fn cells_of(grid: &'static Tessellation, picture: &[String]) -> Result<Vec<Point>> {
    let drawing = drawing(grid, picture)?;
    let cells = drawing.symbols().filter(|&(_, symbol)| symbol == SYMBOLS[1]);
    let cells = Vec::from_iter(cells.map(|(cell, _)| drawing.layout.point(cell)));
    (!cells.is_empty())
        .then_some(cells)
        .ok_or_else(|| Error::input("a piece has at least one cell"))
}

/// A picture of the `cells` of a shape, with at least one gap on each side.
fn framed(grid: &'static Tessellation, cells: &[Point]) -> Vec<String> {
    let range = |along: fn(&Point) -> i32| {
        let places = cells.iter().map(along);
        [places.clone().min(), places.max()].map(Option::unwrap_or_default)
    };
    let widened = |[low, high]: [i32; 2], unit: i32| {
        let least = unit * if grid.has_layers { SOLID_FRAME } else { FLAT_FRAME };
        let spare = (least - (high - low + 1)).max(2 * unit);
        low - spare / 2..=high + (spare + 1) / 2
    };
    let [bottom, top] = range(|at| at.layer);
    let top = if grid.has_layers { (top + 1).max(bottom + SOLID_FRAME - 1) } else { top };
    let mut all = Vec::new();
    for row in widened(range(|at| at.row), 1) {
        for layer in bottom..=top {
            let cols = widened(range(|at| at.col), grid.columns_per_side as i32);
            all.extend(cols.filter_map(|col| grid.point(row, layer, col)));
        }
    }
    let (frame, mut all) = (Board::around(grid, &all), all.iter());
    rows(
        &frame
            .with_cells(|cell| frame.get(cell) && all.next().is_some_and(|at| cells.contains(at))),
        SYMBOLS,
    )
}

fn pieces_of(rules: &Tiling, tables: &Tables<'_>) -> Result<Vec<Draft>> {
    let piece = |(index, tile): (usize, &Tile)| {
        let rows = tables
            .get(index, "shape")
            .and_then(|shape| shape.as_array())
            .filter(|_| !tile.is_painted);
        let rows = rows.map(|rows| {
            Vec::from_iter(rows.iter().filter_map(|row| row.get_ref().as_str().map(String::from)))
        });
        let is_on = |key| tables.get(index, key).and_then(|value| value.as_bool()).unwrap_or(false);
        Ok(Draft {
            origin: Some(index),
            name: tile.name.map(|name| char::from(name).into()),
            frame: rows
                .map(|rows| cells_of(rules.grid, &rows))
                .transpose()?
                .map(|cells| framed(rules.grid, &cells)),
            count: match [tile.least, tile.most] {
                _ if !tile.is_counted() => Value::Null,
                [least, most] if least == most => most.into(),
                bounds => json!(bounds),
            },
            rotate: is_on("rotate"),
            reflect: is_on("reflect"),
        })
    };
    rules.tiles.iter().enumerate().map(piece).collect()
}

impl Draft {
    /// Each key that the page sets, and its value in TOML, unless it is left out.
    fn entries(&self, grid: &'static Tessellation) -> Result<[(&'static str, Option<String>); 5]> {
        let cells = self.frame.as_ref().map(|frame| cells_of(grid, frame)).transpose()?;
        Ok([
            ("name", self.name.as_ref().map(|name| json!(name).to_string())),
            ("count", (!self.count.is_null()).then(|| self.count.to_string())),
            ("rotate", self.rotate.then(|| "true".into())),
            ("reflect", self.reflect.then(|| "true".into())),
            (
                "shape",
                cells.map(|cells| format!("{:?}", rows(&Board::around(grid, &cells), SYMBOLS))),
            ),
        ])
    }
}

/// Such as "17 to 20 cells". Without a `most`, there is no bound.
fn area_in_words(least: usize, most: Option<usize>) -> String {
    match most {
        Some(most) if most == least => counted(most, "cell"),
        Some(most) => format!("{least} to {most} cells"),
        None if least == 0 => "any number of cells".into(),
        None => format!("{least} cells or more"),
    }
}

impl Page {
    /// The pieces and a picture of each, the frame and the free names for a new one, the brushes of a frame, and the areas of board and pieces.
    pub(super) fn pieces(&self) -> Result<Value> {
        let rules = self.rules.family.tiling_for("drawing pieces")?;
        let scene = Scene { rules, board: &Board::empty(), medium: Medium::Page };
        let figures = rules
            .tiles
            .iter()
            .enumerate()
            .map(|(index, tile)| figure(&scene.piece(index, tile.forms[0], None)));
        let is_free = |name: &u8| {
            !self.rules.family.symbols().contains(name)
                && rules.tiles.iter().all(|tile| tile.name != Some(*name))
        };
        let names = (b'A'..=b'Z').chain(b'a'..=b'z').filter(is_free).map(char::from);
        let most = rules
            .tiles
            .iter()
            .map(|tile| tile.is_counted().then(|| tile.most * rules.areas_of(tile)[1]));
        let paints = SYMBOLS.into_iter().zip([Paint::Plain, Paint::Tint(0)]);
        Ok(json!({
            "pieces": pieces_of(rules, &Tables::new(self.rules.source(), ["tiling", "tiles"])?)?,
            "figures": Vec::from_iter(figures),
            "newFrame": framed(rules.grid, &[Point::default()]),
            "names": Vec::from_iter(names),
            "brushes": Vec::from_iter(paints.map(|(symbol, paint)| brush(symbol, "", Square::new(symbol, paint)))),
            "boardArea": self.board().ok().map(|board| area_in_words(board.required(), Some(board.count()))),
            "pieceArea": area_in_words(rules.least_covered(), most.sum()),
        }))
    }

    /// The text of the rule file with these `pieces` as its tiles. Only what differs is written anew.
    pub(super) fn rewrite(&self, pieces: &[Draft]) -> Result<Value> {
        let rules = self.rules.family.tiling_for("drawing pieces")?;
        let mut tables = Tables::new(self.rules.source(), ["tiling", "tiles"])?;
        for (index, old) in pieces_of(rules, &tables)?.iter().enumerate() {
            match pieces.iter().find(|piece| piece.origin == old.origin) {
                Some(new) => {
                    let pairs = new.entries(rules.grid)?.into_iter().zip(old.entries(rules.grid)?);
                    tables.change(index, pairs.filter(|(new, old)| new != old).map(|(new, _)| new));
                }
                None => tables.remove(index),
            }
        }
        for new in pieces.iter().filter(|piece| piece.origin.is_none()) {
            tables.push(
                new.entries(rules.grid)?.into_iter().filter_map(|(key, value)| Some((key, value?))),
            );
        }
        let text = tables.text();
        Rules::from_toml(&text).map_err(|error| Error::input(error.message()))?;
        Ok(text.into())
    }
}
