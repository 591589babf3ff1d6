//! Runs of the program on one input, and their verdict.

use std::ffi::OsString;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use crate::base::error::Result;
use crate::base::process::{End, Runner};
use crate::base::work::Meter;
use crate::render::mistake::Diagnosis;
use crate::tools::check::{Checker, Solved, input_of, output_of};

/// An output counts as endless beyond four times the right length plus this many bytes.
const SPARE_OUTPUT: usize = 1 << 20;
/// Lines that are kept of the end of the program's standard error.
const STDERR_LINES: usize = 5;
/// Further runs that must all fail, or the failure is flaky.
const REPEATS: usize = 2;

#[derive(Clone)]
pub(crate) enum Fault {
    Wrong(Box<Diagnosis>),
    Crash(ExitStatus),
    Timeout { has_ended: bool, output: PartialOutput },
    Flood,
}

/// What a program that is too slow has printed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PartialOutput {
    Nothing,
    RightSoFar,
    /// It differs from the expected text only in its last case, which may be cut off.
    Unfinished,
    Right,
    Wrong,
}

impl Fault {
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Wrong(mistake) => mistake.verdict,
            Self::Crash(_) => "crash",
            Self::Timeout { .. } => "time-out",
            Self::Flood => "endless output",
        }
    }

    pub(crate) fn is_timeout(&self) -> bool {
        matches!(self, Self::Timeout { .. })
    }

    pub(crate) fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Crash(one), Self::Crash(other)) => one == other,
            _ => self.name() == other.name(),
        }
    }
}

/// A file for the program, and the cases that it holds.
#[derive(Clone)]
pub(crate) struct Task {
    pub cases: Vec<Solved>,
    pub input: Vec<u8>,
}

#[derive(Clone)]
pub(crate) struct Failure {
    pub task: Task,
    pub fault: Fault,
    pub output: Vec<u8>,
    /// The end of the program's standard error.
    pub stderr_tail: Vec<String>,
    pub time: Duration,
    /// Whether the same input has also passed.
    pub is_flaky: bool,
    /// Whether the input has several cases, each of which has passed alone.
    pub passes_apart: bool,
}

/// How long a run may take, and how long it is waited for to learn its time.
#[derive(Clone, Copy)]
pub(crate) struct Limit {
    pub allowed: Duration,
    pub awaited: Duration,
}

impl Limit {
    pub(crate) fn of(allowed: Duration) -> Self {
        Self { allowed, awaited: allowed }
    }

    /// For the run that confirms a time-out: twice as long, and at least a second more.
    pub(crate) fn patient(allowed: Duration) -> Self {
        Self { allowed, awaited: allowed.saturating_add(allowed.max(Duration::from_secs(1))) }
    }
}

pub(crate) struct Trial<'a> {
    pub checker: Checker<'a>,
    program: &'a [OsString],
    pub timeout: Duration,
    /// The longest run that passed, by the number of bits in the length of its input.
    slowest: [Duration; usize::BITS as usize + 1],
}

impl<'a> Trial<'a> {
    pub(crate) fn new(checker: Checker<'a>, program: &'a [OsString], timeout: Duration) -> Self {
        Self { checker, program, timeout, slowest: [Duration::ZERO; _] }
    }

    /// The strictly formatted file of `cases`.
    pub(crate) fn task(&self, cases: Vec<Solved>) -> Task {
        Task { input: input_of(&cases, self.checker.rules), cases }
    }

    /// The longest run that passed, on an input of up to about `bytes`.
    pub(crate) fn slowest(&self, bytes: usize) -> Duration {
        self.slowest[..=bits(bytes)].iter().copied().max().unwrap_or_default()
    }

    pub(crate) fn run(
        &mut self,
        task: &Task,
        limit: Limit,
        meter: &mut Meter,
    ) -> Result<Option<Failure>> {
        let expected = output_of(&task.cases, self.checker.rules);
        let runner = Runner {
            budget: &meter.budget,
            timeout: Some(limit.awaited),
            most_output: 4 * expected.len() + SPARE_OUTPUT,
            result_file: None,
        };
        let finished = runner.run(self.program, task.input.clone())?;
        let (output, time) = (&finished.stdout, finished.time);
        let mut mistake = || match *output == expected {
            true => Ok(None),
            false => self.checker.first_mistake(&task.cases, output, meter),
        };
        let fault = match finished.end {
            End::Flooded => Fault::Flood,
            End::Exited(status) if !status.success() => Fault::Crash(status),
            End::Exited(_) => match mistake()? {
                Some(mistake) => Fault::Wrong(mistake.into()),
                None if time > limit.allowed => {
                    Fault::Timeout { has_ended: true, output: PartialOutput::Right }
                }
                None => {
                    let slowest = &mut self.slowest[bits(task.input.len())];
                    *slowest = time.max(*slowest);
                    return Ok(None);
                }
            },
            End::TimedOut => {
                // The case that it was stopped in may be cut off anywhere, which is no mistake.
                let before_the_cut = |mistake: &Diagnosis| {
                    let text = output_of(
                        &task.cases[..mistake.case.min(task.cases.len())],
                        self.checker.rules,
                    );
                    text.len() <= output.len()
                };
                let output = match mistake()? {
                    None => PartialOutput::Right,
                    Some(_) if output.is_empty() => PartialOutput::Nothing,
                    Some(_) if expected.starts_with(output) => PartialOutput::RightSoFar,
                    Some(mistake) if before_the_cut(&mistake) => PartialOutput::Wrong,
                    Some(_) => PartialOutput::Unfinished,
                };
                Fault::Timeout { has_ended: false, output }
            }
        };
        let stderr_tail = finished.stderr_tail(STDERR_LINES);
        let (task, output) = (task.clone(), finished.stdout);
        Ok(Some(Failure {
            task,
            fault,
            output,
            stderr_tail,
            time,
            is_flaky: false,
            passes_apart: false,
        }))
    }

    /// Runs the input of `failure` again, and marks it as flaky if that passes.
    pub(crate) fn repeat(&mut self, failure: &mut Failure, meter: &mut Meter) -> Result<()> {
        for _ in 0..REPEATS {
            match self.run(&failure.task, Limit::of(self.timeout), meter)? {
                Some(again) if again.fault.is_timeout() => break,
                Some(_) => {}
                None => failure.is_flaky = true,
            }
        }
        Ok(())
    }

    /// Whether each of the cases of `failure` passes alone. A time-out may be no more than the sum of
    /// their times, so for one they must also be quick.
    pub(crate) fn passes_apart(&mut self, failure: &Failure, meter: &mut Meter) -> Result<bool> {
        let (mut times, mut total) = (FxHashMap::default(), Duration::ZERO);
        for case in &failure.task.cases {
            if !times.contains_key(&case.board) {
                let (alone, start) = (self.task(vec![case.clone()]), Instant::now());
                if self.run(&alone, Limit::of(self.timeout), meter)?.is_some() {
                    return Ok(false);
                }
                times.insert(&case.board, start.elapsed());
            }
            total += times[&case.board];
            if failure.fault.is_timeout() && total > self.timeout / 2 {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

fn bits(number: usize) -> usize {
    (usize::BITS - number.leading_zeros()) as usize
}
