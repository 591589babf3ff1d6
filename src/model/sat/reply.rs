//! Reads what a SAT solver says: competition output, or MiniSat's result file.
//!
//! Only a complete, known status is ever taken for UNSAT.

use std::io::Read;

use super::{Lit, Model};
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::text::{Next, Scanner};

pub(crate) enum Reply {
    Satisfiable(Model),
    Unsatisfiable,
    Unknown,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Satisfiable,
    Unsatisfiable,
    Unknown,
}

struct Parser<R> {
    text: Scanner<R>,
    status: Option<Status>,
    /// Whether literals stand on lines without a `v`, as in MiniSat's file.
    bare_literals: bool,
    /// Whether a comment says that the solver gave up, as CaDiCaL's does.
    gave_up: bool,
    values: Vec<Option<bool>>,
    model_begun: bool,
    model_ended: bool,
}

impl Reply {
    /// The most bytes that a reply about so many variables may have.
    pub(super) fn size_limit(variables: usize) -> usize {
        limits::SOLVER_CHATTER + 16 * variables
    }

    pub(crate) fn read(source: impl Read, variables: usize) -> Result<Self> {
        let limit = Self::size_limit(variables);
        let mut source = source.take(limit as u64 + 1);
        let mut parser = Parser {
            text: Scanner::new(&mut source),
            status: None,
            bare_literals: false,
            gave_up: false,
            values: vec![None; variables],
            model_begun: false,
            model_ended: false,
        };
        let reply = parser.reply();
        limits::check(limit + 1 - source.limit() as usize, limit, "the solver's result", "bytes")?;
        reply
    }
}

impl<R: Read> Parser<R> {
    fn reply(&mut self) -> Result<Reply> {
        if self.text.skip_blanks(true)? == Next::End {
            return Err(Error::input("the solver's result is empty"));
        }
        while self.text.skip_blanks(true)? != Next::End {
            self.line()?;
        }
        match self.status {
            Some(Status::Satisfiable) if self.model_ended => {
                let values = self.values.iter().enumerate();
                Ok(Reply::Satisfiable(values.map(|(index, &value)| Lit::from_index(index, value == Some(true))).collect()))
            }
            Some(Status::Satisfiable) if self.model_begun => self.text.fail("the model is cut off: it does not end in `0`"),
            Some(Status::Satisfiable) => self.text.fail("the result says satisfiable but has no model; if the solver writes it to a file, as in `minisat {cnf} {result}`, use that"),
            Some(Status::Unsatisfiable) if self.model_begun => self.text.fail("the result says unsatisfiable but has a model"),
            Some(Status::Unsatisfiable) => Ok(Reply::Unsatisfiable),
            Some(Status::Unknown) => Ok(Reply::Unknown),
            None if self.gave_up => Ok(Reply::Unknown),
            None => self.text.fail("no line such as `s SATISFIABLE` or `SAT`: this is cut off, or is not a solver's result"),
        }
    }

    /// The next word on this line, which is passed if it is one of `known`.
    fn accept(&mut self, known: &[&'static str]) -> Result<Option<&'static str>> {
        self.text.skip_blanks(false)?;
        let length = self.text.word_length(16)?;
        let word = known.iter().find(|word| word.as_bytes() == &self.text.buffered()[..length]);
        self.text.advance(word.map_or(0, |word| word.len()));
        Ok(word.copied())
    }

    fn line(&mut self) -> Result<()> {
        const STATUSES: [&str; 4] = ["SATISFIABLE", "UNSATISFIABLE", "UNKNOWN", "INDETERMINATE"];
        let is_number = matches!(self.text.look(0)?.0, Next::Char('-' | '0'..='9'));
        let word = match self.accept(&["c", "s", "v", "SAT", "UNSAT", "INDET"])? {
            Some("v") => return self.literals(),
            None if is_number && self.bare_literals => return self.literals(),
            Some("c") => {
                self.gave_up |= self.accept(&["UNKNOWN"])?.is_some();
                return self.text.skip_line();
            }
            Some("s") => match self.accept(&STATUSES)? {
                Some(word) => word,
                None => {
                    return self.text.fail("expected `SATISFIABLE`, `UNSATISFIABLE` or `UNKNOWN`");
                }
            },
            Some(word) => word,
            None => match self.accept(&STATUSES)? {
                Some(word) => word,
                // Solvers print banners and statistics without marking them.
                None => return self.text.skip_line(),
            },
        };
        self.bare_literals = word == "SAT";
        let status = match word {
            "SAT" | "SATISFIABLE" => Status::Satisfiable,
            "UNSAT" | "UNSATISFIABLE" => Status::Unsatisfiable,
            _ => Status::Unknown,
        };
        if self.status.replace(status).is_some() {
            return self.text.fail("a second result; give the result of one formula");
        }
        if !self.bare_literals && matches!(self.text.skip_blanks(false)?, Next::Char(_)) {
            return self.text.fail(format!("expected the end of the line after `{word}`"));
        }
        Ok(())
    }

    fn literals(&mut self) -> Result<()> {
        self.model_begun = true;
        while let Next::Char(_) = self.text.skip_blanks(false)? {
            let word = self.text.word()?;
            let Some(literal) = word.parse::<i64>().ok().filter(|_| word.len() <= 20) else {
                return self.text.fail(format!("expected a literal, found `{word}`"));
            };
            if self.model_ended {
                return self.text.fail("a literal after the `0` that ends the model");
            }
            let (variable, variables) = (literal.unsigned_abs(), self.values.len());
            if variable > variables as u64 {
                let cause = "is the result for another case or puzzle?";
                return self.text.fail(format!(
                    "there is no variable {variable}: the formula has {variables}; {cause}"
                ));
            }
            self.model_ended = literal == 0;
            if literal != 0
                && self.values[variable as usize - 1].replace(literal > 0) == Some(literal < 0)
            {
                return self.text.fail(format!("variable {variable} is both true and false"));
            }
            self.text.advance(word.len());
        }
        Ok(())
    }
}
