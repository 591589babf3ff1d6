//! `gridsolve validate`

use std::io::BufReader;
use std::path::PathBuf;

use clap::Args;

use super::args::{Puzzle, TimeLimit};
use super::input::Input;
use super::{Console, Ending};
use crate::base::error::{Result, counted};
use crate::base::work::Meter;
use crate::judge::strict;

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
        let meter = &mut Meter::new(self.limit.budget(console));
        let rules = self.puzzle.load()?;
        let input = Input::open(&self.input, &meter.budget)?;
        let name = input.name.clone();
        let judge = (&rules.input, &rules.bounds, &*rules.family);
        match strict::validate(BufReader::new(input), judge, meter)
            .map_err(|error| error.in_file(&name))?
        {
            Ok(cases) => {
                console.print(format!("ok: {}\n", counted(cases, "case"))).map(|()| Ending::Done)
            }
            Err(flaw) => {
                console.show("invalid", &flaw.in_file(name));
                Ok(Ending::Wrong)
            }
        }
    }
}
