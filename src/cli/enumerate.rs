//! `gridsolve enumerate`

use std::io::Write;
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use clap::{Args, ValueEnum};

use super::args::{Effort, JudgeInput, OneCase, Puzzle, ShowStats, TimeLimit, from_one};
use super::distinct::Distinct;
use super::solve::HIDDEN_TILES;
use super::{Console, Ending};
use crate::api::command::{Case, TilingFormat};
use crate::base::error::{Error, Result};
use crate::{CountOptions, Options, Rules};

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
    only: OneCase,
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
    #[command(flatten)]
    show: ShowStats,
    #[command(flatten)]
    limit: TimeLimit,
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
        let options = &self.effort.apply(self.limit.options(console)).keep_stats(self.show.stats);
        let rules = &self.puzzle.load()?;
        rules.require_tiling("`enumerate`")?;
        let which = self.distinct.apply(CountOptions::default());
        let which =
            &self.most.map(|most| most.get() as u64).into_iter().fold(which, CountOptions::at_most);
        let mut cases = self.input.open(Some(&self.only), rules, options, console)?;
        let mut stream =
            |format| cases.each(|case| self.stream(case, rules, (which, format), options, console));
        let outcome = match self.format {
            Format::Grid => stream(TilingFormat::Grid),
            Format::Text => stream(TilingFormat::Outlined),
            Format::Json => stream(TilingFormat::Json),
            Format::Svg => cases.single("a sheet shows one, so choose it with --case N", |case| {
                let written = rules.write_sheet(case, which, options, console.output());
                written.map(|()| self.distinct.note_twins(case, rules, options, console))
            }),
        };
        console.report_stats(options, None, &outcome);
        outcome.map(|()| Ending::Done)
    }

    fn stream(
        &self,
        case: &Case,
        rules: &Rules,
        wanted: (&CountOptions, TilingFormat),
        options: &Options,
        console: &Console,
    ) -> Result<()> {
        let mut output = console.output_of(self.format == Format::Text);
        let mut print = |text: &mut Vec<u8>| {
            let printed = output.write_all(text).map_err(Error::writing);
            text.clear();
            printed
        };
        if self.format == Format::Grid && case.number > 1 && self.only.case.is_none() {
            console.print(format!("case {}\n\n", case.number))?;
        }
        let (mut text, mut found, mut last) = (Vec::new(), 0, Instant::now());
        let outcome = rules.each_tiling(case, wanted, options, &mut text, |number, text| {
            found = number;
            let wait = std::mem::replace(&mut last, Instant::now()).elapsed();
            let is_due = found <= PROMPT_TILINGS || text.len() >= CHUNK || wait >= SLOW;
            if is_due { print(text) } else { Ok(()) }
        });
        outcome.and(print(&mut text))?;
        if found == 0 {
            console.say("note", format_args!("case {} has no tiling", case.number));
        } else {
            self.distinct.note_twins(case, rules, options, console);
            if self.format == Format::Grid && rules.grid_hides_tiles(&case.board) {
                console.say("note", format_args!("case {}: {HIDDEN_TILES}", case.number));
            }
        }
        Ok(())
    }
}
