//! `gridsolve rules`

use std::path::PathBuf;

use clap::Args;

use super::args::Puzzle;
use super::{Console, Ending};
use crate::Rules;
use crate::base::error::Result;

#[derive(Args)]
#[command(after_help = "\
Examples:
  gridsolve rules
  gridsolve rules trail > mine.toml
  gridsolve rules mine.toml")]
pub(super) struct ShowRules {
    /// A built-in puzzle, or the path of a rule file
    puzzle: Option<PathBuf>,
}

impl ShowRules {
    pub(super) fn run(self, console: &Console) -> Result<Ending> {
        let mut text = String::new();
        if let Some(puzzle) = self.puzzle {
            text = Puzzle { puzzle, pieces: None }.load()?.source().into();
        } else {
            let width = Rules::builtin_names().map(str::len).max().unwrap_or(0) + 2;
            for name in Rules::builtin_names() {
                let rules = Rules::builtin(name)?;
                text += &format!(
                    "{name:<width$}{:<11}{}\n",
                    rules.family(),
                    rules.title().unwrap_or_default()
                );
            }
        }
        console.print(text).map(|()| Ending::Done)
    }
}
