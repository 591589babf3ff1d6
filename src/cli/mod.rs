//! The command line: the only code that prints or exits. Each command has its own file.

mod args;
mod cases;
mod check;
mod console;
mod decode;
mod draw;
mod encode;
mod explain;
mod generate;
mod input;
mod manual;
mod mistake;
mod out_dir;
mod progress;
mod prove;
mod rules;
mod signals;
mod solve;
mod stress;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::error::{Error, ErrorKind, Result};
use console::Console;
#[cfg(any(fuzzing, test))]
pub(crate) use mistake::describe;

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
    /// List the built-in puzzles, or validate and print one rule file
    Rules(rules::ShowRules),
    /// Write the model of a case as DIMACS CNF, a DIMACS graph or Graphviz
    Encode(encode::Encode),
    /// Check another SAT solver's result, and turn it into the judge's output
    Decode(decode::Decode),
    /// Write a DRAT proof that a wall is impossible, or that its answer is the smallest
    Prove(prove::Prove),
    /// Show on the board why the answer is what it is
    Explain(explain::Explain),
    /// Write seeded, strictly formatted judge input
    Generate(generate::Generate),
    /// Judge an output, and show each mistake on the board
    Check(check::Check),
    /// Hunt for an input that breaks your own solver, and shrink it
    Stress(stress::Stress),
    /// Print a completion script for a shell
    Completions(manual::Completions),
    /// Print the man page, which covers all commands
    Man(manual::Man),
}

/// How a command ends if it can do its job.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ending {
    Done,
    /// What it checked is wrong.
    Wrong,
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

pub(crate) fn main() -> ExitCode {
    signals::exit_when_out_of_memory(UNFINISHED);
    let outcome = match Arguments::try_parse() {
        Ok(arguments) => run(arguments),
        Err(usage) if usage.use_stderr() => usage.exit(),
        Err(help) => help.print().map(|()| Ending::Done).map_err(Error::writing),
    };
    signals::release();
    ExitCode::from(match outcome {
        Ok(Ending::Done) => 0,
        Ok(Ending::Wrong) => WRONG,
        Err(error) if error.is_closed_pipe() => 0,
        Err(error) => {
            console::report(&error);
            if matches!(error.kind(), ErrorKind::Rules | ErrorKind::Input) {
                BAD_INPUT
            } else {
                UNFINISHED
            }
        }
    })
}

fn run(arguments: Arguments) -> Result<Ending> {
    let console = Console::new(arguments.color);
    match arguments.command {
        Command::Solve(command) => command.run(&console),
        Command::Rules(command) => command.run(&console),
        Command::Encode(command) => command.run(&console),
        Command::Decode(command) => command.run(&console),
        Command::Prove(command) => command.run(&console),
        Command::Explain(command) => command.run(&console),
        Command::Generate(command) => command.run(&console),
        Command::Check(command) => command.run(&console),
        Command::Stress(command) => command.run(&console),
        Command::Completions(command) => command.run(&console),
        Command::Man(command) => command.run(&console),
    }
}

/// A field of what Linux reports about this process. Other systems give `None`.
fn own_status(field: &str) -> Option<String> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    status
        .lines()
        .find_map(|line| Some(line.strip_prefix(field)?.strip_prefix(':')?.trim().to_owned()))
}
