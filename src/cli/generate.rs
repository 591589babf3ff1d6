//! `gridsolve generate`

use std::io::{BufWriter, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser};

use super::args::{Puzzle, TimeLimit, WantedSize, from_one, size};
use super::out_dir::OutDir;
use super::{Console, Ending};
use crate::base::error::{Error, Result, counted};
use crate::base::work::Meter;
use crate::family::Family;
use crate::judge::Framing;
use crate::rules::Rules;
use crate::tools::check::{input_of, output_of};
use crate::tools::generate::Generator;

const USUAL_CASES: usize = 20;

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
    /// The same seed gives the same bytes, on every platform
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many cases [default: 20, or the judge's most if that is less]
    #[arg(long, value_name = "N", value_parser = from_one)]
    cases: Option<NonZeroUsize>,
    /// The size of every board [default: a mix, within the judge's bounds]
    #[arg(long, value_name = "N|ROWSxCOLS", value_parser = size)]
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
    PossibleValuesParser::new(Family::all_kinds().into_iter().flat_map(|(family, kinds)| {
        kinds.into_iter().map(move |kind| {
            let apart = if kind.in_mix { "" } else { ", never in the mix" };
            PossibleValue::new(kind.name).help(format!("For a {family}{apart}: {}", kind.about))
        })
    }))
}

impl Generate {
    pub(super) fn run(self, console: &Console) -> Result<Ending> {
        let meter = &mut Meter::new(self.limit.budget(console));
        let rules = self.puzzle.load()?;
        if let Some(path) = &self.out_dir {
            return write_suite(&rules, self.seed, path, console, meter).map(|()| Ending::Done);
        }
        let kind = self.kind.map(|name| rules.family.kind(&name)).transpose()?;
        let size = self.size.map(|size| size.under(&rules)).transpose()?;
        size.map_or(Ok(()), |size| rules.family.check_size(size, meter))?;
        let cases = self.cases.map_or(USUAL_CASES.min(rules.bounds.max_cases), NonZeroUsize::get);
        if cases > 1 && rules.input.cases == Framing::Single {
            return Err(Error::input(format!(
                "--cases is {cases}, but an input of this puzzle has a single case"
            )));
        }

        let mut generator = Generator::new(&rules, self.seed);
        let mut output = BufWriter::with_capacity(1 << 16, console.output());
        let mut text = rules.input.opening(cases).into_bytes();
        for case in 1..=cases {
            let board = generator.next(size, kind, meter).map_err(|error| error.in_case(case))?;
            rules.input.write_case(case, &board, &mut text);
            output.write_all(&text).map_err(Error::writing)?;
            text.clear();
            console.done().fetch_add(1, Ordering::Relaxed);
        }
        output
            .write_all(rules.input.closing().as_bytes())
            .and_then(|()| output.flush())
            .map_err(Error::writing)?;
        generator.warnings().for_each(|warning| console.say("note", warning));
        Ok(Ending::Done)
    }
}

fn write_suite(
    rules: &Rules,
    seed: u64,
    path: &Path,
    console: &Console,
    meter: &mut Meter,
) -> Result<()> {
    let is_input =
        |entry: std::fs::DirEntry| entry.path().extension().is_some_and(|end| end == "in");
    if path.read_dir().into_iter().flatten().flatten().any(is_input) {
        console.say(
            "note",
            format_args!("{} has .in files already; those with other names stay", path.display()),
        );
    }
    let (folder, mut generator) =
        (OutDir::create(path, &meter.budget)?, Generator::new(rules, seed));
    let mut number = 0;
    generator.suite(meter, |file| {
        number += 1;
        let name = format!("{number:02}-{}", file.name);
        let drafts = [
            folder.draft_bytes(&format!("{name}.ans"), &output_of(&file.cases, rules))?,
            folder.draft_bytes(&format!("{name}.in"), &input_of(&file.cases, rules))?,
        ];
        drafts.into_iter().try_for_each(|draft| draft.publish())?;
        console.done().fetch_add(file.cases.len(), Ordering::Relaxed);
        // The files are the result, so they are all written even if nobody reads this list.
        let line = format!("{name}: {}\n", counted(file.cases.len(), "case"));
        Ending::Done.despite_closed_pipe(console.print(line)).map(drop)
    })?;
    generator.warnings().for_each(|warning| console.say("note", warning));
    Ok(())
}
