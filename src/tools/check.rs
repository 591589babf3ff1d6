//! Judges someone's output: a verdict for each wrong case.

use std::io::Read;

use crate::answer::Answer;
use crate::base::error::{Error, Result};
use crate::base::meter::Meter;
use crate::family::Family;
use crate::family::tiling::Rule;
use crate::grid::{Board, Cell};
use crate::judge::{Expected, Forms, Found, OutputReader};
use crate::rules::Rules;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    WrongCell,
    WrongWinner,
    IllegalTiling,
    ColorClash,
    OutOfStock,
    NotSmallest,
    FalseImpossible,
    Missing,
    Malformed,
    ExtraOutput,
    Whitespace,
}

impl Verdict {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::WrongCell => "wrong cell",
            Self::WrongWinner => "wrong winner",
            Self::IllegalTiling => "illegal tiling",
            Self::ColorClash => "color clash",
            Self::OutOfStock => "out of stock",
            Self::NotSmallest => "not smallest",
            Self::FalseImpossible => "false impossible",
            Self::Missing => "missing",
            Self::Malformed => "malformed",
            Self::ExtraOutput => "extra output",
            Self::Whitespace => "whitespace",
        }
    }
}

/// A board with its right answer.
#[derive(Clone)]
pub(crate) struct Solved {
    pub board: Board,
    pub answer: Answer,
}

/// The judge's input for `cases`.
pub(crate) fn input_of(cases: &[Solved], rules: &Rules) -> Vec<u8> {
    rules.input.write_all(cases.iter().map(|case| &case.board))
}

/// The right output for `cases`.
pub(crate) fn output_of(cases: &[Solved], rules: &Rules) -> Vec<u8> {
    cases.iter().zip(1..).flat_map(|(case, number)| rules.text(number, &case.answer)).collect()
}

#[derive(Clone)]
pub(crate) struct Mistake {
    pub case: usize,
    pub verdict: Verdict,
    /// The line of the output on which the evidence starts.
    pub line: usize,
    pub evidence: Evidence,
}

#[derive(Clone)]
pub(crate) enum Evidence {
    /// A well-formed answer, and the cells at which it is wrong.
    Answer {
        right: Solved,
        given: Answer,
        cells: Vec<Cell>,
    },
    Text {
        expected: Vec<u8>,
        given: Vec<u8>,
    },
}

pub(crate) struct Checker<'a> {
    pub rules: &'a Rules,
    pub ignore_whitespace: bool,
}

impl Checker<'_> {
    /// Compares `output`, called `name` in errors, with the `cases`. Hands each mistake to `report`
    /// for as long as that returns true. Returns the number of cases judged.
    pub(crate) fn check(
        &self,
        mut cases: impl FnMut(&mut Meter) -> Result<Option<Solved>>,
        (output, name): (impl Read, &str),
        meter: &mut Meter,
        mut report: impl FnMut(Mistake) -> Result<bool>,
    ) -> Result<usize> {
        let rules = self.rules;
        let symbols = rules.family.symbols();
        let mut reader = OutputReader::new(
            output,
            Forms {
                answer: &rules.answer,
                impossible: rules.impossible.as_ref(),
                symbols: &symbols,
            },
        );
        let unreadable = |error: Error| error.in_file(name);
        let mut fetch = |case: usize, meter: &mut Meter| {
            let expect = |right: &Solved| {
                Expected::new(case, right.board.size(), rules.text(case, &right.answer))
            };
            cases(meter).map(|right| right.map(|right| (expect(&right), right)))
        };
        let (mut judged, mut upcoming) = (0, fetch(1, meter));
        while let Some((expected, right)) = upcoming? {
            judged += 1;
            // If the next case is an error, this one is still judged, as far as its own text goes.
            upcoming = fetch(judged + 1, meter);
            let line = reader.line();
            let next = upcoming.as_ref().ok().and_then(Option::as_ref).map(|(next, _)| next);
            let text = |given| Evidence::Text { expected: expected.text.clone(), given };
            let (verdict, evidence) = match reader.read(&expected, next).map_err(unreadable)? {
                Found::Right => continue,
                Found::OtherWhitespace(_) if self.ignore_whitespace => continue,
                Found::OtherWhitespace(given) => (Verdict::Whitespace, text(given)),
                Found::Missing => (Verdict::Missing, text(Vec::new())),
                Found::Malformed(given) => (Verdict::Malformed, text(given)),
                Found::Other(given) => {
                    let (verdict, cells) = self
                        .diagnose(&right, &given, meter)
                        .map_err(|error| error.in_case(judged))?;
                    (verdict, Evidence::Answer { right, given, cells })
                }
            };
            if !report(Mistake { case: judged, verdict, line, evidence })? {
                return Ok(judged);
            }
        }
        if let Some(given) = reader.rest().map_err(unreadable)? {
            let evidence = Evidence::Text { expected: Vec::new(), given };
            report(Mistake {
                case: judged.max(1),
                verdict: Verdict::ExtraOutput,
                line: reader.line(),
                evidence,
            })?;
        }
        Ok(judged)
    }

    /// What is wrong with a well-formed answer, and where.
    fn diagnose(
        &self,
        right: &Solved,
        given: &Answer,
        meter: &mut Meter,
    ) -> Result<(Verdict, Vec<Cell>)> {
        let Solved { board, answer } = right;
        Ok(match &self.rules.family {
            Family::Conquest(_) => (Verdict::WrongWinner, Vec::new()),
            Family::Geography(_) => (Verdict::WrongCell, answer.differences(given).collect()),
            Family::Tiling(_) if given.is_impossible() => (Verdict::FalseImpossible, Vec::new()),
            Family::Tiling(tiling) => match tiling.breach(board, given, meter)? {
                Some(breach) if breach.rule == Rule::Cover => {
                    (Verdict::IllegalTiling, breach.cells)
                }
                Some(breach) if breach.rule == Rule::Colors => (Verdict::ColorClash, breach.cells),
                Some(breach) => (Verdict::OutOfStock, breach.cells),
                None => (Verdict::NotSmallest, answer.differences(given).take(1).collect()),
            },
        })
    }
}
