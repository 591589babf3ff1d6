//! The list of commands.

use clap::Subcommand;

use super::{
    Console, Ending, challenge, check, count, decode, encode, enumerate, explain, generate, manual,
    play, prove, rules, solve, stress, validate,
};
use crate::base::error::Result;

// Only the command that is run has its arguments built, which shortens start-up.
#[derive(Subcommand)]
#[command(defer = true)]
pub(super) enum Command {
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
    /// Write a DRAT proof that a board is impossible, or that its answer is the smallest
    Prove(prove::Prove),
    /// Show on the board why the answer is what it is
    Explain(explain::Explain),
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
    pub(super) fn run(self, console: &Console) -> Result<Ending> {
        match self {
            Self::Solve(command) => command.run(console),
            Self::Count(command) => command.run(console),
            Self::Enumerate(command) => command.run(console),
            Self::Validate(command) => command.run(console),
            Self::Rules(command) => command.run(console),
            Self::Encode(command) => command.run(console),
            Self::Decode(command) => command.run(console),
            Self::Prove(command) => command.run(console),
            Self::Explain(command) => command.run(console),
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
