//! Arguments that several commands share.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};

use super::console::Console;
use super::input::is_stdin;
use super::wait::Wait;
use super::watchdog;
use crate::base::error::{Error, Result};
use crate::base::{Instant, limits};
use crate::grid::{Cell, Dimensions, Size};
use crate::{ExplainFormat, Options, Rules, Strategy};

#[derive(Args)]
pub(super) struct Puzzle {
    /// A built-in puzzle (see `gridsolve rules`), or the path of a rule file
    pub puzzle: PathBuf,
    /// Use each tile exactly as often as its name is listed here, as in TTLZ
    #[arg(long, value_name = "NAMES", allow_hyphen_values = true, display_order = 50)]
    pub pieces: Option<String>,
}

impl Puzzle {
    pub(super) fn load(&self) -> Result<Rules> {
        let rules = Wait::Input.during(|| self.load_file())?;
        match &self.pieces {
            Some(names) => rules.with_pieces(names).map_err(|error| error.in_file("--pieces")),
            None => Ok(rules),
        }
    }

    /// A built-in name wins over a file of that name, which `./NAME` reaches.
    fn load_file(&self) -> Result<Rules> {
        let name = self.puzzle.to_string_lossy();
        let looks_like_path = name.contains(['.', '/', '\\']);
        if Rules::builtin_names().any(|known| known == name)
            || !(looks_like_path || self.puzzle.exists())
        {
            return Rules::builtin(&name);
        }
        Rules::load(&self.puzzle)
    }
}

#[derive(Args)]
pub(super) struct JudgeInput {
    /// The judge's input; `-` is standard input
    #[arg(default_value = "-")]
    pub input: PathBuf,
    /// In place of INPUT: one board of this size, with all cells open
    #[arg(long, value_name = "N|ROWSxCOLS[xLAYERS]", conflicts_with = "input")]
    pub size: Option<WantedSize>,
    #[command(flatten)]
    pub only: OneCase,
}

/// The value of `--size`. The rules make a square, a cube or a row of a single number.
#[derive(Clone)]
pub(super) struct WantedSize(Vec<usize>);

impl FromStr for WantedSize {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let sides =
            text.split(['x', 'X', '×']).map(|side| from_one(side).ok().map(NonZeroUsize::get));
        let sides = sides.collect::<Option<Vec<_>>>().filter(|sides| sides.len() <= 3);
        sides.map(Self).ok_or("expected a size from 1, such as 15 or 20x60, or for cubes 3x4x5")
    }
}

impl WantedSize {
    /// The size, if the input of `rules` can have it.
    pub(super) fn under(&self, rules: &Rules) -> Result<Dimensions> {
        let grid = rules.input.grid;
        let size = match (&self.0[..], grid.has_layers) {
            (&[extent], _) => rules.input.of_extent(extent),
            (&[rows, cols], false) => Dimensions { grid, sides: Size { rows, cols }, layers: 1 },
            (&[rows, cols, layers], true) => {
                Dimensions { grid, sides: Size { rows, cols }, layers }
            }
            (sides, has_layers) => {
                let needed = if has_layers {
                    "3: ROWSxCOLSxLAYERS, such as 3x4x5"
                } else {
                    "2: ROWSxCOLS, such as 6x10"
                };
                let (found, cell) = (sides.len(), grid.cell_name);
                return Err(Error::input(format!(
                    "--size has {found} sides, but a board of {cell}s has {needed}"
                )));
            }
        };
        rules.check_size(size, "--size").map(|()| size)
    }
}

// The judge's input, and a second file about it. `--size` takes the place of the first.
#[derive(Args)]
pub(super) struct TwoFiles {
    /// The judge's input; `-` is standard input
    input: PathBuf,
    #[arg(required_unless_present = "size")]
    second: Option<PathBuf>,
    /// In place of INPUT: one board of this size, with all cells open
    #[arg(long, value_name = "N|ROWSxCOLS[xLAYERS]", conflicts_with = "second")]
    size: Option<WantedSize>,
}

impl TwoFiles {
    pub(super) fn split(self, only: OneCase) -> Result<(JudgeInput, PathBuf)> {
        let Self { input, second, size } = self;
        match second {
            Some(second) if is_stdin(&input) && is_stdin(&second) => {
                Err(Error::input("only one of the two files can be standard input"))
            }
            Some(second) => Ok((JudgeInput { input, size, only }, second)),
            None => Ok((JudgeInput { input: "-".into(), size, only }, input)),
        }
    }
}

#[derive(Args)]
pub(super) struct Effort {
    /// Which implementation of the model to use; the answers are the same
    #[arg(long, value_parser = one_of(STRATEGIES), default_value = "tuned")]
    strategy: Strategy,
    /// Use at most this many threads [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = value_parser!(u16).range(1..=1024).map(usize::from))]
    jobs: Option<usize>,
    #[command(flatten)]
    show: ShowStats,
    #[command(flatten)]
    limit: TimeLimit,
}

/// A parser for a flag that takes one of some words, each with its help and its value.
pub(super) fn one_of<T: Copy + Send + Sync>(
    choices: &'static [(&'static str, T, &'static str)],
) -> impl TypedValueParser<Value = T> {
    let words = choices.iter().map(|&(word, _, help)| PossibleValue::new(word).help(help));
    let value = |word: String| choices.iter().find(|one| one.0 == word).unwrap_or(&choices[0]).1;
    PossibleValuesParser::new(words).map(value)
}

/// The formats of an explanation and of a hint.
pub(super) const FORMATS: &[(&str, ExplainFormat, &str)] = &[
    ("text", ExplainFormat::Text, "A drawing for the terminal"),
    ("svg", ExplainFormat::Svg, "One self-contained picture of one case"),
    ("json", ExplainFormat::Json, "One object for each case, on one line"),
];

const STRATEGIES: &[(&str, Strategy, &str)] = &[
    (
        "tuned",
        Strategy::Tuned,
        "Implicit graphs, inference before SAT, exact cover, search that ends at trees",
    ),
    ("textbook", Strategy::Textbook, "The model as one would teach it"),
];

impl Effort {
    pub(super) fn options(&self, console: &Console) -> Options {
        let options = self.show.apply(self.limit.options(console, "cases"));
        options.strategy(self.strategy).threads(self.jobs.unwrap_or(0))
    }
}

#[derive(Args)]
pub(super) struct ShowStats {
    /// Report model sizes, the work of each method and the time on standard error
    #[arg(long)]
    stats: bool,
}

impl ShowStats {
    pub(super) fn apply(&self, mut options: Options) -> Options {
        options.stats = self.stats.then(Arc::default);
        options
    }
}

#[derive(Args, Clone, Copy, Default)]
pub(super) struct OneCase {
    /// Take only this case, counted from 1
    #[arg(long, value_name = "N", value_parser = from_one)]
    pub case: Option<NonZeroUsize>,
}

#[derive(Args)]
pub(super) struct Leniency {
    /// Accept an output that differs only in spaces and line breaks
    #[arg(long)]
    pub ignore_whitespace: bool,
    /// Accept the other letter case, such as Yes for YES, unless that is another symbol of the rules
    #[arg(long)]
    pub ignore_case: bool,
    /// Accept any tiling, not only the smallest
    #[arg(long)]
    pub any: bool,
}

impl Leniency {
    pub(super) fn apply(&self, options: Options) -> Options {
        options
            .ignore_whitespace(self.ignore_whitespace)
            .ignore_case(self.ignore_case)
            .any(self.any)
    }
}

pub(super) fn cell(text: &str) -> Result<Cell, &'static str> {
    let number = |text: &str| from_one(text.trim()).ok().map(|number| number.get() - 1);
    match text.split_once(',').map(|(row, col)| (number(row), number(col))) {
        Some((Some(row), Some(col))) if row.max(col) < limits::CELLS => Ok(Cell::new(row, col)),
        Some((Some(_), Some(_))) => Err("this is off the board, however large that is"),
        _ => Err("expected a row and a column counted from 1, such as 2,5"),
    }
}

pub(super) fn from_one(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "expected a whole number from 1")
}

#[derive(Args)]
pub(super) struct TimeLimit {
    /// Stop the whole run after this long, with exit code 3
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,
}

impl TimeLimit {
    /// Starts the clock. The progress line counts `things`.
    pub(super) fn options(&self, console: &Console, things: &'static str) -> Options {
        let mut options = console.options(things);
        let Some(limit) = self.time_limit else { return options };
        options.start = Some(Instant::now());
        watchdog::set_limit(limit);
        options.time_limit(limit)
    }
}

pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse::<f64>() {
        Ok(seconds) if seconds > 0.0 => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        _ => Err("expected a number of seconds above 0, such as 2 or 0.5"),
    }
}
