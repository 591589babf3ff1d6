//! `gridsolve count`

use std::io::Write;

use clap::{Args, ValueEnum};

use super::args::{Effort, JudgeInput, Puzzle, from_one};
use super::distinct::Distinct;
use super::failures::Failures;
use super::{Console, Context, Ending};
use crate::CountOptions;
use crate::base::error::{Error, Result};
use crate::base::work::Meter;
use crate::render::json;
use crate::tools::batch::Workers;
use crate::tools::cases::Case;

#[derive(Args)]
#[command(after_help = "\
Examples:
  gridsolve count pentominoes --size 6x10 --distinct
  gridsolve count soma --size 3x3x3 --distinct --twins
  gridsolve count abcd walls.in --format json --keep-going
  gridsolve count pentominoes half-filled.txt --at-most 2
  parallel gridsolve count pentominoes --size 6x10 --jobs 1 --part {}/8 ::: $(seq 8)")]
pub(super) struct Count {
    #[command(flatten)]
    puzzle: Puzzle,
    #[command(flatten)]
    input: JudgeInput,
    #[command(flatten)]
    distinct: Distinct,
    /// Stop at N, and print N; 2 asks whether the solution is unique
    #[arg(long, value_name = "N", value_parser = whole_number, allow_negative_numbers = true)]
    at_most: Option<u64>,
    /// Count share K of N, from 1; the shares add up to the count, on any machines
    #[arg(long, value_name = "K/N", value_parser = share, conflicts_with = "distinct")]
    part: Option<CountOptions>,
    /// How to print each count
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    failures: Failures,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// A line with the number
    Text,
    /// One object for each case, on one line, with the number as a string
    Json,
}

fn whole_number(text: &str) -> Result<u64, &'static str> {
    text.parse().map_err(|_| "expected a whole number from 0 to 18446744073709551615")
}

fn share(text: &str) -> Result<CountOptions, String> {
    let numbers =
        text.split_once('/').and_then(|(part, of)| from_one(part).ok().zip(from_one(of).ok()));
    let (part, of) =
        numbers.ok_or("expected a part and the number of parts, from 1, such as 3/8")?;
    let which = CountOptions::default().part(part.get(), of.get());
    which.validated().map(|_| which).map_err(|error| error.to_string())
}

impl Count {
    pub(super) fn run(self, console: &Console) -> Result<Ending> {
        let context = &Context::new(&self.puzzle, self.effort.options(console), console)?;
        let (options, tiling) = (&context.options, context.tiling_for("`count`")?);
        let which = self.distinct.apply(self.part.unwrap_or_default());
        let which = self.at_most.into_iter().fold(which, CountOptions::at_most).validated()?;
        let mut tiler = options.settings().tiler(tiling);
        let job = |case: &Case, text: &mut Vec<u8>, meter: &mut Meter| {
            let count = tiler.count(&case.board, which, meter)?;
            meter.figures().cases += 1;
            meter.figures().cells += case.board.cell_count();
            if self.at_most.is_none_or(|most| most > 1) {
                self.distinct.note_twins(case, context);
            }
            match self.format {
                Format::Json => json::write_string(case.number, "count", count, text),
                Format::Text => writeln!(text, "{count}").map_err(Error::writing),
            }
        };
        context.with_cases(&self.input, |cases| {
            // Each count has threads and memory of its own.
            let batch = |workers: Workers| {
                context.outcome_of(cases.in_turn(&workers, job, console.output()))
            };
            self.failures.report(self.format == Format::Json, context, batch)
        })?;
        Ok(Ending::Done)
    }
}
