//! Judges someone's output: a verdict for each case.

use std::io::Read;
use std::num::NonZeroUsize;

use super::cases::Cases;
use crate::base::error::{Error, Result};
use crate::base::work::Meter;
use crate::family::{Pick, Settings, Solution, Solver};
use crate::grid::Board;
use crate::judge::{Expected, Found, OutputReader};
use crate::render::mistake::{Diagnosis, Evidence};
use crate::rules::Rules;

// The verdicts on the text itself. Those on a well-formed answer are the family's.
const MISSING: &str = "missing";
const MALFORMED: &str = "malformed";
const EXTRA_OUTPUT: &str = "extra output";
pub(crate) const WHITESPACE: &str = "whitespace";

/// A board with its right answer.
#[derive(Clone)]
pub(crate) struct Solved {
    pub board: Board,
    pub solution: Solution,
}

impl Solved {
    /// Finds what is needed to judge `board`, with `pick` for a tiling. It takes one thread, since the
    /// generator drops boards by their steps, and must do so alike on every machine.
    pub(crate) fn new(rules: &Rules, board: Board, pick: Pick, meter: &mut Meter) -> Result<Self> {
        let jobs = Some(NonZeroUsize::MIN);
        let settings = Settings { goal: rules.goal(pick), jobs, ..Settings::default() };
        Ok(Self { solution: Solver::new(&rules.family, &settings).solve(&board, meter)?, board })
    }
}

/// The judge's input for `cases`.
pub(crate) fn input_of(cases: &[Solved], rules: &Rules) -> Vec<u8> {
    rules.input.write_all(cases.iter().map(|case| &case.board))
}

/// The right output for `cases`.
pub(crate) fn output_of(cases: &[Solved], rules: &Rules) -> Vec<u8> {
    cases
        .iter()
        .zip(1..)
        .flat_map(|(case, number)| rules.text(number, &case.board, &case.solution))
        .collect()
}

#[derive(Clone, Copy)]
pub(crate) struct Checker<'a> {
    pub rules: &'a Rules,
    pub ignore_whitespace: bool,
    /// Which tilings are accepted.
    pub pick: Pick,
}

/// One output that is being judged. A case waits for the next one, which tells where its text ends.
struct Judging<'a, R> {
    checker: Checker<'a>,
    reader: OutputReader<'a, R>,
    /// What errors call the output.
    name: &'a str,
    waiting: Option<(Expected, Solved)>,
    cases: usize,
}

impl<'a> Checker<'a> {
    fn begin<R: Read>(self, (output, name): (R, &'a str)) -> Judging<'a, R> {
        let reader = OutputReader::new(output, &self.rules.output, self.rules.family.symbols());
        Judging { checker: self, reader, name, waiting: None, cases: 0 }
    }

    /// Compares `output`, which has a name for errors, with the answers to `cases`. `report` hears
    /// each case's number and its mistake, if it has one. Returns the number of cases.
    pub(crate) fn check(
        self,
        cases: &mut Cases<impl Read>,
        output: (impl Read, &'a str),
        meter: &mut Meter,
        mut report: impl FnMut(usize, Option<Diagnosis>) -> Result<()>,
    ) -> Result<usize> {
        let settings = Settings { goal: self.rules.goal(self.pick), ..Settings::default() };
        let (mut judging, mut solver) =
            (self.begin(output), Solver::new(&self.rules.family, &settings));
        let read = cases.each(|case| {
            let solution = solver.solve(&case.board, meter)?;
            let judged =
                judging.advance(Some(Solved { board: case.board.clone(), solution }), meter)?;
            judged.map_or(Ok(()), |(number, mistake)| report(number, mistake))
        });
        // If a case is an error, the one before it is still judged, as far as its own text goes.
        let last = judging.advance(None, meter);
        let extra = if read.is_ok() && last.is_ok() { judging.extra()? } else { None };
        if let Ok(Some((number, mistake))) = &last
            && (mistake.is_some() || extra.is_none())
        {
            report(*number, mistake.clone())?;
        }
        read.and(last)?;
        extra.map_or(Ok(()), |extra| report(extra.case, Some(extra))).map(|()| judging.cases)
    }

    /// The first mistake in `output`, given cases that are solved already.
    #[cfg(feature = "process")]
    pub(crate) fn first_mistake(
        self,
        cases: &[Solved],
        output: &[u8],
        meter: &mut Meter,
    ) -> Result<Option<Diagnosis>> {
        let mut judging = self.begin((output, "the program's output"));
        for case in cases.iter().cloned().map(Some).chain([None]) {
            if let Some((_, Some(mistake))) = judging.advance(case, meter)? {
                return Ok(Some(mistake));
            }
        }
        judging.extra()
    }
}

impl<R: Read> Judging<'_, R> {
    /// Takes the `next` case, and judges the one before it, if there is one.
    fn advance(
        &mut self,
        next: Option<Solved>,
        meter: &mut Meter,
    ) -> Result<Option<(usize, Option<Diagnosis>)>> {
        let (Checker { rules, ignore_whitespace, pick }, case) = (self.checker, self.cases);
        self.cases += usize::from(next.is_some());
        let next = next.map(|next| {
            let text = rules.text(self.cases, &next.board, &next.solution);
            (Expected::new(self.cases, next.board.size(), text), next)
        });
        let Some((expected, right)) = std::mem::replace(&mut self.waiting, next) else {
            return Ok(None);
        };
        // Should this case end in an error, no later one is judged.
        let (next, line) = (self.waiting.take(), self.reader.line());
        let found = self.reader.read(&expected, next.as_ref().map(|next| &next.0));
        let text = |expected: Vec<u8>, given| Evidence::Text { expected, given };
        let mistake = match found.map_err(|error| error.in_file(self.name))? {
            Found::Right => None,
            Found::OtherWhitespace(given) => Some((WHITESPACE, text(expected.text, given))),
            Found::Missing => Some((MISSING, text(expected.text, Vec::new()))),
            Found::Malformed(given) => Some((MALFORMED, text(expected.text, given))),
            Found::Other(stated, given) => {
                let answer = rules.answered(&right.board, &right.solution);
                let wanted = rules.output.statement(answer);
                match answer
                    .judge(&wanted, &stated, pick, meter)
                    .map_err(|error| error.in_case(case))?
                {
                    Some(finding) => {
                        let grids = [stated.grid, wanted.grid];
                        Some((
                            finding.verdict,
                            Evidence::Answer { board: right.board, finding, grids },
                        ))
                    }
                    None => {
                        let tidy = Expected::new(
                            case,
                            right.board.size(),
                            rules.output.restate(case, &stated),
                        )
                        .text;
                        (tidy != given).then(|| (WHITESPACE, text(tidy, given)))
                    }
                }
            }
        };
        self.waiting = next;
        let mistake = mistake.filter(|&(verdict, _)| !(ignore_whitespace && verdict == WHITESPACE));
        Ok(Some((
            case,
            mistake.map(|(verdict, evidence)| Diagnosis { case, verdict, line, evidence }),
        )))
    }

    fn extra(&mut self) -> Result<Option<Diagnosis>> {
        let rest = self.reader.rest().map_err(|error: Error| error.in_file(self.name))?;
        let (case, line) = (self.cases.max(1), self.reader.line());
        Ok(rest.map(|given| Diagnosis {
            case,
            verdict: EXTRA_OUTPUT,
            line,
            evidence: Evidence::Text { expected: Vec::new(), given },
        }))
    }
}
