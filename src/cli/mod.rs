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
mod prove;
mod rules;
mod signals;
mod solve;
mod stress;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::error::{Error, ErrorKind, Result};
use console::Console;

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

#[derive(Subcommand)]
enum Command {
    Solve(solve::Solve),
    Rules(rules::ShowRules),
    Encode(encode::Encode),
    Decode(decode::Decode),
    Prove(prove::Prove),
    Explain(explain::Explain),
    Generate(generate::Generate),
    Check(check::Check),
    Stress(stress::Stress),
    Completions(manual::Completions),
    Man(manual::Man),
}

/// How a command ends if it can do its job.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ending {
    Done,
    /// What it checked is wrong.
    Wrong,
}

pub(crate) fn main() -> ExitCode {
    let outcome = match Arguments::try_parse() {
        Ok(arguments) => run(arguments),
        Err(usage) if usage.use_stderr() => usage.exit(),
        Err(help) => help.print().map(|()| Ending::Done).map_err(Error::writing),
    };
    signals::release();
    ExitCode::from(match outcome {
        Ok(Ending::Done) => 0,
        Ok(Ending::Wrong) => 1,
        Err(error) if error.is_closed_pipe() => 0,
        Err(error) => {
            console::report(&error);
            if matches!(error.kind(), ErrorKind::Rules | ErrorKind::Input) { 2 } else { 3 }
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
