//! A judge's input: its output, one of its boards, and the mistakes in someone's output for it.

use serde_json::{Value, json};

use super::drawing::drawable;
use super::{Page, board_json};
use crate::api::written;
use crate::base::error::Result;
use crate::render::mistake;
use crate::render::parts::Parts;
use crate::tools::cases::Cases;

/// Later mistakes are only counted.
const MISTAKES_SHOWN: usize = 50;
/// What errors call the two texts. These are the labels of their boxes on the page.
const INPUT: &str = "The judge's input";
const OUTPUT: &str = "Your output";

impl Page {
    /// The judge's output. If an error ends it early, it has the answers so far, and the error's message.
    pub(super) fn run(&self, input: &[u8]) -> Result<Value> {
        let mut failure = None;
        let output = written(|output| {
            failure = self.rules.run(input, &self.options, output).err();
            Ok(())
        })?;
        Ok(
            json!({ "output": output, "failure": failure.map(|error| error.in_file(INPUT).to_string()) }),
        )
    }

    /// The board of the case with that `number`.
    pub(super) fn case(&self, input: &[u8], number: usize) -> Result<Value> {
        let mut cases = Cases { only: Some(number.max(1)), ..self.rules.cases(input) };
        let board = cases.single("", |case| drawable(case.board.clone()));
        Ok(board_json(&board.map_err(|error| error.in_file(INPUT))?, &self.rules))
    }

    /// How many cases there are and are wrong, and the first mistakes. An error is given as in [`Self::run`].
    pub(super) fn check(
        &self,
        [input, output]: [&[u8]; 2],
        ignore_whitespace: bool,
    ) -> Result<Value> {
        let (options, cases) = (
            self.options.clone().ignore_whitespace(ignore_whitespace),
            &mut self.rules.cases(input),
        );
        let (mut mistakes, mut judged, mut wrong) = (Vec::new(), 0, 0);
        let outcome = options.checker(&self.rules).check(
            cases,
            output,
            OUTPUT,
            &mut options.meter()?,
            |case, found| {
                (judged, wrong) = (case, wrong + usize::from(found.is_some()));
                if let Some(found) = found.filter(|_| mistakes.len() < MISTAKES_SHOWN) {
                    let (picture, lines) = mistake::show(&found, &self.rules);
                    mistakes.push(
                        json!({ "case": case, "picture": Parts::of(&picture), "lines": lines }),
                    );
                }
                Ok(())
            },
        );
        let failure = outcome.err().map(|error| error.in_file(INPUT).to_string());
        Ok(json!({ "judged": judged, "wrong": wrong, "mistakes": mistakes, "failure": failure }))
    }
}
