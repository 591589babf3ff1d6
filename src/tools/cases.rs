//! The cases of an input, or the one of them that is wanted.

use std::cell::Cell;
use std::io::Read;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::base::error::{Error, Result, counted};
use crate::grid::Board;
use crate::judge::Reader;
use crate::rules::Rules;

thread_local! {
    /// The case that this thread works on, from 1, or else 0. It is for the report of a lack of
    /// memory, which cannot unwind to the loop that knows.
    pub(crate) static CURRENT_CASE: Cell<usize> = const { Cell::new(0) };
}

pub(crate) struct Case {
    /// From 1.
    pub number: usize,
    pub board: Board,
}

impl Case {
    pub(crate) fn unread() -> Self {
        Self { number: 0, board: Board::empty() }
    }
}

pub(crate) struct Cases<R> {
    pub reader: Reader<R>,
    /// What errors call the input.
    pub name: Option<String>,
    /// All cases but this one are passed over.
    pub only: Option<usize>,
    /// Whether reading goes on after a bad case, where it can.
    pub keeps_going: bool,
    /// Counts the cases that are finished.
    pub done: Arc<AtomicUsize>,
}

impl Rules {
    /// All cases of `input`.
    pub(crate) fn cases<R: Read>(&self, input: R) -> Cases<R> {
        let reader = Reader::new(input, self.input);
        Cases { reader, name: None, only: None, keeps_going: false, done: Arc::default() }
    }
}

impl<R: Read> Cases<R> {
    /// Names the input in `error`, unless that names another file.
    pub(crate) fn blame(&self, error: Error) -> Error {
        self.name.iter().fold(error, Error::in_file)
    }

    /// Reads the next case into `case`, in the memory that it has. Returns false at the end.
    pub(crate) fn read(&mut self, case: &mut Case) -> Result<bool> {
        while self.only != Some(self.reader.cases_read()) {
            CURRENT_CASE.set(self.reader.cases_read() + 1);
            let more = match self.reader.read(&mut case.board) {
                Err(error)
                    if self.only.is_some() && error.case() != self.only && self.resumes(&error) =>
                {
                    continue;
                }
                read => read?,
            };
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

    /// Whether reading goes on after `error`. One without a position is not about the text.
    pub(crate) fn resumes(&mut self, error: &Error) -> bool {
        self.keeps_going && error.position().is_some() && self.reader.resume()
    }

    /// Runs `job` on each case in turn, and names the case in its error.
    pub(crate) fn each(&mut self, mut job: impl FnMut(&Case) -> Result<()>) -> Result<()> {
        let mut case = Case::unread();
        while self.read(&mut case).map_err(|error| self.blame(error))? {
            job(&case).map_err(|error| self.blame(error.in_case(case.number)))?;
            self.done.fetch_add(1, Ordering::Relaxed);
        }
        Ok(())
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
                    CURRENT_CASE.set(case.number);
                    job(&case).map_err(|error| error.in_case(case.number))
                }
                false => Err(Error::input("the input has no case")),
            });
        outcome.map_err(|error| self.blame(error))
    }
}
