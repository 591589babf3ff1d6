//! Reads what a SAT solver says: competition output, the result files of MiniSat and Glucose, z3's
//! output, or a list as PySAT prints it.
//!
//! Only a complete, known status is ever taken for UNSAT. A model needs no status, since the caller
//! checks it. It is whole if it ends in `0` or `]`, or gives a value to every variable that is asked for.

use std::io::Read;

use super::{Lit, Model};
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::text::{Next, Scanner};

/// Bytes of a line that are looked at to tell a model from a solver's chatter.
const PREVIEW: usize = 200;
/// What stands between the literals of a list.
const PUNCTUATION: [char; 3] = ['[', ',', ']'];

pub(crate) enum Reply {
    Satisfiable(Assignment),
    Unsatisfiable,
    Unknown,
}

/// The values that a solver gives to the first variables of a formula. Its further variables are passed over.
#[derive(Default)]
pub(crate) struct Assignment {
    values: Vec<Option<bool>>,
    /// How many of `values` are `None`.
    unset: usize,
    /// The highest variable that it names, even beyond those.
    pub highest: u64,
    /// Whether it names false variables too. If so, the highest is likely the last of the solver's formula.
    pub names_false: bool,
}

impl Assignment {
    pub(crate) fn new(variables: usize) -> Self {
        Self { values: vec![None; variables], unset: variables, ..Self::default() }
    }

    /// Takes a DIMACS literal, unless it contradicts an earlier one.
    pub(crate) fn set(&mut self, literal: i64) -> Result<()> {
        let (variable, holds) = (literal.unsigned_abs(), literal > 0);
        (self.highest, self.names_false) =
            (self.highest.max(variable), self.names_false || literal < 0);
        let index = usize::try_from(variable.wrapping_sub(1)).unwrap_or(usize::MAX);
        match self.values.get_mut(index).map(|value| value.replace(holds)) {
            Some(None) => self.unset -= 1,
            Some(Some(earlier)) if earlier != holds => {
                return Err(Error::input(format!("variable {variable} is both true and false")));
            }
            _ => {}
        }
        Ok(())
    }

    /// A variable without a value is false.
    pub(crate) fn model(&self) -> Model {
        let literal = |(index, &value)| Lit::from_index(index, value == Some(true));
        self.values.iter().enumerate().map(literal).collect()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Satisfiable,
    Unsatisfiable,
    Unknown,
}

type Spelling = (&'static str, Status);

const LONG: [Spelling; 4] = [
    ("SATISFIABLE", Status::Satisfiable),
    ("UNSATISFIABLE", Status::Unsatisfiable),
    ("UNKNOWN", Status::Unknown),
    ("INDETERMINATE", Status::Unknown),
];
/// MiniSat's, in its file.
const SHORT: [Spelling; 3] =
    [("SAT", Status::Satisfiable), ("UNSAT", Status::Unsatisfiable), ("INDET", Status::Unknown)];
/// z3's. They are common words, so they count only when alone on their line.
const LOWER: [Spelling; 4] = [
    ("sat", Status::Satisfiable),
    ("unsat", Status::Unsatisfiable),
    ("unknown", Status::Unknown),
    ("timeout", Status::Unknown),
];

struct Parser<R> {
    text: Scanner<R>,
    /// The statuses so far. They agree, and no two are spelled alike.
    said: Vec<Spelling>,
    /// Whether a comment says that the solver gave up, as CaDiCaL's does.
    gave_up: bool,
    values: Assignment,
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
            said: Vec::new(),
            gave_up: false,
            values: Assignment::new(variables),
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
        let cause = match (self.status(), self.model_begun) {
            (Some(Status::Unknown), _) => return Ok(Reply::Unknown),
            (None, _) if self.gave_up => return Ok(Reply::Unknown),
            (Some(Status::Unsatisfiable), false) => return Ok(Reply::Unsatisfiable),
            (Some(Status::Unsatisfiable), true) => "the result says unsatisfiable but has a model",
            (Some(Status::Satisfiable), _) | (None, true) if self.model_is_whole() => {
                return Ok(Reply::Satisfiable(std::mem::take(&mut self.values)));
            }
            (_, true) => {
                "the model is cut off, or is that of a smaller board: it does not end in `0`, and leaves out variables"
            }
            (Some(Status::Satisfiable), false) => {
                "the result says satisfiable but has no model; if the solver writes it to a file, \
                 as in `minisat {cnf} {result}`, use that"
            }
            (None, false) => {
                "no line such as `s SATISFIABLE` or `SAT`: this is cut off, or is not a solver's \
                 result"
            }
        };
        self.text.fail(cause)
    }

    fn status(&self) -> Option<Status> {
        self.said.first().map(|&(_, status)| status)
    }

    fn model_is_whole(&self) -> bool {
        self.model_ended || self.values.unset == 0
    }

    /// The start of the rest of this line, with each blank as a space.
    fn preview(&mut self) -> Result<String> {
        let (mut preview, mut ahead) = (String::new(), 0);
        loop {
            let (next, length) = self.text.look(ahead)?;
            match next {
                Next::Blank if ahead < PREVIEW => preview.push(' '),
                // A word that has begun is finished, within reason.
                Next::Char(character) if ahead < PREVIEW + 24 => preview.push(character),
                _ => return Ok(preview),
            }
            ahead += length;
        }
    }

    fn line(&mut self) -> Result<()> {
        let line = self.preview()?;
        let mut words = line.split_whitespace();
        let (first, second) = (words.next().unwrap_or_default(), words.next());
        let find = |known: &[Spelling], word| known.iter().copied().find(|known| known.0 == word);
        let spelling = match first {
            "c" => {
                self.gave_up |= second == Some("UNKNOWN");
                return self.text.skip_line();
            }
            "p" if second == Some("cnf") => {
                return self.text.fail("this is a formula; give what the solver prints for it");
            }
            "v" => {
                self.text.advance(1);
                return self.literals();
            }
            "s" => {
                self.text.advance(1);
                self.text.skip_blanks(false)?;
                let Some(spelling) = second.and_then(|word| find(&LONG, word)) else {
                    return self.text.fail("expected `SATISFIABLE`, `UNSATISFIABLE` or `UNKNOWN`");
                };
                spelling
            }
            _ if let Some(spelling) = find(&LONG, first).or(find(&SHORT, first)) => spelling,
            _ if let (Some(spelling), None) = (find(&LOWER, first), second) => spelling,
            _ if self.is_of_the_model(&line) => return self.literals(),
            // Solvers print banners and statistics without marking them.
            _ => return self.text.skip_line(),
        };
        self.note(spelling)
    }

    /// Takes the status at the cursor.
    fn note(&mut self, (word, status): Spelling) -> Result<()> {
        // With `/dev/stdout` as its file, MiniSat says both `SAT` and `SATISFIABLE`.
        if self.said.iter().any(|earlier| earlier.0 == word || earlier.1 != status) {
            return self.text.fail("a second result; give the result of one formula");
        }
        self.said.push((word, status));
        self.text.advance(word.len());
        match self.text.skip_blanks(false)? {
            Next::Char(_) if word == "SAT" => self.literals(),
            Next::Char(_) => self.text.fail(format!("expected the end of the line after `{word}`")),
            _ => Ok(()),
        }
    }

    /// Whether an unmarked line is taken for literals. Where a model is due, a doubtful line is: an
    /// error at its place is better than a model with a piece missing.
    fn is_of_the_model(&self, line: &str) -> bool {
        let words = line.split(|character| character == ' ' || PUNCTUATION.contains(&character));
        let numbers: Vec<bool> =
            words.filter(|word| !word.is_empty()).map(|word| word.parse::<i64>().is_ok()).collect();
        let is_due = self.status() == Some(Status::Satisfiable) && !self.model_is_whole();
        let is_under_way = self.model_begun && !self.model_is_whole();
        !numbers.contains(&false) || is_due && numbers[0] || is_under_way && numbers.contains(&true)
    }

    fn literals(&mut self) -> Result<()> {
        self.model_begun = true;
        while let Next::Char(first) = self.text.skip_blanks(false)? {
            if PUNCTUATION.contains(&first) {
                self.model_ended |= first == ']';
                self.text.advance(1);
                continue;
            }
            let word = self.text.word()?;
            let word = word.split(PUNCTUATION).next().unwrap_or_default();
            let Some(literal) = word.parse::<i64>().ok().filter(|_| word.len() <= 20) else {
                return self.text.fail(format!("expected a literal, found `{word}`"));
            };
            self.assign(literal)?;
            self.text.advance(word.len());
        }
        Ok(())
    }

    fn assign(&mut self, literal: i64) -> Result<()> {
        if self.model_ended {
            return self.text.fail("a literal after the end of the model");
        }
        self.model_ended = literal == 0;
        self.values.set(literal).map_err(|error| self.text.blame(error))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The true variables, the status, or the error.
    fn read(text: &str, variables: usize) -> String {
        match Reply::read(text.as_bytes(), variables) {
            Ok(Reply::Satisfiable(values)) => {
                let model = values.model();
                let holds = |&variable: &usize| model.holds(Lit::from_index(variable - 1, true));
                format!("{:?}", Vec::from_iter((1..=variables).filter(holds)))
            }
            Ok(Reply::Unsatisfiable) => "unsatisfiable".into(),
            Ok(Reply::Unknown) => "unknown".into(),
            Err(error) => format!("error {error}"),
        }
    }

    #[test]
    fn every_dialect_gives_the_same_model() {
        for text in [
            "c hello\ns SATISFIABLE\nv 1 -2\nv 3 0\n",
            "v 1 3 0\r\ns SATISFIABLE",
            "s SATISFIABLE\nv -2\n1\nv 3 0\n",
            "s SATISFIABLE\n1 -2\nv 3 0\n",
            "s SATISFIABLE\nv 1 -2 3 \n",
            "SAT\n1 -2 3 0\n",
            "SAT 1 -2 3 0\n",
            "1 -2 3 0\n",
            "sat\n1 -2 3 \n",
            "SAT\n1 -2 3 0\n|  Number of clauses:  1 |\nrestarts : 1\n\nSATISFIABLE\n",
            "restarts : 1\n\nSATISFIABLE\nSAT\n1 -2 3 0\n",
            "[1, -2, 3]\n",
            "True\n[1,\n 3\n]",
            "sat solver 2\n-----\n2 threads\n2026-01-02\n[1] ready\nSAT\n1 3 0\n5 conflicts\n",
        ] {
            assert_eq!(read(text, 3), "[1, 3]", "{text:?}");
        }
        for text in ["[]", " 0\n", "sat\n\n", "s SATISFIABLE\nv \n"] {
            assert_eq!(read(text, 0), "[]", "{text:?}");
        }
    }

    #[test]
    fn every_dialect_gives_the_same_status() {
        for text in ["s UNSATISFIABLE", "UNSAT\n", "unsat\n", "UNSAT\nrestarts : 0\nUNSATISFIABLE"]
        {
            assert_eq!(read(text, 3), "unsatisfiable", "{text:?}");
        }
        for text in ["s UNKNOWN", "c UNKNOWN", "INDET\nINDETERMINATE", "unknown", "timeout\n"] {
            assert_eq!(read(text, 3), "unknown", "{text:?}");
        }
    }

    #[test]
    fn a_model_that_is_cut_anywhere_is_an_error_or_the_same_model() {
        let literals =
            (1..=120).map(|variable| if variable % 7 == 1 { variable } else { -variable });
        let list = format!("{:?}", Vec::from_iter(literals));
        let bare = list.replace(PUNCTUATION, "");
        let expected = format!("{:?}", Vec::from_iter((1..=120).step_by(7)));
        for text in [format!("s SATISFIABLE\nv {bare} 0"), format!("sat\n{bare}"), bare, list] {
            let whole_from = text.find("120").unwrap() + 3;
            for end in 0..=text.len() {
                let outcome = read(&text[..end], 120);
                match end < whole_from {
                    true => assert!(outcome.starts_with("error"), "{:?}", &text[..end]),
                    false => assert_eq!(outcome, expected),
                }
            }
        }
    }

    #[test]
    fn what_is_doubtful_is_an_error() {
        for (text, cause) in [
            ("s SATISFIABLE\nv 1\nV 2\nv 3 0\n", "3:1: expected a literal, found `V`"),
            ("SAT\n1 two 3 0\n", "2:3: expected a literal"),
            ("s SATISFIABLE\nv 1 0\n3 0\n", "3:1: a literal after the end"),
            ("[1, -2]\n[3]", "after the end"),
            ("1 1 -2", "cut off"),
            ("unsat core follows\n", "not a solver's result"),
            ("None\n", "not a solver's result"),
            ("UNSAT\nUNSAT\n", "second result"),
            ("UNSAT\nSATISFIABLE\n", "second result"),
            ("unsat\n1 -2 3\n", "has a model"),
        ] {
            let outcome = read(text, 3);
            assert!(outcome.starts_with("error") && outcome.contains(cause), "{text:?}: {outcome}");
        }
    }
}
