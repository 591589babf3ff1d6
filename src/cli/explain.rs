//! `gridsolve explain`. Each family's file turns its explanation into a picture and into JSON.

use std::io::{BufWriter, Write};

use clap::{Args, ValueEnum};
use serde::Serialize;

use super::args::{JudgeInput, OneCase, Puzzle, TimeLimit, from_one};
use super::cases::{Case, Cases};
use super::{Console, Ending};
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::meter::Meter;
use crate::family::Family;
use crate::grid::Cell;
use crate::render::picture::{Medium, Picture};
use crate::render::{self as draw, View, conquest, geography, tiling};
use crate::rules::Rules;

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

#[derive(Serialize)]
struct Numbered<T> {
    case: usize,
    #[serde(flatten)]
    keys: T,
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
        let mut cases =
            Cases::open(&self.input.input, self.only.case, &rules, &meter.budget, console)?;
        if self.format == Format::Svg {
            let case = cases.single("a picture shows one, so choose it with --case N")?;
            cases.within(&case, |case| self.explain(&rules, case, console, meter))?;
        } else {
            cases.each(|case| self.explain(&rules, case, console, meter))?;
        }
        Ok(Ending::Done)
    }

    fn explain(
        &self,
        rules: &Rules,
        case: &Case,
        console: &Console,
        meter: &mut Meter,
    ) -> Result<()> {
        let (board, at) = (&case.board, self.at);
        match at {
            Some(cell) if !board.size().contains(cell) => {
                return Err(Error::input(format!(
                    "--at {cell} is off the board, which is {}",
                    board.size()
                )));
            }
            Some(cell) if !board.get(cell) && !matches!(rules.family, Family::Conquest(_)) => {
                return Err(Error::input(format!(
                    "--at {cell} is a blocked cell; choose an open one"
                )));
            }
            _ => meter.budget.check()?,
        }
        match &rules.family {
            Family::Geography(family) => self.show(
                &geography::View::new(family, board, at, meter)?,
                rules,
                case,
                console,
                meter,
            ),
            Family::Tiling(family) => self.show(
                &tiling::View::new(family, board, at, meter)?,
                rules,
                case,
                console,
                meter,
            ),
            Family::Conquest(family) => self.show(
                &conquest::View::new(family, board, at, meter)?,
                rules,
                case,
                console,
                meter,
            ),
        }
    }

    fn show(
        &self,
        view: &impl View,
        rules: &Rules,
        case: &Case,
        console: &Console,
        meter: &mut Meter,
    ) -> Result<()> {
        if self.format == Format::Json {
            let mut output =
                BufWriter::with_capacity(1 << 16, meter.budget.guard(console.output()));
            let written = serde_json::to_writer(
                &mut output,
                &Numbered { case: case.number, keys: view.json() },
            );
            return written
                .map_err(Into::into)
                .and_then(|()| writeln!(output))
                .and_then(|()| output.flush())
                .map_err(Error::writing);
        }
        let mut picture = Picture { title: case.title(rules), ..Picture::default() };
        if self.format == Format::Svg {
            view.draw(Medium::Slide, &mut picture, meter)?;
            return console.print(draw::svg(&picture));
        }
        view.draw(Medium::Terminal, &mut picture, meter)?;
        let gap = if case.number > 1 && self.only.case.is_none() { "\n" } else { "" };
        console.print_styled(&format!("{gap}{}", draw::text(&picture)))
    }
}
