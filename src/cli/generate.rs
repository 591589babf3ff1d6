//! `gridsolve generate`

use std::io::{BufWriter, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser};

use super::args::{Puzzle, TimeLimit, WantedSize, from_one};
use super::{Console, Context, Ending};
use crate::base::error::{Error, Result, counted};
use crate::family::Family;
use crate::judge::Framing;
use crate::tools::check::{input_of, output_of};
use crate::tools::generate::Generator;
use crate::tools::suite::TestFile;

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
    /// The same seed gives the same bytes, on every 64-bit platform
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many cases [default: 20, or the judge's most if that is less]
    #[arg(long, value_name = "N", value_parser = from_one)]
    cases: Option<NonZeroUsize>,
    /// The size of every board [default: a mix, within the judge's bounds]
    #[arg(long, value_name = "N|ROWSxCOLS[xLAYERS]")]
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
        let context = &Context::new(&self.puzzle, self.limit.options(console, "cases"), console)?;
        let generator = &mut Generator::new(&context.rules, self.seed);
        match &self.out_dir {
            Some(path) => write_suite(generator, path, context)?,
            None => self.write_input(generator, context)?,
        }
        generator.warnings().for_each(|warning| console.note(warning));
        Ok(Ending::Done)
    }

    fn write_input(&self, generator: &mut Generator, context: &Context) -> Result<()> {
        let (rules, meter) = (&context.rules, &mut context.options.meter()?);
        let kind = self.kind.as_ref().map(|name| rules.family.kind(name)).transpose()?;
        let size = self.size.as_ref().map(|size| size.under(rules)).transpose()?;
        size.map_or(Ok(()), |size| rules.family.check_size(size.sides, meter))?;
        let cases = self.cases.map_or(USUAL_CASES.min(rules.bounds.max_cases), NonZeroUsize::get);
        if cases > 1 && rules.input.cases == Framing::Single {
            return Err(Error::input(format!(
                "--cases is {cases}, but an input of this puzzle has a single case"
            )));
        }
        let mut output = BufWriter::with_capacity(1 << 16, context.console.output());
        let mut text = rules.input.opening(cases).into_bytes();
        for case in 1..=cases {
            let board = generator.next(size, kind, meter).map_err(|error| error.in_case(case))?;
            rules.input.write_case(case, &board, &mut text);
            output.write_all(text.drain(..).as_slice()).map_err(Error::writing)?;
            context.console.done().fetch_add(1, Ordering::Relaxed);
        }
        let closed = output.write_all(rules.input.closing().as_bytes());
        closed.and_then(|()| output.flush()).map_err(Error::writing)
    }
}

fn write_suite(generator: &mut Generator, path: &Path, context: &Context) -> Result<()> {
    let Context { rules, options, console, .. } = context;
    let is_test = |name: &str| name.ends_with(".in") || name.ends_with(".ans");
    let (mut folder, mut number) = (context.out_dir(path, &[], is_test)?, 0);
    generator.suite(&mut options.meter()?, |TestFile { name, cases }| {
        number += 1;
        let name = format!("{number:02}-{name}");
        folder.publish([
            folder.draft_bytes(&format!("{name}.ans"), &output_of(cases, rules))?,
            folder.draft_bytes(&format!("{name}.in"), &input_of(cases, rules))?,
        ])?;
        console.done().fetch_add(cases.len(), Ordering::Relaxed);
        // The files are the result, so they are all written even if nobody reads this list.
        let line = format!("{name}: {}\n", counted(cases.len(), "case"));
        Ending::Done.despite_closed_pipe(console.print(line)).map(drop)
    })
}
