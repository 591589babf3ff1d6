//! Reads someone's DIMACS CNF, with the line of each clause and the names in its `c varname` comments.
//!
//! The crates that parse DIMACS drop the comments, and keep no places once a file has been read.

use std::collections::BTreeMap;
use std::io::Read;

use rustc_hash::FxHashMap;

use super::{Cnf, Lit};
use crate::base::error::{Error, Position, Result, counted};
use crate::base::limits;
use crate::base::text::{Next, Scanner};
use crate::base::work::Meter;

/// The bytes of a name that are kept.
const LONGEST_NAME: usize = 200;

/// A formula as it was written.
#[derive(Default)]
pub(crate) struct Written {
    /// Its variables are numbered anew in the order in which they come, so that gaps in their numbers cost nothing.
    pub cnf: Cnf,
    /// The written number of each variable of `cnf`, and the other way round.
    numbers: Vec<u32>,
    indices: FxHashMap<u32, usize>,
    /// The line on which each clause starts.
    pub lines: Vec<usize>,
    /// By the written number.
    pub names: BTreeMap<u32, Name>,
    pub header: Option<Header>,
    /// What was amiss, and could be passed over.
    pub notes: Vec<String>,
}

pub(crate) struct Name {
    pub text: String,
    /// Where it stands, if it is from a file.
    pub place: Option<Position>,
}

#[derive(Clone, Copy)]
pub(crate) struct Header {
    pub variables: usize,
    clauses: usize,
    pub place: Position,
}

impl Written {
    pub(crate) fn read(source: impl Read, meter: &mut Meter) -> Result<Self> {
        let mut source = source.take(limits::FORMULA_BYTES as u64 + 1);
        let (formula, clause) = Default::default();
        let read = Parser { text: Scanner::new(&mut source), formula, clause, start: 0 }.all(meter);
        let length = limits::FORMULA_BYTES + 1 - source.limit() as usize;
        limits::check(length, limits::FORMULA_BYTES, "the formula", "bytes").and(read)
    }

    /// From lists of literals, whose "lines" are their numbers from 1, and variables with their `names`.
    pub(crate) fn of_lists<'a>(
        clauses: impl Iterator<Item = impl AsRef<[i32]>>,
        names: impl Iterator<Item = (i32, &'a str)>,
        meter: &mut Meter,
    ) -> Result<Self> {
        let mut written = Self::default();
        for (clause, line) in clauses.zip(1..) {
            meter.tick(8 * clause.as_ref().len())?;
            if clause.as_ref().contains(&0) {
                return Err(Error::input(format!("clause {line} has a 0, which is no literal")));
            }
            let literals = clause.as_ref().iter().map(|&number| written.literal(number));
            let literals = literals.collect::<Result<Vec<_>>>()?;
            written.add_clause(&literals, line)?;
        }
        for (variable, text) in names {
            if variable < 1 {
                return Err(Error::input(format!(
                    "`{text}` names {variable}, but variables count from 1"
                )));
            }
            written.add_name(variable as u32, Name { text: text.into(), place: None })?;
        }
        Ok(written)
    }

    /// The literal that is written as `number`, which must not be 0.
    pub(crate) fn literal(&mut self, number: i32) -> Result<Lit> {
        let (variable, next) = (number.unsigned_abs(), self.numbers.len());
        let index = *self.indices.entry(variable).or_insert(next);
        self.numbers.extend((index == next).then_some(variable));
        limits::check(self.numbers.len(), limits::CLAUSES, "the formula", "variables")?;
        Ok(Lit::from_index(index, number > 0))
    }

    /// The variables that have a name and are in some clause, by their names.
    pub(crate) fn by_name(&self) -> FxHashMap<&str, Lit> {
        let used = self
            .names
            .iter()
            .filter_map(|(number, name)| Some((&name.text[..], *self.indices.get(number)?)));
        used.map(|(name, index)| (name, Lit::from_index(index, true))).collect()
    }

    /// How `literal` is written.
    pub(crate) fn number(&self, literal: Lit) -> i64 {
        i64::from(self.numbers[literal.index()]) * if literal.is_positive() { 1 } else { -1 }
    }

    /// How many variables have been met, in a clause or not.
    pub(crate) fn variables(&self) -> usize {
        self.numbers.len()
    }

    /// The highest number of those.
    pub(crate) fn highest(&self) -> usize {
        self.numbers.iter().max().map_or(0, |&number| number as usize)
    }

    fn add_clause(&mut self, literals: &[Lit], line: usize) -> Result<()> {
        self.lines.push(line);
        self.cnf.push(literals)
    }

    fn add_name(&mut self, variable: u32, name: Name) -> Result<()> {
        limits::check(self.names.len(), limits::CLAUSES, "the formula", "names")?;
        if let Some(earlier) = self.names.get(&variable).filter(|earlier| earlier.text != name.text)
        {
            let fault = format!(
                "variable {variable} has two names, `{}` and `{}`",
                earlier.text, name.text
            );
            return Err(Error::input(fault).at_if_known(name.place));
        }
        self.names.insert(variable, name);
        Ok(())
    }
}

struct Parser<R> {
    text: Scanner<R>,
    formula: Written,
    /// The clause that is being read, and the line on which it starts.
    clause: Vec<Lit>,
    start: usize,
}

impl<R: Read> Parser<R> {
    fn all(mut self, meter: &mut Meter) -> Result<Written> {
        // The line of the last literal.
        let mut last_line = 0;
        while let Next::Char(first) = self.text.skip_blanks(true)? {
            meter.tick(8)?;
            let starts_line = self.text.line() > last_line;
            match first {
                '%' => self.ending()?,
                'c' if starts_line || self.text.word()? == "c" => self.comment()?,
                'p' if starts_line => self.header()?,
                _ => {
                    last_line = self.text.line();
                    self.literal().map_err(|error| self.text.blame(error))?;
                }
            }
        }
        if !self.clause.is_empty() {
            let fault = format!("the last clause, from line {}, does not end in `0`", self.start);
            // Over several lines, it is more likely many clauses that all lack theirs.
            if last_line > self.start {
                return self.text.fail(fault);
            }
            self.formula.notes.push(fault);
            self.formula.add_clause(&self.clause, self.start)?;
        }
        self.compare_header()
    }

    /// SATLIB's files end in a `%` and a `0`. Nothing else may follow, since it would be passed over in silence.
    fn ending(&mut self) -> Result<()> {
        self.text.advance(1);
        if self.text.skip_blanks(true)? == Next::Char('0') {
            self.text.advance(1);
        }
        match self.text.skip_blanks(true)? {
            Next::End => Ok(()),
            _ => self
                .text
                .fail("a `%` ends the formula, and yet more follows; a comment starts with `c`"),
        }
    }

    fn compare_header(mut self) -> Result<Written> {
        let (clauses, highest) = (self.formula.cnf.len(), self.formula.highest());
        let found = format!("{}, with variables up to {highest}", counted(clauses, "clause"));
        self.formula.notes.extend(match self.formula.header {
            None if clauses == 0 => return self.text.fail("the formula has no clause"),
            None => Some(format!("there is no line `p cnf`; the file has {found}")),
            Some(Header { variables, clauses: stated, .. }) => {
                (stated != clauses || variables < highest).then(|| {
                    format!(
                        "the header says `p cnf {variables} {stated}`, but the file has {found}"
                    )
                })
            }
        });
        Ok(self.formula)
    }

    fn literal(&mut self) -> Result<()> {
        let word = self.text.word()?;
        // A longer word may have been cut short.
        let Some(number) = word.parse::<i32>().ok().filter(|_| word.len() <= 20) else {
            let cause = match &word[..] {
                "s" | "v" | "SAT" | "UNSAT" => "; this is a solver's result, and not a formula",
                _ if word.parse::<i128>().is_ok() => ", which is too large",
                _ => "",
            };
            return Err(Error::input(format!("expected a literal, found `{word}`{cause}")));
        };
        if self.clause.is_empty() {
            self.start = self.text.line();
        }
        if number == 0 {
            self.formula.add_clause(&self.clause, self.start)?;
            self.clause.clear();
        } else {
            self.clause.push(self.formula.literal(number)?);
            limits::check(self.clause.len(), limits::LITERALS, "the formula", "literals")?;
        }
        self.text.advance(word.len());
        Ok(())
    }

    /// Moves over the next word of this line, and returns it.
    fn word(&mut self) -> Result<String> {
        self.text.skip_blanks(false)?;
        let length = self.text.word_length(LONGEST_NAME)?;
        let word = String::from_utf8_lossy(&self.text.buffered()[..length]).into_owned();
        self.text.advance(length);
        Ok(word)
    }

    fn comment(&mut self) -> Result<()> {
        let place = Some(self.text.position());
        if self.word()? == "c"
            && self.word()? == "varname"
            && let Ok(variable @ 1..) = self.word()?.parse::<i32>()
        {
            let mut text = self.word()?;
            // A space after a comma does not end a name.
            while text.ends_with(',') && text.len() < LONGEST_NAME {
                let Some(more) = Some(self.word()?).filter(|more| !more.is_empty()) else { break };
                text += &more;
            }
            self.formula.add_name(variable as u32, Name { text, place })?;
        }
        self.text.skip_line()
    }

    fn header(&mut self) -> Result<()> {
        let place = self.text.position();
        let words = [self.word()?, self.word()?, self.word()?, self.word()?];
        let words = words.each_ref().map(String::as_str);
        let header = match (words, words[2].parse(), words[3].parse()) {
            _ if self.formula.header.is_some() => {
                Err(Error::input("a second header; a file holds one formula"))
            }
            (["p", "cnf", ..], Ok(variables), Ok(clauses)) => {
                limits::check(clauses, limits::CLAUSES, "the formula", "clauses")
                    .and(limits::check(variables, limits::CLAUSES, "the formula", "variables"))
                    .map(|()| Header { variables, clauses, place })
            }
            _ => Err(Error::input(
                "expected a header such as `p cnf 729 11988`, with the numbers of variables and of clauses",
            )),
        };
        self.formula.header = Some(header.map_err(|error| error.at(place, None))?);
        Ok(())
    }
}
