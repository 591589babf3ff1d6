//! A file of the user's as a task. The program gets its very bytes, however untidy they are.

use std::io::{self, Read};

use super::trial::Task;
use crate::base::error::{Error, Result};
use crate::base::process::working_on;
use crate::base::work::Meter;
use crate::grid::Board;
use crate::judge::Reader;
use crate::tools::check::Checker;

/// Keeps a copy of what is read, so that an endless source still fails at its first flaw.
struct Recorded<'a, R>(R, &'a mut Vec<u8>);

impl<R: Read> Read for Recorded<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&read| self.1.extend_from_slice(&buffer[..read]))
    }
}

pub(crate) fn read(source: impl Read, checker: Checker<'_>, meter: &mut Meter) -> Result<Task> {
    let (mut input, mut cases, mut board) = (Vec::new(), Vec::new(), Board::empty());
    let mut reader = Reader::new(Recorded(source, &mut input), checker.rules.input);
    while reader.read(&mut board)? {
        let case = reader.cases_read();
        working_on(case);
        cases.push(checker.solve(board.clone(), meter).map_err(|error| error.in_case(case))?);
    }
    working_on(0);
    drop(reader);
    if cases.is_empty() {
        Err(Error::input("the input has no case"))
    } else {
        Ok(Task { cases, input })
    }
}
