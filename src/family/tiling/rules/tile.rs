//! One entry of `tiles`.

use serde::Deserialize;
use toml::Spanned;

use super::shape::Shape;
use crate::base::limits;
use crate::family::values::{Checked, Symbols, flaw};
use crate::grid::Offset;

type Rows = Spanned<Vec<Spanned<String>>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a tile, such as { shape = [\"##\"] }")]
pub(super) struct TileTable {
    shape: Rows,
    #[serde(default)]
    rotate: bool,
    #[serde(default)]
    reflect: bool,
    name: Option<Spanned<String>>,
    count: Option<Spanned<WrittenCount>>,
    paint: Option<Rows>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "`count` is a whole number, or two of them: [least, most]")]
enum WrittenCount {
    Exact(i64),
    Range(Vec<i64>),
}

#[derive(Clone, Debug)]
pub(crate) struct Tile {
    pub name: Option<u8>,
    pub is_painted: bool,
    pub least: usize,
    /// [`Tile::ANY_NUMBER`] if there is no bound.
    pub most: usize,
    /// Its orientations, as indices into the rules' shapes. Unnamed tiles may share some.
    pub shapes: Vec<u32>,
}

impl Tile {
    pub(crate) const ANY_NUMBER: usize = usize::MAX;

    pub(crate) fn is_counted(&self) -> bool {
        self.most != Self::ANY_NUMBER
    }

    pub(crate) fn allows(&self, uses: usize) -> bool {
        (self.least..=self.most).contains(&uses)
    }

    /// Its name in a sentence.
    pub(crate) fn label(&self) -> String {
        self.name.map_or("an unnamed tile".into(), |name| char::from(name).into())
    }

    /// Its count in a sentence, such as "exactly 2".
    pub(crate) fn count_in_words(&self) -> String {
        match (self.least, self.most) {
            (_, Self::ANY_NUMBER) => "any number".into(),
            (_, 0) => "none".into(),
            (0, most) => format!("at most {most}"),
            (least, most) if least == most => format!("exactly {most}"),
            (least, most) => format!("{least} to {most}"),
        }
    }
}

impl TileTable {
    /// The tile, still without its shapes, and its orientations. `inputs` has the symbols of open
    /// and blocked cells, and `names` also those of the earlier tiles.
    pub(super) fn validate(
        &self,
        has_colors: bool,
        inputs: &Symbols,
        names: &mut Symbols,
    ) -> Checked<(Tile, Vec<Shape>)> {
        let cells = self.cells()?;
        let name = self.name.as_ref().map(|name| names.one("name", name)).transpose()?;
        let shown = match (&self.paint, name) {
            (Some(paint), _) if has_colors => {
                return flaw(paint, "`paint` cannot be used with `colors`: a tile shows its color");
            }
            (Some(paint), _) if self.rotate || self.reflect => {
                let advice = "list each orientation as a tile with its own `paint`";
                return flaw(
                    paint,
                    format!("a tile with `paint` cannot `rotate` or `reflect`; {advice}"),
                );
            }
            (Some(paint), _) => self.painted(paint, inputs)?,
            (None, _) if has_colors => Vec::new(),
            (None, Some(name)) => vec![name; cells.len()],
            (None, None) => {
                return flaw(
                    &self.shape,
                    "without `colors`, every tile needs a `name` or `paint` to show",
                );
            }
        };
        let [least, most] = self.bounds()?;
        let mut shapes = Shape::orientations(cells, self.rotate, self.reflect);
        shapes.iter_mut().for_each(|shape| shape.shown.clone_from(&shown));
        Ok((
            Tile { name, is_painted: self.paint.is_some(), least, most, shapes: Vec::new() },
            shapes,
        ))
    }

    fn bounds(&self) -> Checked<[usize; 2]> {
        let Some(count) = &self.count else { return Ok([0, Tile::ANY_NUMBER]) };
        let [least, most] = match count.get_ref() {
            _ if self.name.is_none() => return flaw(count, "a tile with a `count` needs a `name`"),
            &WrittenCount::Exact(number) => [number; 2],
            WrittenCount::Range(range) if range.len() == 2 => [range[0], range[1]],
            WrittenCount::Range(_) => {
                return flaw(count, "a range in `count` is two numbers, [least, most]");
            }
        };
        if least < 0 || least > most {
            return flaw(
                count,
                "a `count` is at least 0, and in [least, most] the smaller comes first",
            );
        }
        if least > limits::CELLS as i64 {
            let limit = limits::grouped(limits::CELLS);
            return flaw(count, format!("no board holds this many: the limit is {limit} cells"));
        }
        Ok([least, most.min(limits::CELLS as i64)].map(|number| number as usize))
    }

    /// The symbol of each cell, in row-major order.
    fn painted(&self, paint: &Rows, inputs: &Symbols) -> Checked<Vec<u8>> {
        let (rows, mut shown) = (self.shape.get_ref(), Vec::new());
        if paint.get_ref().len() != rows.len() {
            return flaw(paint, "`paint` must have as many rows as `shape`");
        }
        for (row, drawn) in paint.get_ref().iter().zip(rows) {
            if row.get_ref().chars().count() != drawn.get_ref().len() {
                return flaw(row, "this row of `paint` must be as long as its row of `shape`");
            }
            for (symbol, place) in row.get_ref().chars().zip(drawn.get_ref().chars()) {
                if place == '#' {
                    shown.push(
                        inputs.clone().one("paint", &Spanned::new(row.span(), symbol.into()))?,
                    );
                } else if !matches!(symbol, '.' | ' ') {
                    return flaw(
                        row,
                        format!("{symbol:?} is painted on a gap of the shape; write `.` there"),
                    );
                }
            }
        }
        Ok(shown)
    }

    fn cells(&self) -> Checked<Vec<Offset>> {
        let rows = self.shape.get_ref();
        let width = rows.first().map_or(0, |row| row.get_ref().len());
        let mut cells = Vec::new();
        for (row, down) in rows.iter().zip(0..) {
            let text = row.get_ref();
            if let Some(stray) = text.chars().find(|symbol| !matches!(symbol, '#' | '.')) {
                return flaw(
                    row,
                    format!(
                        "a shape is drawn with `#` for a cell and `.` for a gap, not {stray:?}"
                    ),
                );
            }
            if text.len() != width {
                let found = text.len();
                return flaw(
                    row,
                    format!(
                        "the shape is ragged: this row has length {found}, the first has {width}; pad with `.`"
                    ),
                );
            }
            let filled = text.bytes().zip(0..).filter(|&(symbol, _)| symbol == b'#');
            cells.extend(filled.map(|(_, right)| Offset { down, right }));
        }
        if rows.len().max(width) > limits::SHAPE_SIDE {
            return flaw(
                &self.shape,
                format!("the shape exceeds the limit of {} rows or columns", limits::SHAPE_SIDE),
            );
        }
        if cells.is_empty() {
            return flaw(&self.shape, "the shape is empty: it needs at least one `#`");
        }
        Ok(cells)
    }
}
