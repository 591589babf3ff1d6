//! `gridsolve enumerate`

use std::io::Write;
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use clap::{Args, ValueEnum};

use super::args::{Effort, JudgeInput, Puzzle, from_one};
use super::distinct::Distinct;
use super::{Console, Context, Ending, HIDDEN_TILES};
use crate::CountOptions;
use crate::base::error::{Error, Result};
use crate::family::Solution;
use crate::family::tiling::{Tiles, Tiling};
use crate::render::picture::Medium;
use crate::render::sheet::Sheet;
use crate::render::tiling::Scene;
use crate::render::{self, json};
use crate::tools::cases::Case;

#[derive(Args)]
#[command(after_help = "\
Examples:
  gridsolve enumerate pentominoes --size 3x20 --distinct --format text
  gridsolve enumerate pentominoes --size 6x10 --limit 12 --format svg > sheet.svg
  gridsolve enumerate tetrominoes --size 40 --format json | head")]
pub(super) struct Enumerate {
    #[command(flatten)]
    puzzle: Puzzle,
    #[command(flatten)]
    input: JudgeInput,
    #[command(flatten)]
    distinct: Distinct,
    /// Stop after N tilings of each case [default: all, and 12 for svg]
    #[arg(long = "limit", id = "most", value_name = "N", value_parser = from_one, allow_negative_numbers = true)]
    most: Option<NonZeroUsize>,
    /// How to print the tilings
    #[arg(long, value_enum, default_value = "grid")]
    format: Format,
    #[command(flatten)]
    effort: Effort,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// The symbols of each tiling, and an empty line
    Grid,
    /// A drawing of each tiling for the terminal, with its tiles outlined
    #[value(alias = "outline")]
    Text,
    /// One picture with the first tilings of one case
    Svg,
    /// One object for each tiling, on one line
    Json,
}

/// The first tilings of a case are printed one by one. Later ones wait for so many bytes, unless
/// they come slowly.
const PROMPT_TILINGS: u64 = 1000;
const CHUNK: usize = 1 << 16;
const SLOW: Duration = Duration::from_millis(1);

impl Enumerate {
    pub(super) fn run(self, console: &Console) -> Result<Ending> {
        let context = &Context::new(&self.puzzle, self.effort.options(console), console)?;
        let tiling = context.tiling_for("`enumerate`")?;
        context.with_cases(&self.input, |cases| match self.format {
            Format::Svg => cases.single("a sheet shows one, so choose it with --case N", |case| {
                self.draw(case, tiling, context)
            }),
            _ => cases.each(|case| self.stream(case, tiling, context)),
        })?;
        Ok(Ending::Done)
    }

    /// Hands `visit` the tiles of each tiling that is wanted, for as long as it returns true.
    fn list(
        &self,
        case: &Case,
        context: &Context,
        visit: impl FnMut(Tiles) -> Result<bool>,
    ) -> Result<()> {
        let mut which = self.distinct.apply(CountOptions::default());
        which.at_most = self.most.map(|most| most.get() as u64);
        context.rules.list_tiles(&case.board, &which, &context.options, visit)
    }

    /// Prints one SVG with the first tilings, also if a limit ends the search.
    fn draw(&self, case: &Case, tiling: &Tiling, context: &Context) -> Result<()> {
        let mut sheet = Sheet::new(tiling, &case.board, self.most.map(NonZeroUsize::get));
        let outcome = self.list(case, context, |tiles| sheet.add(&tiles));
        if outcome.is_ok() || !sheet.is_empty() {
            let picture = sheet.picture(
                context.rules.heading(case.number),
                self.distinct.distinct,
                outcome.is_ok(),
            );
            context.console.print(render::svg(&picture))?;
        }
        outcome.map(|()| self.distinct.note_twins(case, context))
    }

    fn stream(&self, case: &Case, tiling: &Tiling, context: &Context) -> Result<()> {
        let (Case { number, board }, Context { rules, console, .. }) = (case, context);
        let mut output = console.output_of(self.format == Format::Text);
        let mut print = |text: &mut Vec<u8>| {
            output.write_all(text.drain(..).as_slice()).map_err(Error::writing)
        };
        if self.format == Format::Grid && *number > 1 && self.input.only.case.is_none() {
            console.print(format!("case {number}\n\n"))?;
        }
        let (mut text, mut found, mut last) = (Vec::new(), 0, Instant::now());
        let outcome = self.list(case, context, |tiles| {
            found += 1;
            let solution = &Solution::Tiled { tiles: Some(tiles), count: None };
            match self.format {
                Format::Json => {
                    json::write_solution(*number, rules.answered(board, solution), None, &mut text)?
                }
                Format::Grid => _ = rules.answered(board, solution).write_grid(&mut text),
                _ => {
                    let scene = Scene { rules: tiling, board, medium: Medium::Listing };
                    let title = format!("{}, tiling {found}", rules.heading(*number));
                    text.extend(render::text(&scene.outlined(title, solution)).bytes());
                }
            }
            text.extend((self.format != Format::Json).then_some(b'\n'));
            let wait = std::mem::replace(&mut last, Instant::now()).elapsed();
            let is_due = found <= PROMPT_TILINGS || text.len() >= CHUNK || wait >= SLOW;
            if is_due { print(&mut text).map(|()| true) } else { Ok(true) }
        });
        outcome.and(print(&mut text))?;
        if found == 0 {
            console.note(format_args!("case {number} has no tiling"));
            return Ok(());
        } else if self.format == Format::Grid && tiling.hides_tiles(board) {
            console.note(format_args!("case {number}: {HIDDEN_TILES}"));
        }
        self.distinct.note_twins(case, context);
        Ok(())
    }
}
