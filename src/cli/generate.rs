//! `gridsolve generate`

use std::io::{BufWriter, Write};
use std::num::NonZeroUsize;
use std::sync::atomic::Ordering;

use clap::{Args, ValueEnum};

use super::args::{Puzzle, TimeLimit, from_one};
use super::{Console, Ending};
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::meter::Meter;
use crate::family::Kind;
use crate::grid::Size;
use crate::rules::Rules;
use crate::tools::generate::Generator;

const USUAL_CASES: usize = 20;

#[derive(Args)]
#[command(after_help = "\
Examples:
  gridsolve generate abcd --seed 7 --cases 1000 > walls.in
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
    size: Option<Wanted>,
    /// The kind of every board [default: a mix of the family's kinds]
    #[arg(long, value_enum)]
    kind: Option<Kind>,
    #[command(flatten)]
    limit: TimeLimit,
}

#[derive(Clone, Copy)]
enum Wanted {
    Extent(usize),
    Exact(Size),
}

fn size(text: &str) -> Result<Wanted, &'static str> {
    let number = |text| {
        from_one(text)
            .map(NonZeroUsize::get)
            .map_err(|_| "expected a size from 1, such as 15 or 20x60")
    };
    match text.split_once(['x', 'X', '×']) {
        Some((rows, cols)) => Ok(Wanted::Exact(Size { rows: number(rows)?, cols: number(cols)? })),
        None => number(text).map(Wanted::Extent),
    }
}

fn name(kind: Kind) -> String {
    kind.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}

impl Generate {
    pub(super) fn run(self, console: &Console) -> Result<Ending> {
        let meter = &mut Meter::new(self.limit.budget(console));
        let rules = self.puzzle.load()?;
        let (family, layout, most) = (&rules.family, &rules.input, rules.bounds.max_size);
        if let Some(kind) = self.kind.filter(|kind| !family.kinds().contains(kind)) {
            let known: Vec<String> = family.kinds().iter().copied().map(name).collect();
            return Err(Error::input(format!(
                "a {} puzzle has no kind `{}`; it has {}",
                family.name(),
                name(kind),
                known.join(", ")
            )));
        }
        let fixed = self.fixed_size(&rules, meter)?;
        let cases = self.cases.map_or(USUAL_CASES.min(rules.bounds.max_cases), NonZeroUsize::get);

        let mut generator = Generator::new(&rules, self.seed);
        let mut output = BufWriter::with_capacity(1 << 16, console.output());
        let mut text = layout.opening(cases).into_bytes();
        for case in 1..=cases {
            // Traps need room, so a named kind gets the larger half of the sizes. In the mix, a
            // quarter of the cases have the largest.
            let least = match self.kind {
                Some(_) => most.div_ceil(2),
                None if generator.random.percent(25) => most,
                None => 1,
            };
            let board =
                fixed.map_or_else(|| generator.size(least, most, meter), Ok).and_then(|size| {
                    match self.kind {
                        Some(kind) => generator.board(kind, size, meter),
                        None => generator.mixed(size, meter),
                    }
                });
            layout.write_case(&board.map_err(|error| error.in_case(case))?, &mut text);
            output.write_all(&text).map_err(Error::writing)?;
            text.clear();
            console.done().fetch_add(1, Ordering::Relaxed);
        }
        output
            .write_all(layout.closing().as_bytes())
            .and_then(|()| output.flush())
            .map_err(Error::writing)?;
        generator.warnings().for_each(|warning| console.say("note", warning));
        Ok(Ending::Done)
    }

    fn fixed_size(&self, rules: &Rules, meter: &mut Meter) -> Result<Option<Size>> {
        let sizing = rules.input.sizing;
        let size = match self.size {
            None => return Ok(None),
            Some(Wanted::Extent(extent)) => sizing.of_extent(extent),
            Some(Wanted::Exact(size)) => size,
        };
        if let Some(rule) = sizing.why_illegal(size) {
            return Err(Error::input(format!("--size is {size}, but {rule}")));
        }
        limits::check(size.area(), limits::CELLS, "--size", "cells")?;
        rules.family.check_size(size, meter).map(|()| Some(size))
    }
}
