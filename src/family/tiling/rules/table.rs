//! The `[tiling]` table.

use serde::Deserialize;
use toml::Spanned;

use super::shape::Shape;
use super::tile::TileTable;
use super::{Coverage, Tile, Tiling};
use crate::base::limits;
use crate::family::values::{Checked, OffsetList, Symbols, flaw, number, offsets};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case", expecting = "the table [tiling]")]
pub(crate) struct Table {
    open: Spanned<String>,
    blocked: Spanned<String>,
    colors: Option<Spanned<String>>,
    stock_per_color: Option<Spanned<i64>>,
    conflicts: Option<OffsetList>,
    tiles: Spanned<Vec<TileTable>>,
    #[serde(default)]
    cover: Coverage,
    #[serde(default)]
    givens: bool,
}

impl Table {
    pub(crate) fn validate(&self) -> Checked<Tiling> {
        let mut inputs = Symbols::default();
        let open = inputs.one("open", &self.open)?;
        let blocked = inputs.one("blocked", &self.blocked)?;
        let colors = self.colors(inputs.clone())?;
        let stock = self.stock_per_color.as_ref().map(|stock| number("stock-per-color", stock, 0));
        let conflicts = self.conflicts.as_ref().map(|list| offsets("conflicts", list));
        let (stock, conflicts) = (stock.transpose()?, conflicts.transpose()?.unwrap_or_default());
        let (tiles, shapes) = self.tiles(&inputs)?;
        let mut symbols = colors.clone();
        symbols.extend(shapes.iter().flat_map(|shape| &shape.shown));
        symbols.sort_unstable();
        symbols.dedup();
        let (cover, givens) = (self.cover, self.givens);
        Ok(Tiling {
            open,
            blocked,
            colors,
            symbols,
            stock,
            conflicts,
            tiles,
            shapes,
            cover,
            givens,
        })
    }

    fn colors(&self, mut taken: Symbols) -> Checked<Vec<u8>> {
        let Some(listed) = &self.colors else {
            return match (&self.conflicts, &self.stock_per_color) {
                (Some(list), _) => {
                    flaw(list, "`conflicts` needs `colors`: tiles in conflict differ in color")
                }
                (_, Some(stock)) => flaw(
                    stock,
                    "`stock-per-color` needs `colors`; to use each piece once, give it `count = 1`",
                ),
                _ => Ok(Vec::new()),
            };
        };
        let mut colors = taken.many("colors", listed)?;
        if !(1..=limits::COLORS).contains(&colors.len()) {
            return flaw(listed, format!("`colors` must have 1 to {} symbols", limits::COLORS));
        }
        colors.sort_unstable();
        Ok(colors)
    }

    fn tiles(&self, inputs: &Symbols) -> Checked<(Vec<Tile>, Vec<Shape>)> {
        if !(1..=limits::TILES).contains(&self.tiles.get_ref().len()) {
            return flaw(&self.tiles, format!("`tiles` must have 1 to {} tiles", limits::TILES));
        }
        let (mut tiles, mut shapes) = (Vec::<Tile>::new(), Vec::<Shape>::new());
        let mut names = inputs.clone();
        for (table, index) in self.tiles.get_ref().iter().zip(0..) {
            let (mut tile, orientations) =
                table.validate(self.colors.is_some(), inputs, &mut names)?;
            for mut shape in orientations {
                shape.tile = index;
                let is_same_tile = |other: u32| {
                    other == index || tile.name.or(tiles[other as usize].name).is_none()
                };
                let known = shapes.iter().position(|known| {
                    (&known.cells, &known.shown) == (&shape.cells, &shape.shown)
                        && is_same_tile(known.tile)
                });
                tile.shapes.push(known.unwrap_or(shapes.len()) as u32);
                shapes.extend(known.is_none().then_some(shape));
            }
            tile.shapes.sort_unstable();
            tile.shapes.dedup();
            tiles.push(tile);
        }
        Ok((tiles, shapes))
    }
}
