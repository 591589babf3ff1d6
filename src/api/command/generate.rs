//! Generated inputs and test suites. Each function returns its warnings.

use std::io::{BufWriter, Write};
use std::sync::atomic::{AtomicUsize, Ordering};

use super::cases::WantedSize;
use crate::api::Options;
use crate::base::error::{Error, Result};
use crate::family::Family;
use crate::judge::Framing;
use crate::rules::Rules;
use crate::tools::check::{input_of, output_of};
use crate::tools::generate::Generator;

const USUAL_CASES: usize = 20;

/// The name of each kind of board, and its help.
pub(crate) fn kinds() -> impl Iterator<Item = (&'static str, String)> {
    Family::all_kinds().into_iter().flat_map(|(family, kinds)| {
        kinds.into_iter().map(move |kind| {
            let apart = if kind.in_mix { "" } else { ", never in the mix" };
            (kind.name, format!("For a {family}{apart}: {}", kind.about))
        })
    })
}

impl Rules {
    /// Writes one input, with so many `cases` of that `size` and `kind`, and counts them in `done`.
    pub(crate) fn generate_input(
        &self,
        seed: u64,
        (cases, size, kind): (Option<usize>, Option<WantedSize>, Option<&str>),
        options: &Options,
        output: impl Write,
        done: &AtomicUsize,
    ) -> Result<Vec<String>> {
        let meter = &mut options.meter()?;
        let kind = kind.map(|name| self.family.kind(name)).transpose()?;
        let size = size.map(|size| size.under(self)).transpose()?;
        size.map_or(Ok(()), |size| self.family.check_size(size.sides, meter))?;
        let cases = cases.unwrap_or(USUAL_CASES.min(self.bounds.max_cases));
        if cases > 1 && self.input.cases == Framing::Single {
            return Err(Error::input(format!(
                "--cases is {cases}, but an input of this puzzle has a single case"
            )));
        }

        let mut generator = Generator::new(self, seed);
        let mut output = BufWriter::with_capacity(1 << 16, output);
        let mut text = self.input.opening(cases).into_bytes();
        for case in 1..=cases {
            let board = generator.next(size, kind, meter).map_err(|error| error.in_case(case))?;
            self.input.write_case(case, &board, &mut text);
            output.write_all(&text).map_err(Error::writing)?;
            text.clear();
            done.fetch_add(1, Ordering::Relaxed);
        }
        let closed =
            output.write_all(self.input.closing().as_bytes()).and_then(|()| output.flush());
        closed.map(|()| generator.warnings().collect()).map_err(Error::writing)
    }

    /// Hands `write` each test of a suite: its name, its number of cases, and its input and output.
    pub(crate) fn generate_suite(
        &self,
        seed: u64,
        options: &Options,
        mut write: impl FnMut(&str, usize, [Vec<u8>; 2]) -> Result<()>,
    ) -> Result<Vec<String>> {
        let mut generator = Generator::new(self, seed);
        generator.suite(&mut options.meter()?, |file| {
            let texts = [input_of, output_of].map(|text| text(&file.cases, self));
            write(&file.name, file.cases.len(), texts)
        })?;
        Ok(generator.warnings().collect())
    }
}
