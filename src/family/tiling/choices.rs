//! The tuned path for a board on which tiles can lie in several ways.
//!
//! Counting comes first, and then the matcher for tiles of two cells. What is left falls into
//! independent parts. Each gets a short try with its model, then a search for weights that refute
//! it, and only then all the time that it needs.

use super::conflicts::Conflicts;
use super::formula::BySat;
use super::instance::Instance;
use super::matrix::{Matrix, Offered};
use super::parts::{Parts, narrow};
use super::solve::TilesOrHint;
use super::weights::{Periods, Weights};
use super::{Coverage, Outcome, Rule, Tiles, Tiling, pairs};
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::family::{Pick, Settings};
use crate::grid::{Board, Cell};

/// How often both models get a try, each four times as long as the last, before one goes on alone.
const ROUNDS: u32 = 3;

pub(super) fn solve(
    rules: &Tiling,
    board: &Board,
    pick: Pick,
    meter: &mut Meter,
) -> Result<TilesOrHint> {
    if rules.is_out_of_stock(board) {
        return Ok(Err(Cell::default()));
    }
    if let Some(found) = pairs::solve(rules, board, pick, meter)? {
        return Ok(found);
    }
    if let Some(tiles) = color_after_color(rules, board, meter)? {
        return Ok(Ok(tiles));
    }
    let instance = match narrow(rules, Instance::usable(rules, board, meter)?, meter)? {
        Ok(instance) => instance,
        Err(cell) => return Ok(Err(cell)),
    };
    if let Some(weights) = Weights::find(rules, &instance, Periods::Area, meter)? {
        return Ok(Err(weights.hint()));
    }
    // Parts are solved apart, which ignores the stock. If their answer stays within it, it stands.
    if !rules.has_counts() {
        let found = part_by_part(&rules.up_to(Rule::Colors), board, &instance, pick, meter)?;
        if found.as_ref().ok().is_none_or(|tiles| rules.palette().affords(&tiles.colors)) {
            return Ok(found);
        }
    }
    search(rules, vec![instance], Tiles::default(), pick, meter)
}

impl Tiling {
    /// Whether the tiles in all, or the givens of one color, are more than the stock can serve.
    fn is_out_of_stock(&self, board: &Board) -> bool {
        let Some(stock) = self.stock else { return false };
        let given =
            |color: &u8| board.givens().iter().filter(|given| given.symbol == *color).count();
        self.palette().is_short_of(self.fewest_tiles(board))
            || self.colors.iter().any(|color| given(color).div_ceil(self.areas()[1]) > stock)
    }

    /// Whether all tilings of one set of cells give the same smallest grid.
    pub(super) fn looks_uniform(&self, has_givens: bool) -> bool {
        let mut shown = self.usable_shapes().flat_map(|(shape, _)| &shape.shown);
        let colors_matter = has_givens || self.stock.is_some() || !self.conflicts.is_empty();
        shown.next().is_none_or(|first| shown.all(|other| other == first))
            && (self.colors.len() <= 1 || !colors_matter)
    }
}

/// With a stock and no conflicts, no grid is smaller than the one in which each color in turn takes
/// as many cells as its largest tiles can. This finds a tiling with that grid, if one comes soon.
fn color_after_color(rules: &Tiling, board: &Board, meter: &mut Meter) -> Result<Option<Tiles>> {
    let is_suited = rules.is_plain_coloring(board) && rules.conflicts.is_empty();
    let Some(stock) = rules.stock.filter(|&stock| is_suited && stock > 0) else { return Ok(None) };
    // Where tiles differ in size, not every tiling of a patch is within the stock.
    let needs_stock = rules.common_area().is_none() && rules.colors.len() > 1;
    let one_color =
        rules.up_to(if needs_stock { Rule::Stock } else { Rule::Colors }).in_one_color();
    let mut all = Tiles::default();
    let cells: Vec<Cell> = board.set_cells().collect();
    for (cells, color) in cells.chunks(stock.saturating_mul(rules.areas()[1])).zip(0..) {
        let mut patch = Board::filled(board.size(), false);
        cells.iter().for_each(|&cell| patch.set(cell, true));
        match meter.attempt_checks(1000 + cells.len() / 10, |meter| {
            one_color.tile(&patch, Pick::Any, meter)
        })? {
            Some(Ok(tiles)) if tiles.placements.len() <= stock => {
                tiles.placements.into_iter().for_each(|tile| all.push(tile, color));
            }
            _ => return Ok(None),
        }
    }
    Ok(Some(all))
}

fn part_by_part(
    rules: &Tiling,
    board: &Board,
    whole: &Instance,
    pick: Pick,
    meter: &mut Meter,
) -> Result<TilesOrHint> {
    let parts = Parts::independent(rules, whole, meter)?;
    let (mut tiles, mut uncolored, mut open) = (Tiles::default(), Tiles::default(), Vec::new());
    for part in 0..parts.len() {
        let placements = parts.placements[part].iter().map(|&index| index as usize);
        let has_given = parts.cells[part].iter().any(|&cell| whole.given(cell as usize).is_some());
        if !parts.is_forced(whole, part) || has_given && parts.placements[part].len() > 1 {
            open.push(parts.instance(rules, whole, part, meter)?);
        } else if has_given {
            placements.for_each(|index| {
                tiles.push(whole.placements[index], whole.given_color(rules, index).unwrap_or(0))
            });
        } else {
            uncolored.placements.extend(placements.map(|index| whole.placements[index]));
        }
    }
    if !uncolored.placements.is_empty() {
        uncolored.placements.sort_unstable();
        match Conflicts::default().color(
            rules,
            board.size(),
            rules.palette(),
            &mut uncolored,
            meter,
        )? {
            Outcome::Tiled => tiles.extend(&uncolored),
            Outcome::Impossible(hint) => return Ok(Err(hint)),
        }
    }
    search(rules, open, tiles, pick, meter)
}

/// Adds a tiling of each of `parts` to `tiles`.
fn search(
    rules: &Tiling,
    parts: Vec<Instance>,
    mut tiles: Tiles,
    pick: Pick,
    meter: &mut Meter,
) -> Result<TilesOrHint> {
    let hint = |part: &Instance| Err(part.cells.first().copied().unwrap_or_default());
    let mut hard = Vec::new();
    for instance in parts {
        let part = Part::new(rules, &instance, pick);
        match meter
            .attempt_checks(part.first_try(), |meter| part.solve(part.best_backend(), meter))?
        {
            Some(Some(found)) => tiles.extend(&found),
            Some(None) => return Ok(hint(&instance)),
            None => hard.push(instance),
        }
    }
    for instance in &hard {
        if Weights::find(rules, instance, Periods::Full, meter)?.is_some() {
            return Ok(hint(instance));
        }
    }
    for instance in &hard {
        match Part::new(rules, instance, pick).solve_hard(meter)? {
            Some(found) => tiles.extend(&found),
            None => return Ok(hint(instance)),
        }
    }
    tiles.sort();
    Ok(Ok(tiles))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Backend {
    Sat,
    Cover,
}

#[derive(Clone, Copy)]
struct Part<'a> {
    rules: &'a Tiling,
    instance: &'a Instance,
    pick: Pick,
}

impl<'a> Part<'a> {
    fn new(rules: &'a Tiling, instance: &'a Instance, pick: Pick) -> Self {
        let is_all_one = rules.cover == Coverage::All && rules.looks_uniform(instance.has_givens());
        Self { rules, instance, pick: if is_all_one { Pick::Any } else { pick } }
    }

    /// Colors are for SAT, which learns from local conflicts. It is poor at counting pieces.
    fn best_backend(self) -> Backend {
        if self.rules.conflicts.is_empty() { Backend::Cover } else { Backend::Sat }
    }

    /// About the work of building the model a few times over, or of searching for weights.
    fn first_try(self) -> usize {
        50 + self.instance.members.total() * self.rules.palette().colors / 50
    }

    fn solve(self, backend: Backend, meter: &mut Meter) -> Result<Option<Tiles>> {
        let Self { rules, instance, pick } = self;
        match backend {
            Backend::Sat => {
                BySat { rules, instance, settings: &Settings::default() }.solve(pick, meter)
            }
            Backend::Cover => {
                Matrix::new(rules, instance, Offered::ColorsThatMatter, meter)?.solve(pick, meter)
            }
        }
    }

    fn solve_hard(self, meter: &mut Meter) -> Result<Option<Tiles>> {
        if self.best_backend() == Backend::Cover {
            return self.solve(Backend::Cover, meter);
        }
        let Self { rules, instance, .. } = self;
        if rules.forced_clique(instance, meter)?.is_some()
            || rules.has_crowded_cells(instance, meter)?
        {
            return Ok(None);
        }
        let shapes_only = self.rules.up_to(Rule::Counts);
        let uncolored = Part { rules: &shapes_only, pick: Pick::Any, ..self };
        if let Some(None) =
            meter.attempt_checks(1000, |meter| uncolored.solve(Backend::Cover, meter))?
        {
            return Ok(None);
        }
        if self.rules.cover != Coverage::Most && !self.rules.has_counts() {
            return self.solve(Backend::Sat, meter);
        }
        for round in 0..ROUNDS {
            for backend in [Backend::Cover, Backend::Sat] {
                if let Some(found) =
                    meter.attempt_checks(1000 << (2 * round), |meter| self.solve(backend, meter))?
                {
                    return Ok(found);
                }
            }
        }
        self.solve(if self.rules.has_counts() { Backend::Cover } else { Backend::Sat }, meter)
    }
}
