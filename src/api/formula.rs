//! A board's formula in memory, for a SAT solver in the same program.

use std::fmt;
use std::ops::Range;

use super::{Answer, Options, Tile};
use crate::base::error::{Error, Result};
use crate::family::Solution;
use crate::family::tiling::Formula as Encoding;
use crate::grid::Board;
use crate::model::sat::{Assignment, Lit};
use crate::rules::Rules;

self_cell::self_cell!(
    struct BoardAndEncoding {
        owner: (Rules, Board),
        #[covariant]
        dependent: Encoding,
    }
);

/// The CNF that [`Rules::encode`] writes, as numbers. As in DIMACS, variables count from 1, and a negative
/// literal is a variable that is false.
///
/// ```
/// use gridsolve::{Options, Rules};
///
/// let rules = Rules::builtin("plain-dominoes")?;
/// let formula = rules.formula(&rules.board(&[".."])?, &Options::default())?;
/// assert_eq!(formula.clauses().collect::<Vec<_>>(), [[1]]);
/// assert_eq!(formula.names().collect::<Vec<_>>(), ["tile(r1c1,shape1)"]);
/// assert_eq!(formula.decode(&[1])?.to_string(), "DD");
/// assert!(formula.decode(&[-1]).is_err());
/// # Ok::<(), gridsolve::Error>(())
/// ```
pub struct Formula(BoardAndEncoding);

impl Rules {
    /// The formula whose models are the tilings of `board`.
    pub fn formula(&self, board: &Board, options: &Options) -> Result<Formula, Error> {
        self.call(board, options, |meter| {
            let encoded =
                BoardAndEncoding::try_new((self.clone(), board.clone()), |(rules, board)| {
                    Encoding::new(rules.family.tiling_for("a formula")?, board, None, meter)
                });
            encoded.map(Formula)
        })
    }
}

impl Formula {
    pub(super) fn encoding(&self) -> &Encoding<'_> {
        self.0.borrow_dependent()
    }

    /// The name of each variable, from the first on, such as `color(r2c3,B)`.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        let cnf = &self.encoding().cnf;
        (0..cnf.variables()).map(|variable| cnf.describe(variable).0)
    }

    /// The literals of each clause.
    pub fn clauses(&self) -> impl ExactSizeIterator<Item = Vec<i32>> {
        let cnf = &self.encoding().cnf;
        (0..cnf.len()).map(|index| cnf.clause(index).iter().copied().map(number).collect())
    }

    /// The name of each group of clauses, such as `conflict`, with the indices of its clauses. A clause that two rules
    /// share is in the first of their groups.
    pub fn groups(&self) -> impl Iterator<Item = (&str, Range<usize>)> {
        self.encoding().cnf.runs_of_groups().map(|(run, clauses)| (run[0].name, clauses))
    }

    /// Each place where a tile can lie, with the variable that says that it does. The tile has no color.
    /// Single cells under groups, as in Sudoku, have no variables of their own. They come in each color, with the
    /// variable of that symbol.
    pub fn tiles(&self) -> impl Iterator<Item = (i32, Tile)> {
        self.encoding().tiles().map(|(lies, tile)| (number(lies), Tile(tile)))
    }

    /// The tiling of a `model`, which lists the literals that hold. A variable that it leaves out is false.
    /// Only the variables of cells and tiles are read, so the model may be that of a formula with further
    /// variables, or with another encoding of at-most-one or of a count.
    ///
    /// A tiling that breaks a rule is an error of the kind [`Input`](crate::ErrorKind::Input) that names it.
    pub fn decode(&self, model: &[i32]) -> Result<Answer, Error> {
        let ((rules, board), encoding) = (self.0.borrow_owner(), self.encoding());
        let mut values = Assignment::new(encoding.shown_variables());
        model.iter().try_for_each(|&literal| values.set(literal.into()))?;
        let tiles = encoding
            .judge(&values)
            .map_err(|fault| Error::input(format!("{} (clause {})", fault.reason, fault.clause)))?;
        let solution = Solution::Tiled { tiles: Some(tiles), count: None };
        Ok(Answer::new(rules, board, solution))
    }
}

pub(super) fn number(literal: Lit) -> i32 {
    literal.to_dimacs() as i32
}

impl fmt::Debug for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Formula")
            .field("variables", &self.names().len())
            .field("clauses", &self.clauses().len())
            .finish()
    }
}
