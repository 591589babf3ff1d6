//! The rules of a tiling as an exact cover problem.
//!
//! Each cell is covered once, by a tile in some color or by being left uncovered. A tile's count and
//! a color's stock are items with bounds. So is a clique of conflicting cells: at most one tile shows a certain
//! symbol on it. A tile that covers the whole clique does without that item. Groups become [`Tallies`].

use std::ops::Range;

use super::tallies::{Tallies, Tally};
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

/// What a secondary item stands for.
#[derive(Clone, Copy)]
pub(crate) enum Item {
    /// By the tile's index.
    Count(usize),
    Stock(Color),
    /// Of a clique of cells, and one symbol.
    Conflict,
    Group(Tally),
}

pub(crate) struct Matrix<'a> {
    pub rules: &'a Tiling,
    pub instance: &'a Instance,
    /// Its primary items are the cells, and then the slots of the `tallies`.
    pub cover: Cover,
    pub tallies: Tallies<'a>,
    pub items: Vec<Item>,
    /// The placement, by its index, and the color of each option that is a tile. The options after
    /// those each leave a cell uncovered, or fill a slot with an absence.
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
        let tallies = Tallies::new(rules, instance, meter)?;
        let cover = Cover {
            primaries: instance.cells.len() + tallies.slots.len(),
            orders: with_slots(instance.sweep_orders(meter)?, instance.cells.len(), &tallies.slots),
            ..Cover::default()
        };
        let (items, tiles) = Default::default();
        let mut matrix = Self { rules, instance, cover, tallies, items, tiles, firsts: vec![0] };
        // Each rule is stated below, by items or by the options that it leaves.
        let in_force @ InForce {
            cover,
            optional: _,
            colors: has_colors,
            conflicts: _,
            stock: _,
            counts: _,
            groups: _,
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
        let symbols = if has_colors { colors.len() } else { rules.symbols.len() };
        check_placement_cells(cliques.len() * symbols)?;
        (0..cliques.len() * symbols).for_each(|_| _ = matrix.add_item(Item::Conflict, 0, 1));
        let conflicts = cliques.inverse(instance.cells.len());
        let first_tally = (matrix.cover.primaries + matrix.items.len()) as u32;
        for tally in matrix.tallies.all.clone() {
            let [least, most] = matrix.tallies.bounds(tally);
            matrix.add_item(Item::Group(tally), least, most);
        }

        let (mut touched, mut tallies) = (Vec::new(), Vec::new());
        let slot_item = |slot: usize| (instance.cells.len() + slot) as u32;
        for (cells, index) in instance.members.iter().zip(0..) {
            // Each clique that it touches, with the rank of the symbol that it shows there, or 0 if that is its color.
            let shape = rules.shape(instance.placements[index]);
            touched.clear();
            for (place, &cell) in cells.iter().enumerate().filter(|_| cliques.len() > 0) {
                let rank = shape.shown.get(place).map_or(0, |&symbol| rules.rank(symbol));
                touched
                    .extend(conflicts[cell as usize].iter().map(|&clique| (clique as usize, rank)));
            }
            touched.sort_unstable();
            let given = instance.given_color(rules, index);
            for color in given.map_or(colors.clone(), |color| color..color + 1) {
                meter.tick(4 * (cells.len() + touched.len() + tallies.len()))?;
                if !matrix.tallies.of_tile(index, color, &mut tallies) {
                    continue;
                }
                let in_part = touched
                    .chunk_by(|one, other| one.0 == other.0)
                    .filter(|run| run.len() < cliques[run[0].0].len());
                let clashes = in_part.flat_map(|run| run.chunk_by(PartialEq::eq)).map(|run| {
                    (first_clique + run[0].0 * symbols + run[0].1) as u32 + u32::from(color)
                });
                let items = (cells.iter().copied())
                    .chain(matrix.tallies.slots_of(index, color).map(slot_item))
                    .chain(counts[shape.tile as usize])
                    .chain(stocks.get(usize::from(color)).copied())
                    .chain(clashes)
                    .chain(tallies.iter().map(|tally| first_tally + tally));
                matrix.cover.options.push(items);
                matrix.tiles.push((index as u32, color));
                check_placement_cells(matrix.cover.options.total())?;
            }
            matrix.firsts.push(matrix.tiles.len() as u32);
        }
        for cell in (0..instance.cells.len()).filter(|&cell| instance.may_stay_uncovered(cell)) {
            matrix.cover.options.push([cell as u32]);
        }
        for slot in 0..matrix.tallies.slots.len() {
            let tallies = matrix.tallies.of_absence(slot).map(|tally| first_tally + tally);
            matrix.cover.options.push([slot_item(slot)].into_iter().chain(tallies));
        }
        if cover == Coverage::Most {
            let gaps = matrix.cover.options.iter().skip(matrix.tiles.len());
            let costly =
                gaps.map(|gap| gap[0] < slot_item(0) && !instance.is_optional(gap[0] as usize));
            matrix.cover.costly =
                vec![false; matrix.tiles.len()].into_iter().chain(costly).collect();
        }
        Ok(matrix)
    }

    fn add_item(&mut self, item: Item, least: usize, most: usize) -> u32 {
        // A limit above the number of tiles that fit is stored as no limit, so that frontiers need not
        // count this item.
        let is_binding = least > 0
            || matches!(item, Item::Conflict | Item::Group(_))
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
        Permutation { mut cells, placements, symbols, .. }: Permutation,
        meter: &mut Meter,
    ) -> Result<Automorphism> {
        meter.tick(4 * self.cover.options.len())?;
        let (first_slot, slots) = (cells.len(), &self.tallies.slots);
        for &(cell, symbol) in slots {
            let image = (cells[cell as usize], symbols.of(symbol).unwrap_or(symbol));
            cells.push((first_slot + slots.partition_point(|&slot| slot < image)) as u32);
        }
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

    /// What `cell` shows under `option`. An uncovered cell sorts last, and a slot has that label whatever fills it.
    pub(crate) fn label(&self, option: u32, cell: u32) -> u8 {
        let tile =
            self.tiles.get(option as usize).filter(|_| (cell as usize) < self.instance.cells.len());
        let Some(&(placement, color)) = tile else { return u8::MAX };
        let index = self.instance.members[placement as usize].partition_point(|&own| own < cell);
        self.rules.shows(
            self.rules.shape(self.instance.placements[placement as usize]),
            index,
            color,
        )
    }
}

/// The `orders` of so many `cells` and their reading order, with the items of each cell's `slots` right after it.
fn with_slots(orders: Vec<Vec<u32>>, cells: usize, slots: &[(u32, u8)]) -> Vec<Vec<u32>> {
    if slots.is_empty() {
        return orders;
    }
    let first = |cell: u32| (cells + slots.partition_point(|slot| slot.0 < cell)) as u32;
    let with_own = |cell: u32| [cell].into_iter().chain(first(cell)..first(cell + 1));
    let orders = [Vec::from_iter(0..cells as u32)].into_iter().chain(orders);
    orders.map(|order| order.into_iter().flat_map(with_own).collect()).collect()
}
