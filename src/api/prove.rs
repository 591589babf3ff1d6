//! A proof that a board has no tiling, or none that is better than its answer.

use std::fmt;
use std::io::Write;

use super::{Answer, Options};
use crate::base::error::{Error, Result};
use crate::base::work::Meter;
use crate::family::tiling::Formula;
use crate::family::{Goal, Pick};
use crate::grid::Board;
use crate::model::sat::Engine;
use crate::rules::Rules;

/// A board's answer, with a formula that is unsatisfiable exactly if that answer is right.
///
/// The formula asks for any tiling if the answer is that there is none, and else for a better one.
/// A DRAT checker takes the two files. Writing either is a call with a time limit of its own.
pub struct Proof<'a> {
    answer: Answer,
    formula: Formula<'a>,
    pub(crate) heading: String,
    options: Options,
}

impl Rules {
    /// Solves `board` and checks its tiling against every clause, as `gridsolve prove` does.
    ///
    /// ```
    /// use gridsolve::{Options, Rules};
    ///
    /// let rules = Rules::builtin("dominoes")?;
    /// let board = rules.board(&["..."; 3])?;
    /// let proof = rules.prove(&board, &Options::default())?;
    /// let (mut cnf, mut drat) = (Vec::new(), Vec::new());
    /// proof.write_cnf(&mut cnf)?;
    /// proof.write_drat(&mut drat)?;
    /// assert!(proof.answer().is_impossible() && drat.ends_with(b"\n0\n"));
    /// # Ok::<(), gridsolve::Error>(())
    /// ```
    pub fn prove<'a>(&'a self, board: &'a Board, options: &Options) -> Result<Proof<'a>, Error> {
        let tiling = self.family.tiling_for("proving")?;
        self.call(board, options, |meter| {
            let goal = Goal {
                tiling: Some(Pick::Smallest),
                needs_unique: false,
                ..self.goal(Pick::Smallest)
            };
            let answer = Answer::new(self, board, self.family.solve(board, goal, meter)?);
            let tiles = answer.answered().tiles().map(|(_, tiles)| tiles);
            if let Some(tiles) = tiles {
                Formula::new(tiling, board, None, meter)?.confirm(tiles, meter)?;
            }
            let formula = Formula::new(tiling, board, tiles, meter)?;
            Ok(Proof { answer, formula, heading: self.heading(1), options: options.clone() })
        })
    }
}

impl Proof<'_> {
    /// The answer that is proved.
    pub fn answer(&self) -> &Answer {
        &self.answer
    }

    /// Writes the formula as DIMACS CNF. `output` needs no buffering.
    pub fn write_cnf(&self, output: impl Write) -> Result<(), Error> {
        let title = format!("gridsolve: {}", self.heading);
        self.options.budget().write(output, |output| self.formula.write_for_proof(title, output))
    }

    /// Refutes the formula, which can take far longer than solving did, and writes that as DRAT.
    /// `output` needs no buffering.
    pub fn write_drat(&self, output: impl Write) -> Result<(), Error> {
        let meter = &mut self.options.meter()?;
        meter.budget.clone().write(output, |output| self.refute(output, meter))
    }

    pub(crate) fn refute(&self, mut output: &mut dyn Write, meter: &mut Meter) -> Result<()> {
        match Engine::refute(&self.formula.cnf, &mut output, meter)? {
            true => Ok(()),
            false => Err(Error::solver(
                "a better tiling exists than the answer; this is a bug in gridsolve",
            )),
        }
    }
}

impl fmt::Debug for Proof<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Proof").field("answer", &self.answer).finish_non_exhaustive()
    }
}
