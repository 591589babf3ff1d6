//! One run of the program on one input, and its verdict.

use std::ffi::OsString;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::base::process::{End, Runner};
use crate::grid::Board;
use crate::render::mistake::Mistake;
use crate::tools::check::{Checker, Solved, input_of, output_of};

/// Output beyond four times the right length and this much more is endless.
const SPARE_OUTPUT: usize = 1 << 20;

#[derive(Clone)]
pub(crate) enum Fault {
    Wrong(Box<Mistake>),
    Crash(ExitStatus),
    Timeout,
    Flood,
}

impl Fault {
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Wrong(mistake) => mistake.verdict,
            Self::Crash(_) => "crash",
            Self::Timeout => "time-out",
            Self::Flood => "endless output",
        }
    }

    pub(crate) fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Crash(one), Self::Crash(other)) => one == other,
            _ => self.name() == other.name(),
        }
    }
}

#[derive(Clone)]
pub(crate) struct Failure {
    pub cases: Vec<Solved>,
    pub fault: Fault,
    pub output: Vec<u8>,
    /// The end of the program's standard error.
    pub last_words: Vec<String>,
}

pub(crate) struct Trial<'a> {
    pub checker: Checker<'a>,
    pub program: &'a [OsString],
    pub timeout: Duration,
    /// The longest run that ended by itself.
    pub slowest: Duration,
}

impl Trial<'_> {
    pub(crate) fn solve(&self, boards: Vec<Board>, meter: &mut Meter) -> Result<Vec<Solved>> {
        boards.into_iter().map(|board| self.checker.solve(board, meter)).collect()
    }

    pub(crate) fn run(&mut self, cases: Vec<Solved>, meter: &mut Meter) -> Result<Option<Failure>> {
        let rules = self.checker.rules;
        let expected = output_of(&cases, rules);
        let most_output = 4 * expected.len() + SPARE_OUTPUT;
        let runner = Runner {
            budget: &meter.budget,
            timeout: Some(self.timeout),
            most_output,
            result_file: None,
        };
        let start = Instant::now();
        let finished = runner.run(self.program, input_of(&cases, rules))?;
        if finished.end != End::TimedOut {
            self.slowest = self.slowest.max(start.elapsed());
        }
        let fault = match finished.end {
            End::TimedOut => Some(Fault::Timeout),
            End::Flooded => Some(Fault::Flood),
            End::Exited(status) if !status.success() => Some(Fault::Crash(status)),
            End::Exited(_) if finished.stdout == expected => None,
            End::Exited(_) => self
                .checker
                .first_mistake(&cases, &finished.stdout, meter)?
                .map(|mistake| Fault::Wrong(mistake.into())),
        };
        Ok(fault.map(|fault| Failure {
            cases,
            fault,
            last_words: finished.last_words(5),
            output: finished.stdout,
        }))
    }
}
