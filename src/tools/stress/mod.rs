//! Hunts for an input that breaks someone's solver, and makes it small.

mod cuts;
mod report;
mod schedule;
mod shrink;
mod trial;

use std::ffi::OsString;
use std::io::Read;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use schedule::{Phase, Schedule};
pub(crate) use trial::Failure;
use trial::{Limit, Task, Trial};

use super::cases::{CURRENT_CASE, Case};
use super::check::{Checker, Solved, output_of};
use super::generate::Generator;
use crate::base::error::{Error, Result, counted, one_line};
use crate::base::work::Meter;
use crate::judge::{JudgeBounds, strict};

/// One stress test of one program.
pub(crate) struct StressTest<'a> {
    trial: Trial<'a>,
    generator: Generator<'a>,
    meter: Meter,
    /// Takes a label and a message for the user.
    say: &'a dyn Fn(&str, &str),
    /// When the program was first given the latest input.
    latest_start: Instant,
}

pub(crate) enum StressResult {
    /// With a sentence on what was tried.
    Passed(String),
    Failed(Box<Failure>),
}

impl<'a> StressTest<'a> {
    pub(crate) fn new(
        checker: Checker<'a>,
        program: &'a [OsString],
        timeout: Duration,
        seed: u64,
        meter: Meter,
        say: &'a dyn Fn(&str, &str),
    ) -> Self {
        let mut generator = Generator::new(checker.rules, seed);
        generator.pick = checker.pick;
        let trial = Trial::new(checker, program, timeout);
        Self { trial, generator, meter, say, latest_start: Instant::now() }
    }

    /// Tries a generated file in each round, and counts those that pass in `done`.
    pub(crate) fn try_rounds(&mut self, rounds: usize, done: &AtomicUsize) -> Result<StressResult> {
        let (mut schedule, mut phase, mut cases) = (Schedule::new(rounds), None, 0);
        for round in 1..=rounds {
            let (now, file) = schedule.round(round - 1, &mut self.generator, &mut self.meter)?;
            if phase.replace(now) != Some(now) {
                let is_single = now == Phase::Several && self.generator.rules.bounds.max_cases == 1;
                let name = if is_single { "one case of any size" } else { now.name() };
                (self.say)("stress", &format!("round {round} of {rounds}: {name}"));
            }
            cases += file.cases.len();
            let subject = match now {
                Phase::Extremes => format!("round {round}, `{}`,", file.name),
                _ => format!("round {round}"),
            };
            if let Some(failure) = self.judge(&self.trial.task(file.cases), &subject)? {
                return Ok(StressResult::Failed(failure.into()));
            }
            done.fetch_add(1, Ordering::Relaxed);
        }
        self.generator.warnings().for_each(|warning| (self.say)("note", &warning));
        Ok(self.passed(&counted(rounds, "round"), cases))
    }

    /// Tries the user's file, which is called `name`. A program need not read what no judge would give
    /// it, so it gets the cases of an untidy file in the strict format.
    pub(crate) fn try_file(&mut self, source: impl Read, name: &str) -> Result<StressResult> {
        let (checker, rules) = (self.trial.checker, self.trial.checker.rules);
        let (mut input, mut cases) = (Vec::new(), Vec::new());
        let solve = |case: &Case| {
            Solved::new(rules, case.board.clone(), checker.pick, &mut self.meter)
                .map(|solved| cases.push(solved))
        };
        rules
            .cases(Recorded(source, &mut input))
            .each(solve)
            .map_err(|error| error.in_file(name))?;
        CURRENT_CASE.set(0);
        if cases.is_empty() {
            return Err(Error::input("the input has no case").in_file(name));
        }
        let mut task = Task { cases, input };
        if let Some(flaw) = self.flaw(&task.input, &rules.bounds.lifted())? {
            let repair = "so the program gets its cases in the judge's format";
            (self.say)("note", &format!("{name} is not strictly formatted ({flaw}), {repair}"));
            task = self.trial.task(task.cases);
        }
        Ok(match self.judge(&task, name)? {
            Some(failure) => StressResult::Failed(failure.into()),
            None => self.passed(&one_line(name), task.cases.len()),
        })
    }

    /// Why a judge with these `bounds` would not give `input`, if it would not.
    fn flaw(&mut self, input: &[u8], bounds: &JudgeBounds) -> Result<Option<String>> {
        let rules = self.trial.checker.rules;
        match strict::validate(input, &rules.input, bounds, &rules.family, &mut self.meter) {
            Ok(_) => Ok(None),
            Err(flaw) => match flaw.position() {
                Some(at) => Ok(Some(format!("line {}: {}", at.line, flaw.message()))),
                None => Err(flaw),
            },
        }
    }

    /// Runs the program. A busy machine can slow any run, so a time-out counts only if it repeats.
    fn judge(&mut self, task: &Task, subject: &str) -> Result<Option<Failure>> {
        let (say, timeout) = (self.say, self.trial.timeout);
        self.latest_start = Instant::now();
        let mut failure = self.trial.run(task, Limit::of(timeout), &mut self.meter)?;
        if failure.as_ref().is_some_and(|failure| failure.fault.is_timeout()) {
            let limit = Limit::patient(timeout);
            let [allowed, awaited] = [timeout, limit.awaited].map(|time| time.as_secs_f64());
            let again = format!("running it again for up to {awaited} s");
            say("stress", &format!("{subject} takes more than {allowed} s; {again}"));
            failure = self.trial.run(task, limit, &mut self.meter)?;
            if failure.is_none() {
                say("note", "the time-out was flaky: the second run passed in time");
            }
        }
        Ok(failure.inspect(|failure| {
            let (name, extent) = (failure.fault.name(), failure.extent());
            say("stress", &format!("{subject} fails ({name}) on {extent}"));
            say("stress", &failure.headline(timeout));
        }))
    }

    fn passed(&self, what: &str, cases: usize) -> StressResult {
        let (cases, slowest) =
            (counted(cases, "case"), report::seconds(self.trial.slowest(usize::MAX)));
        StressResult::Passed(format!(
            "no failure in {what} with {cases}; the slowest run took {slowest}"
        ))
    }

    /// Makes the latest `failure` smaller for about `time`, and describes it, with color codes.
    pub(crate) fn shrink(&mut self, failure: &mut Failure, time: Duration) -> String {
        let Self { trial, generator, meter, say, latest_start } = self;
        if let Err(error) =
            shrink::shrink(failure, time, latest_start.elapsed(), trial, generator, meter)
        {
            say("note", &format!("shrinking ended early: {}", error.message()));
        }
        let rules = trial.checker.rules;
        let mut text = failure.describe(rules, trial.timeout);
        if let Ok(Some(flaw)) = self.flaw(&failure.task.input, &rules.bounds) {
            text += &format!(
                "\nThe judge would not give this input ({flaw}), so the program may be right.\n"
            );
        }
        text
    }

    /// The input of `failure`, the right output, and the program's.
    pub(crate) fn files(&self, failure: &Failure) -> [Vec<u8>; 3] {
        let expected = output_of(&failure.task.cases, self.trial.checker.rules);
        [failure.task.input.clone(), expected, failure.output.clone()]
    }
}

/// Keeps a copy of what is read, so that an endless source still fails at its first flaw.
struct Recorded<'a, R>(R, &'a mut Vec<u8>);

impl<R: Read> Read for Recorded<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(buffer).inspect(|&read| self.1.extend_from_slice(&buffer[..read]))
    }
}
