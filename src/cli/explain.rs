//! `gridsolve explain`

use std::io::{BufWriter, Write};

use clap::{Args, ValueEnum};

use super::args::{JudgeInput, OneCase, Puzzle, TimeLimit, from_one};
use super::{Console, Ending};
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::work::Meter;
use crate::grid::Cell;
use crate::render::{self, ExplainFormat};
use crate::tools::batch::Case;

#[derive(Args)]
#[command(after_help = "\
Examples:
  gridsolve explain abcd walls.in
  gridsolve explain trail fields.in --case 5 --at 1,2
  gridsolve explain twokings kingdoms.in --case 2 --format svg > game.svg")]
pub(super) struct Explain {
    #[command(flatten)]
    puzzle: Puzzle,
    #[command(flatten)]
    input: JudgeInput,
    #[command(flatten)]
    only: OneCase,
    /// Also explain this cell, counted from 1,1 at the top left
    #[arg(long, value_name = "ROW,COL", value_parser = cell, allow_hyphen_values = true)]
    at: Option<Cell>,
    /// How to show it
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    limit: TimeLimit,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// A drawing for the terminal
    Text,
    /// One self-contained picture of one case
    Svg,
    /// One object for each case, on one line
    Json,
}

fn cell(text: &str) -> Result<Cell, &'static str> {
    let number = |text: &str| from_one(text.trim()).ok().map(|number| number.get() - 1);
    match text.split_once(',').map(|(row, col)| (number(row), number(col))) {
        Some((Some(row), Some(col))) if row.max(col) < limits::CELLS => Ok(Cell::new(row, col)),
        Some((Some(_), Some(_))) => Err("this is off the board, however large that is"),
        _ => Err("expected a row and a column counted from 1, such as 2,5"),
    }
}

impl Explain {
    pub(super) fn run(self, console: &Console) -> Result<Ending> {
        let meter = &mut Meter::new(self.limit.budget(console));
        let rules = self.puzzle.load()?;
        let format = match self.format {
            Format::Text => ExplainFormat::Text,
            Format::Svg => ExplainFormat::Svg,
            Format::Json => ExplainFormat::Json,
        };
        let explain = |case: &Case, meter: &mut Meter| {
            let request = render::Explain { rules: &rules, case: case.number, at: self.at, format };
            if format == ExplainFormat::Text {
                let mut text =
                    Vec::from(if case.number > 1 && self.only.case.is_none() { "\n" } else { "" });
                request.write(&case.board, &mut text, meter)?;
                return console.print_styled(&String::from_utf8_lossy(&text));
            }
            let mut output =
                BufWriter::with_capacity(1 << 16, meter.budget.guard(console.output()));
            request.write(&case.board, &mut output, meter)?;
            output.flush().map_err(Error::writing)
        };
        let mut cases = self.input.open(Some(&self.only), &rules, &meter.budget, console)?;
        match format {
            ExplainFormat::Svg => cases
                .single("a picture shows one, so choose it with --case N", |case| {
                    explain(case, meter)
                }),
            _ => cases.each(meter, explain),
        }
        .map(|()| Ending::Done)
    }
}
