//! Why a board has no tiling: the first rule that fails, and a small set of demands that shows it.

use super::core::{Claim, Places, minimal};
use super::explain::{PATIENCE, inconsistent, minimize};
use super::instance::Instance;
use super::pairs::Pairing;
use super::weights::Periods;
use super::{Coverage, Explanation, Placement, Reason, Rule, Shortage, Tiles, Tiling, Weights};
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::family::Pick;
use crate::grid::{Board, Cell, Given};

/// The rules up to the one that fails, on a board that has givens only if they are to blame.
struct BrokenRule<'a> {
    rules: Tiling,
    board: &'a Board,
    hint: Cell,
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
        hint: Cell,
        thorough: bool,
        meter: &mut Meter,
    ) -> Result<Explanation<'a>> {
        let without_givens = board.clone().with_givens(Vec::new());
        let mut stages = vec![Rule::Cover, Rule::Counts, Rule::Colors, Rule::Stock, Rule::Givens];
        stages.retain(|&rule| self.applies(rule, board));
        let last = stages.pop().unwrap_or(Rule::Cover);
        let (mut failing, mut earlier) = ((last, hint), None);
        for rule in stages {
            let solve =
                |meter: &mut Meter| self.relaxed(rule).tile(&without_givens, Pick::Any, meter);
            // A count or a given can be plainly at fault on a board that is hard without it.
            let found = match self.is_plain_coloring(board) {
                true => Some(solve(meter)?),
                false => meter.attempt_checks(PATIENCE / 4, solve)?,
            };
            if let Some(Err(hint)) = found {
                failing = (rule, hint);
                break;
            }
            earlier = found.and_then(Result::ok);
        }
        let (rule, hint) = failing;
        let own = if rule == Rule::Givens { board } else { &without_givens };
        let broken = BrokenRule { rules: self.relaxed(rule), board: own, hint, earlier, thorough };
        let (reason, weights, minimal) = match rule {
            Rule::Cover => broken.cover(meter)?,
            Rule::Counts => broken.counts(meter)?,
            Rule::Colors => broken.colors(meter)?,
            Rule::Stock => (Reason::Stock(broken.shortage(meter)?), None, true),
            Rule::Givens => broken.givens(meter)?,
        };
        Ok(Explanation { rules: self, board, reason, weights, minimal, at: None, why: None })
    }

    /// The simplest rules that have a tiling exactly when those up to `rule` do.
    fn relaxed(&self, rule: Rule) -> Self {
        let cover = if self.cover == Coverage::All { Coverage::All } else { Coverage::Some };
        let relaxed = Self { cover, ..self.up_to(rule) };
        if rule < Rule::Colors { relaxed.in_one_color() } else { relaxed }
    }

    /// Whether a counting argument that `explain` would show refutes `board`.
    pub(crate) fn has_weights(&self, board: &Board, meter: &mut Meter) -> Result<bool> {
        let (board, hint) = (&board.clone().with_givens(Vec::new()), Cell::default());
        let broken = BrokenRule {
            rules: self.relaxed(Rule::Counts),
            board,
            hint,
            earlier: None,
            thorough: false,
        };
        Ok(broken.weights(meter)?.is_some()
            || self.cover == Coverage::All && broken.hall_set(meter)?.is_some())
    }
}

fn demand(cell: Cell) -> Claim {
    Claim { cell, color: None }
}

impl BrokenRule<'_> {
    /// Weights that also suit the tiles with a count of 0 come first, as they need no such remark.
    fn weights(&self, meter: &mut Meter) -> Result<Option<Weights>> {
        let Self { rules, board, .. } = self;
        let has_unused = rules.tiles.iter().any(|tile| tile.most == 0);
        for instance in
            [Instance::whole, Instance::usable].into_iter().take(1 + usize::from(has_unused))
        {
            let find = |meter: &mut Meter| {
                Weights::find(rules, &instance(rules, board, meter)?, Periods::Simplest, meter)
            };
            if let Some(Some(weights)) = meter.attempt_checks(2 * PATIENCE, find)? {
                return Ok(Some(weights));
            }
        }
        Ok(None)
    }

    fn hall_set(&self, meter: &mut Meter) -> Result<Option<[Vec<Cell>; 2]>> {
        Pairing::new(&self.rules, self.board, false, meter)?
            .map_or(Ok(None), |pairing| pairing.hall_set(meter))
    }

    fn cover(&self, meter: &mut Meter) -> Result<Blame> {
        let (mut weights, hall_set) = (self.weights(meter)?, self.hall_set(meter)?);
        if let Some(set) = hall_set {
            let by_hall = Weights::of_hall_set(&self.rules, &set);
            if weights.is_none() && by_hall.refute_pairs(&self.rules, self.board) {
                weights = Some(by_hall);
            }
            let [crowd, _] = set;
            return Ok((Reason::Cells(Rule::Cover, crowd), weights, true));
        }
        let region: Vec<Cell> = match &weights {
            Some(weights) => weights.cells.iter().map(|&(cell, _)| cell).collect(),
            None => self.board.set_cells().collect(),
        };
        let (cells, minimal) = match region.len() {
            1 => (region, true),
            _ => self.minimal_cells(
                region,
                Places::Anywhere(self.board),
                self.effort(&weights),
                meter,
            )?,
        };
        Ok((Reason::Cells(Rule::Cover, cells), weights, minimal))
    }

    /// The work that a minimal set is worth. Beside weights, it is the lesser argument. A set
    /// that is slow to find is large, and makes a poor picture.
    fn effort(&self, weights: &Option<Weights>) -> usize {
        match weights {
            None if self.thorough => PATIENCE,
            None => PATIENCE / 4,
            Some(_) if self.thorough => 3 * 1000,
            Some(_) => 0,
        }
    }

    /// A minimal part of `cells`, which cannot all be covered, or else all of them.
    fn minimal_cells(
        &self,
        cells: Vec<Cell>,
        places: Places<'_>,
        effort: usize,
        meter: &mut Meter,
    ) -> Result<(Vec<Cell>, bool)> {
        let claims = cells.iter().copied().map(demand).collect();
        match meter.attempt_checks(effort, |meter| {
            minimal(&self.rules, places, None, claims, self.hint, meter)
        })? {
            Some(core) => {
                Ok((core.ok_or_else(inconsistent)?.iter().map(|claim| claim.cell).collect(), true))
            }
            None => Ok((cells, false)),
        }
    }

    fn colors(&self, meter: &mut Meter) -> Result<Blame> {
        let Self { rules, board, .. } = self;
        let cells: Vec<Cell> = board.set_cells().collect();
        let Some(Tiles { placements: all, .. }) =
            self.earlier.clone().filter(|_| rules.is_plain_coloring(board))
        else {
            return Ok((Reason::Cells(Rule::Colors, cells), None, false));
        };
        if !rules.is_only_tiling(board, &all, meter)? {
            let (cells, minimal) =
                self.minimal_cells(cells, Places::Anywhere(board), PATIENCE, meter)?;
            return Ok((Reason::Cells(Rule::Colors, cells), None, minimal));
        }
        let (anchors, minimal) = match self.clique(&all, meter)? {
            Some(clique) => (clique, true),
            None => self.minimal_cells(
                all.iter().map(|tile| tile.anchor).collect(),
                Places::Forced(&all),
                PATIENCE,
                meter,
            )?,
        };
        let core = anchors.into_iter().map(|anchor| Placement::starting_at(anchor, &all)).collect();
        Ok((Reason::Tiles { all, core }, None, minimal))
    }

    /// The anchors of tiles that all conflict with each other, and are one more than the colors.
    fn clique(&self, all: &[Placement], meter: &mut Meter) -> Result<Option<Vec<Cell>>> {
        let Self { rules, board, .. } = self;
        let instance = Instance::new(rules, board.set_cells().collect(), all.to_vec(), meter)?;
        let clique = rules.forced_clique(&instance, meter)?;
        Ok(clique.map(|tiles| tiles.into_iter().map(|tile| all[tile as usize].anchor).collect()))
    }

    fn counts(&self, meter: &mut Meter) -> Result<Blame> {
        let (rules, weights) = (&self.rules, self.weights(meter)?);
        let mut tiles: Vec<usize> =
            (0..rules.tiles.len()).filter(|&tile| rules.tiles[tile].is_counted()).collect();
        let fails = |kept: &[usize], meter: &mut Meter| {
            let mut relaxed = rules.clone();
            relaxed.lift_counts(|tile| !kept.contains(&tile));
            Ok(relaxed.tile(self.board, Pick::Any, meter)?.is_err())
        };
        let effort = self.effort(&weights);
        let minimal = meter.attempt_checks(effort, |meter| minimize(&mut tiles, fails, meter))?;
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
        let minimal =
            meter.attempt_checks(PATIENCE, |meter| minimize(&mut givens, fails, meter))?;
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
