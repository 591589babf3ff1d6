//! `gridsolve challenge`

use std::num::NonZeroUsize;

use clap::{Args, ValueEnum};

use super::args::{JudgeInput, Puzzle, TimeLimit, from_one, one_of};
use super::{Console, Context, Ending};
use crate::api::Series;
use crate::base::error::{Result, counted, listing};
use crate::family::tiling::{Tiling, Wish};
use crate::{Board, Challenge, ChallengeOptions, Level, Rules};

#[derive(Args)]
#[command(after_help = "\
Examples:
  gridsolve challenge pentominoes --size 6x10
  gridsolve challenge sudoku --size 9 --level medium --cases 12 --format html > booklet.html
  gridsolve challenge star-battle --size 8 --level easy
  gridsolve challenge pentominoes --size 6x10 --leave 4 --cut-out --format svg > card.svg")]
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
    /// Exactly this level, with no tile shown that it could do without
    #[arg(long, value_parser = one_of(LEVELS))]
    level: Option<Level>,
    /// Leave so many tiles to place
    #[arg(long, value_name = "N", value_parser = from_one)]
    leave: Option<NonZeroUsize>,
    /// Turn the shown tiles into blocked cells, so that a card is an outline and its pieces
    #[arg(long)]
    cut_out: bool,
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
    /// A booklet to print from a browser, with the solutions at its end
    Html,
}

const LEVELS: &[(&str, Level, &str)] = &[
    ("easy", Level::Easy, "Something always has only one place left"),
    ("medium", Level::Medium, "Places must be ruled out at a glance"),
    ("hard", Level::Hard, "Places must be ruled out by following them to a dead end"),
];

impl MakeChallenges {
    pub(super) fn run(self, console: &Console) -> Result<Ending> {
        let context = Context::new(&self.puzzle, self.limit.options(console, "boards"), console)?;
        let Context { rules, options, .. } = &context;
        let tiling = context.tiling_for("a challenge")?;
        // A size alone has no map, so each challenge gets one.
        let size = self
            .input
            .size
            .as_ref()
            .filter(|_| tiling.has_regions() && self.input.only.case.is_none());
        let (leave, new_map) = (self.leave.map(NonZeroUsize::get), size.is_some());
        let kind =
            ChallengeOptions(Wish { level: self.level, leave, cut_out: self.cut_out, new_map });
        let (mut made, mut series) = (Vec::new(), Series::new(self.seed));
        let mut make = |board: &Board| {
            for _ in 0..self.cases.get() {
                let (challenge, is_new) =
                    series.next(|seed| rules.challenge_with(board, seed, &kind, options))?;
                let remark = if is_new { "" } else { ", and repeats an earlier one" };
                console.note(format_args!(
                    "challenge {} {}{remark}",
                    made.len() + 1,
                    self.describe(&challenge, tiling)
                ));
                made.push(challenge);
            }
            Ok(())
        };
        let outcome = match size {
            Some(size) => {
                size.under(rules).and_then(|size| make(&rules.family.plain_board(size, true)))
            }
            None => context.with_cases(&self.input, |cases| cases.each(|case| make(&case.board))),
        };
        // Those that were made before an error are printed all the same.
        let printed = if made.is_empty() { Ok(()) } else { self.print(rules, &made, console) };
        outcome.and(printed).map(|()| Ending::Done)
    }

    /// What `challenge` shows, its level, and what its grid does not say.
    fn describe(&self, challenge: &Challenge, rules: &Tiling) -> String {
        let own = &challenge.challenge;
        let (laid, cut) = (own.solution.placements.len(), own.shown.placements.len());
        let (verb, some, all) = match self.cut_out {
            true => ("cuts out", cut, laid + cut),
            // The board's own givens count too.
            false => ("shows", own.placed(rules).placements.len(), laid),
        };
        let all = counted(all, if rules.is_pencil_puzzle() { "symbol" } else { "tile" });
        let mut words = format!("{verb} {some} of {all}");
        words.extend(challenge.level().map(|level| format!(", at level {}", level.name())));
        if self.format == Format::Grid && self.cut_out && rules.has_counts() {
            words += &format!("; its grid is for --pieces {}", challenge.pieces());
        } else if self.format == Format::Grid && !own.laid.placements.is_empty() {
            let tiles = own
                .laid
                .laid(rules, own.board.layout())
                .map(|tile| format!("on {}", listing(tile.cells.iter())));
            let tiles = Vec::from_iter(tiles).join(", and ");
            words += &format!(
                "; a grid has only the pattern, so it takes a card to show the tiles {tiles}"
            );
        }
        words
    }

    fn print(&self, rules: &Rules, made: &[Challenge], console: &Console) -> Result<()> {
        match (self.format, self.solution) {
            (Format::Svg, solved) => console.print(rules.draw_challenges(made, solved)?),
            (Format::Html, _) => console.print(rules.booklet(made)?),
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
