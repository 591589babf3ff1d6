//! Why a board has no tiling: the first rule that fails, and a small set of demands that shows it.

use super::core::{Claim, minimal};
use super::{Explanation, Reason, Shortage, inconsistent, minimize};
use crate::base::error::Result;
use crate::base::work::{Meter, Steps};
use crate::family::Pick;
use crate::family::tiling::instance::{Instance, Places};
use crate::family::tiling::refute::Weights;
use crate::family::tiling::rules::{Placement, Rule, Tiling};
use crate::family::tiling::solution::{NoTiling, Tiles};
use crate::grid::{Board, Cell, Given};
use crate::model::coloring::oversized_clique;
use crate::model::lists::Lists;

/// The rules up to the first one that fails. `board` has lost its givens, unless they are that rule.
struct BrokenRule<'a> {
    rules: Tiling,
    board: &'a Board,
    none: NoTiling,
    /// A tiling under the rules before it, if one is known.
    earlier: Option<Tiles>,
    thorough: bool,
}

/// A reason, weights that back it, and whether its set is minimal.
type Blame = (Reason, Option<Weights>, bool);

impl Tiling {
    /// `board` must have no tiling.
    pub(super) fn blame<'a>(
        &'a self,
        board: &'a Board,
        none: NoTiling,
        thorough: bool,
        meter: &mut Meter,
    ) -> Result<Explanation<'a>> {
        let without_givens = board.clone().with_givens(Vec::new());
        let mut stages = Rule::ALL.to_vec();
        stages.retain(|&rule| self.applies(rule, board));
        let last = stages.pop().unwrap_or(Rule::Cover);
        let (mut failing, mut earlier) = ((last, none), None);
        for rule in stages {
            let solve =
                |meter: &mut Meter| self.relaxed(rule).tile(&without_givens, Pick::Any, meter);
            // Without its counts or givens, a board can be far harder than with them. So that try is
            // limited, and if it does not end, a later rule takes the blame.
            let found = match self.is_plain_coloring(board) {
                true => Some(solve(meter)?),
                false => meter.attempt(meter.tuning.optional_work, solve)?,
            };
            if let Some(Err(none)) = found {
                failing = (rule, none);
                break;
            }
            earlier = found.and_then(Result::ok);
        }
        let (rule, none) = failing;
        let own = if rule == Rule::Givens { board } else { &without_givens };
        let broken = BrokenRule { rules: self.relaxed(rule), board: own, none, earlier, thorough };
        let (reason, weights, minimal) = match rule {
            Rule::Cover => broken.cover(meter)?,
            Rule::Counts => broken.counts(meter)?,
            Rule::Colors => broken.colors(meter)?,
            Rule::Stock => (Reason::Stock(broken.shortage(meter)?), None, true),
            Rule::Givens if self.groupings.is_empty() => broken.givens(meter)?,
            Rule::Groups | Rule::Givens => match broken.rules.groups_at_fault(own, meter)? {
                (fault, minimal) if fault.groups.is_empty() => {
                    (Reason::Givens(fault.givens), None, minimal)
                }
                (fault, minimal) => (Reason::Groups(fault), None, minimal),
            },
        };
        Ok(Explanation {
            rules: self,
            board,
            reason,
            pick: Pick::Any,
            weights,
            bound: None,
            uniqueness: None,
            minimal,
            at: None,
            why: None,
        })
    }
}

fn demand(cell: Cell) -> Claim {
    Claim { cell, color: None }
}

impl BrokenRule<'_> {
    fn cover(&self, meter: &mut Meter) -> Result<Blame> {
        let weights = self.rules.periodic_weights(self.board, meter)?;
        if let Some(hall) = self.rules.hall_weights(self.board, meter)? {
            let cells = hall.cells.iter().filter(|&&(_, weight)| weight < 0).map(|&(cell, _)| cell);
            return Ok((Reason::Cells(Rule::Cover, cells.collect()), weights.or(Some(hall)), true));
        }
        let mut region: Vec<Cell> = match &weights {
            Some(weights) => weights.cells.iter().map(|&(cell, _)| cell).collect(),
            None => self.board.set_cells().collect(),
        };
        region.retain(|&cell| !self.board.is_optional(cell));
        let (cells, minimal) = match region.len() {
            1 => (region, true),
            _ => self.minimal_cells(region, None, self.effort(&weights, meter), meter)?,
        };
        // A minimal set is easier to follow than weights without a pattern.
        let weights = match weights {
            None if self.thorough || !minimal => {
                self.rules.fractional_weights(self.board, meter)?
            }
            periodic => periodic,
        };
        Ok((Reason::Cells(Rule::Cover, cells), weights, minimal))
    }

    /// The work for finding a minimal set. Weights already explain the board, so beside them only a
    /// thorough explanation looks for one. A set that is slow to find is large, and a poor picture.
    fn effort(&self, weights: &Option<Weights>, meter: &Meter) -> Steps {
        match (weights, self.thorough) {
            (None, true) => meter.tuning.explain_work,
            (None, false) | (Some(_), true) => meter.tuning.optional_work,
            (Some(_), false) => 0,
        }
    }

    /// A minimal part of `cells`, which cannot all be covered, or else all of them.
    fn minimal_cells(
        &self,
        cells: Vec<Cell>,
        forced: Option<&[Placement]>,
        effort: Steps,
        meter: &mut Meter,
    ) -> Result<(Vec<Cell>, bool)> {
        let center = self.none.near.or(cells.first().copied()).ok_or_else(inconsistent)?;
        match meter.attempt(effort, |meter| {
            minimal(
                &self.rules,
                Places { board: self.board, forced },
                None,
                cells.iter().copied().map(demand).collect(),
                center,
                meter,
            )
        })? {
            Some(core) => {
                Ok((core.ok_or_else(inconsistent)?.iter().map(|claim| claim.cell).collect(), true))
            }
            None => Ok((cells, false)),
        }
    }

    fn colors(&self, meter: &mut Meter) -> Result<Blame> {
        let Self { rules, board, .. } = self;
        let cells: Vec<Cell> = board.required_cells().collect();
        let Some(Tiles { placements: all, .. }) =
            self.earlier.clone().filter(|_| rules.is_plain_coloring(board))
        else {
            return Ok((Reason::Cells(Rule::Colors, cells), None, false));
        };
        if !rules.is_only_tiling(board, &all, meter)? {
            let (cells, minimal) =
                self.minimal_cells(cells, None, meter.tuning.explain_work, meter)?;
            return Ok((Reason::Cells(Rule::Colors, cells), None, minimal));
        }
        let (anchors, minimal) = match self.clique(&all, meter)? {
            Some(clique) => (clique, true),
            None => self.minimal_cells(
                all.iter().map(|tile| tile.anchor).collect(),
                Some(&all),
                meter.tuning.explain_work,
                meter,
            )?,
        };
        let core = anchors.into_iter().map(|anchor| Placement::starting_at(anchor, &all)).collect();
        Ok((Reason::Tiles { all, core }, None, minimal))
    }

    /// The anchors of tiles that all conflict with each other, and are one more than the colors.
    fn clique(&self, all: &[Placement], meter: &mut Meter) -> Result<Option<Vec<Cell>>> {
        let Self { rules, board, .. } = self;
        let instance =
            Instance::new(rules, board.layout(), board.set_cells().collect(), all.to_vec(), meter)?;
        let (mut graph, mut near) = (Lists::default(), Vec::new());
        for index in 0..all.len() {
            meter.tick(instance.touching(rules, index, &mut near))?;
            graph.push(near.drain(..));
        }
        let clique = oversized_clique(&graph, rules.colors.len(), meter)?;
        Ok(clique.map(|tiles| tiles.into_iter().map(|tile| all[tile as usize].anchor).collect()))
    }

    fn counts(&self, meter: &mut Meter) -> Result<Blame> {
        let (rules, weights) = (&self.rules, self.rules.periodic_weights(self.board, meter)?);
        let mut tiles: Vec<usize> =
            (0..rules.tiles.len()).filter(|&tile| rules.tiles[tile].is_counted()).collect();
        let fails = |kept: &[usize], meter: &mut Meter| {
            let mut relaxed = rules.clone();
            relaxed.lift_counts(|tile| !kept.contains(&tile));
            Ok(relaxed.tile(self.board, Pick::Any, meter)?.is_err())
        };
        let effort = self.effort(&weights, meter);
        let minimal = meter.attempt(effort, |meter| minimize(&mut tiles, fails, meter))?;
        Ok((Reason::Counts(tiles), weights, minimal == Some(true)))
    }

    fn givens(&self, meter: &mut Meter) -> Result<Blame> {
        let mut givens = self.board.givens().to_vec();
        let fails = |kept: &[Given], meter: &mut Meter| {
            Ok(self
                .rules
                .tile(&self.board.clone().with_givens(kept.to_vec()), Pick::Any, meter)?
                .is_err())
        };
        let minimal = meter
            .attempt(meter.tuning.explain_work, |meter| minimize(&mut givens, fails, meter))?;
        Ok((Reason::Givens(givens), None, minimal == Some(true)))
    }

    fn shortage(&self, meter: &mut Meter) -> Result<Shortage> {
        let Self { rules, board, .. } = self;
        let stock = rules.stock.ok_or_else(inconsistent)?;
        let unlimited = self.earlier.as_ref().map(|tiles| &tiles.placements);
        let fewest = match unlimited {
            Some(all)
                if rules.is_plain_coloring(board) && rules.is_only_tiling(board, all, meter)? =>
            {
                all.len()
            }
            _ => rules.fewest_tiles(board),
        };
        if rules.palette().is_short_of(fewest) {
            return Ok(Shortage {
                needed: fewest,
                available: stock * rules.colors.len(),
                per_color: false,
            });
        }
        let (mut too_few, mut enough) = (stock, unlimited.map_or(stock + 1, Vec::len));
        while too_few + 1 < enough {
            let middle = too_few.midpoint(enough);
            match (Tiling { stock: Some(middle), ..rules.clone() }).tile(board, Pick::Any, meter)? {
                Ok(_) => enough = middle,
                Err(_) => too_few = middle,
            }
        }
        Ok(Shortage { needed: enough, available: stock, per_color: true })
    }
}
