//! `gridsolve solve`

use std::sync::atomic::{AtomicBool, Ordering};

use clap::{Args, ValueEnum};

use super::args::{Effort, JudgeInput, OneCase, Puzzle, ShowStats, TimeLimit};
use super::failures::Failures;
use super::{Console, Ending, signals, watchdog};
use crate::Options;
use crate::api::command::AnswerFormat;
use crate::base::error::Result;

pub(super) const HIDDEN_TILES: &str =
    "all cells are given, so the grid repeats the input; --format outline shows the tiles";

#[derive(Args)]
#[command(after_help = "\
Examples:
  gridsolve solve trail fields.in
  echo XOXO | gridsolve solve triviador
  gridsolve solve pentominoes --size 6x10 --format outline
  gridsolve solve tetrominoes boards.in --keep-going --case-time-limit 2
  gridsolve solve tetrominoes --size 4 --pieces TTLZ --format json
  gridsolve solve abcd walls.in --strategy textbook --stats
  gridsolve solve dominoes boards.in --sat-solver 'cadical -q' --time-limit 60")]
pub(super) struct Solve {
    #[command(flatten)]
    puzzle: Puzzle,
    #[command(flatten)]
    input: JudgeInput,
    #[command(flatten)]
    only: OneCase,
    /// Print any tiling, not the smallest, which can be much quicker
    #[arg(long)]
    any: bool,
    /// With cover = "most": at a time limit or on Ctrl-C, print the fullest packing found
    #[arg(long)]
    best_so_far: bool,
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
    #[command(flatten)]
    failures: Failures,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// The judge's output
    Text,
    /// One object for each case, on one line, with the tiles or the winners
    Json,
    /// A drawing of each tiling for the terminal, with its tiles outlined
    Outline,
    /// A picture of the tiling of one case
    Svg,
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
        if self.best_so_far {
            options = options.best_so_far(rules)?;
            watchdog::trap_signals(&options);
        }
        let format = match self.format {
            Format::Text => AnswerFormat::Judge,
            Format::Json => AnswerFormat::Json,
            Format::Outline => {
                rules.require_tiling("--format outline").map(|()| AnswerFormat::Outlined)?
            }
            Format::Svg => rules.require_tiling("--format svg").map(|()| AnswerFormat::Svg)?,
        };
        let mut cases = self.input.open(Some(&self.only), rules, &options, console)?;
        let (output, mut threads) = (console.output_of(format == AnswerFormat::Outlined), 1);
        let hides_tiles = AtomicBool::new(false);
        let hide = || hides_tiles.store(true, Ordering::Relaxed);
        let outcome = self.failures.report(format == AnswerFormat::Json, console, |tolerance| {
            let outcome;
            (outcome, threads) =
                rules.solve_all(&mut cases, format, (&options, tolerance), output, &hide);
            outcome
        });
        drop(cases);
        if hides_tiles.into_inner() {
            console.say("note", HIDDEN_TILES);
        }
        console.report_stats(&options, Some(threads), &outcome);
        if let (Err(error), true) = (&outcome, self.best_so_far && signals::is_caught()) {
            // The command dies of the signal before it reports an error.
            console.show("error", error);
        }
        outcome.map(|()| Ending::Done)
    }
}
