//! The rules of a tiling as an exact cover problem.
//!
//! Each cell is covered once, by a tile in some color or by being left uncovered. A tile's count and
//! a color's stock are items with bounds. So is a conflict: of the tiles of one color, at most one
//! covers exactly one of two conflicting cells.

use std::cmp::Reverse;

use super::instance::{Instance, check_placement_cells};
use super::parts::narrow;
use super::weights::{Periods, Weights};
use super::{Coverage, Placement, Tiles, Tiling};
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::family::Pick;
use crate::grid::Cell;
use crate::model::coloring::Color;
use crate::model::cover::{Bounds, Cover, Symmetry};
use crate::model::lists::Lists;

/// Which colors a placement is offered in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Offered {
    /// Solutions and tilings then correspond one to one.
    EveryColor,
    /// Only the first, where no rule tells colors apart.
    ColorsThatMatter,
}

/// What an item after the cells stands for.
#[derive(Clone, Copy)]
pub(super) enum Item {
    /// By the tile's index.
    Count(usize),
    Stock(Color),
    /// Of two cells, in one color.
    Conflict,
}

pub(super) struct Matrix<'a> {
    pub rules: &'a Tiling,
    pub instance: &'a Instance,
    pub cover: Cover,
    pub items: Vec<Item>,
    /// The placement, by its index, and the color of each option that is a tile. The options after
    /// those each leave a cell uncovered.
    pub tiles: Vec<(u32, Color)>,
}

impl<'a> Matrix<'a> {
    /// `instance` must have only [usable](Instance::usable) placements.
    pub(super) fn new(
        rules: &'a Tiling,
        instance: &'a Instance,
        offered: Offered,
        meter: &mut Meter,
    ) -> Result<Self> {
        let cover = Cover {
            places: instance.cells.len(),
            orders: orders(&instance.cells),
            ..Cover::default()
        };
        let mut matrix = Self { rules, instance, cover, items: Vec::new(), tiles: Vec::new() };
        let colors_matter = rules.stock.is_some() || !rules.conflicts.is_empty();
        let colors = if offered == Offered::EveryColor || colors_matter {
            rules.palette().colors
        } else {
            1
        };
        let colors = 0..colors as Color;

        let counted = rules.tiles.iter().enumerate().map(|(index, tile)| {
            tile.is_counted().then(|| matrix.add_item(Item::Count(index), tile.least, tile.most))
        });
        let counts: Vec<Option<u32>> = counted.collect();
        let stocked = colors
            .clone()
            .filter_map(|color| Some(matrix.add_item(Item::Stock(color), 0, rules.stock?)));
        let stocks: Vec<u32> = stocked.collect();
        // For each cell, the first item of each of its conflicts.
        let mut ends = Vec::new();
        for cell in 0..instance.cells.len() {
            meter.tick(1 + 8 * rules.conflicts.len())?;
            for pair in instance.conflicts_of(rules, cell).map(|other| [cell as u32, other as u32])
            {
                ends.extend(
                    pair.map(|end| (end, (instance.cells.len() + matrix.items.len()) as u32)),
                );
                colors.clone().for_each(|_| _ = matrix.add_item(Item::Conflict, 0, 1));
            }
            check_placement_cells(matrix.items.len())?;
        }
        let conflicts = Lists::grouped(instance.cells.len(), ends.into_iter());

        let mut touched: Vec<u32> = Vec::new();
        for (cells, index) in instance.members.iter().zip(0..) {
            touched.clear();
            touched.extend(cells.iter().flat_map(|&cell| &conflicts[cell as usize]));
            touched.sort_unstable();
            let count = counts[rules.shape(instance.placements[index]).tile as usize];
            let given = instance.given_color(rules, index);
            for color in given.map_or(colors.clone(), |color| color..color + 1) {
                meter.tick(4 * (cells.len() + touched.len()))?;
                let at_one_end = touched.chunk_by(u32::eq).filter(|ends| ends.len() == 1);
                let others = count.into_iter().chain(stocks.get(usize::from(color)).copied());
                let others = others.chain(at_one_end.map(|ends| ends[0] + u32::from(color)));
                matrix.cover.options.push(cells.iter().copied().chain(others));
                matrix.tiles.push((index as u32, color));
                check_placement_cells(matrix.cover.options.total())?;
            }
        }
        for cell in (0..instance.cells.len()).filter(|&cell| instance.may_stay_uncovered(cell)) {
            matrix.cover.options.push([cell as u32]);
        }
        if rules.cover == Coverage::Most {
            matrix.cover.costly = (0..matrix.cover.options.len())
                .map(|option| option >= matrix.tiles.len())
                .collect();
        }
        Ok(matrix)
    }

    fn add_item(&mut self, item: Item, least: usize, most: usize) -> u32 {
        // A bound that the cells cannot reach must not look like one, or it would be kept track of.
        let is_binding = least > 0
            || matches!(item, Item::Conflict)
            || most < self.cover.places / self.rules.areas()[0];
        let most =
            if is_binding { most.min(self.cover.places).max(least) } else { u32::MAX as usize };
        self.cover.bounds.push(Bounds { least: least as u32, most: most as u32 });
        self.items.push(item);
        (self.cover.places + self.items.len() - 1) as u32
    }

    /// The tiles of a solution, sorted.
    pub(super) fn decode(&self, options: &[u32]) -> Tiles {
        let mut tiles = Tiles::default();
        for &(index, color) in options.iter().filter_map(|&option| self.tiles.get(option as usize))
        {
            tiles.push(self.instance.placements[index as usize], color);
        }
        tiles.sort();
        tiles
    }

    /// The permutation of the matrix that a symmetry of the case makes.
    pub(super) fn permuted(
        &self,
        cell: impl Fn(Cell) -> Cell,
        placement: impl Fn(Placement) -> Placement,
    ) -> Symmetry {
        let Instance { cells, placements, .. } = self.instance;
        let places: Vec<u32> = cells.iter().map(|&own| cell(own).rank(cells) as u32).collect();
        let tiles = self.tiles.iter().map(|&(index, color)| {
            let image = placement(placements[index as usize]);
            let image = (placements.partition_point(|&other| other < image) as u32, color);
            self.tiles.partition_point(|&other| other < image)
        });
        let gaps: Vec<u32> =
            self.cover.options.iter().skip(self.tiles.len()).map(|gap| gap[0]).collect();
        let gap_at = |place: u32| self.tiles.len() + gaps.partition_point(|&other| other < place);
        let options = tiles.chain(gaps.iter().map(|&gap| gap_at(places[gap as usize])));
        Symmetry { options: options.map(|option| option as u32).collect(), places }
    }

    pub(super) fn solve(&self, pick: Pick, meter: &mut Meter) -> Result<Option<Tiles>> {
        let found = match pick {
            Pick::Any => self.cover.any(meter)?,
            Pick::Smallest => self.cover.smallest(
                &|option, cell| self.label(option, cell),
                &mut |options, meter| self.is_refuted(options, meter),
                meter,
            )?,
        };
        Ok(found.map(|options| self.decode(&options)))
    }

    /// What `cell` shows under `option`. An uncovered cell sorts last.
    fn label(&self, option: u32, cell: u32) -> u8 {
        let Some(&(placement, color)) = self.tiles.get(option as usize) else { return u8::MAX };
        let index = self.instance.members[placement as usize].partition_point(|&own| own < cell);
        self.rules.shows(
            self.rules.shape(self.instance.placements[placement as usize]),
            index,
            color,
        )
    }

    /// Whether counting shows that no solution has only `options`.
    fn is_refuted(&self, options: &[u32], meter: &mut Meter) -> Result<bool> {
        let Self { rules, instance, .. } = *self;
        let tiles = options.iter().filter_map(|&option| self.tiles.get(option as usize));
        let mut placements: Vec<u32> = tiles.map(|tile| tile.0).collect();
        placements.sort_unstable();
        placements.dedup();
        let left =
            instance.part(rules, 0..instance.cells.len() as u32, placements.into_iter(), meter)?;
        match narrow(rules, left, meter)? {
            Ok(left) => Ok(Weights::find(rules, &left, Periods::Full, meter)?.is_some()),
            Err(_) => Ok(true),
        }
    }
}

/// The sweeps from the left, from the bottom and from the right.
fn orders(cells: &[Cell]) -> Vec<Vec<u32>> {
    let mut by_columns: Vec<u32> = (0..cells.len() as u32).collect();
    by_columns.sort_by_key(|&index| cells[index as usize].col());
    let mut from_the_right = by_columns.clone();
    from_the_right.sort_by_key(|&index| Reverse(cells[index as usize].col()));
    vec![by_columns, (0..cells.len() as u32).rev().collect(), from_the_right]
}
