//! The rules of a tiling as an exact cover problem.
//!
//! Each cell is covered once, by a tile in some color or by being left uncovered. A tile's count and
//! a color's stock are items with bounds. So is a clique of conflicting cells: of the tiles of one color, at
//! most one lies on it. A tile that covers the whole clique does without that item.

use std::ops::Range;

use crate::base::error::Result;
use crate::base::work::Meter;
use crate::family::tiling::instance::{Instance, Permutation, Sameness, check_placement_cells};
use crate::family::tiling::rules::{Coverage, InForce, Tiling};
use crate::family::tiling::solution::Tiles;
use crate::model::coloring::Color;
use crate::model::cover::{Automorphism, Bounds, Cover};

/// Which colors a placement is offered in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Offered {
    /// Solutions and tilings then correspond one to one.
    EveryColor,
    /// Only the first, where no rule tells colors apart.
    ColorsThatMatter,
}

/// What an item after the cells stands for.
#[derive(Clone, Copy)]
pub(crate) enum Item {
    /// By the tile's index.
    Count(usize),
    Stock(Color),
    /// Of a clique of cells, in one color.
    Conflict,
}

pub(crate) struct Matrix<'a> {
    pub rules: &'a Tiling,
    pub instance: &'a Instance,
    pub cover: Cover,
    pub items: Vec<Item>,
    /// The placement, by its index, and the color of each option that is a tile. The options after
    /// those each leave a cell uncovered.
    pub tiles: Vec<(u32, Color)>,
    /// The first option of each placement, and then the number of those that are tiles.
    pub firsts: Vec<u32>,
}

impl<'a> Matrix<'a> {
    /// `instance` must have only [usable](Instance::usable) placements.
    pub(crate) fn new(
        rules: &'a Tiling,
        instance: &'a Instance,
        offered: Offered,
        meter: &mut Meter,
    ) -> Result<Self> {
        let cover = Cover {
            primaries: instance.cells.len(),
            orders: instance.sweep_orders(meter)?,
            ..Cover::default()
        };
        let mut matrix =
            Self { rules, instance, cover, items: Vec::new(), tiles: Vec::new(), firsts: vec![0] };
        // Each rule is stated below, by items or by the options that it leaves.
        let in_force @ InForce {
            cover,
            optional: _,
            colors: _,
            conflicts: _,
            stock: _,
            counts: _,
            givens: _,
        } = instance.in_force(rules);
        let colors = if offered == Offered::EveryColor || in_force.ties_colors() {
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
        let (cliques, first_clique) =
            (instance.cliques(rules, meter)?, matrix.cover.primaries + matrix.items.len());
        check_placement_cells(cliques.len() * colors.len())?;
        (0..cliques.len() * colors.len()).for_each(|_| _ = matrix.add_item(Item::Conflict, 0, 1));
        let conflicts = cliques.inverse(instance.cells.len());

        let mut touched: Vec<u32> = Vec::new();
        for (cells, index) in instance.members.iter().zip(0..) {
            touched.clear();
            touched.extend(cells.iter().flat_map(|&cell| &conflicts[cell as usize]));
            touched.sort_unstable();
            let count = counts[rules.shape(instance.placements[index]).tile as usize];
            let given = instance.given_color(rules, index);
            for color in given.map_or(colors.clone(), |color| color..color + 1) {
                meter.tick(4 * (cells.len() + touched.len()))?;
                let in_part = touched
                    .chunk_by(u32::eq)
                    .filter(|run| run.len() < cliques[run[0] as usize].len());
                let item = |run: &[u32]| {
                    (first_clique + run[0] as usize * colors.len()) as u32 + u32::from(color)
                };
                let others = count.into_iter().chain(stocks.get(usize::from(color)).copied());
                let others = others.chain(in_part.map(item));
                matrix.cover.options.push(cells.iter().copied().chain(others));
                matrix.tiles.push((index as u32, color));
                check_placement_cells(matrix.cover.options.total())?;
            }
            matrix.firsts.push(matrix.tiles.len() as u32);
        }
        for cell in (0..instance.cells.len()).filter(|&cell| instance.may_stay_uncovered(cell)) {
            matrix.cover.options.push([cell as u32]);
        }
        if cover == Coverage::Most {
            let gaps = matrix.cover.options.iter().skip(matrix.tiles.len());
            let costly = gaps.map(|gap| !instance.is_optional(gap[0] as usize));
            matrix.cover.costly =
                vec![false; matrix.tiles.len()].into_iter().chain(costly).collect();
        }
        Ok(matrix)
    }

    fn add_item(&mut self, item: Item, least: usize, most: usize) -> u32 {
        // A limit above the number of tiles that fit is stored as no limit, so that frontiers need not
        // count this item.
        let is_binding = least > 0
            || matches!(item, Item::Conflict)
            || most < self.rules.most_tiles(self.cover.primaries);
        let most =
            if is_binding { most.min(self.cover.primaries).max(least) } else { u32::MAX as usize };
        self.cover.bounds.push(Bounds { least: least as u32, most: most as u32 });
        self.items.push(item);
        (self.cover.primaries + self.items.len() - 1) as u32
    }

    /// The options that do, in any color, what `option` does in an `other` matrix of the same instance.
    pub(crate) fn options_like(&self, other: &Matrix, option: u32) -> Range<u32> {
        let Some(&(placement, _)) = other.tiles.get(option as usize) else {
            let gap = option + (self.tiles.len() - other.tiles.len()) as u32;
            return gap..gap + 1;
        };
        self.firsts[placement as usize]..self.firsts[placement as usize + 1]
    }

    /// The tiles of a solution, sorted.
    pub(crate) fn decode(&self, options: &[u32]) -> Tiles {
        let mut tiles = Tiles::default();
        for &(index, color) in options.iter().filter_map(|&option| self.tiles.get(option as usize))
        {
            tiles.push(self.instance.placements[index as usize], color);
        }
        tiles.sort();
        tiles
    }

    /// The [symmetries](Instance::symmetries) of its board, as permutations of this matrix.
    pub(crate) fn symmetries(
        &self,
        sameness: Sameness,
        meter: &mut Meter,
    ) -> Result<Vec<Automorphism>> {
        let symmetries = self.instance.symmetries(self.rules, sameness, meter)?;
        symmetries.into_iter().map(|symmetry| self.permuted(symmetry, meter)).collect()
    }

    fn permuted(
        &self,
        Permutation { cells, placements, .. }: Permutation,
        meter: &mut Meter,
    ) -> Result<Automorphism> {
        meter.tick(4 * self.cover.options.len())?;
        // A placement and its image are offered in the same colors.
        let image = |(&(index, _), option): (&(u32, _), u32)| {
            self.firsts[placements[index as usize] as usize] + option - self.firsts[index as usize]
        };
        let mut options = Vec::from_iter(self.tiles.iter().zip(0..).map(image));
        let gaps: Vec<u32> =
            self.cover.options.iter().skip(self.tiles.len()).map(|gap| gap[0]).collect();
        let gap_at = |cell: u32| self.tiles.len() + gaps.partition_point(|&other| other < cell);
        options.extend(gaps.iter().map(|&gap| gap_at(cells[gap as usize]) as u32));
        Ok(Automorphism { options, primaries: cells })
    }

    /// What `cell` shows under `option`. An uncovered cell sorts last.
    pub(crate) fn label(&self, option: u32, cell: u32) -> u8 {
        let Some(&(placement, color)) = self.tiles.get(option as usize) else { return u8::MAX };
        let index = self.instance.members[placement as usize].partition_point(|&own| own < cell);
        self.rules.shows(
            self.rules.shape(self.instance.placements[placement as usize]),
            index,
            color,
        )
    }
}
