//! A proof that a board has no tiling, or none that is better than its answer.

use std::io::{self, Write};

use crate::base::error::{Error, Result};
use crate::base::work::{BRIEF, Meter};
use crate::family::tiling::{Coverage, Formula, Tiling};
use crate::family::{Goal, Pick, Solution};
use crate::grid::Board;
use crate::model::sat::Engine;
use crate::rules::Rules;

pub(crate) struct Proof<'a> {
    tiling: &'a Tiling,
    board: &'a Board,
    pub solution: Solution,
    /// It is unsatisfiable exactly if the solution is right.
    pub formula: Formula<'a>,
}

impl<'a> Proof<'a> {
    /// Solves `board`, checks a tiling against every clause, and states what is left to refute.
    pub(crate) fn new(rules: &'a Rules, board: &'a Board, meter: &mut Meter) -> Result<Self> {
        let tiling = rules.family.tiling_for("`prove`")?;
        let goal = Goal { tiling: Some(Pick::Smallest), ..rules.goal(Pick::Smallest) };
        let solution = rules.family.solve(board, goal, meter)?;
        let tiles = rules.answered(board, &solution).tiles().map(|(_, tiles)| tiles);
        if let Some(tiles) = tiles {
            Formula::new(tiling, board, None, meter)?.confirm(tiles, meter)?;
        }
        Ok(Self { tiling, board, formula: Formula::new(tiling, board, tiles, meter)?, solution })
    }

    /// Whether counting refutes the board, which resolution is exponentially bad at, and a brief try
    /// at the proof does not end.
    pub(crate) fn is_better_explained(&self, meter: &mut Meter) -> Result<bool> {
        Ok(matches!(self.solution, Solution::Impossible)
            && meter.attempt(BRIEF, |meter| self.refute(&mut io::sink(), meter))?.is_none()
            && self.tiling.has_weights(self.board, meter)?)
    }

    /// Writes the refutation as DRAT.
    pub(crate) fn refute(&self, mut output: &mut dyn Write, meter: &mut Meter) -> Result<()> {
        match Engine::refute(&self.formula.cnf, &mut output, meter)? {
            true => Ok(()),
            false => Err(Error::solver(
                "a better tiling exists than the answer; this is a bug in gridsolve",
            )),
        }
    }

    /// What the refutation shows. `answer` names the file that has the answer.
    pub(crate) fn claim(&self, answer: &str) -> String {
        match (&self.solution, self.tiling.cover) {
            (Solution::Impossible, _) => "no tiling exists".into(),
            (_, Coverage::Most) => format!(
                "no tiling is fuller than {answer}, which meets the rules, or as full and smaller"
            ),
            _ => format!("no tiling is smaller than {answer}, which meets the rules"),
        }
    }
}
