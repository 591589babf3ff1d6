//! Solving boards.

use std::fmt;
use std::io::{Read, Write};

use super::{Answer, Options};
use crate::base::error::{Error, Result};
use crate::base::work::Meter;
use crate::family::{self, Goal};
use crate::grid::Board;
use crate::rules::Rules;
use crate::tools::cases::Case;

/// Solves one board after another, and keeps its memory between them.
///
/// ```
/// use gridsolve::{Options, Rules};
///
/// let rules = Rules::builtin("triviador")?;
/// let mut solver = rules.solver(&Options::default());
/// for (row, winner) in [("XOX", 'X'), ("OXO", 'O')] {
///     assert_eq!(solver.solve(&rules.board(&[row])?)?.winner(), Some(winner));
/// }
/// # Ok::<(), gridsolve::Error>(())
/// ```
pub struct Solver<'a> {
    rules: &'a Rules,
    options: Options,
    solver: family::Solver<'a>,
}

impl Solver<'_> {
    /// As [`Rules::solve`]. The time limit starts anew for each board.
    pub fn solve(&mut self, board: &Board) -> Result<Answer, Error> {
        let solution =
            self.rules.call(board, &self.options, |meter| self.solver.solve(board, meter));
        Ok(Answer::new(self.rules, board, solution?))
    }
}

impl fmt::Debug for Solver<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("options", &self.options).finish_non_exhaustive()
    }
}

self_cell::self_cell!(
    struct RulesAndSolver {
        owner: Rules,
        #[not_covariant]
        dependent: Solver,
    }
);

/// A [`Solver`] that owns its rules, so that it can be stored, or sent to another thread.
///
/// ```
/// use gridsolve::{Options, Rules};
///
/// let mut solver = Rules::builtin("triviador")?.into_solver(&Options::default());
/// let board = solver.rules().board(&["XOX"])?;
/// let answer = std::thread::spawn(move || solver.solve(&board)).join().unwrap()?;
/// assert_eq!(answer.winner(), Some('X'));
/// # Ok::<(), gridsolve::Error>(())
/// ```
pub struct OwnedSolver(RulesAndSolver);

impl OwnedSolver {
    /// As [`Solver::solve`].
    pub fn solve(&mut self, board: &Board) -> Result<Answer, Error> {
        self.0.with_dependent_mut(|_, solver| solver.solve(board))
    }

    /// The rules that it solves under.
    pub fn rules(&self) -> &Rules {
        self.0.borrow_owner()
    }
}

impl fmt::Debug for OwnedSolver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.with_dependent(|_, solver| f.debug_tuple("OwnedSolver").field(solver).finish())
    }
}

impl Rules {
    /// Solves one board. A limit that is reached gives an error, never an answer.
    pub fn solve(&self, board: &Board, options: &Options) -> Result<Answer, Error> {
        self.solver(options).solve(board)
    }

    /// Turns a judge's `input` into the judge's `output`, one case after another. The time limit is for all
    /// of them. The answers before an error have been written. Neither side needs buffering.
    ///
    /// ```
    /// use gridsolve::{Options, Rules};
    ///
    /// let mut output = Vec::new();
    /// Rules::builtin("triviador")?.run("2 1 X 3 OXO".as_bytes(), &Options::default(), &mut output)?;
    /// assert_eq!(output, b"X\nO\n");
    /// # Ok::<(), gridsolve::Error>(())
    /// ```
    pub fn run(
        &self,
        input: impl Read,
        options: &Options,
        output: impl Write,
    ) -> Result<(), Error> {
        let settings = options.settings_for(self.goal(options.pick()));
        let mut solver = family::Solver::new(&self.family, &settings);
        let job = |case: &Case, text: &mut Vec<u8>, meter: &mut Meter| {
            let solution = solver.solve(&case.board, meter)?;
            self.output.write(case.number, self.answered(&case.board, &solution), text);
            Ok(())
        };
        options.budget().check()?;
        self.cases(input).in_turn(&options.workers(), job, output).outcome
    }

    /// A solver for many boards.
    pub fn solver(&self, options: &Options) -> Solver<'_> {
        let goal = Goal { tiling: Some(options.pick()), ..self.goal(options.pick()) };
        let solver = family::Solver::new(&self.family, &options.settings_for(goal));
        Solver { rules: self, options: options.clone(), solver }
    }

    /// A solver for many boards that takes these rules with it.
    pub fn into_solver(self, options: &Options) -> OwnedSolver {
        OwnedSolver(RulesAndSolver::new(self, |rules| rules.solver(options)))
    }
}
