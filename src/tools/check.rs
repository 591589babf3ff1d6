//! Judges someone's output: a verdict for each case.

use std::io::Read;

use super::cases::Cases;
use crate::base::error::{Error, Result};
use crate::base::work::Meter;
use crate::family::{Field, Pick, Settings, Solution, Solver};
use crate::grid::Board;
use crate::judge::{CellForm, Expected, Found, OutputReader};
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
        let settings = Settings { goal: rules.goal(pick), ..Settings::on_one_thread() };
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
    pub ignore_case: bool,
    /// Which tilings are accepted.
    pub pick: Pick,
}

/// One output that is being judged. A case waits for the next one, which tells where its text ends.
struct Judging<'a, R> {
    checker: Checker<'a>,
    reader: OutputReader<'a, R>,
    /// What errors call the output.
    name: &'a str,
    solver: Solver<'a>,
    waiting: Option<Pending>,
    cases: usize,
}

/// A case that is yet to be judged.
struct Pending {
    /// `None` while the board is unsolved. `expected` then has only the form of an answer.
    solution: Option<Solution>,
    expected: Expected,
}

impl<'a> Checker<'a> {
    fn begin<R: Read>(self, output: R, name: &'a str) -> Judging<'a, R> {
        let family = &self.rules.family;
        let symbols = family.symbols().split_off(usize::from(!family.has_clear_cells()));
        let reader = OutputReader::new(output, &self.rules.output, symbols, self.ignore_case);
        let settings = Settings { goal: self.rules.goal(self.pick), ..Settings::default() };
        let solver = Solver::new(&self.rules.family, &settings);
        Judging { checker: self, reader, name, solver, waiting: None, cases: 0 }
    }

    /// Whether a legal grid in the output is right by itself, so that its board need not be solved.
    fn accepts_any(self) -> bool {
        let output = &self.rules.output;
        let needs_count = output.answer.shows(Field::Count) || output.ambiguous.is_some();
        let is_enough = output.answer.shows(Field::Grid) && !needs_count;
        let begins_alike = output.always_begins_alike(self.rules.input.cells == CellForm::Picture);
        let has_many_answers = self.rules.family.empty_answer().is_some();
        self.pick == Pick::Any && has_many_answers && is_enough && begins_alike
    }

    fn pending(self, case: usize, board: Board, solution: Option<Solution>) -> Pending {
        let empty = self.rules.family.empty_answer();
        let text =
            solution.as_ref().or(empty.as_ref()).map(|shown| self.rules.text(case, &board, shown));
        let mut expected = Expected::new(case, board, text.unwrap_or_default());
        expected.is_form = solution.is_none();
        Pending { solution, expected }
    }

    /// Compares `output`, which has a `name` for errors, with the answers to `cases`. `report` hears
    /// each case's number and its mistake, if it has one. Returns the number of cases.
    pub(crate) fn check(
        self,
        cases: &mut Cases<impl Read>,
        output: impl Read,
        name: &'a str,
        meter: &mut Meter,
        mut report: impl FnMut(usize, Option<Diagnosis>) -> Result<()>,
    ) -> Result<usize> {
        let (mut judging, is_lazy) = (self.begin(output, name), self.accepts_any());
        let read = cases.each(|case| {
            let solution = (!is_lazy).then(|| judging.solver.solve(&case.board, meter));
            let judged =
                judging.advance(Some((case.board.clone(), solution.transpose()?)), meter)?;
            judged.map_or(Ok(()), |(number, mistake)| report(number, mistake))
        });
        // If a case is an error, the one before it is still judged, as far as its own text goes.
        let last = judging.advance(None, meter).map_err(|error| cases.blame(error));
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
    pub(crate) fn first_mistake(
        self,
        cases: &[Solved],
        output: &[u8],
        meter: &mut Meter,
    ) -> Result<Option<Diagnosis>> {
        let mut judging = self.begin(output, "the program's output");
        let cases =
            cases.iter().map(|case| Some((case.board.clone(), Some(case.solution.clone()))));
        for case in cases.chain([None]) {
            if let Some((_, Some(mistake))) = judging.advance(case, meter)? {
                return Ok(Some(mistake));
            }
        }
        judging.extra()
    }
}

impl<R: Read> Judging<'_, R> {
    /// A right answer for the unsolved case that the output has next: its own tiling if that is legal.
    fn settle(&mut self, form: &Expected, meter: &mut Meter) -> Result<Solution> {
        let board = &form.board;
        let stated = self.reader.peek(form).map_err(|error| error.in_file(self.name))?;
        let (family, grid) = (&self.checker.rules.family, stated.and_then(|stated| stated.grid));
        let own = grid.map_or(Ok(None), |grid| family.accept_any(board, &grid, meter))?;
        own.map_or_else(|| self.solver.solve(board, meter), Ok)
    }

    /// Takes the `next` case with its solution, if that is known, and judges the case before it.
    fn advance(
        &mut self,
        next: Option<(Board, Option<Solution>)>,
        meter: &mut Meter,
    ) -> Result<Option<(usize, Option<Diagnosis>)>> {
        let (Checker { rules, ignore_whitespace, ignore_case, pick }, case) =
            (self.checker, self.cases);
        self.cases += usize::from(next.is_some());
        let next = next.map(|(board, solution)| self.checker.pending(self.cases, board, solution));
        let Some(Pending { solution, mut expected }) = std::mem::replace(&mut self.waiting, next)
        else {
            return Ok(None);
        };
        // Should this case end in an error, no later one is judged.
        let (next, start) = (self.waiting.take(), self.reader.position());
        let solution = match solution {
            Some(solution) => solution,
            None => {
                let right = self.settle(&expected, meter).map_err(|error| error.in_case(case))?;
                let text = rules.text(case, &expected.board, &right);
                expected = Expected::new(case, expected.board, text);
                right
            }
        };
        let found = self.reader.read(&expected, next.as_ref().map(|next| &next.expected));
        let text = |expected: Vec<u8>, given| Evidence::Text { expected, given };
        let mistake = match found.map_err(|error| error.in_file(self.name))? {
            Found::Right => None,
            Found::OtherWhitespace(given) => Some((WHITESPACE, text(expected.text, given))),
            Found::Missing => Some((MISSING, text(expected.text, Vec::new()))),
            Found::Malformed(given) => Some((MALFORMED, text(expected.text, given))),
            Found::Other(stated, given) => {
                let board = expected.board;
                let answer = rules.answered(&board, &solution);
                let wanted = rules.output.statement(answer);
                match answer
                    .judge(&wanted, &stated, pick, meter)
                    .map_err(|error| error.in_case(case))?
                {
                    Some(finding) => {
                        let grids = [stated.grid, wanted.grid];
                        Some((
                            finding.verdict,
                            Evidence::Answer { board: board.into(), finding, grids },
                        ))
                    }
                    None => {
                        let tidy =
                            Expected::new(case, board, rules.output.restate(case, &stated)).text;
                        let is_same =
                            tidy == given || ignore_case && tidy.eq_ignore_ascii_case(&given);
                        (!is_same).then(|| (WHITESPACE, text(tidy, given)))
                    }
                }
            }
        };
        self.waiting = next;
        let mistake = mistake.filter(|&(verdict, _)| !(ignore_whitespace && verdict == WHITESPACE));
        Ok(Some((
            case,
            mistake.map(|(verdict, evidence)| Diagnosis { case, verdict, start, evidence }),
        )))
    }

    fn extra(&mut self) -> Result<Option<Diagnosis>> {
        let rest = self.reader.rest().map_err(|error: Error| error.in_file(self.name))?;
        let (case, start) = (self.cases.max(1), self.reader.position());
        Ok(rest.map(|given| Diagnosis {
            case,
            verdict: EXTRA_OUTPUT,
            start,
            evidence: Evidence::Text { expected: Vec::new(), given },
        }))
    }
}
