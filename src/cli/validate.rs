//! `gridsolve validate`

use std::path::PathBuf;

use clap::Args;

use super::args::{Puzzle, TimeLimit};
use super::input::Input;
use super::{Console, Ending};
use crate::base::error::{Result, counted};

#[derive(Args)]
#[command(after_help = "\
Examples:
  gridsolve validate abcd walls.in
  gridsolve generate trail | gridsolve validate trail")]
pub(super) struct Validate {
    #[command(flatten)]
    puzzle: Puzzle,
    /// The judge's input; `-` is standard input
    #[arg(default_value = "-")]
    input: PathBuf,
    #[command(flatten)]
    limit: TimeLimit,
}

impl Validate {
    pub(super) fn run(self, console: &Console) -> Result<Ending> {
        let options = &self.limit.options(console, "cases");
        let rules = self.puzzle.load()?;
        let input = Input::open(&self.input, options)?;
        let name = input.name.clone();
        match rules.validate(input, options).map_err(|error| error.in_file(name)) {
            Ok(cases) => {
                console.print(format!("ok: {}\n", counted(cases, "case"))).map(|()| Ending::Done)
            }
            Err(flaw) if flaw.position().is_some() => {
                console.show("invalid", &flaw);
                Ok(Ending::Wrong)
            }
            Err(error) => Err(error),
        }
    }
}
