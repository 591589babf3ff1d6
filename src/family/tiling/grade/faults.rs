//! Turns a counterexample into a board, with the rule that it breaks or the clauses that shut it out.

use rustc_hash::FxHashMap;

use super::Pair;
use super::answers::Fact;
use crate::base::error::{Result, capitalized, joined};
use crate::base::work::Meter;
use crate::family::tiling::check::ILLEGAL;
use crate::family::tiling::rules::{Coverage, Tiling};
use crate::family::tiling::solution::Tiles;
use crate::family::{Finding, Pick};
use crate::grid::{Canvas, Cell, Grid};
use crate::model::sat::{Cnf, Engine, Lit, Model, Oracle, clause_in_words};

/// Up to so many clauses are quoted in words.
pub(crate) const QUOTED: usize = 20;

/// A grid that shows a fault.
pub(crate) struct Example {
    pub grid: Grid,
    /// Where its tiles lie, if that is known.
    pub tiles: Option<Tiles>,
}

/// Clauses that no model with a certain legal grid meets.
pub(crate) struct ShutOut {
    pub clauses: Vec<Quote>,
    /// Whether each of them is known to be needed for that.
    pub is_minimal: bool,
    /// The cells that they speak of, sorted.
    pub cells: Vec<Cell>,
    /// Whether the formula has a model with the smallest grid, if that was found out.
    pub keeps_smallest: Option<bool>,
}

pub(crate) struct Quote {
    pub line: usize,
    pub literals: Vec<i64>,
    /// Only the first [`QUOTED`] have any.
    pub words: String,
}

impl Pair<'_> {
    /// `model` is one of their formula, and no legal grid.
    pub(super) fn too_weak(&self, model: &Model, meter: &mut Meter) -> Result<(Example, Finding)> {
        let (rules, board) = (self.formula.rules, self.formula.board);
        let (mut tiles, mut ranks) = (Tiles::default(), FxHashMap::<Cell, Vec<usize>>::default());
        for (&fact, _) in self.answers.iter().filter(|(_, variable)| model.holds(**variable)) {
            match fact {
                Fact::Lies(tile) => tiles.push(tile, 0),
                Fact::Shows(cell, rank) => ranks.entry(cell).or_default().push(rank),
            }
        }
        let (fitting, misfits): (Vec<_>, Vec<_>) = tiles
            .iter()
            .partition(|(tile, _)| self.formula.instance.placements.binary_search(tile).is_ok());
        let (example, plain_fault) = if let Some(Fact::Shows(..)) = self.answers.keys().next() {
            let (grid, unclear) = self.grid_of(&ranks);
            (Example { grid, tiles: None }, unclear)
        } else {
            let tiles = Tiles::from_iter(fitting);
            // Under rules that cover all cells, a grid would have no symbol for one that is left bare.
            let grid = tiles.grid(&Tiling { cover: Coverage::Some, ..rules.clone() }, board);
            let misfit = misfits.first().map(|&(tile, _)| {
                let laid = capitalized(&self.formula.meaning(Fact::Lies(tile)));
                Finding::new(ILLEGAL, format!("{laid}, where it does not fit."))
                    .at(vec![tile.anchor])
            });
            (Example { grid, tiles: Some(tiles) }, misfit)
        };
        let broken_rule = |meter: &mut Meter| match &example.tiles {
            Some(tiles) => rules.fault_of_tiles(board, tiles, &example.grid, meter),
            None => Ok(rules.divide(board, &example.grid, true, meter)?.err()),
        };
        let finding = match plain_fault {
            None => meter.attempt_extra(broken_rule)?.flatten(),
            fault => fault,
        };
        let finding =
            finding.or_else(|| rules.not_fullest(board, &example.grid, self.formula.fewest?));
        Ok((
            example,
            finding.unwrap_or(Finding::new(ILLEGAL, "Which rule it breaks was not found in time.")),
        ))
    }

    /// The grid whose cells have the symbols of these `ranks`, and what is wrong if some cell does not have exactly one.
    fn grid_of(&self, ranks: &FxHashMap<Cell, Vec<usize>>) -> (Grid, Option<Finding>) {
        let (rules, board, mut unclear) = (self.formula.rules, self.formula.board, None);
        let (bare, has) =
            (rules.symbols.len(), |cell, rank| self.answers.contains_key(&Fact::Shows(cell, rank)));
        let paint = |canvas: &mut Canvas<'_>| {
            for cell in board.set_cells() {
                let said = ranks.get(&cell).map_or(&[][..], Vec::as_slice);
                // If none of a cell's variables holds, it has the value that has no variable: uncovered, or the only symbol.
                let unsaid = match has(cell, bare) {
                    false => Some(bare),
                    true => (bare == 1 && !has(cell, 0)).then_some(0),
                };
                let symbol = said
                    .first()
                    .copied()
                    .or(unsaid)
                    .and_then(|rank| rules.symbols.get(rank).copied());
                canvas.set(
                    cell,
                    symbol
                        .or(rules.optional.filter(|_| board.is_optional(cell)))
                        .unwrap_or(rules.open),
                );
                let sentence = match said {
                    [] if unsaid.is_none() => {
                        format!("{cell} has no symbol, and is not uncovered either.")
                    }
                    [] | [_] => continue,
                    _ => {
                        let meanings =
                            said.iter().map(|&rank| self.formula.meaning(Fact::Shows(cell, rank)));
                        format!("A cell has one symbol, but {}.", joined(meanings, "and"))
                    }
                };
                unclear.get_or_insert(Finding::new(ILLEGAL, sentence).at(vec![cell]));
            }
        };
        let grid =
            Grid::written(board.size(), |text| Canvas::append(text, board, rules.blocked, paint));
        (grid, unclear)
    }

    /// A `clause` that has only variables of theirs.
    pub(super) fn in_words(&self, clause: &[Lit]) -> String {
        clause_in_words(clause, |index| {
            let (number, mut answers) =
                (self.theirs.number(Lit::from_index(index, true)), self.answers.iter());
            match (
                answers.find(|(_, one)| one.index() == index),
                self.theirs.names.get(&(number as u32)),
            ) {
                (Some((&fact, _)), _) => self.formula.meaning(fact),
                (None, Some(name)) => format!("`{}` holds", name.text),
                (None, None) => format!("variable {number} holds"),
            }
        })
    }

    /// `model` is one of our formula, and has no model of theirs.
    pub(super) fn too_strong(
        &self,
        model: &Model,
        meter: &mut Meter,
    ) -> Result<(Example, ShutOut)> {
        let (formula, theirs) = (self.formula, self.theirs);
        let own = (0..formula.shown_variables()).map(|index| Lit::from_index(index, true));
        let tiles =
            formula.decode(&own.filter(|&own| model.holds(self.ours.literal(own))).collect());
        let facts =
            FxHashMap::from_iter(self.answers.iter().map(|(&fact, one)| (one.index(), fact)));
        let (core, is_minimal) = self.core(model, &facts, meter)?;

        let quote = |(place, &index): (usize, &usize)| Quote {
            line: theirs.lines[index],
            literals: theirs
                .cnf
                .clause(index)
                .iter()
                .map(|&literal| theirs.number(literal))
                .collect(),
            words: if place < QUOTED {
                self.in_words(theirs.cnf.clause(index))
            } else {
                String::new()
            },
        };
        let mut cells = Vec::new();
        for literal in core.iter().flat_map(|&index| theirs.cnf.clause(index)) {
            match facts.get(&literal.index()) {
                Some(&Fact::Shows(cell, _)) => cells.push(cell),
                Some(&Fact::Lies(tile)) => {
                    let own = formula.rules.cells(tile, formula.board.layout());
                    cells.extend(own.filter(|&cell| formula.board.has(cell)))
                }
                None => {}
            }
        }
        cells.sort_unstable();
        cells.dedup();
        let keeps_smallest = meter.attempt_extra(|meter| self.keeps_smallest(meter))?;
        let shut_out = ShutOut {
            clauses: core.iter().enumerate().map(quote).collect(),
            is_minimal,
            cells,
            keeps_smallest,
        };
        Ok((
            Example { grid: tiles.grid(formula.rules, formula.board), tiles: Some(tiles) },
            shut_out,
        ))
    }

    /// Clauses of theirs that cannot all hold if the `answers` are as in `model`, and whether that set is minimal.
    fn core(
        &self,
        model: &Model,
        answers: &FxHashMap<usize, Fact>,
        meter: &mut Meter,
    ) -> Result<(Vec<usize>, bool)> {
        let (is_answer, clause) =
            (|one: &Lit| answers.contains_key(&one.index()), |index| self.theirs.cnf.clause(index));
        let is_met =
            |&index: &usize| clause(index).iter().any(|one| is_answer(one) && model.holds(*one));
        let open = Vec::from_iter((0..self.theirs.cnf.len()).filter(|index| !is_met(index)));
        if let Some(&index) = open.iter().find(|&&index| clause(index).iter().all(is_answer)) {
            return Ok((vec![index], true));
        }
        // Each clause holds if its switch is on.
        let switches = Vec::from_iter(
            (0..open.len()).map(|place| Lit::from_index(self.theirs.variables() + place, true)),
        );
        let mut cnf = Cnf::default();
        for (&index, &switch) in open.iter().zip(&switches) {
            let others = clause(index).iter().copied().filter(|one| !is_answer(one));
            cnf.push(&Vec::from_iter(others.chain([!switch])))?;
        }
        let minimal = |meter: &mut Meter| Engine::new(&cnf, meter)?.minimal_core(&switches, meter);
        Ok(match meter.attempt_extra(minimal)?.flatten() {
            Some(core) => (core.into_iter().map(|place| open[place]).collect(), true),
            None => (open, false),
        })
    }

    /// Whether their formula allows some tiling that has the smallest grid.
    fn keeps_smallest(&self, meter: &mut Meter) -> Result<bool> {
        let (formula, mut both) = (self.formula, Engine::new(&self.theirs.cnf, meter)?);
        let Ok(smallest) = formula.rules.tile(formula.board, Pick::Smallest, meter)? else {
            return Ok(false);
        };
        both.add(&self.ours.cnf, meter)?;
        let shown = formula.showing(&smallest.grid(formula.rules, formula.board));
        both.solve(
            &Vec::from_iter(shown.into_iter().map(|literal| self.ours.literal(literal))),
            meter,
        )
    }
}
