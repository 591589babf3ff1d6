//! A file of the user's as a task: its cases, and its very bytes.

use std::io::{self, Read};

use super::trial::Task;
use crate::base::error::{Error, Result};
use crate::base::work::Meter;
use crate::tools::cases::CURRENT_CASE;
use crate::tools::check::{Checker, Solved};

/// Keeps a copy of what is read, so that an endless source still fails at its first flaw.
struct Recorded<'a, R>(R, &'a mut Vec<u8>);

impl<R: Read> Read for Recorded<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&read| self.1.extend_from_slice(&buffer[..read]))
    }
}

pub(crate) fn read(source: impl Read, checker: Checker<'_>, meter: &mut Meter) -> Result<Task> {
    let (mut input, mut cases) = (Vec::new(), Vec::new());
    checker.rules.cases(Recorded(source, &mut input)).each(|case| {
        Solved::new(checker.rules, case.board.clone(), checker.pick, meter)
            .map(|solved| cases.push(solved))
    })?;
    CURRENT_CASE.set(0);
    if cases.is_empty() {
        Err(Error::input("the input has no case"))
    } else {
        Ok(Task { cases, input })
    }
}
