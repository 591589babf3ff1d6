//! `gridsolve challenge`

use std::collections::HashSet;
use std::num::NonZeroUsize;

use clap::{Args, ValueEnum};

use super::args::{JudgeInput, Puzzle, TimeLimit, from_one};
use super::{Console, Context, Ending};
use crate::base::error::{Result, counted};
use crate::tools::cases::Case;
use crate::{Challenge, Rules};

/// After this many seeds in a row that repeat a challenge, the board is taken to have no more.
const REPEATS_SKIPPED: usize = 20;

#[derive(Args)]
#[command(after_help = "\
Examples:
  gridsolve challenge pentominoes --size 6x10
  gridsolve challenge pentominoes --size 6x10 --cases 4 --format svg > cards.svg
  gridsolve challenge pentominoes --size 6x10 --cases 4 --format svg --solution > solutions.svg")]
pub(super) struct MakeChallenges {
    #[command(flatten)]
    puzzle: Puzzle,
    #[command(flatten)]
    input: JudgeInput,
    /// The same seed gives the same challenges
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many challenges to make of each board
    #[arg(long, value_name = "N", default_value = "1", value_parser = from_one)]
    cases: NonZeroUsize,
    /// How to print them
    #[arg(long, value_enum, default_value = "grid")]
    format: Format,
    /// Print the same challenges solved
    #[arg(long)]
    solution: bool,
    #[command(flatten)]
    limit: TimeLimit,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// Input for the same rules; with --solution, the judge's output for it
    Grid,
    /// One page of cards to print
    Svg,
}

impl MakeChallenges {
    pub(super) fn run(self, console: &Console) -> Result<Ending> {
        let context = Context::new(&self.puzzle, self.limit.options(console, "boards"), console)?;
        let Context { rules, options, .. } = &context;
        let piece = if rules.tiling_with_givens()?.is_pencil_puzzle() { "symbol" } else { "tile" };
        let (mut made, mut seen, mut seed) = (Vec::new(), HashSet::new(), self.seed);
        let make = |case: &Case| {
            let mut repeats = 0;
            for _ in 0..self.cases.get() {
                let (challenge, is_new) = loop {
                    let challenge = rules.challenge(&case.board, seed, options)?;
                    let is_new = seen.insert(challenge.board().to_string());
                    seed = seed.wrapping_add(1);
                    repeats = if is_new { 0 } else { repeats + 1 };
                    if is_new || repeats > REPEATS_SKIPPED {
                        break (challenge, is_new);
                    }
                };
                let remark = if is_new { "" } else { ", and repeats an earlier one" };
                let tiles = counted(challenge.solution().tiles().unwrap_or_default().len(), piece);
                let (number, shown) = (made.len() + 1, challenge.shown().len());
                console.note(format_args!("challenge {number} shows {shown} of {tiles}{remark}"));
                made.push(challenge);
            }
            Ok(())
        };
        let outcome = context.with_cases(&self.input, |cases| cases.each(make));
        // Those that were made before an error are printed all the same.
        let printed = if made.is_empty() { Ok(()) } else { self.print(rules, &made, console) };
        outcome.and(printed).map(|()| Ending::Done)
    }

    fn print(&self, rules: &Rules, made: &[Challenge], console: &Console) -> Result<()> {
        match (self.format, self.solution) {
            (Format::Svg, solved) => console.print(rules.draw_challenges(made, solved)?),
            (Format::Grid, false) => rules.write_input(
                &Vec::from_iter(made.iter().map(|one| one.board().clone())),
                console.output(),
            ),
            (Format::Grid, true) => made
                .iter()
                .zip(1..)
                .try_for_each(|(one, case)| rules.write(case, one.solution(), console.output())),
        }
    }
}
