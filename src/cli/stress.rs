//! `gridsolve stress`

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::time::Duration;

use clap::Args;

use super::args::{Leniency, Puzzle, TimeLimit, from_one, seconds};
use super::out_dir::OutDir;
use super::{Console, Ending, signals};
use crate::base::error::{Error, Result, counted, one_line};
use crate::base::meter::Meter;
use crate::render::mistake;
use crate::rules::Rules;
use crate::tools::check::{input_of, output_of};
use crate::tools::generate::Generator;
use crate::tools::stress::trial::{Failure, Fault, Trial};
use crate::tools::stress::{schedule, shrink};

/// A longer input is printed in part.
const LINES_SHOWN: usize = 40;
const COLUMNS_SHOWN: usize = 120;

#[derive(Args)]
#[command(after_help = "\
Examples:
  gridsolve stress abcd -- ./a.out
  gridsolve stress trail --rounds 1000 --program-timeout 10 --out-dir found -- python3 trail.py")]
pub(super) struct Stress {
    #[command(flatten)]
    puzzle: Puzzle,
    /// The same seed gives the same inputs
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many input files to try
    #[arg(long, value_name = "N", default_value = "300", value_parser = from_one)]
    rounds: NonZeroUsize,
    /// How long the program may take for one file
    #[arg(long, value_name = "SECONDS", default_value = "3", value_parser = seconds, allow_negative_numbers = true)]
    program_timeout: Duration,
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
        let meter = &mut Meter::new(console.budget(self.limit.time_limit, "rounds"));
        let rules = self.puzzle.load()?;
        signals::trap(&meter.budget);
        if let Some(path) = self.out_dir.as_ref().filter(|path| path.exists() && !path.is_dir()) {
            return Err(Error::input("--out-dir is not a folder").in_file(path.display()));
        }
        let mut trial = Trial {
            checker: self.leniency.checker(&rules),
            program: &self.program,
            timeout: self.program_timeout,
            slowest: Duration::ZERO,
        };
        let mut generator = Generator::new(&rules, self.seed);
        let (rounds, mut stage, mut cases) = (self.rounds.get(), None, 0);
        for round in 0..rounds {
            let (now, boards) =
                schedule::round(round, rounds, rules.bounds, &mut generator, meter)?;
            if stage.replace(now) != Some(now) {
                console
                    .say("stress", format_args!("round {} of {rounds}: {}", round + 1, now.name()));
            }
            cases += boards.len();
            if let Some(failure) = trial.run(trial.solve(boards, meter)?, meter)? {
                console.say(
                    "stress",
                    format_args!("round {} fails ({}); shrinking", round + 1, failure.fault.name()),
                );
                let failure = shrink::shrink(failure, &mut trial, &mut generator, meter)?;
                return Ending::Wrong
                    .despite_closed_pipe(self.report(&failure, &rules, console, meter));
            }
            console.done().fetch_add(1, Ordering::Relaxed);
        }
        generator.warnings().for_each(|warning| console.say("note", warning));
        console.print(format!(
            "ok: no failure in {} with {}\n",
            counted(rounds, "round"),
            counted(cases, "case")
        ))?;
        Ok(Ending::Done)
    }

    fn report(
        &self,
        failure: &Failure,
        rules: &Rules,
        console: &Console,
        meter: &Meter,
    ) -> Result<()> {
        let input = input_of(&failure.cases, rules);
        let mut text = format!(
            "This input breaks the program:\n\n{}\n",
            excerpt(&String::from_utf8_lossy(&input))
        );
        text += &match &failure.fault {
            Fault::Wrong(mistake) => mistake::describe(mistake, rules),
            Fault::Crash(status) => format!("crash: the program ended with {status}\n"),
            Fault::Timeout => format!(
                "time-out: the program ran for more than {} s\n",
                self.program_timeout.as_secs_f64()
            ),
            Fault::Flood => "extra output: the program prints without end\n".into(),
        };
        if !matches!(failure.fault, Fault::Wrong(_)) {
            text.extend(failure.last_words.iter().map(|line| format!("  | {}\n", one_line(line))));
        }
        text += &format!("\nRepeat: {}\n", self.repeat_command());
        // The finding is worth having even if one of the two ways to hand it over fails.
        let printed = console.print_styled(&text);
        let folder = self.save(
            &[
                ("input.txt", &input),
                ("expected.txt", &output_of(&failure.cases, rules)),
                ("actual.txt", &failure.output),
            ],
            meter,
        )?;
        printed.and_then(|()| {
            console.print(format!(
                "Saved input.txt, expected.txt and actual.txt in {}\n",
                one_line(&folder.to_string_lossy())
            ))
        })
    }

    fn save(&self, files: &[(&str, &[u8])], meter: &Meter) -> Result<PathBuf> {
        let path = match &self.out_dir {
            Some(path) => path.clone(),
            None => tempfile::Builder::new()
                .prefix("gridsolve-stress-")
                .tempdir()
                .map_err(Error::writing)?
                .keep(),
        };
        let folder = OutDir::create(&path, &meter.budget.unlimited())?;
        let drafts = files
            .iter()
            .map(|(name, bytes)| folder.draft_bytes(name, bytes))
            .collect::<Result<Vec<_>>>()?;
        drafts.into_iter().try_for_each(|draft| draft.publish()).map(|()| path)
    }

    fn repeat_command(&self) -> String {
        let quote = |word: &std::ffi::OsStr| {
            shlex::try_quote(&word.to_string_lossy()).map(String::from).unwrap_or_default()
        };
        let program: Vec<String> = self.program.iter().map(|word| quote(word)).collect();
        format!(
            "gridsolve stress {} --seed {} --rounds {} --program-timeout {}{} -- {}",
            quote(self.puzzle.puzzle.as_os_str()),
            self.seed,
            self.rounds,
            self.program_timeout.as_secs_f64(),
            if self.leniency.ignore_whitespace { " --ignore-whitespace" } else { "" },
            program.join(" ")
        )
    }
}

fn excerpt(input: &str) -> String {
    let cut = |line: &str| {
        if line.len() > COLUMNS_SHOWN {
            format!("{} [...]\n", &line[..COLUMNS_SHOWN])
        } else {
            format!("{line}\n")
        }
    };
    let mut text: String = input.lines().take(LINES_SHOWN).map(cut).collect();
    if let hidden @ 1.. = input.lines().count().saturating_sub(LINES_SHOWN) {
        text += &format!("[... and {}]\n", counted(hidden, "more line"));
    }
    text
}
