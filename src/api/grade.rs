//! Grading someone's own formula for a board.

use std::fmt;
use std::io::Read;

use super::Options;
use crate::base::error::{Error, Result};
use crate::base::work::Meter;
use crate::family::tiling::{self, Formula};
use crate::grid::Board;
use crate::model::sat::Written;
use crate::render::picture::{Medium, Picture};
use crate::render::tiling::Scene;
use crate::render::{svg, text, without_color};
use crate::rules::Rules;

/// Whether a formula's models are exactly the legal grids. It is displayed as `gridsolve grade` shows it.
pub struct Grade {
    pub(crate) grade: tiling::Grade,
    notes: Vec<String>,
    rules: Rules,
    board: Board,
}

impl Grade {
    /// `"right"`, `"too weak"`, `"too strong"` or `"undecided"`.
    pub fn verdict(&self) -> &'static str {
        self.grade.verdict()
    }

    /// The rows of a grid that shows the fault: one that is allowed and not legal, or legal and not allowed.
    pub fn grid(&self) -> Option<Vec<String>> {
        self.grade.keys().grid
    }

    /// If it is too weak: the rule that the grid breaks, by the name of its [verdict](crate::Mistake::verdict).
    pub fn rule(&self) -> Option<&'static str> {
        self.grade.keys().rule
    }

    /// If it is too strong: the lines, from 1, of a minimal set of clauses that shut the grid out.
    pub fn lines(&self) -> Vec<usize> {
        self.grade.keys().lines
    }

    /// If it is too strong: whether it still allows the smallest grid, unless that was too hard to tell.
    pub fn smallest_survives(&self) -> Option<bool> {
        self.grade.keys().smallest_survives
    }

    /// What had to be assumed about the formula, such as its numbering.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The grade as an SVG picture.
    pub fn svg(&self) -> String {
        svg(&self.picture(Medium::Slide))
    }

    pub(crate) fn picture(&self, medium: Medium) -> Picture {
        let scene =
            self.rules.family.tiling().map(|rules| Scene { rules, board: &self.board, medium });
        scene.map(|scene| self.grade.picture(scene)).unwrap_or_default()
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.notes.iter().try_for_each(|note| writeln!(f, "note: {note}"))?;
        f.write_str(without_color(&text(&self.picture(Medium::Terminal))).trim_end())
    }
}

impl fmt::Debug for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Grade").field(&self.verdict()).finish()
    }
}

impl Rules {
    /// Grades a `formula` in DIMACS CNF against the rules on `board`, as `gridsolve grade` does. If the search meets the
    /// time limit, or without one has done a fixed amount of work, the verdict is "undecided". Before the search, the limit is an error.
    ///
    /// ```
    /// use gridsolve::{Options, Rules};
    ///
    /// let rules = Rules::builtin("queens")?;
    /// let grade = rules.grade(&rules.board(&["."])?, "p cnf 1 0".as_bytes(), &Options::default())?;
    /// assert_eq!((grade.verdict(), grade.rule()), ("too weak", Some("wrong group count")));
    /// # Ok::<(), gridsolve::Error>(())
    /// ```
    pub fn grade(
        &self,
        board: &Board,
        formula: impl Read,
        options: &Options,
    ) -> Result<Grade, Error> {
        self.graded(board, options, |meter| Written::read(formula, meter))
    }

    /// The same for lists of literals, whose "lines" are their numbers from 1. `names` has variables with their names, as
    /// [`Formula::names`](crate::Formula::names) gives them. Without any, they are numbered as in textbooks.
    ///
    /// ```
    /// use gridsolve::{Options, Rules};
    ///
    /// let (rules, options) = (Rules::builtin("queens")?, Options::default());
    /// let grade = rules.grade_clauses(&rules.board(&["."])?, [[7], [-7]], [(7, "show(r1c1,Q)")], &options)?;
    /// assert_eq!((grade.verdict(), grade.lines()), ("too strong", vec![2]));
    /// # Ok::<(), gridsolve::Error>(())
    /// ```
    pub fn grade_clauses<'a>(
        &self,
        board: &Board,
        clauses: impl IntoIterator<Item = impl AsRef<[i32]>>,
        names: impl IntoIterator<Item = (i32, &'a str)>,
        options: &Options,
    ) -> Result<Grade, Error> {
        self.graded(board, options, |meter| {
            Written::of_lists(clauses.into_iter(), names.into_iter(), meter)
        })
    }

    fn graded(
        &self,
        board: &Board,
        options: &Options,
        read: impl FnOnce(&mut Meter) -> Result<Written>,
    ) -> Result<Grade> {
        let tiling = self.family.tiling_for("grading")?;
        self.call(board, options, |meter| {
            let mut written = read(meter)?;
            let grade = Formula::new(tiling, board, None, meter)?.grade(&mut written, meter)?;
            Ok(Grade { grade, notes: written.notes, rules: self.clone(), board: board.clone() })
        })
    }
}
