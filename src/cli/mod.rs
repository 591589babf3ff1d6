//! The command line: the only code that prints or exits. Each command has its own file.

mod args;
mod challenge;
mod check;
mod console;
mod context;
mod count;
mod decode;
mod distinct;
mod encode;
mod enumerate;
mod explain;
mod failures;
mod generate;
mod grade;
mod hint;
mod input;
mod manual;
pub(crate) mod memory;
mod out_dir;
mod play;
mod progress;
mod prove;
mod rules;
mod signals;
mod solve;
mod stress;
mod validate;
mod wait;
mod watchdog;

use std::ffi::OsString;

use clap::{Parser, Subcommand, ValueEnum};

use crate::base::error::{Error, ErrorKind, Result};
use console::Console;
use context::Context;

// The exit codes other than 0.
const WRONG: u8 = 1;
const BAD_INPUT: u8 = 2;
const UNFINISHED: u8 = 3;

/// Solve, export, explain and stress-test grid puzzles that a rule file describes
#[derive(Parser)]
#[command(
    name = "gridsolve",
    version,
    after_help = "\
Examples:
  echo XOXO | gridsolve solve triviador
  gridsolve explain abcd walls.in --case 3
  gridsolve stress abcd -- ./a.out

Exit codes:
  0  done
  1  what was checked is wrong
  2  bad usage, input or rule file
  3  could not finish: a limit, a failed write or a failed SAT solver"
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// When to use color; `auto` means on a terminal, unless NO_COLOR is set
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", display_order = 100)]
    color: clap::ColorChoice,
}

// Only the command that is run has its arguments built, which shortens start-up.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Read a judge's input and print the judge's output
    Solve(solve::Solve),
    /// Print the exact number of tilings of each case
    Count(count::Count),
    /// List the tilings of each case
    Enumerate(enumerate::Enumerate),
    /// List the built-in puzzles, or validate and print one rule file
    Rules(rules::ShowRules),
    /// Write the model of a case as DIMACS CNF, an exact cover matrix or a graph
    Encode(encode::Encode),
    /// Check another SAT solver's result, and turn it into the judge's output
    Decode(decode::Decode),
    /// Decide whether your own CNF states the rules, and show a board that it gets wrong
    Grade(grade::GradeFormula),
    /// Write a DRAT proof that a board is impossible, or that its answer is the smallest
    Prove(prove::Prove),
    /// Show on the board why the answer is what it is
    Explain(explain::Explain),
    /// Give the next step toward a solution, as a person would find it
    Hint(hint::GiveHint),
    /// Play a game against the engine
    Play(play::Play),
    /// Make puzzles with exactly one solution, to solve or to print
    Challenge(challenge::MakeChallenges),
    /// Write seeded, strictly formatted judge input
    Generate(generate::Generate),
    /// Check that an input is strictly formatted, and within the judge's bounds
    Validate(validate::Validate),
    /// Judge an output, and show each mistake on the board
    Check(check::Check),
    /// Hunt for an input that breaks your own solver, and shrink it
    Stress(stress::Stress),
    /// Print a completion script for a shell
    Completions(manual::Completions),
    /// Print the man page, which covers all commands
    Man(manual::Man),
}

impl Command {
    fn run(self, console: &Console) -> Result<Ending> {
        match self {
            Self::Solve(command) => command.run(console),
            Self::Count(command) => command.run(console),
            Self::Enumerate(command) => command.run(console),
            Self::Validate(command) => command.run(console),
            Self::Rules(command) => command.run(console),
            Self::Encode(command) => command.run(console),
            Self::Decode(command) => command.run(console),
            Self::Grade(command) => command.run(console),
            Self::Prove(command) => command.run(console),
            Self::Explain(command) => command.run(console),
            Self::Hint(command) => command.run(console),
            Self::Play(command) => command.run(console),
            Self::Challenge(command) => command.run(console),
            Self::Generate(command) => command.run(console),
            Self::Check(command) => command.run(console),
            Self::Stress(command) => command.run(console),
            Self::Completions(command) => command.run(console),
            Self::Man(command) => command.run(console),
        }
    }
}

const HIDDEN_TILES: &str =
    "all cells are given, so the grid repeats the input; --format outline shows the tiles";

/// How a command ends if it can do its job.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ending {
    Done,
    /// What it checked is wrong.
    Wrong,
    /// It found no fault in what it checked, and could not prove that there is none.
    Undecided,
}

impl Ending {
    /// A closed pipe is quiet, but must not turn a finding into a pass.
    fn despite_closed_pipe(self, outcome: Result<()>) -> Result<Self> {
        match outcome {
            Err(error) if !error.is_closed_pipe() => Err(error),
            _ => Ok(self),
        }
    }
}

pub(crate) fn main(words: &[OsString]) -> u8 {
    let parsed = Arguments::try_parse_from(words);
    console::set_color(
        parsed.as_ref().map_or_else(|_| color_asked_for(words), |parsed| parsed.color),
    );
    let outcome = match parsed {
        Ok(arguments) => arguments.command.run(&Console::new()),
        Err(usage) if usage.use_stderr() => usage.exit(),
        Err(help) => help.print().map(|()| Ending::Done).map_err(Error::writing),
    };
    signals::release();
    match outcome {
        Ok(Ending::Done) => 0,
        Ok(Ending::Wrong) => WRONG,
        Ok(Ending::Undecided) => UNFINISHED,
        Err(error) if error.is_closed_pipe() => 0,
        Err(error) => {
            let is_bad_input = matches!(error.kind(), ErrorKind::Rules | ErrorKind::Input);
            console::report(&console::hinted(error));
            if is_bad_input { BAD_INPUT } else { UNFINISHED }
        }
    }
}

/// The value of `--color` on a command line that clap gives no arguments for.
fn color_asked_for(words: &[OsString]) -> clap::ColorChoice {
    let words = words.iter().map(|word| word.to_string_lossy().into_owned());
    let words: Vec<String> = words.take_while(|word| word != "--").collect();
    let value = |pair: &[String]| match pair[1].strip_prefix("--color=") {
        Some(value) => ValueEnum::from_str(value, false).ok(),
        None => ValueEnum::from_str(&pair[1], false).ok().filter(|_| pair[0] == "--color"),
    };
    words.windows(2).rev().find_map(value).unwrap_or_default()
}
