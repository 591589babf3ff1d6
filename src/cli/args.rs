//! Arguments that several commands share.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::TypedValueParser;
use clap::{Args, ValueEnum, value_parser};

use super::console::Console;
use super::wait::Wait;
use super::watchdog;
use crate::api::command::{Size, WantedSize};
use crate::base::error::Result;
use crate::base::limits;
use crate::{Options, Rules, Strategy};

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
    #[arg(long, value_name = "N|ROWSxCOLS[xLAYERS]", value_parser = size, conflicts_with = "input")]
    pub size: Option<WantedSize>,
}

pub(super) fn size(text: &str) -> Result<WantedSize, &'static str> {
    const EXPECTED: &str = "expected a size from 1, such as 15 or 20x60, or for cubes 3x4x5";
    let sides = text.split(['x', 'X', '×']).map(|side| from_one(side).map(NonZeroUsize::get));
    match sides.collect::<Result<Vec<_>, _>>().map_err(|_| EXPECTED)?[..] {
        [extent] => Ok(WantedSize::Extent(extent)),
        [rows, cols] => Ok(WantedSize::Exact(Size { rows, cols }, None)),
        [rows, cols, layers] => Ok(WantedSize::Exact(Size { rows, cols }, Some(layers))),
        _ => Err(EXPECTED),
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
    #[arg(long, value_name = "N|ROWSxCOLS[xLAYERS]", value_parser = size, conflicts_with = "second")]
    size: Option<WantedSize>,
}

impl TwoFiles {
    pub(super) fn split(self) -> Result<(JudgeInput, PathBuf)> {
        let Self { input, second, size } = self;
        match second {
            Some(second) => super::input::one_stdin(&input, &second)
                .map(|()| (JudgeInput { input, size }, second)),
            None => Ok((JudgeInput { input: "-".into(), size }, input)),
        }
    }
}

#[derive(Args)]
pub(super) struct Effort {
    /// Which implementation of the model to use; the answers are the same
    #[arg(long, value_enum, default_value = "tuned")]
    strategy: StrategyName,
    /// Use at most this many threads [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = value_parser!(u16).range(1..=1024).map(usize::from))]
    jobs: Option<usize>,
}

#[derive(Clone, Copy, ValueEnum)]
enum StrategyName {
    /// Implicit graphs, inference before SAT, exact cover, search that ends at trees
    Tuned,
    /// The model as one would teach it
    Textbook,
}

impl Effort {
    pub(super) fn apply(&self, options: Options) -> Options {
        let strategy = match self.strategy {
            StrategyName::Tuned => Strategy::Tuned,
            StrategyName::Textbook => Strategy::Textbook,
        };
        options.strategy(strategy).threads(self.jobs.unwrap_or(0))
    }
}

#[derive(Args)]
pub(super) struct ShowStats {
    /// Report model sizes, the work of each method and the time on standard error
    #[arg(long)]
    pub stats: bool,
}

#[derive(Args)]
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

pub(super) fn cell(text: &str) -> Result<(usize, usize), &'static str> {
    let number = |text: &str| from_one(text.trim()).ok().map(|number| number.get() - 1);
    match text.split_once(',').map(|(row, col)| (number(row), number(col))) {
        Some((Some(row), Some(col))) if row.max(col) < limits::CELLS => Ok((row, col)),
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
    pub(super) fn options(&self, console: &Console) -> Options {
        self.apply(console.options("cases"))
    }

    /// Starts the clock.
    pub(super) fn apply(&self, options: Options) -> Options {
        let options = self.time_limit.into_iter().fold(options, Options::deadline);
        self.time_limit.inspect(|&limit| watchdog::set_limit(limit));
        options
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
