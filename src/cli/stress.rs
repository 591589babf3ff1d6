//! `gridsolve stress`

use std::ffi::{OsStr, OsString};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;

use super::args::{Leniency, Puzzle, TimeLimit, WantedSize, from_one, seconds};
use super::input::Input;
use super::out_dir::OutDir;
use super::{Console, Context, Ending, watchdog};
use crate::base::error::{Error, Result, one_line};
use crate::base::process::words::quote;
use crate::base::work::Budget;
use crate::judge::JudgeBounds;
use crate::tools::stress::{Failure, StressResult, StressTest};

/// The input of a failure, the right output, and the program's.
const FILES: [&str; 3] = ["input.txt", "expected.txt", "actual.txt"];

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
    #[arg(long, value_name = "N|ROWSxCOLS[xLAYERS]")]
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

impl Stress {
    pub(super) fn run(self, console: &Console) -> Result<Ending> {
        let options = self.leniency.apply(self.limit.options(console, "rounds"));
        let mut context = Context::new(&self.puzzle, options, console)?;
        let largest = self.size.as_ref().map(|size| size.under(&context.rules)).transpose()?;
        context.rules.bounds = largest.into_iter().fold(context.rules.bounds, JudgeBounds::up_to);
        let Context { rules, options, .. } = &context;
        watchdog::trap_signals(options);
        let folder = self.out_dir.as_ref().map(|path| self.open(path, &context)).transpose()?;
        let say = |label: &str, message: &str| console.say(label, message);
        let (checker, meter) = (options.checker(rules), options.meter()?);
        let mut test =
            StressTest::new(checker, &self.program, self.program_timeout, self.seed, meter, &say);
        let result = match &self.input {
            Some(path) => {
                let input = Input::open(path, options)?;
                let name = input.name.clone();
                test.try_file(input, &name)?
            }
            None => test.try_rounds(self.rounds.get(), console.done())?,
        };
        match result {
            StressResult::Passed(text) => {
                console.print(format!("ok: {text}\n")).map(|()| Ending::Done)
            }
            StressResult::Failed(failure) => self.conclude(&mut test, *failure, folder, &context),
        }
    }

    /// The folder for a failure, unless saving one there would write over a file that the test needs.
    fn open<'a>(&self, path: &Path, context: &Context<'a>) -> Result<OutDir<'a>> {
        let inputs =
            Vec::from_iter(self.program.iter().map(Path::new).chain(self.input.as_deref()));
        let mut folder = context.out_dir(path, &inputs, |name| FILES.contains(&name))?;
        // Neither the time limit nor Ctrl-C may lose a finding.
        folder.budget = Budget::default();
        FILES.iter().try_for_each(|name| folder.check(name)).map(|()| folder)
    }

    /// Saves `failure` at once, and again with a report when it is small.
    fn conclude(
        &self,
        test: &mut StressTest,
        mut failure: Failure,
        folder: Option<OutDir<'_>>,
        context: &Context,
    ) -> Result<Ending> {
        let Context { rules, console, .. } = context;
        let temporary = || {
            let made = tempfile::Builder::new().prefix("gridsolve-stress-").tempdir();
            self.open(&made.map_err(Error::writing)?.keep(), context)
        };
        let mut folder = folder
            .map_or_else(temporary, Ok)
            .and_then(|mut folder| folder.set_aside(&FILES).map(|()| folder));
        let kept = folder.as_mut().ok().and_then(|folder| save(test.files(&failure), folder).ok());
        let kept = kept.map(|path| format!("saved in {}; ", path.display())).unwrap_or_default();
        console
            .say("stress", format_args!("{kept}shrinking, and Ctrl-C keeps the smallest so far"));

        let mut text = test.shrink(&mut failure, self.shrink_time) + "\n";
        // The report is printed even if saving fails, and the files are saved even if printing does.
        let saved = folder.and_then(|mut folder| save(test.files(&failure), &mut folder));
        if let Ok(folder) = &saved {
            let folder = one_line(&folder.to_string_lossy());
            text += &format!("Saved input.txt, expected.txt and actual.txt in {folder}\n");
        }
        if self.input.is_none() {
            let size = String::from_iter(
                self.size.iter().map(|_| format!(" --size {}", rules.bounds.largest)),
            );
            let steering = format!("--seed {} --rounds {}{size}", self.seed, self.rounds);
            text += &format!("Repeat: {}\n", self.command(&steering));
        }
        if let Ok(folder) = &saved {
            let input = typed(&folder.join(FILES[0]));
            let case = failure.wrong_case().map(|case| format!(" --case {case}"));
            let any = if self.leniency.any { " --any" } else { "" };
            text += &format!("Rerun:  {}\n", self.command(&format!("--input {input}")));
            text += &format!(
                "Why:    gridsolve explain {} {input}{}{any}\n",
                self.rules(),
                case.unwrap_or_default()
            );
        }
        let printed = console.print_styled(&text);
        Ending::Wrong.despite_closed_pipe(saved.and(printed))
    }

    /// The arguments that name the rules.
    fn rules(&self) -> String {
        let pieces = self
            .puzzle
            .pieces
            .iter()
            .map(|names| format!(" --pieces {}", quote(OsStr::new(names))));
        typed(&self.puzzle.puzzle) + &String::from_iter(pieces)
    }

    /// The command line with `steering` to choose the inputs.
    fn command(&self, steering: &str) -> String {
        let (rules, timeout) = (self.rules(), self.program_timeout.as_secs_f64());
        let mut line = format!("gridsolve stress {rules} {steering} --program-timeout {timeout}");
        line.extend(self.leniency.ignore_whitespace.then_some(" --ignore-whitespace"));
        line.extend(self.leniency.ignore_case.then_some(" --ignore-case"));
        line.extend(self.leniency.any.then_some(" --any"));
        line += " --";
        line.extend(self.program.iter().map(|word| format!(" {}", quote(word))));
        line
    }
}

/// `path` as an argument. One that starts with a hyphen would pass for a flag.
fn typed(path: &Path) -> String {
    let has_hyphen = path.as_os_str().as_encoded_bytes().starts_with(b"-");
    quote(Path::new(if has_hyphen { "." } else { "" }).join(path).as_os_str())
}

/// Writes the [`FILES`] of a failure, and returns their folder.
fn save(contents: [Vec<u8>; 3], folder: &mut OutDir<'_>) -> Result<PathBuf> {
    let drafts = FILES.iter().zip(&contents).map(|(name, bytes)| folder.draft_bytes(name, bytes));
    folder.publish(drafts.collect::<Result<Vec<_>>>()?).map(|()| folder.path.clone())
}
