//! A validated rule file. What the library does with one is in `api`.

pub(crate) mod builtin;
mod file;
mod tables;

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits;
use crate::family::{Answered, Family, Goal, Pick, Solution};
use crate::grid::{Board, Dimensions};
use crate::judge::{InputFormat, JudgeBounds, OutputFormat};

/// A puzzle: its input format, its rules and its output format.
#[derive(Clone, Debug)]
pub struct Rules {
    source: String,
    title: Option<String>,
    pub(crate) input: InputFormat,
    pub(crate) bounds: JudgeBounds,
    pub(crate) output: OutputFormat,
    pub(crate) family: Arc<Family>,
}

impl Rules {
    /// The names that [`Rules::builtin`] knows. Later releases may add to them.
    pub fn builtin_names() -> impl Iterator<Item = &'static str> {
        builtin::names()
    }

    /// Loads a built-in puzzle, such as `"trail"` or `"abcd"`.
    pub fn builtin(name: &str) -> Result<Self, Error> {
        Self::from_toml(builtin::text(name)?)
    }

    /// Validates the text of a rule file.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        Self::from_file(text.as_bytes())
    }

    pub(crate) fn from_file(source: impl Read) -> Result<Self> {
        file::read(source)
    }

    /// Reads and validates a rule file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let file = File::open(&path).map_err(|cause| {
            let message = format!("cannot open the rule file: {cause}; {}", builtin::listing());
            Error::new(ErrorKind::Rules, message)
        });
        file.and_then(Self::from_file).map_err(|error| error.in_file(path.as_ref().display()))
    }

    /// The text of the rule file. [`Rules::with_pieces`] does not change it.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// The name of the rule file's family: `"geography"`, `"tiling"` or `"conquest"`.
    pub fn family(&self) -> &'static str {
        self.family.name()
    }

    /// The rule file's `title`.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// These tiling rules with each tile used exactly as often as `names` has its name.
    ///
    /// ```
    /// use gridsolve::{Options, Rules};
    ///
    /// let rules = Rules::builtin("tetrominoes")?.with_pieces("JJ")?;
    /// let answer = rules.solve(&rules.board(&["....", "...."])?, &Options::default())?;
    /// assert_eq!(answer.to_string(), "JJJJ\nJJJJ");
    /// # Ok::<(), gridsolve::Error>(())
    /// ```
    pub fn with_pieces(&self, names: &str) -> Result<Self, Error> {
        let tiling = self.family.tiling_for("a list of pieces")?.with_pieces(names)?;
        Ok(Self { family: Family::Tiling(tiling).into(), ..self.clone() })
    }

    /// A heading such as "ABCD Tiles, case 3".
    pub(crate) fn heading(&self, case: usize) -> String {
        match self.title() {
            Some(title) => format!("{title}, case {case}"),
            None => format!("Case {case}"),
        }
    }

    /// Fails if the input cannot have a board of `size`. `subject` names it in the message.
    pub(crate) fn check_size(&self, size: Dimensions, subject: &str) -> Result<()> {
        match self.input.why_illegal(size.sides) {
            Some(rule) => Err(Error::input(format!("{subject} is {size}, but {rule}"))),
            None if size.area() == size.cells() => {
                limits::check(size.area(), limits::CELLS, subject, "cells")
            }
            None => limits::check(size.area(), limits::CELLS, subject, "cells, spaces included"),
        }
    }

    /// The least that a solver must find for the judge's output.
    pub(crate) fn goal(&self, pick: Pick) -> Goal {
        let goal = self.family.goal(|field| self.output.answer.shows(field), pick);
        Goal { needs_unique: self.output.ambiguous.is_some(), ..goal }
    }

    pub(crate) fn answered<'a>(&'a self, board: &'a Board, solution: &'a Solution) -> Answered<'a> {
        Answered { family: &self.family, board, solution }
    }

    /// The judge's text for a case.
    pub(crate) fn text(&self, case: usize, board: &Board, solution: &Solution) -> Vec<u8> {
        let mut text = Vec::new();
        self.output.write(case, self.answered(board, solution), &mut text);
        text
    }
}
