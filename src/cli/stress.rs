//! `gridsolve stress`

use std::ffi::{OsStr, OsString};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use clap::Args;

use super::args::{Leniency, Puzzle, TimeLimit, WantedSize, from_one, seconds, size};
use super::input::Input;
use super::out_dir::OutDir;
use super::{Console, Ending, signals};
use crate::base::error::{Error, Result, counted, one_line};
use crate::base::process::words::quote;
use crate::base::work::{Budget, Meter};
use crate::judge::strict;
use crate::rules::Rules;
use crate::tools::check::output_of;
use crate::tools::generate::Generator;
use crate::tools::stress::schedule::{Schedule, Stage};
use crate::tools::stress::trial::{Failure, Limit, Task, Trial};
use crate::tools::stress::{given, report, shrink};

#[derive(Args)]
#[command(after_help = "\
Examples:
  gridsolve stress abcd -- ./a.out
  gridsolve stress trail --rounds 1000 --program-timeout 10 --out-dir found -- python3 trail.py
  gridsolve stress trail --size 4 -- ./brute-force
  gridsolve stress abcd --input found/input.txt -- ./a.out")]
pub(super) struct Stress {
    #[command(flatten)]
    puzzle: Puzzle,
    /// The same seed gives the same inputs
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many input files to try
    #[arg(long, value_name = "N", default_value = "300", value_parser = from_one)]
    rounds: NonZeroUsize,
    /// The largest size to try [default: the judge's]
    #[arg(long, value_name = "N|ROWSxCOLS", value_parser = size)]
    size: Option<WantedSize>,
    /// Try only this file, and shrink it if it fails; `-` is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["rounds", "size"])]
    input: Option<PathBuf>,
    /// How long the program may take for one file
    #[arg(long, value_name = "SECONDS", default_value = "3", value_parser = seconds, allow_negative_numbers = true)]
    program_timeout: Duration,
    /// About how long to spend on confirming and shrinking a failure
    #[arg(long, value_name = "SECONDS", default_value = "18", value_parser = seconds, allow_negative_numbers = true)]
    shrink_time: Duration,
    /// Where to save input.txt, expected.txt and actual.txt [default: a new temporary folder]
    #[arg(long, value_name = "DIR")]
    out_dir: Option<PathBuf>,
    #[command(flatten)]
    leniency: Leniency,
    #[command(flatten)]
    limit: TimeLimit,
    /// The program and its arguments, after `--`; it is run without a shell
    #[arg(last = true, required = true, value_name = "PROGRAM")]
    program: Vec<OsString>,
}

/// A run of the command.
struct Hunt<'a> {
    flags: &'a Stress,
    rules: &'a Rules,
    console: &'a Console,
    trial: Trial<'a>,
    generator: Generator<'a>,
    meter: Meter,
}

impl Stress {
    pub(super) fn run(self, console: &Console) -> Result<Ending> {
        let meter = Meter::new(console.budget(self.limit.time_limit, "rounds"));
        let mut rules = self.puzzle.load()?;
        if let Some(size) = self.size {
            rules.bounds = rules.bounds.up_to(size.under(&rules)?);
        }
        signals::trap(&meter.budget);
        if let Some(path) = self.out_dir.as_ref().filter(|path| path.exists() && !path.is_dir()) {
            return Err(Error::input("--out-dir is not a folder").in_file(path.display()));
        }
        let checker = self.leniency.checker(&rules);
        let trial = Trial::new(checker, &self.program, self.program_timeout);
        let generator = Generator::new(&rules, self.seed).picking(checker.pick);
        let mut hunt = Hunt { flags: &self, rules: &rules, console, trial, generator, meter };
        match &self.input {
            Some(path) => hunt.try_file(path),
            None => hunt.try_rounds(),
        }
    }

    /// The command line with `steering` to choose the inputs.
    fn command(&self, steering: &str) -> String {
        let mut line = format!("gridsolve stress {}", quote(self.puzzle.puzzle.as_os_str()));
        line.extend(
            self.puzzle
                .pieces
                .iter()
                .map(|names| format!(" --pieces {}", quote(OsStr::new(names)))),
        );
        line += &format!(" {steering} --program-timeout {}", self.program_timeout.as_secs_f64());
        line.extend(self.leniency.ignore_whitespace.then_some(" --ignore-whitespace"));
        line.extend(self.leniency.any.then_some(" --any"));
        line += " --";
        line.extend(self.program.iter().map(|word| format!(" {}", quote(word))));
        line
    }

    fn command_for(&self, input: &Path) -> String {
        // A path that starts with a hyphen would pass for a flag.
        let joint = if input.as_os_str().as_encoded_bytes().starts_with(b"-") { '=' } else { ' ' };
        self.command(&format!("--input{joint}{}", quote(input.as_os_str())))
    }
}

impl Hunt<'_> {
    fn try_rounds(&mut self) -> Result<Ending> {
        let rounds = self.flags.rounds.get();
        let (mut schedule, mut stage, mut cases) = (Schedule::new(rounds), None, 0);
        for round in 1..=rounds {
            let (now, file) = schedule.round(round - 1, &mut self.generator, &mut self.meter)?;
            if stage.replace(now) != Some(now) {
                let is_single = now == Stage::Several && self.rules.bounds.max_cases == 1;
                let name = if is_single { "one case of any size" } else { now.name() };
                self.console.say("stress", format_args!("round {round} of {rounds}: {name}"));
            }
            cases += file.cases.len();
            let subject = match now {
                Stage::Extremes => format!("round {round}, `{}`,", file.name),
                _ => format!("round {round}"),
            };
            let start = Instant::now();
            if let Some(failure) = self.judge(&self.trial.task(file.cases), &subject)? {
                return self.conclude(failure, &subject, start);
            }
            self.console.done().fetch_add(1, Ordering::Relaxed);
        }
        self.generator.warnings().for_each(|warning| self.console.say("note", warning));
        self.pass(&counted(rounds, "round"), cases)
    }

    fn try_file(&mut self, path: &Path) -> Result<Ending> {
        let (source, rules) = (Input::open(path, &self.meter.budget)?, self.rules);
        let name = source.name.clone();
        let task = given::read(source, self.trial.checker, &mut self.meter)
            .map_err(|error| error.in_file(&name))?;
        let judge = (&rules.input, &rules.bounds, &*rules.family);
        if let Err(flaw) = strict::validate(&task.input[..], judge, &mut self.meter)? {
            let line = flaw.position().map_or(1, |position| position.line);
            let flaw = flaw.message();
            self.console
                .say("note", format_args!("`validate` refuses {name}, at line {line}: {flaw}"));
        }
        let start = Instant::now();
        match self.judge(&task, &name)? {
            Some(failure) => self.conclude(failure, &name, start),
            None => self.pass(&one_line(&name), task.cases.len()),
        }
    }

    /// Runs the program. A busy machine can slow any run, so a time-out counts only if it repeats.
    fn judge(&mut self, task: &Task, subject: &str) -> Result<Option<Failure>> {
        let timeout = self.trial.timeout;
        let failure = self.trial.run(task, Limit::of(timeout), &mut self.meter)?;
        if !failure.as_ref().is_some_and(|failure| failure.fault.is_timeout()) {
            return Ok(failure);
        }
        let limit = Limit::patient(timeout);
        let [allowed, awaited] = [timeout, limit.awaited].map(|time| time.as_secs_f64());
        self.console.say(
            "stress",
            format_args!(
                "{subject} takes more than {allowed} s; running it again for up to {awaited} s"
            ),
        );
        let failure = self.trial.run(task, limit, &mut self.meter)?;
        if failure.is_none() {
            self.console.say("note", "the time-out was flaky: the second run passed in time");
        }
        Ok(failure)
    }

    fn pass(&self, what: &str, cases: usize) -> Result<Ending> {
        let (cases, slowest) =
            (counted(cases, "case"), report::seconds(self.trial.slowest(usize::MAX)));
        let text =
            format!("ok: no failure in {what} with {cases}; the slowest run took {slowest}\n");
        self.console.print(text).map(|()| Ending::Done)
    }

    /// Hands over `failure`, whose first run began at `start`: at once, and again when it is small.
    fn conclude(&mut self, mut failure: Failure, subject: &str, start: Instant) -> Result<Ending> {
        let (flags, console, timeout) = (self.flags, self.console, self.trial.timeout);
        let (name, extent) = (failure.fault.name(), failure.extent());
        console.say("stress", format_args!("{subject} fails ({name}) on {extent}"));
        console.say("stress", failure.headline(timeout));
        let mut folder = flags.out_dir.clone();
        let kept =
            self.save(&failure, &mut folder).map(|path| format!("saved in {}; ", path.display()));
        let kept = kept.unwrap_or_default();
        console
            .say("stress", format_args!("{kept}shrinking, and Ctrl-C keeps the smallest so far"));

        let time = (flags.shrink_time, start.elapsed());
        let shrunk = shrink::shrink(
            &mut failure,
            time,
            &mut self.trial,
            &mut self.generator,
            &mut self.meter,
        );
        if let Err(error) = shrunk {
            console.say("note", format_args!("shrinking ended early: {}", error.message()));
        }
        // The finding is worth having even if one of the two ways to hand it over fails.
        let saved = self.save(&failure, &mut folder);
        let mut text = failure.describe(self.rules, timeout) + "\n";
        if flags.input.is_none() {
            let size = flags.size.map(|_| format!(" --size {}", self.rules.bounds.largest));
            let steering = format!(
                "--seed {} --rounds {}{}",
                flags.seed,
                flags.rounds,
                size.unwrap_or_default()
            );
            text += &format!("Repeat: {}\n", flags.command(&steering));
        }
        if let Ok(folder) = &saved {
            text += &format!("Rerun:  {}\n", flags.command_for(&folder.join("input.txt")));
            let folder = one_line(&folder.to_string_lossy());
            text += &format!("Saved input.txt, expected.txt and actual.txt in {folder}\n");
        }
        let printed = console.print_styled(&text);
        Ending::Wrong.despite_closed_pipe(saved.and(printed))
    }

    /// Writes the three files into `folder`, which is made up if there is none yet.
    fn save(&self, failure: &Failure, folder: &mut Option<PathBuf>) -> Result<PathBuf> {
        let path = match folder {
            Some(path) => path.clone(),
            None => {
                let new = tempfile::Builder::new().prefix("gridsolve-stress-").tempdir();
                folder.insert(new.map_err(Error::writing)?.keep()).clone()
            }
        };
        // Neither the time limit nor Ctrl-C may lose a finding.
        let out_dir = OutDir::create(&path, &Budget::default())?;
        let drafts = [
            out_dir.draft_bytes("input.txt", &failure.task.input)?,
            out_dir.draft_bytes("expected.txt", &output_of(&failure.task.cases, self.rules))?,
            out_dir.draft_bytes("actual.txt", &failure.output)?,
        ];
        drafts.into_iter().try_for_each(|draft| draft.publish()).map(|()| path)
    }
}
