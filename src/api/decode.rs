//! Checks another SAT solver's result for a board, and turns it into an answer.

use std::io::Read;

use super::{Answer, Options};
use crate::base::error::{Error, Result};
use crate::base::work::Meter;
use crate::family::tiling::Formula;
use crate::family::{Goal, Pick, Solution};
use crate::grid::Board;
use crate::model::sat::{Assignment, Reply};
use crate::rules::Rules;

/// What [`Rules::decode`] makes of a solver's result. The texts are for people.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Decoded {
    /// A model that states a legal tiling, or an UNSAT that our own solver does not contradict.
    #[non_exhaustive]
    Accepted {
        /// The tiling of the model, or that the board is impossible.
        answer: Answer,
        /// How far it can be trusted, and whether the tiling is the smallest.
        note: String,
    },
    /// The result is wrong.
    #[non_exhaustive]
    Rejected {
        /// What is wrong with it.
        reason: String,
        /// The clause that the model breaks, if there is a model.
        clause: Option<String>,
    },
}

impl Rules {
    /// Checks and decodes a SAT solver's `result` for the CNF that [`Rules::encode`] writes, as
    /// `gridsolve decode` does. A result that cannot be read, or that is unknown, is an error.
    /// A model is judged by the tiling that it states, as in [`Formula::decode`](crate::Formula::decode).
    ///
    /// ```
    /// use gridsolve::{Decoded, Options, Rules};
    ///
    /// let (rules, options) = (Rules::builtin("dominoes")?, Options::default());
    /// let decode = |row| rules.decode(&rules.board(&[row])?, "s UNSATISFIABLE".as_bytes(), &options);
    /// assert!(matches!(decode("...")?, Decoded::Accepted { answer, .. } if answer.is_impossible()));
    /// assert!(matches!(decode("..")?, Decoded::Rejected { .. }));
    /// # Ok::<(), gridsolve::Error>(())
    /// ```
    pub fn decode(
        &self,
        board: &Board,
        result: impl Read,
        options: &Options,
    ) -> Result<Decoded, Error> {
        self.decode_named(board, result, "the result", options)
    }

    /// As [`Rules::decode`], with a name for `result` in errors.
    pub(crate) fn decode_named(
        &self,
        board: &Board,
        result: impl Read,
        name: &str,
        options: &Options,
    ) -> Result<Decoded> {
        let tiling = self.family.tiling_for("decoding")?;
        self.call(board, options, |meter| {
            let formula = Formula::new(tiling, board, None, meter)?;
            let reply = Reply::read(result, formula.shown_variables());
            match reply.map_err(|error| error.in_file(name))? {
                Reply::Satisfiable(values) => self.decode_model(board, &formula, &values, meter),
                Reply::Unsatisfiable => self.decode_unsat(board, meter),
                Reply::Unknown => {
                    Err(Error::solver("the solver gave up: its result is unknown").in_file(name))
                }
            }
        })
    }

    fn decode_unsat(&self, board: &Board, meter: &mut Meter) -> Result<Decoded> {
        if let Some(Solution::Tiled { .. }) = self.own_try(board, Pick::Any, meter)? {
            let reason = "the solver says UNSAT, but gridsolve finds a tiling".into();
            return Ok(Decoded::Rejected { reason, clause: None });
        }
        let note = "UNSAT is the solver's word, and comes without a proof".into();
        Ok(Decoded::Accepted { answer: Answer::new(self, board, Solution::Impossible), note })
    }

    fn decode_model(
        &self,
        board: &Board,
        formula: &Formula,
        values: &Assignment,
        meter: &mut Meter,
    ) -> Result<Decoded> {
        let tiles = match formula.judge(values) {
            Ok(tiles) => tiles,
            Err(fault) => {
                return Ok(Decoded::Rejected { reason: fault.reason, clause: Some(fault.clause) });
            }
        };
        let count_only = Goal { tiling: None, needs_unique: false, ..self.goal(Pick::Any) };
        let count = self.answered(board, &self.family.solve(board, count_only, meter)?).count();
        let answer = Answer::new(self, board, Solution::Tiled { tiles: Some(tiles), count });
        let smallest = self
            .own_try(board, Pick::Smallest, meter)?
            .and_then(|own| self.answered(board, &own).grid());
        let mut note: String = match smallest.zip(answer.answered().grid()) {
            None => "the tiling is valid; whether it is the smallest was not determined".into(),
            Some((smallest, grid)) => match smallest.differences(&grid).next() {
                None => "the tiling is valid, and it is the smallest".into(),
                Some(cell) => format!(
                    "the tiling is valid but not the smallest: {cell} can be {}",
                    char::from(smallest.get(cell))
                ),
            },
        };
        let (theirs, ours) = (values.highest, formula.cnf.variables() as u64);
        if theirs > ours {
            note += &format!(
                "; the model has {theirs} variables, and those beyond the formula's {ours} were passed over; \
                 they may also be those of a larger board"
            );
        }
        Ok(Decoded::Accepted { answer, note })
    }

    /// Our own solution, if it comes soon and within the time limit.
    fn own_try(&self, board: &Board, pick: Pick, meter: &mut Meter) -> Result<Option<Solution>> {
        let goal = Goal { tiling: Some(pick), ..Goal::default() };
        meter.attempt_extra(|meter| self.family.solve(board, goal, meter))
    }
}
