//! `gridsolve explain`

use clap::{Args, ValueEnum};

use super::args::{JudgeInput, OneCase, Puzzle, ShowStats, TimeLimit, from_one};
use super::{Console, Ending};
use crate::ExplainFormat;
use crate::api::command::Case;
use crate::base::error::Result;
use crate::base::limits;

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
    at: Option<(usize, usize)>,
    /// Show any tiling, not the smallest, which can be much quicker
    #[arg(long, conflicts_with = "at")]
    any: bool,
    /// How to show it
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    show: ShowStats,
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

fn cell(text: &str) -> Result<(usize, usize), &'static str> {
    let number = |text: &str| from_one(text.trim()).ok().map(|number| number.get() - 1);
    match text.split_once(',').map(|(row, col)| (number(row), number(col))) {
        Some((Some(row), Some(col))) if row.max(col) < limits::CELLS => Ok((row, col)),
        Some((Some(_), Some(_))) => Err("this is off the board, however large that is"),
        _ => Err("expected a row and a column counted from 1, such as 2,5"),
    }
}

impl Explain {
    pub(super) fn run(self, console: &Console) -> Result<Ending> {
        let options = &self.limit.options(console).any(self.any).keep_stats(self.show.stats);
        let rules = self.puzzle.load()?;
        let format = match self.format {
            Format::Text => ExplainFormat::Text,
            Format::Svg => ExplainFormat::Svg,
            Format::Json => ExplainFormat::Json,
        };
        let explain = |Case { number, board }: &Case| {
            if format != ExplainFormat::Text {
                return rules.explain_case(
                    (*number, board),
                    self.at,
                    format,
                    options,
                    console.output(),
                );
            }
            let mut text =
                Vec::from(if *number > 1 && self.only.case.is_none() { "\n" } else { "" });
            rules.explain_case((*number, board), self.at, format, options, &mut text)?;
            console.print_styled(&String::from_utf8_lossy(&text))
        };
        let mut cases = self.input.open(Some(&self.only), &rules, options, console)?;
        let outcome = match format {
            ExplainFormat::Svg => {
                cases.single("a picture shows one, so choose it with --case N", explain)
            }
            _ => cases.each(explain),
        };
        console.report_stats(options, None, &outcome);
        outcome.map(|()| Ending::Done)
    }
}
