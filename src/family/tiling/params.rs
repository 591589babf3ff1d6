//! The `[tiling]` table.

use serde::Deserialize;
use toml::Spanned;

use super::Rule;
use super::shape::{Placement, Shape};
use crate::base::limits;
use crate::family::values::{Checked, OffsetList, Symbols, flaw, number, offsets};
use crate::grid::{Cell, Offset};
use crate::model::coloring::Palette;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case", expecting = "the table [tiling]")]
pub(crate) struct Table {
    open: Spanned<String>,
    blocked: Spanned<String>,
    colors: Spanned<String>,
    stock_per_color: Option<Spanned<i64>>,
    conflicts: OffsetList,
    tiles: Spanned<Vec<TileTable>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a tile, such as { shape = [\"##\"] }")]
struct TileTable {
    shape: Spanned<Vec<Spanned<String>>>,
    #[serde(default)]
    rotate: bool,
    #[serde(default)]
    reflect: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Tiling {
    pub open: u8,
    pub blocked: u8,
    /// Smallest first.
    pub colors: Vec<u8>,
    pub stock: Option<usize>,
    /// Forward only; each also goes backward.
    pub conflicts: Vec<Offset>,
    /// Every orientation of every tile, each once.
    pub shapes: Vec<Shape>,
}

impl Table {
    pub(crate) fn validate(&self) -> Checked<Tiling> {
        let mut symbols = Symbols::default();
        let open = symbols.one("open", &self.open)?;
        let blocked = symbols.one("blocked", &self.blocked)?;
        let mut colors = symbols.many("colors", &self.colors)?;
        if !(1..=limits::COLORS).contains(&colors.len()) {
            return flaw(
                &self.colors,
                format!("`colors` must have 1 to {} symbols", limits::COLORS),
            );
        }
        colors.sort_unstable();
        let stock = self
            .stock_per_color
            .as_ref()
            .map(|stock| number("stock-per-color", stock, 0))
            .transpose()?;
        let conflicts = offsets("conflicts", &self.conflicts)?;
        if !(1..=limits::TILES).contains(&self.tiles.get_ref().len()) {
            return flaw(&self.tiles, format!("`tiles` must have 1 to {} tiles", limits::TILES));
        }
        let mut shapes = Vec::new();
        for tile in self.tiles.get_ref() {
            for shape in Shape::orientations(tile.cells()?, tile.rotate, tile.reflect) {
                if !shapes.contains(&shape) {
                    shapes.push(shape);
                }
            }
        }
        Ok(Tiling { open, blocked, colors, stock, conflicts, shapes })
    }
}

impl TileTable {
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

impl Tiling {
    pub(super) fn palette(&self) -> Palette {
        Palette { colors: self.colors.len(), stock: self.stock }
    }

    /// These rules without those that come after `rule`.
    pub(super) fn up_to(&self, rule: Rule) -> Self {
        let mut relaxed = self.clone();
        if rule != Rule::Stock {
            relaxed.stock = None;
        }
        if rule == Rule::Cover {
            relaxed.colors.truncate(1);
            relaxed.conflicts.clear();
        }
        relaxed
    }

    /// The cells that `placement` covers, in row-major order.
    #[inline]
    pub(crate) fn cells(&self, placement: Placement) -> impl Iterator<Item = Cell> + Clone {
        self.shapes[placement.shape as usize]
            .cells
            .iter()
            .map(move |&offset| placement.anchor.step(offset))
    }

    /// The place in the order of a symbol that is a color.
    pub(crate) fn color_of(&self, symbol: u8) -> usize {
        self.colors.partition_point(|&color| color < symbol)
    }

    /// The fewest tiles that could cover `cells` cells.
    pub(super) fn fewest_tiles(&self, cells: usize) -> usize {
        cells.div_ceil(self.shapes.iter().map(|shape| shape.cells.len()).max().unwrap_or(1))
    }
}
