//! The `[tiling]` table.

use rustc_hash::FxHashMap;
use serde::Deserialize;
use toml::Spanned;

use super::conflicts::{self, Conflicts};
use super::group_table::GroupTable;
use super::shape::Shape;
use super::tile::{TileContext, TileTable};
use super::{Coverage, Tile, Tiling, labels};
use crate::base::error::joined;
use crate::base::limits;
use crate::family::values::{Checked, Symbols, closest, flaw, number, spare_symbol};
use crate::grid::{SQUARE, Tessellation, tessellation};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case", expecting = "the table [tiling]")]
pub(crate) struct Table {
    open: Spanned<String>,
    blocked: Option<Spanned<String>>,
    colors: Option<Spanned<String>>,
    stock_per_color: Option<Spanned<i64>>,
    conflicts: Option<Conflicts>,
    tiles: Spanned<Vec<Spanned<TileTable>>>,
    #[serde(default)]
    cover: Coverage,
    #[serde(default)]
    givens: bool,
    grid: Option<Spanned<String>>,
    optional: Option<Spanned<String>>,
    #[serde(default)]
    groups: Vec<Spanned<GroupTable>>,
    #[serde(default)]
    labels: Vec<Spanned<labels::Row>>,
}

impl Table {
    pub(crate) fn validate(&self) -> Checked<Tiling> {
        let (grid, mut inputs) = (self.grid()?, Symbols::default());
        let open = inputs.one("open", &self.open)?;
        let blocked = inputs.one_if("blocked", &self.blocked)?;
        let optional = inputs.one_if("optional", &self.optional)?;
        let colors = self.colors(inputs.clone())?;
        let stock = self.stock_per_color.as_ref().map(|stock| number("stock-per-color", stock, 0));
        let conflicts = self.conflicts.as_ref().map(|value| conflicts::steps(value, grid));
        let (stock, conflicts) = (stock.transpose()?, conflicts.transpose()?.unwrap_or_default());
        let has_colors = self.colors.is_some();
        let (tiles, shapes) =
            self.tiles(TileContext { grid, has_colors, names: inputs.clone(), inputs })?;
        let mut symbols = colors.clone();
        symbols.extend(shapes.iter().flat_map(|shape| &shape.shown));
        symbols.sort_unstable();
        symbols.dedup();
        let (cover, givens) = (self.cover, self.givens);
        let mut rules = Tiling {
            grid,
            open,
            blocked: blocked.unwrap_or_else(|| {
                spare_symbol(&[&symbols, &[open][..], optional.as_slice()].concat())
            }),
            has_blocked: blocked.is_some(),
            optional,
            colors,
            symbols,
            stock,
            conflicts,
            groupings: Vec::new(),
            tiles,
            shapes,
            cover,
            givens,
            labels: self.labels.iter().map(labels::Row::words).collect::<Checked<_>>()?,
        };
        for (table, number) in self.groups.iter().zip(1..) {
            limits::check(number, limits::GROUPINGS, "`groups`", "entries")
                .or_else(|error| flaw(table, error.message()))?;
            rules.groupings.push(table.get_ref().validate(&rules)?);
        }
        Ok(rules)
    }

    fn grid(&self) -> Checked<&'static Tessellation> {
        let Some(value) = &self.grid else { return Ok(&SQUARE) };
        let names = || tessellation::ALL.iter().map(|grid| grid.name);
        if let Some(grid) = tessellation::ALL.iter().find(|grid| grid.name == value.get_ref()) {
            return Ok(grid);
        }
        let known = joined(names().map(|name| format!("\"{name}\"")), "or");
        let guess =
            closest(value.get_ref(), names()).map(|name| format!("; did you mean \"{name}\"?"));
        flaw(value, format!("`grid` must be {known}{}", guess.unwrap_or_default()))
    }

    fn colors(&self, mut taken: Symbols) -> Checked<Vec<u8>> {
        let Some(listed) = &self.colors else {
            let fault =
                "`stock-per-color` needs `colors`; to use each piece once, give it `count = 1`";
            return self
                .stock_per_color
                .as_ref()
                .map_or(Ok(Vec::new()), |stock| flaw(stock, fault));
        };
        let mut colors = taken.many("colors", listed)?;
        if !(1..=limits::COLORS).contains(&colors.len()) {
            return flaw(listed, format!("`colors` must have 1 to {} symbols", limits::COLORS));
        }
        colors.sort_unstable();
        Ok(colors)
    }

    fn tiles(&self, mut context: TileContext) -> Checked<(Vec<Tile>, Vec<Shape>)> {
        let (mut tiles, mut shapes) = (Vec::<Tile>::new(), Vec::<Shape>::new());
        // A named tile has shapes of its own, and the unnamed ones share theirs.
        let mut numbers = FxHashMap::default();
        let (grid, mut forms_so_far, mut cells_so_far) = (context.grid, 0, 0);
        for (table, index) in self.tiles.get_ref().iter().zip(0..) {
            let (mut tile, forms) = TileTable::validate(table, &mut context)?;
            forms_so_far += forms.len();
            cells_so_far += forms.iter().map(|form| form.cells.len()).sum::<usize>();
            limits::check(forms_so_far, limits::SHAPES, "`tiles`", "shapes")
                .and(limits::check(cells_so_far, limits::SHAPE_CELLS, "`tiles`", "cells"))
                .or_else(|error| flaw(table, error.message()))?;
            for form in forms {
                let first = tile.shapes.len();
                for shape in table.get_ref().orientations(&form, grid) {
                    let key = (tile.name, shape.kind, shape.cells.clone(), shape.shown.clone());
                    tile.shapes.push(*numbers.entry(key).or_insert_with(|| {
                        shapes.push(Shape { tile: index, ..shape });
                        shapes.len() as u32 - 1
                    }));
                }
                tile.forms.extend(tile.shapes[first..].iter().copied().min_by_key(|&number| {
                    let shape = &shapes[number as usize];
                    (shape.span(grid, |at| at.layer), shape.span(grid, |at| at.row), number)
                }));
            }
            tile.shapes.sort_unstable();
            tile.shapes.dedup();
            tiles.push(tile);
        }
        if tiles.is_empty() {
            return flaw(&self.tiles, "`tiles` must have at least one tile");
        }
        Ok((tiles, shapes))
    }
}
