//! The cases of an input, or the one of them that is wanted.

use std::io::Read;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

use crate::base::error::{Error, Result, counted};
use crate::base::process::working_on;
use crate::grid::Board;
use crate::judge::Reader;

pub(crate) struct Case {
    /// From 1.
    pub number: usize,
    pub board: Board,
}

pub(crate) struct Cases<R> {
    reader: Reader<R>,
    /// What errors call the input.
    name: Option<String>,
    only: Option<usize>,
    /// Counts the cases that are finished.
    pub(super) done: Arc<AtomicUsize>,
}

impl<R: Read> Cases<R> {
    pub(crate) fn new(reader: Reader<R>) -> Self {
        Self { reader, name: None, only: None, done: Arc::default() }
    }

    pub(crate) fn named(self, name: String) -> Self {
        Self { name: Some(name), ..self }
    }

    /// Passes over all cases but number `only`, if that is given.
    pub(crate) fn only(self, only: Option<usize>) -> Self {
        Self { only, ..self }
    }

    pub(crate) fn counted_in(self, done: Arc<AtomicUsize>) -> Self {
        Self { done, ..self }
    }

    /// One sentence on what was read into the input, if anything was.
    pub(crate) fn note(&self) -> Option<String> {
        let name = self.name.as_ref().map(|name| format!("{name}: ")).unwrap_or_default();
        self.reader.note().map(|note| name + &note)
    }

    /// Names the input in `error`, unless that names another file.
    pub(crate) fn blame(&self, error: Error) -> Error {
        self.name.iter().fold(error, Error::in_file)
    }

    pub(super) fn upcoming(&self) -> usize {
        self.only.unwrap_or(self.reader.cases_read() + 1)
    }

    /// Whether the next case may have to be waited for.
    pub(super) fn is_drained(&self) -> bool {
        self.reader.is_drained()
    }

    /// Reads the next case into `case`, in the memory that it has. Returns false at the end.
    pub(super) fn read(&mut self, case: &mut Case) -> Result<bool> {
        while self.only != Some(self.reader.cases_read()) {
            working_on(self.reader.cases_read() + 1);
            let more = self.reader.read(&mut case.board)?;
            case.number = self.reader.cases_read();
            match self.only {
                Some(wanted) if !more => {
                    let all = counted(case.number, "case");
                    return Err(Error::input(format!(
                        "there is no case {wanted}: the input has {all}"
                    )));
                }
                Some(wanted) if wanted != case.number => {}
                _ => return Ok(more),
            }
        }
        Ok(false)
    }

    /// Runs `job` on the one case that there must be. `otherwise` says how to choose among several.
    pub(crate) fn single<T>(
        &mut self,
        otherwise: &str,
        job: impl FnOnce(&Case) -> Result<T>,
    ) -> Result<T> {
        let [mut case, mut second] = [(); 2].map(|()| Case::unread());
        let outcome =
            self.read(&mut case).and_then(|found| match found && self.read(&mut second)? {
                true => Err(Error::input(format!("the input has several cases; {otherwise}"))),
                false if found => {
                    working_on(case.number);
                    job(&case).map_err(|error| error.in_case(case.number))
                }
                false => Err(Error::input("the input has no case")),
            });
        outcome.map_err(|error| self.blame(error))
    }
}

impl Case {
    pub(super) fn unread() -> Self {
        Self { number: 0, board: Board::empty() }
    }
}
