//! `gridsolve enumerate`

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use clap::{Args, ValueEnum};

use super::args::{Effort, JudgeInput, OneCase, Puzzle, TimeLimit, from_one};
use super::{Console, Ending};
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::family::Solution;
use crate::family::tiling::{Tiles, Tiling};
use crate::render::sheet::{Sheet, outlined};
use crate::render::{self, json};
use crate::rules::Rules;
use crate::tools::batch::Case;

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
    /// List one of the tilings that turns and mirror images of the case map to each other
    #[arg(long)]
    distinct: bool,
    /// Stop after N tilings of each case [default: all, and 12 for svg]
    #[arg(long = "limit", id = "most", value_name = "N", value_parser = from_one, allow_negative_numbers = true)]
    most: Option<NonZeroUsize>,
    /// How to print the tilings
    #[arg(long, value_enum, default_value = "grid")]
    format: Format,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    limit: TimeLimit,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// The symbols of each tiling, and an empty line
    Grid,
    /// A drawing of each tiling for the terminal, with its tiles outlined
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
        let meter = &mut Meter::new(self.limit.budget(console));
        let rules = self.puzzle.load()?;
        let tiling = rules.family.tiling_for("`enumerate`")?;
        let mut cases = self.input.open(Some(&self.only), &rules, &meter.budget, console)?;
        let job = Job { command: &self, rules: &rules, tiling, console };
        match self.format {
            Format::Svg => cases.single("a sheet shows one, so choose it with --case N", |case| {
                job.sheet(case, meter)
            }),
            _ => cases.each(meter, |case, meter| job.stream(case, meter)),
        }
        .map(|()| Ending::Done)
    }
}

struct Job<'a> {
    command: &'a Enumerate,
    rules: &'a Rules,
    tiling: &'a Tiling,
    console: &'a Console,
}

impl Job<'_> {
    fn list(
        &self,
        case: &Case,
        meter: &mut Meter,
        mut visit: impl FnMut(Tiles) -> Result<bool>,
    ) -> Result<()> {
        let Enumerate { distinct, effort, .. } = self.command;
        self.tiling.enumerate(&case.board, *distinct, &effort.settings(), &mut visit, meter)
    }

    fn stream(&self, case: &Case, meter: &mut Meter) -> Result<()> {
        let Enumerate { format, only, most, .. } = self.command;
        let print = |text: &mut Vec<u8>| {
            let printed = match format {
                Format::Text => self.console.print_styled(&String::from_utf8_lossy(text)),
                _ => self.console.print(&text),
            };
            text.clear();
            printed
        };
        if *format == Format::Grid && case.number > 1 && only.case.is_none() {
            self.console.print(format!("case {}\n\n", case.number))?;
        }
        let (mut text, mut found, mut last) = (Vec::new(), 0, Instant::now());
        let outcome = self.list(case, meter, |tiles| {
            found += 1;
            self.write(case, found, tiles, &mut text)?;
            let wait = std::mem::replace(&mut last, Instant::now()).elapsed();
            if found <= PROMPT_TILINGS || text.len() >= CHUNK || wait >= SLOW {
                print(&mut text)?;
            }
            Ok(most.is_none_or(|most| found < most.get() as u64))
        });
        let printed = print(&mut text);
        outcome.and(printed)?;
        if found == 0 {
            self.console.say("note", format_args!("case {} has no tiling", case.number));
        }
        Ok(())
    }

    /// Appends tiling `number` of `case` to `text`.
    fn write(&self, case: &Case, number: u64, tiles: Tiles, text: &mut Vec<u8>) -> Result<()> {
        match self.command.format {
            Format::Json => {
                let solution = Solution::Tiled { tiles: Some(tiles), count: None };
                return json::write_solution(
                    case.number,
                    self.rules.answered(&case.board, &solution),
                    text,
                );
            }
            Format::Text => {
                let title = format!("{}, tiling {number}", self.rules.heading(case.number));
                text.extend(
                    render::text(&outlined(title, self.tiling, &case.board, &tiles)).bytes(),
                );
            }
            Format::Grid | Format::Svg => tiles.write_grid(self.tiling, &case.board, text),
        }
        text.push(b'\n');
        Ok(())
    }

    /// What a limit cuts short is still drawn.
    fn sheet(&self, case: &Case, meter: &mut Meter) -> Result<()> {
        let mut sheet =
            Sheet::new(self.tiling, &case.board, self.command.most.map(NonZeroUsize::get));
        let outcome = self.list(case, meter, |tiles| Ok(sheet.add(&tiles)));
        if outcome.is_ok() || !sheet.is_empty() {
            let title = self.rules.heading(case.number);
            self.console.print(render::svg(&sheet.picture(
                title,
                self.command.distinct,
                outcome.is_ok(),
            )))?;
        }
        outcome
    }
}
