//! Properties of the parsers, for the targets in `fuzz/` and for seeded tests.
//!
//! Each function takes any bytes, and panics only if its property fails.

mod puzzles;

use std::io::Read;
use std::num::NonZeroUsize;

use crate::api::{Decoded, Grade, Options};
use crate::base::text::read_text;
use crate::base::work::{BRIEF, Meter, Steps};
use crate::family::tiling::Which;
use crate::family::{Pick, Settings, Solver, Strategy};
use crate::grid::Board;
use crate::judge::CellForm;
use crate::model::sat::Reply;
use crate::rules::Rules;
use crate::tools::check::{Solved, WHITESPACE, input_of, output_of};
pub use puzzles::seeds;
use puzzles::{PUZZLES, small_cases};

/// The work that one board may take: a few milliseconds.
const EFFORT: Steps = BRIEF / 32;

/// Both strategies agree on the answer and on the number of tilings, which is 0 exactly if there is
/// no answer, and the board has an explanation.
fn cross_check(rules: &Rules, board: &Board) {
    let outcome =
        Meter::default().attempt(EFFORT, |meter| {
            let [tuned, textbook] = [Strategy::Tuned, Strategy::Textbook].map(|strategy| {
                Settings { strategy, jobs: Some(NonZeroUsize::MIN), ..Settings::default() }
            });
            let solution = Solver::new(&rules.family, &tuned).solve(board, meter)?;
            rules.family.explain(
                board,
                board.set_cells().last(),
                rules.goal(Pick::Smallest),
                true,
                meter,
            )?;
            let (answer, other) = (
                rules.answered(board, &solution),
                Solver::new(&rules.family, &textbook).solve(board, meter)?,
            );
            assert_eq!(
                (answer.grid(), answer.winner()),
                (rules.answered(board, &other).grid(), rules.answered(board, &other).winner())
            );
            if let Some(tiling) = rules.family.tiling() {
                let count = tuned.tiler(tiling).count(board, Which::ALL, meter)?;
                assert_eq!(count.bits() == 0, answer.is_impossible());
                assert_eq!(count, textbook.tiler(tiling).count(board, Which::ALL, meter)?);
            }
            Ok(())
        });
    outcome.unwrap();
}

fn is_valid(rules: &Rules, input: &[u8]) -> bool {
    rules.validate(input, &Options::default()).is_ok()
}

fn verdicts(rules: &Rules, cases: &[Solved], output: &[u8]) -> Vec<String> {
    let mistakes = rules.check(&input_of(cases, rules)[..], output, &Options::default()).unwrap();
    assert!(mistakes.iter().all(|mistake| mistake.to_string().contains(mistake.verdict())));
    mistakes.iter().map(|mistake| mistake.verdict().into()).collect()
}

/// Hands out its bytes one at a time.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

/// The first byte picks the puzzle. The fast path and the careful one read the rest alike, and what
/// they read survives being written strictly and read again. Only that strict text is valid.
pub fn judge_input(data: &[u8]) {
    let Some((&choice, text)) = data.split_first() else { return };
    let rules = &PUZZLES[usize::from(choice) % PUZZLES.len()].0;
    let read = |source: &mut dyn Read| -> Vec<_> {
        rules.read(source).map(|board| board.map_err(|error| error.to_string())).collect()
    };
    let whole = read(&mut &*text);
    assert_eq!(whole, read(&mut Trickle(text)));
    let boards: Vec<Board> = whole.into_iter().flatten().collect();
    let strict = rules.input.write_all(boards.iter());
    let is_listed = matches!(rules.input.cells, CellForm::Listed(_));
    // A list may have its cells in any order, and their number on the line of the size.
    let is_as_written = text == strict || is_listed && text.len() == strict.len();
    // A fixed size, further open symbols, and a plain board beside its map each allow several strict forms.
    let is_all_read = || rules.read(text).all(|board| board.is_ok());
    assert!(
        !is_valid(rules, text)
            || is_as_written
            || rules.input.has_map_or_fixed_size() && is_all_read()
    );
    if let Some(last) = boards.last().filter(|board| board.size().area() <= 30) {
        cross_check(rules, last);
    }
    if !boards.is_empty() {
        assert_eq!(read(&mut &strict[..]), boards.into_iter().map(Ok).collect::<Vec<_>>());
    }
}

/// Under rules that validate, generated input is valid, passes the [`cross_check`], and its output
/// passes the checker.
pub fn rule_file(data: &[u8]) {
    let rules = match Rules::from_file(data) {
        Ok(rules) if rules.bounds.smallest.area() > 200 => return,
        Ok(rules) => rules,
        Err(error) => return assert!(error.to_string().lines().count() <= 3),
    };
    let cases = small_cases(&rules, data.len() as u64);
    cases.iter().for_each(|case| cross_check(&rules, &case.board));
    if !cases.is_empty() {
        assert!(
            is_valid(&rules, &input_of(&cases, &rules))
                || rules
                    .family
                    .check_size(rules.bounds.smallest.sides, &mut Meter::default())
                    .is_err()
        );
        assert_eq!(verdicts(&rules, &cases, &output_of(&cases, &rules)), [""; 0]);
    }
}

/// Nothing is read as a verdict that the text does not spell out, and no text decodes to a wrong
/// answer.
pub fn solver_result(data: &[u8]) {
    let text = String::from_utf8_lossy(&read_text(data, usize::MAX).unwrap()).to_uppercase();
    let says = |word: &str| text.contains(word);
    let (rules, cases) = &PUZZLES[1];
    let decoded = rules.decode(&cases[0].board, data, &Options::default());
    if let Ok(Decoded::Accepted { answer, .. }) = decoded {
        let right = rules.answered(&cases[0].board, &cases[0].solution);
        assert_eq!(answer.is_impossible(), right.is_impossible());
    }
    match Reply::read(data, 20) {
        Ok(Reply::Unsatisfiable) => assert!(says("UNSAT")),
        // Every whole model of 20 variables has a 0. Words that only look like a status are passed over.
        Ok(Reply::Satisfiable(_)) => {
            let denies =
                |line: &str| matches!(line.trim(), "UNSAT" | "UNSATISFIABLE" | "S UNSATISFIABLE");
            assert!((says("0") || says("]")) && !String::from_utf8_lossy(data).lines().any(denies));
        }
        Ok(Reply::Unknown) => assert!(says("UNKNOWN") || says("INDET") || says("TIMEOUT")),
        Err(error) => assert!(error.to_string().lines().count() <= 3),
    }
}

/// A formula for two dominoes is read alike byte by byte, and a grid that shows its fault is legal exactly if the
/// formula is too strong.
pub fn formula(data: &[u8]) {
    let (rules, options) = (Rules::builtin("dominoes").unwrap(), Options::default());
    let board = rules.board(&["..", ".."]).unwrap();
    let grade = |source: &mut dyn Read| {
        rules.grade(&board, source, &options).map_err(|error| error.to_string())
    };
    let (whole, trickled) = (grade(&mut &*data), grade(&mut Trickle(data)));
    assert_eq!(whole.as_ref().map(Grade::to_string), trickled.as_ref().map(Grade::to_string));
    let Some((grade, grid)) = whole.ok().and_then(|grade| grade.grid().map(|grid| (grade, grid)))
    else {
        return;
    };
    let [a, b, c, d] = grid.concat().as_bytes()[..] else { panic!("{grid:?}") };
    let is_legal = a != d && !grid.concat().contains('.') && (a == b && c == d || a == c && b == d);
    // A cell may also have two colors, which its grid cannot show.
    assert!(
        is_legal == (grade.verdict() == "too strong") || grade.to_string().contains("one symbol")
    );
}

/// The first byte picks the puzzle. An output passes exactly when it is the right text, and has
/// only whitespace verdicts only if its visible characters are right.
pub fn checked_output(data: &[u8]) {
    let Some((&choice, output)) = data.split_first() else { return };
    let (rules, cases) = &PUZZLES[usize::from(choice) % PUZZLES.len()];
    let text = String::from_utf8_lossy(&read_text(output, usize::MAX).unwrap()).into_owned();
    let (text, right) = (
        text.strip_suffix('\x1a').unwrap_or(&text),
        String::from_utf8(output_of(cases, rules)).unwrap(),
    );
    if cases.is_empty() {
        return;
    }
    let verdicts = verdicts(rules, cases, output);
    assert_eq!(verdicts.is_empty(), text == right, "{verdicts:?}");
    if verdicts.iter().all(|verdict| verdict == WHITESPACE) {
        let visible = |text: &str| text.split_ascii_whitespace().collect::<String>();
        assert_eq!(visible(text), visible(&right));
    }
}

#[cfg(test)]
mod tests;
