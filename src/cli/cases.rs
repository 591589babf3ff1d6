//! The cases of an input, for the commands that take them one by one.

use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::atomic::Ordering;

use super::Console;
use super::input::Input;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result, counted};
use crate::grid::Board;
use crate::judge::Reader;
use crate::rules::Rules;

pub(super) struct Case {
    /// From 1.
    pub number: usize,
    pub board: Board,
}

/// Says what was read into the input, if anything was, when it is dropped.
pub(super) struct Cases<'a> {
    name: String,
    reader: Reader<Input>,
    /// The one case that is wanted.
    only: Option<usize>,
    console: &'a Console,
}

impl<'a> Cases<'a> {
    pub(super) fn open(
        path: &Path,
        only: Option<NonZeroUsize>,
        rules: &Rules,
        budget: &Budget,
        console: &'a Console,
    ) -> Result<Self> {
        let input = Input::open(path, budget)?;
        Ok(Self {
            name: input.name.clone(),
            reader: Reader::new(input, rules.input),
            only: only.map(NonZeroUsize::get),
            console,
        })
    }

    pub(super) fn next(&mut self) -> Result<Option<Case>> {
        let mut board = Board::empty();
        while self.only != Some(self.reader.cases_read()) {
            let more = self.reader.read(&mut board).map_err(|error| error.in_file(&self.name))?;
            let number = self.reader.cases_read();
            match self.only {
                Some(wanted) if !more => {
                    return Err(self.error(format!(
                        "there is no case {wanted}: the input has {}",
                        counted(number, "case")
                    )));
                }
                Some(wanted) if wanted != number => {}
                _ => return Ok(more.then_some(Case { number, board })),
            }
        }
        Ok(None)
    }

    /// The one case that there must be. `otherwise` says how to choose among several.
    pub(super) fn single(&mut self, otherwise: &str) -> Result<Case> {
        let case = self.next()?.ok_or_else(|| self.error("the input has no case".into()))?;
        match self.next()? {
            Some(_) => Err(self.error(format!("the input has several cases; {otherwise}"))),
            None => Ok(case),
        }
    }

    pub(super) fn each(&mut self, mut work: impl FnMut(&Case) -> Result<()>) -> Result<()> {
        while let Some(case) = self.next()? {
            self.within(&case, &mut work)?;
        }
        Ok(())
    }

    /// Runs `work`, and names the case in its error.
    pub(super) fn within<T>(
        &self,
        case: &Case,
        work: impl FnOnce(&Case) -> Result<T>,
    ) -> Result<T> {
        let done = work(case).map_err(|error| error.in_case(case.number).in_file(&self.name))?;
        self.console.done().fetch_add(1, Ordering::Relaxed);
        Ok(done)
    }

    fn error(&self, message: String) -> Error {
        Error::input(message).in_file(&self.name)
    }
}

impl Drop for Cases<'_> {
    fn drop(&mut self) {
        if let Some(note) = self.reader.note() {
            self.console.say("note", format_args!("{}: {note}", self.name));
        }
    }
}

impl Case {
    /// A heading such as "ABCD Tiles, case 3".
    pub(super) fn title(&self, rules: &Rules) -> String {
        match rules.title() {
            Some(title) => format!("{title}, case {}", self.number),
            None => format!("Case {}", self.number),
        }
    }
}
