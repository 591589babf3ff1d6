//! Makes a failing input small, while it stays legal and fails in the same way.
//!
//! Every step that is kept lowers (cases, cells, set cells), so shrinking ends.

use std::ops::Range;
use std::time::{Duration, Instant};

use super::trial::{Failure, Fault, Trial};
use crate::base::error::{ErrorKind, Result};
use crate::base::meter::Meter;
use crate::grid::{Board, Cell, Size};
use crate::rules::Rules;
use crate::tools::check::Solved;
use crate::tools::generate::Generator;

/// After this many runs, or this long, the smallest input so far stands.
const MOST_RUNS: usize = 4000;
const LONGEST: Duration = Duration::from_secs(60);
/// The least time-out for trying a candidate; see [`shrink`].
const HASTY_TIMEOUT: Duration = Duration::from_millis(200);
/// Files of fresh boards that are tried to get out of a local minimum.
const FRESH_FILES: usize = 24;
const FRESH_CASES: usize = 100;
/// Inner rows and columns are dropped one by one only from boards up to this long.
const LONGEST_THINNED: usize = 40;

struct Shrinker<'a, 'b> {
    best: Failure,
    rules: &'a Rules,
    trial: &'a mut Trial<'b>,
    meter: &'a mut Meter,
    runs: usize,
    start: Instant,
}

pub(crate) fn shrink(
    failure: Failure,
    trial: &mut Trial<'_>,
    generator: &mut Generator<'_>,
    meter: &mut Meter,
) -> Result<Failure> {
    let (rules, timeout) = (trial.checker.rules, trial.timeout);
    let original = failure.clone();
    let is_timeout = matches!(failure.fault, Fault::Timeout);
    // Waiting out the full time-out at every step is slow. So a shorter one is tried first, and
    // what it leads to must then fail under the full one.
    trial.timeout =
        timeout.min(HASTY_TIMEOUT.max(if is_timeout { 5 * trial.slowest } else { timeout }));
    let mut shrinker =
        Shrinker { best: failure, rules, trial, meter, runs: 0, start: Instant::now() };
    shrinker.descend()?;
    if std::mem::replace(&mut shrinker.trial.timeout, timeout) < timeout {
        (shrinker.runs, shrinker.start) = (0, Instant::now());
        if !shrinker.attempt(shrinker.best.cases.clone())? {
            shrinker.best = original;
            shrinker.descend()?;
        }
    }
    if !is_timeout {
        shrinker.restart_smaller(generator)?;
    }
    Ok(shrinker.best)
}

fn weight(cases: &[Solved]) -> (usize, usize, usize) {
    let total = |measure: fn(&Board) -> usize| cases.iter().map(|case| measure(&case.board)).sum();
    (cases.len(), total(|board| board.size().area()), total(Board::count))
}

/// Runs of `0..len`, from halves down to single items, the last ones first.
fn chunks(len: usize) -> impl Iterator<Item = Range<usize>> {
    let sizes = std::iter::successors((len > 0).then_some(len), |&size| {
        (size > 1).then(|| size.div_ceil(2))
    });
    sizes.flat_map(move |size| {
        (0..len).step_by(size).rev().map(move |start| start..len.min(start + size))
    })
}

fn without(board: &Board, cells: impl Iterator<Item = Cell>) -> Board {
    let mut board = board.clone();
    cells.for_each(|cell| board.set(cell, false));
    board
}

/// A board without a run of its rows and a run of its columns.
fn cut(board: &Board, rows: &Range<usize>, cols: &Range<usize>) -> Board {
    let old = |index: usize, gone: &Range<usize>| {
        if index < gone.start { index } else { index + gone.len() }
    };
    let size = Size { rows: board.rows() - rows.len(), cols: board.cols() - cols.len() };
    Board::from_fn(size, |cell| board.get(Cell::new(old(cell.row(), rows), old(cell.col(), cols))))
}

impl Shrinker<'_, '_> {
    fn is_spent(&self) -> bool {
        self.runs >= MOST_RUNS
            || self.start.elapsed() > LONGEST
            || self.meter.budget.check().is_err()
    }

    /// Takes `cases` as the best input if they fail in the same way.
    fn attempt(&mut self, cases: Vec<Solved>) -> Result<bool> {
        if self.is_spent() {
            return Ok(false);
        }
        self.runs += 1;
        let failure = match self.trial.run(cases, self.meter) {
            // The run's time limit ends the shrinking, but does not lose the finding.
            Err(error) if error.kind() == ErrorKind::TimeLimit => None,
            other => other?,
        };
        let alike = failure.filter(|failure| failure.fault.is_like(&self.best.fault));
        Ok(alike.map(|failure| self.best = failure).is_some())
    }

    /// Tries `board` in the place of case `index`, if it is legal and its answer is found soon.
    fn attempt_board(&mut self, index: usize, board: Board) -> Result<bool> {
        if self.is_spent()
            || self.rules.input.sizing.why_illegal(board.size()).is_some()
            || board == self.best.cases[index].board
        {
            return Ok(false);
        }
        let Ok(Some(solved)) = self.meter.briefly(|meter| self.trial.checker.solve(board, meter))
        else {
            return Ok(false);
        };
        let mut cases = self.best.cases.clone();
        cases[index] = solved;
        self.attempt(cases)
    }

    fn descend(&mut self) -> Result<()> {
        loop {
            let before = weight(&self.best.cases);
            self.drop_cases()?;
            for index in 0..self.best.cases.len() {
                while self.crop(index)? {}
                self.clear_cells(index)?;
            }
            if weight(&self.best.cases) == before || self.is_spent() {
                return Ok(());
            }
        }
    }

    fn drop_cases(&mut self) -> Result<()> {
        if let Fault::Wrong(mistake) = &self.best.fault {
            let (wrong, all) = (mistake.case - 1, self.best.cases.clone());
            for kept in [wrong..wrong + 1, wrong.saturating_sub(1)..wrong + 1, 0..wrong + 1] {
                if kept.len() < all.len() && self.attempt(all[kept].to_vec())? {
                    break;
                }
            }
        }
        // From the back, so that a success does not move the cases that are still to be tried.
        for chunk in chunks(self.best.cases.len()) {
            let cases = &self.best.cases;
            let chunk = chunk.start..chunk.end.min(cases.len());
            if !chunk.is_empty() && chunk.len() < cases.len() && !self.is_spent() {
                self.attempt([&cases[..chunk.start], &cases[chunk.end..]].concat())?;
            }
        }
        Ok(())
    }

    /// What can be taken off a board as a whole: tiles, if the puzzle has any.
    fn pieces(&mut self, board: &Board) -> Vec<Vec<Cell>> {
        self.rules
            .family
            .tiling_for("")
            .and_then(|tiling| tiling.pieces(board, self.meter))
            .unwrap_or_default()
    }

    /// Cuts off rows, columns or both, once. Returns whether that kept the failure.
    fn crop(&mut self, index: usize) -> Result<bool> {
        let board = self.best.cases[index].board.clone();
        let (Size { rows, cols }, pieces) = (board.size(), self.pieces(&board));
        let ends = |len: usize, width: usize| {
            if width < len { vec![len - width..len, 0..width] } else { Vec::new() }
        };
        let mut cuts = Vec::new();
        for width in std::iter::successors(Some(rows.max(cols) - 1), |&width| {
            (width > 1).then(|| width.div_ceil(2))
        }) {
            let (of_rows, of_cols) =
                (ends(rows, width.min(rows - 1)), ends(cols, width.min(cols - 1)));
            cuts.extend(
                of_rows
                    .iter()
                    .flat_map(|rows| of_cols.iter().map(|cols| (rows.clone(), cols.clone()))),
            );
            cuts.extend(
                of_rows
                    .into_iter()
                    .map(|rows| (rows, 0..0))
                    .chain(of_cols.into_iter().map(|cols| (0..0, cols))),
            );
        }
        if rows.max(cols) <= LONGEST_THINNED {
            // Two at a time keeps the parity that many boards depend on.
            let inner = |len: usize| {
                [2, 1].into_iter().flat_map(move |width| {
                    (1..len.saturating_sub(width)).map(move |start| start..start + width)
                })
            };
            cuts.extend(
                inner(rows).map(|rows| (rows, 0..0)).chain(inner(cols).map(|cols| (0..0, cols))),
            );
        }
        let mut tried = Vec::new();
        for (rows, cols) in cuts {
            let is_cut = |piece: &&Vec<Cell>| {
                piece.iter().any(|cell| rows.contains(&cell.row()) || cols.contains(&cell.col()))
            };
            let tidied = without(&board, pieces.iter().filter(is_cut).flatten().copied());
            for candidate in [&tidied, &board].map(|board| cut(board, &rows, &cols)) {
                if !tried.contains(&candidate) && self.attempt_board(index, candidate.clone())? {
                    return Ok(true);
                }
                tried.push(candidate);
            }
        }
        Ok(false)
    }

    /// Clears whole tiles, and then single cells, in ever smaller numbers.
    fn clear_cells(&mut self, index: usize) -> Result<()> {
        let tiles = self.pieces(&self.best.cases[index].board.clone());
        self.clear(index, &tiles)?;
        let cells: Vec<_> =
            self.best.cases[index].board.set_cells().map(|cell| vec![cell]).collect();
        self.clear(index, &cells)
    }

    fn clear(&mut self, index: usize, pieces: &[Vec<Cell>]) -> Result<()> {
        for chunk in chunks(pieces.len()) {
            if self.is_spent() {
                break;
            }
            let cells = pieces[chunk].iter().flatten().copied();
            self.attempt_board(index, without(&self.best.cases[index].board, cells))?;
        }
        Ok(())
    }

    /// Shrinking cannot rearrange a board, so this looks for the same failure on fresh, smaller ones.
    fn restart_smaller(&mut self, generator: &mut Generator<'_>) -> Result<()> {
        for _ in 0..FRESH_FILES {
            let [case] = &self.best.cases[..] else { break };
            let size = case.board.size();
            let most =
                size.rows.max(size.cols) - usize::from(size.rows == size.cols || size.rows == 1);
            if size.area() <= 4 || most > LONGEST_THINNED || self.is_spent() {
                break;
            }
            let mut boards = Vec::new();
            for _ in 0..FRESH_CASES.min(self.rules.bounds.max_cases) {
                let fresh = generator
                    .size(most.div_ceil(2), most, self.meter)
                    .and_then(|size| generator.mixed(size, self.meter));
                boards.extend(fresh.ok().filter(|board| board.size().area() < size.area()));
            }
            let Ok(cases) = self.trial.solve(boards, self.meter) else { break };
            let known = self.best.clone();
            if !cases.is_empty() && self.attempt(cases)? {
                self.descend()?;
                if weight(&self.best.cases) > weight(&known.cases) {
                    self.best = known;
                    break;
                }
            }
        }
        Ok(())
    }
}
