//! Opens the cases that a command works on.

use std::num::NonZeroUsize;
use std::ops::{Deref, DerefMut};

use super::Console;
use super::args::{JudgeInput, OneCase, size};
use super::input::Input;
use crate::api::command::Cases;
use crate::base::error::{Error, Result};
use crate::{Options, Rules};

/// When it is dropped, it prints what the reader had to assume about an untidy input.
pub(super) struct OpenCases<'a> {
    cases: Cases<Input>,
    console: &'a Console,
}

impl JudgeInput {
    pub(super) fn open<'a>(
        &self,
        only: Option<&OneCase>,
        rules: &Rules,
        options: &Options,
        console: &'a Console,
    ) -> Result<OpenCases<'a>> {
        let text = self.input.to_string_lossy();
        if size(&text).is_ok() && !self.input.exists() {
            return Err(Error::input(format!(
                "cannot open: there is no such file; did you mean `--size {text}`?"
            ))
            .in_file(text));
        }
        let input = Input::open(&self.input, options)?;
        let mut cases = rules.cases((input.name.clone(), input), self.size)?;
        cases.only = only.and_then(|only| only.case).map(NonZeroUsize::get);
        cases.done = console.done().clone();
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
