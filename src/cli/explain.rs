//! `gridsolve explain`

use clap::{Args, ValueEnum};

use super::args::{JudgeInput, OneCase, Puzzle, ShowStats, TimeLimit, cell};
use super::{Console, Ending};
use crate::ExplainFormat;
use crate::api::command::Case;
use crate::base::error::Result;

#[derive(Args)]
#[command(after_help = "\
Examples:
  gridsolve explain abcd walls.in
  gridsolve explain trail fields.in --case 5 --at 1,2
  gridsolve explain trail --size 3x4 --at 1,1 --moves \"1,2 2,2\"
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
    /// Explain a game's position after these moves, such as "1,2 2,2"; a geography starts from --at
    #[arg(long, value_name = "CELLS", value_parser = moves, conflicts_with = "any")]
    moves: Option<Moves>,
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

/// Clap would take a bare list for a flag that may be repeated.
#[derive(Clone)]
struct Moves(Vec<(usize, usize)>);

/// Cells with spaces between them. They may also be written as messages list them: `(1,2), (2,2)`.
fn moves(text: &str) -> Result<Moves, String> {
    let text = text.replace("),", " ").replace(['(', ')', ';'], " ");
    let text = Vec::from_iter(text.split(',').map(str::trim)).join(",");
    let cells = text
        .split_whitespace()
        .map(|word| cell(word).map_err(|fault| format!("`{word}`: {fault}")));
    cells.collect::<Result<_, _>>().map(Moves)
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
        let subject = (self.at, self.moves.as_ref().map(|moves| &moves.0[..]));
        let explain = |Case { number, board }: &Case| {
            if format != ExplainFormat::Text {
                return rules.explain_case(
                    (*number, board),
                    subject,
                    format,
                    options,
                    console.output(),
                );
            }
            let mut text =
                Vec::from(if *number > 1 && self.only.case.is_none() { "\n" } else { "" });
            rules.explain_case((*number, board), subject, format, options, &mut text)?;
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
