//! `gridsolve generate`

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::Ordering;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser};

use super::args::{Puzzle, TimeLimit, from_one, size};
use super::out_dir::OutDir;
use super::{Console, Ending, watchdog};
use crate::api::command::{self, WantedSize};
use crate::base::error::{Result, counted};
use crate::{Options, Rules};

#[derive(Args)]
#[command(after_help = "\
Examples:
  gridsolve generate abcd --seed 7 --cases 1000 > walls.in
  gridsolve generate abcd --out-dir data/secret
  gridsolve generate trail --kind maze --size 20x60 --cases 1
  gridsolve generate dominoes --kind mutilated --size 12 --cases 1 | gridsolve encode dominoes")]
pub(super) struct Generate {
    #[command(flatten)]
    puzzle: Puzzle,
    /// The same seed gives the same bytes, on every 64-bit platform
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many cases [default: 20, or the judge's most if that is less]
    #[arg(long, value_name = "N", value_parser = from_one)]
    cases: Option<NonZeroUsize>,
    /// The size of every board [default: a mix, within the judge's bounds]
    #[arg(long, value_name = "N|ROWSxCOLS[xLAYERS]", value_parser = size)]
    size: Option<WantedSize>,
    /// The kind of every board [default: a mix of the family's kinds]
    #[arg(long, value_parser = kinds())]
    kind: Option<String>,
    /// Write a test suite into this folder: numbered .in and .ans files, from tiny to the extremes
    #[arg(long, value_name = "DIR", conflicts_with_all = ["cases", "size", "kind"])]
    out_dir: Option<PathBuf>,
    #[command(flatten)]
    limit: TimeLimit,
}

fn kinds() -> PossibleValuesParser {
    PossibleValuesParser::new(
        command::kinds().map(|(name, help)| PossibleValue::new(name).help(help)),
    )
}

impl Generate {
    pub(super) fn run(self, console: &Console) -> Result<Ending> {
        let options = &self.limit.options(console);
        let rules = self.puzzle.load()?;
        let wanted = (self.cases.map(NonZeroUsize::get), self.size, self.kind.as_deref());
        let warnings = match &self.out_dir {
            Some(path) => {
                watchdog::trap_signals(options);
                let is_test = |name: &str| name.ends_with(".in") || name.ends_with(".ans");
                let folder =
                    OutDir::open(path, &[&self.puzzle.puzzle], is_test, options.budget(), console)?;
                write_suite(&rules, self.seed, folder, console, options)?
            }
            None => rules.generate_input(
                self.seed,
                wanted,
                options,
                console.output(),
                console.done(),
            )?,
        };
        warnings.iter().for_each(|warning| console.say("note", warning));
        Ok(Ending::Done)
    }
}

fn write_suite(
    rules: &Rules,
    seed: u64,
    mut folder: OutDir<'_>,
    console: &Console,
    options: &Options,
) -> Result<Vec<String>> {
    let mut number = 0;
    rules.generate_suite(seed, options, |name, cases, [input, output]| {
        number += 1;
        let name = format!("{number:02}-{name}");
        let drafts = [
            folder.draft_bytes(&format!("{name}.ans"), &output)?,
            folder.draft_bytes(&format!("{name}.in"), &input)?,
        ];
        folder.publish(drafts)?;
        console.done().fetch_add(cases, Ordering::Relaxed);
        // The files are the result, so they are all written even if nobody reads this list.
        let line = format!("{name}: {}\n", counted(cases, "case"));
        Ending::Done.despite_closed_pipe(console.print(line)).map(drop)
    })
}
