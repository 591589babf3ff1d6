//! `gridsolve solve`

use clap::{Args, ValueEnum};

use super::args::{Effort, JudgeInput, Puzzle, ShowStats, TimeLimit};
use super::{Console, Ending, watchdog};
use crate::Options;
use crate::base::error::Result;

#[derive(Args)]
#[command(after_help = "\
Examples:
  gridsolve solve trail fields.in
  echo XOXO | gridsolve solve triviador
  gridsolve solve pentominoes --size 6x10
  gridsolve solve tetrominoes --size 4 --pieces TTLZ --format json
  gridsolve solve abcd walls.in --strategy textbook --stats
  gridsolve solve dominoes boards.in --sat-solver 'cadical -q' --time-limit 60")]
pub(super) struct Solve {
    #[command(flatten)]
    puzzle: Puzzle,
    #[command(flatten)]
    input: JudgeInput,
    /// Print any tiling, not the smallest, which can be much quicker
    #[arg(long)]
    any: bool,
    /// How to print each answer
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    effort: Effort,
    /// Send a tiling's SAT queries to this DIMACS solver. {cnf} is the formula's path, which
    /// otherwise comes last; {result} is a file for the result
    #[arg(long, value_name = "COMMAND", value_parser = solver_command)]
    sat_solver: Option<String>,
    #[command(flatten)]
    show: ShowStats,
    #[command(flatten)]
    limit: TimeLimit,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// The judge's output
    Text,
    /// One object for each case, on one line, with the tiles or the winners
    Json,
}

fn solver_command(text: &str) -> Result<String, String> {
    Options::default().sat_solver(text).map(|_| text.into()).map_err(|error| error.to_string())
}

impl Solve {
    pub(super) fn run(self, console: &Console) -> Result<Ending> {
        let options = self.effort.apply(self.limit.options(console));
        let mut options = options.any(self.any).keep_stats(self.show.stats);
        let rules = &self.puzzle.load()?;
        if let Some(command) = &self.sat_solver {
            rules.require_tiling("--sat-solver")?;
            options = options.sat_solver(command)?;
            watchdog::trap_signals(&options);
        }
        let mut cases = self.input.open(None, rules, &options, console)?;
        let (outcome, threads) =
            rules.solve_all(&mut cases, self.format == Format::Json, &options, console.output());
        drop(cases);
        console.report_stats(&options, Some(threads), &outcome);
        outcome.map(|()| Ending::Done)
    }
}
