//! Arguments that several commands share.

use std::fs::File;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::console::Console;
use crate::base::budget::Budget;
use crate::base::error::{Error, ErrorKind, Result};
use crate::family::Family;
use crate::family::tiling::Tiling;
use crate::rules::{Rules, builtin};
use crate::tools::check::Checker;

#[derive(Args)]
pub(super) struct Puzzle {
    /// A built-in puzzle (see `gridsolve rules`), or the path of a rule file
    pub puzzle: PathBuf,
}

impl Puzzle {
    /// A built-in name wins over a file of that name, which `./NAME` reaches.
    pub(super) fn load(&self) -> Result<Rules> {
        let name = self.puzzle.to_string_lossy();
        let looks_like_path = name.contains(['.', '/', '\\']);
        if Rules::builtin_names().any(|known| known == name)
            || !(looks_like_path || self.puzzle.exists())
        {
            return Rules::builtin(&name);
        }
        let file = File::open(&self.puzzle).map_err(|cause| {
            Error::new(
                ErrorKind::Rules,
                format!("cannot open the rule file: {cause}; {}", builtin::listing()),
            )
        });
        file.and_then(Rules::from_file).map_err(|error| error.in_file(name))
    }
}

#[derive(Args)]
pub(super) struct JudgeInput {
    /// The judge's input; `-` is standard input
    #[arg(default_value = "-")]
    pub input: PathBuf,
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
}

impl Leniency {
    pub(super) fn checker<'a>(&self, rules: &'a Rules) -> Checker<'a> {
        Checker { rules, ignore_whitespace: self.ignore_whitespace }
    }
}

pub(super) fn from_one(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "expected a whole number from 1")
}

/// The tiling that `feature` needs the rules to be.
pub(super) fn tiling_for<'a>(feature: &str, rules: &'a Rules) -> Result<&'a Tiling> {
    match &rules.family {
        Family::Tiling(tiling) => Ok(tiling),
        other => Err(Error::input(format!(
            "{feature} is for tiling puzzles, whose model is SAT; this is a {} puzzle",
            other.name()
        ))),
    }
}

#[derive(Args)]
pub(super) struct TimeLimit {
    /// Stop the whole run after this long, with exit code 3
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub time_limit: Option<Duration>,
}

impl TimeLimit {
    pub(super) fn budget(&self, console: &Console) -> Budget {
        console.budget(self.time_limit, "cases")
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
