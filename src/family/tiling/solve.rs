//! Board to tiles to answer, under both strategies.

use super::conflicts::Conflicts;
use super::encode::{Demand, encode};
use super::instance::Instance;
use super::parts::{Parts, narrow};
use super::sweep::{Swept, sweep};
use super::{Outcome, Rule, Tiles, Tiling};
use crate::answer::Answer;
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::family::Method;
use crate::grid::{Board, Cell};
use crate::model::coloring::Palette;
use crate::model::sat::{Cnf, Engine, External, Naming, Oracle, Queries};
use crate::options::Strategy;

/// Keeps its memory from one board to the next.
pub(crate) struct Solver<'a> {
    rules: &'a Tiling,
    method: Method,
    uncovered: Board,
    conflicts: Conflicts,
    /// The smallest tiling of the last board, if it has one.
    tiles: Tiles,
}

impl<'a> Solver<'a> {
    pub(crate) fn new(rules: &'a Tiling, method: Method) -> Self {
        Self {
            rules,
            method,
            uncovered: Board::empty(),
            conflicts: Conflicts::default(),
            tiles: Tiles::default(),
        }
    }

    pub(crate) fn solve(
        &mut self,
        board: &Board,
        answer: &mut Answer,
        meter: &mut Meter,
    ) -> Result<()> {
        match self.tile(board, meter)? {
            Outcome::Tiled => self.tiles.paint(self.rules, board, answer),
            Outcome::Impossible(_) => answer.set_impossible(),
        }
        Ok(())
    }

    fn tile(&mut self, board: &Board, meter: &mut Meter) -> Result<Outcome> {
        self.tiles.clear();
        if self.method.strategy == Strategy::Textbook || self.method.sat_solver.is_some() {
            return self.complete(board, meter);
        }
        self.uncovered.copy_from(board);
        match sweep(self.rules, &mut self.uncovered, &mut self.tiles.placements, meter)? {
            Swept::Covered => self.conflicts.color(
                self.rules,
                board.size(),
                self.rules.palette(),
                &mut self.tiles,
                meter,
            ),
            Swept::Stuck(cell) => Ok(Outcome::Impossible(cell)),
            Swept::Choice => self.with_choices(board, meter),
        }
    }

    /// The complete formula in one solver. An outside solver always gets this one: it is there to be
    /// tried, or for boards on which inference does not help.
    fn complete(&mut self, board: &Board, meter: &mut Meter) -> Result<Outcome> {
        let instance = Instance::whole(self.rules, board, meter)?;
        let (cnf, variables) = Cnf::build(Naming::Anonymous, meter, |cnf| {
            encode(self.rules, &instance, Demand::All, cnf)
        })?;
        let queries =
            if self.method.strategy == Strategy::Textbook { Queries::All } else { Queries::Fewest };
        let model = match &self.method.sat_solver {
            Some(command) => variables.colors.minimize(
                &cnf,
                &mut External::new(command, &cnf),
                queries,
                meter,
            )?,
            None => {
                variables.colors.minimize(&cnf, &mut Engine::new(&cnf, meter)?, queries, meter)?
            }
        };
        let Some(model) = model else { return Ok(Outcome::Impossible(Cell::default())) };
        variables.decode(&instance, &model, &mut self.tiles);
        Ok(Outcome::Tiled)
    }

    /// Solves the independent parts apart, which ignores the stock. If their answer stays within
    /// it, it stands; if not, the stock ties the parts together.
    fn with_choices(&mut self, board: &Board, meter: &mut Meter) -> Result<Outcome> {
        let (rules, palette) = (self.rules, self.rules.palette());
        self.tiles.clear();
        if palette.is_short_of(rules.fewest_tiles(board.count())) {
            return Ok(Outcome::Impossible(Cell::default()));
        }
        let instance = match narrow(rules, Instance::whole(rules, board, meter)?, meter)? {
            Ok(instance) => instance,
            Err(cell) => return Ok(Outcome::Impossible(cell)),
        };
        let parts = Parts::new(rules, &instance, meter)?;
        let (forced, free): (Vec<usize>, Vec<usize>) =
            (0..parts.len()).partition(|&part| parts.is_forced(part));
        self.tiles.placements.extend(forced.into_iter().flat_map(|part| parts.placements(part)));
        self.tiles.placements.sort_unstable();
        let stock = palette.stock.filter(|_| free.is_empty());
        let mut outcome = self.conflicts.color(
            rules,
            board.size(),
            Palette { stock, ..palette },
            &mut self.tiles,
            meter,
        )?;

        let unlimited = rules.up_to(Rule::Colors);
        for part in free {
            if outcome == Outcome::Tiled {
                let part = Instance::new(
                    rules,
                    parts.cells(part).collect(),
                    parts.placements(part).collect(),
                    meter,
                )?;
                outcome = minimize(&unlimited, &part, &mut self.tiles, meter)?;
            }
        }
        if outcome == Outcome::Tiled && !palette.affords(&self.tiles.colors) {
            self.tiles.clear();
            outcome = minimize(rules, &instance, &mut self.tiles, meter)?;
        }
        Ok(outcome)
    }
}

impl Tiling {
    /// Solves one board on the tuned path. The tiles are sorted.
    pub(super) fn tile(&self, board: &Board, meter: &mut Meter) -> Result<(Outcome, Tiles)> {
        let mut solver = Solver::new(self, Method::default());
        let outcome = solver.tile(board, meter)?;
        let mut tiles = solver.tiles;
        if outcome == Outcome::Tiled && !tiles.placements.is_sorted() {
            let mut colored: Vec<_> = tiles.iter().collect();
            colored.sort_unstable();
            (tiles.placements, tiles.colors) = colored.into_iter().unzip();
        }
        Ok((outcome, tiles))
    }
}

/// Appends the smallest tiling of `instance`, which has cells, to `tiles`.
fn minimize(
    rules: &Tiling,
    instance: &Instance,
    tiles: &mut Tiles,
    meter: &mut Meter,
) -> Result<Outcome> {
    let (cnf, variables) =
        Cnf::build(Naming::Anonymous, meter, |cnf| encode(rules, instance, Demand::All, cnf))?;
    let mut engine = Engine::new(&cnf, meter)?;
    // Colors are interchangeable, so the first cell gets the first if there is any tiling.
    engine.commit(variables.colors.is(0, 0));
    let Some(model) = variables.colors.minimize(&cnf, &mut engine, Queries::Fewest, meter)? else {
        return Ok(Outcome::Impossible(instance.cells[0]));
    };
    variables.decode(instance, &model, tiles);
    Ok(Outcome::Tiled)
}
