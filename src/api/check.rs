//! Judging someone's output.

use std::fmt;
use std::io::Read;

use super::Options;
use crate::base::error::{Error, Result};
use crate::render::{mistake, without_color};
use crate::rules::Rules;

/// What is wrong with one case of an output. It is displayed as `gridsolve check` shows it.
#[derive(Clone, Debug)]
pub struct Mistake {
    case: usize,
    verdict: &'static str,
    description: String,
}

impl Mistake {
    /// The number of the case, from 1.
    pub fn case(&self) -> usize {
        self.case
    }

    /// The name of the verdict, such as `"wrong cell"`. Later releases may add names.
    pub fn verdict(&self) -> &str {
        self.verdict
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.description.trim_end())
    }
}

impl Rules {
    /// The mistakes in someone's `output` for the judge's `input`. There are none if it is right.
    ///
    /// ```
    /// use gridsolve::{Options, Rules};
    ///
    /// let (input, output) = ("2\n1\nX\n3\nOXO\n", "X\nX\n");
    /// let mistakes = Rules::builtin("triviador")?.check(input.as_bytes(), output.as_bytes(), &Options::default())?;
    /// assert_eq!((mistakes.len(), mistakes[0].case(), mistakes[0].verdict()), (1, 2, "wrong winner"));
    /// assert!(mistakes[0].to_string().contains("The winner is O, not X."));
    /// # Ok::<(), gridsolve::Error>(())
    /// ```
    pub fn check(
        &self,
        input: impl Read,
        output: impl Read,
        options: &Options,
    ) -> Result<Vec<Mistake>, Error> {
        let checker = options.checker(self);
        let (cases, mut mistakes) = (&mut self.cases(input), Vec::new());
        checker.check(cases, output, "the output", &mut options.meter()?, |case, found| {
            mistakes.extend(found.map(|found| Mistake {
                case,
                verdict: found.verdict,
                description: without_color(&mistake::describe(&found, self)),
            }));
            Ok(())
        })?;
        Ok(mistakes)
    }
}
