//! Opens the cases that a command works on.

use std::num::NonZeroUsize;
use std::ops::{Deref, DerefMut};

use super::Console;
use super::args::{JudgeInput, OneCase, size};
use super::input::Input;
use crate::base::error::{Error, Result};
use crate::base::work::Budget;
use crate::judge::Reader;
use crate::rules::Rules;
use crate::tools::batch::Cases;

/// Says what was read into the input, if anything was, when it is dropped.
pub(super) struct OpenCases<'a> {
    cases: Cases<Input>,
    console: &'a Console,
}

impl JudgeInput {
    pub(super) fn open<'a>(
        &self,
        only: Option<&OneCase>,
        rules: &Rules,
        budget: &Budget,
        console: &'a Console,
    ) -> Result<OpenCases<'a>> {
        let text = self.input.to_string_lossy();
        if size(&text).is_ok() && !self.input.exists() {
            return Err(Error::input(format!(
                "cannot open: there is no such file; did you mean `--size {text}`?"
            ))
            .in_file(text));
        }
        let input = Input::open(&self.input, budget)?;
        let (mut name, mut reader) = (input.name.clone(), Reader::new(input, rules.input));
        if let Some(size) = self.size {
            if let Some(reason) = rules.family.why_cells_are_needed() {
                return Err(Error::input(format!(
                    "--size cannot stand for a board of this puzzle: {reason}"
                )));
            }
            let size = size.under(rules)?;
            (name, reader) = (format!("--size {size}"), reader.of_open_board(size));
        }
        let only = only.and_then(|only| only.case).map(NonZeroUsize::get);
        let cases = Cases::new(reader).named(name).only(only).counted_in(console.done().clone());
        Ok(OpenCases { cases, console })
    }
}

impl Deref for OpenCases<'_> {
    type Target = Cases<Input>;

    fn deref(&self) -> &Self::Target {
        &self.cases
    }
}

impl DerefMut for OpenCases<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.cases
    }
}

impl Drop for OpenCases<'_> {
    fn drop(&mut self) {
        if let Some(note) = self.cases.note() {
            self.console.say("note", note);
        }
    }
}
