//! Makes a failing input small, while it stays legal and fails in the same way.
//!
//! This is delta debugging. Every step that is kept lowers the [`weight`], so it ends. It may also
//! be ended at any point by an error, and the smallest failure so far then stands.

use std::hash::BuildHasher;
use std::time::Duration;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::cuts::{Cut, LONGEST_THINNED, chunks, without};
use super::trial::{Failure, Fault, Limit, Trial};
use crate::base::error::{ErrorKind, Result};
use crate::base::work::Meter;
use crate::grid::{Board, Cell, Size};
use crate::tools::check::Solved;
use crate::tools::generate::Generator;

const MOST_RUNS: usize = 4000;
/// A shrinking pass ends after this many candidates in a row on which the program does not fail.
const MOST_MISSES: usize = 128;
/// Single boards are shrunk only once the file has at most this many cases.
const FEW_CASES: usize = 8;
/// A candidate's time limit is this multiple of the program's time on inputs of a similar length.
const MARGIN: u32 = 5;
/// The shortest time limit of a candidate, if the failure is a time-out and if it is anything else.
const LEAST_FOR_HANG: Duration = Duration::from_millis(200);
const LEAST_FOR_OTHER: Duration = Duration::from_secs(1);
/// Files of fresh boards that are tried to get out of a local minimum.
const FRESH_FILES: usize = 24;
const FRESH_CASES: usize = 100;

/// Confirms and shrinks `failure` in about `time`, of which the runs that found it have `spent` some.
pub(crate) fn shrink(
    failure: &mut Failure,
    time: Duration,
    spent: Duration,
    trial: &mut Trial<'_>,
    generator: &mut Generator<'_>,
    meter: &mut Meter,
) -> Result<()> {
    let (is_timeout, patient) = (failure.fault.is_timeout(), Limit::patient(trial.timeout));
    if !is_timeout {
        trial.repeat(failure, meter)?;
    }
    if failure.is_flaky {
        return Ok(());
    }
    // The result is run again, and that takes time too.
    let confirming = if is_timeout { failure.time } else { 4 * failure.time };
    let left = time.saturating_sub(spent + confirming).max(time / 5);
    let original = failure.clone();
    let mut shrinker = Shrinker {
        best: failure.clone(),
        is_hang: matches!(failure.fault, Fault::Timeout { has_ended: false, .. }),
        trial,
        generator,
        meter: Meter::new(meter.budget.clone().within(Some(left))),
        tried: FxHashSet::default(),
    };
    let outcome = shrinker.search(failure);
    if weight(&shrinker.best.task.cases) < weight(&failure.task.cases) {
        *failure = shrinker.best;
    }
    match outcome {
        Err(error) if error.kind() != ErrorKind::TimeLimit => return Err(error),
        _ if failure.task.input == original.task.input => {}
        // Candidates got less than the full time, so the last one may be merely slow.
        _ if is_timeout => *failure = trial.run(&failure.task, patient, meter)?.unwrap_or(original),
        _ => trial.repeat(failure, meter)?,
    }
    if failure.task.cases.len() > 1 && !failure.is_flaky {
        let meter = &mut Meter::new(meter.budget.clone().within(Some(time / 5 + LEAST_FOR_OTHER)));
        // What is not found out in that time goes unsaid.
        failure.passes_apart = trial.passes_apart(failure, meter).unwrap_or(false);
    }
    Ok(())
}

/// The size that shrinking lowers: cases first, then cells, set cells and givens.
fn weight(cases: &[Solved]) -> [usize; 4] {
    let total = |measure: fn(&Board) -> usize| cases.iter().map(|case| measure(&case.board)).sum();
    [
        cases.len(),
        total(|board| board.size().area()),
        total(Board::count),
        total(|board| board.givens().len()),
    ]
}

struct Shrinker<'a, 'b, 'c> {
    best: Failure,
    /// Whether the first failure was a run that never ended, and not merely a slow one.
    is_hang: bool,
    trial: &'a mut Trial<'b>,
    generator: &'a mut Generator<'c>,
    meter: Meter,
    /// The hashes of the inputs that were run.
    tried: FxHashSet<u64>,
}

impl Shrinker<'_, '_, '_> {
    /// Shrinking cannot rearrange a board, so the same failure is also looked for on fresh, smaller
    /// ones. `smallest` keeps what was reached before each such start.
    fn search(&mut self, smallest: &mut Failure) -> Result<()> {
        // An extreme file repeats one board, and halving it would wait for each half to time out.
        let (mut distinct, mut seen) = (self.best.task.cases.clone(), FxHashSet::default());
        distinct.retain(|case| seen.insert(case.board.clone()));
        if distinct.len() < self.best.task.cases.len() {
            self.attempt(distinct)?;
        }
        self.descend()?;
        for _ in 0..FRESH_FILES {
            if weight(&self.best.task.cases) > weight(&smallest.task.cases) {
                break;
            }
            smallest.clone_from(&self.best);
            let [case] = &self.best.task.cases[..] else { break };
            let (size, dimensions) = (case.board.size(), case.board.dimensions());
            let Size { rows, cols } = dimensions.sides;
            let most = dimensions.longest() - usize::from(rows == cols || rows == 1);
            let is_least = size.area() <= self.generator.rules.bounds.smallest.area().max(4);
            if is_least || most > LONGEST_THINNED || self.best.fault.is_timeout() {
                break;
            }
            let mut fresh =
                self.generator.file(FRESH_CASES, &mut self.meter, |generator, meter| {
                    generator.size(most.div_ceil(2), most, meter)
                })?;
            fresh.retain(|case| case.board.size().area() < size.area());
            if self.attempt(fresh)? {
                self.descend()?;
            }
        }
        Ok(())
    }

    fn descend(&mut self) -> Result<()> {
        loop {
            let before = weight(&self.best.task.cases);
            self.drop_cases()?;
            for index in 0..self.best.task.cases.len().min(FEW_CASES) {
                while self.crop(index)? {}
                if self.trial.checker.rules.input.has_cells() {
                    self.clear_cells(index)?;
                }
            }
            if weight(&self.best.task.cases) == before {
                return Ok(());
            }
        }
    }

    /// Takes `cases` as the best input if they fail in the same way.
    fn attempt(&mut self, cases: Vec<Solved>) -> Result<bool> {
        self.meter.budget.check()?;
        let task = self.trial.task(cases);
        if task.cases.is_empty()
            || self.tried.len() >= MOST_RUNS
            || !self.tried.insert(FxBuildHasher.hash_one(&task.input))
        {
            return Ok(false);
        }
        // Waiting out the whole time-out at every step is slow.
        let usual = MARGIN * self.trial.slowest(task.input.len().saturating_mul(2));
        let limit = match self.best.fault {
            Fault::Timeout { .. } if self.is_hang => usual.max(LEAST_FOR_HANG),
            Fault::Timeout { .. } => self.trial.timeout,
            _ => usual.max(MARGIN * self.best.time).max(LEAST_FOR_OTHER),
        };
        let failure =
            self.trial.run(&task, Limit::of(limit.min(self.trial.timeout)), &mut self.meter)?;
        let alike = failure.filter(|failure| failure.fault.is_like(&self.best.fault));
        Ok(alike.map(|failure| self.best = failure).is_some())
    }

    /// Tries `board` in the place of case `index`, if it is legal and its answer is found soon.
    fn attempt_board(&mut self, index: usize, board: Board) -> Result<bool> {
        let rules = self.trial.checker.rules;
        if self.tried.len() >= MOST_RUNS
            || board == *self.board(index)
            || rules.input.why_illegal(board.size()).is_some()
            || rules.input.why_unwritable(1, &board).is_some()
            || rules.family.check_board(&board).is_err()
        {
            return Ok(false);
        }
        let Ok(Some(solved)) = self.generator.try_solving(board, 1, &mut self.meter) else {
            return self.meter.budget.check().map(|()| false);
        };
        let mut cases = self.best.task.cases.clone();
        cases[index] = solved;
        self.attempt(cases)
    }

    fn board(&self, index: usize) -> &Board {
        &self.best.task.cases[index].board
    }

    /// Tries to do without ever smaller runs of `len` things.
    fn each_chunk(
        &mut self,
        len: usize,
        mut attempt: impl FnMut(&mut Self, std::ops::Range<usize>) -> Result<bool>,
    ) -> Result<()> {
        let mut misses = 0;
        for chunk in chunks(len) {
            let runs = self.tried.len();
            misses = if attempt(self, chunk)? { 0 } else { misses + self.tried.len() - runs };
            if misses == MOST_MISSES {
                break;
            }
        }
        Ok(())
    }

    fn drop_cases(&mut self) -> Result<()> {
        if let Fault::Wrong(mistake) = &self.best.fault {
            let (wrong, all) = (mistake.case - 1, self.best.task.cases.clone());
            for kept in [wrong..wrong + 1, wrong.saturating_sub(1)..wrong + 1, 0..wrong + 1] {
                if kept.len() < all.len() && self.attempt(all[kept].to_vec())? {
                    break;
                }
            }
        }
        // From the back, so that a success does not move the cases that are still to be tried.
        self.each_chunk(self.best.task.cases.len(), |shrinker, chunk| {
            let cases = &shrinker.best.task.cases;
            let rest = &cases[chunk.end.min(cases.len())..];
            Ok(chunk.start < cases.len()
                && shrinker.attempt([&cases[..chunk.start], rest].concat())?)
        })?;
        // If only the number of cases causes the failure, they can all be copies of one board.
        let cases = &self.best.task.cases;
        if let Some(lightest) =
            cases.chunks(1).min_by_key(|case| weight(case)).filter(|_| cases.len() > FEW_CASES)
        {
            let copies = vec![lightest[0].clone(); cases.len()];
            if weight(&copies) < weight(cases) {
                self.attempt(copies)?;
            }
        }
        Ok(())
    }

    /// What can be taken off a board as a whole: tiles, if the puzzle has any.
    fn pieces(&mut self, board: &Board) -> Vec<Vec<Cell>> {
        let tiling = self.trial.checker.rules.family.tiling();
        tiling.and_then(|tiling| tiling.pieces(board, &mut self.meter).ok()).unwrap_or_default()
    }

    /// Cuts off rows, columns or layers, once. Returns whether that kept the failure.
    fn crop(&mut self, index: usize) -> Result<bool> {
        let board = self.board(index).clone();
        let pieces = self.pieces(&board);
        let (least, lengths) =
            (self.trial.checker.rules.bounds.smallest, board.dimensions().lengths());
        // The columns that a cut counts are not those of the size on every grid.
        let keeps_size = |smaller: &Board| {
            let left = smaller.dimensions().lengths();
            (0..3).all(|side| left[side] >= least.lengths()[side].min(lengths[side]))
        };
        for cut in Cut::all(&board, least) {
            let takes = |cell: Cell| cut.takes(&board, cell);
            let is_cut = |piece: &&Vec<Cell>| piece.iter().copied().any(takes);
            let tidied = without(&board, pieces.iter().filter(is_cut).flatten().copied());
            let mut attempt = |whole: &Board| {
                let smaller = whole.cut(takes).filter(keeps_size);
                smaller.map_or(Ok(false), |smaller| self.attempt_board(index, smaller))
            };
            if tidied != board && attempt(&tidied)? || attempt(&board)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Clears whole tiles, then single cells, and then givens.
    fn clear_cells(&mut self, index: usize) -> Result<()> {
        let tiles = self.pieces(&self.board(index).clone());
        self.clear(index, &tiles)?;
        let cells = Vec::from_iter(self.board(index).set_cells().map(|cell| vec![cell]));
        self.clear(index, &cells)?;
        let givens = self.board(index).givens().to_vec();
        self.each_chunk(givens.len(), |shrinker, chunk| {
            let (board, gone) = (shrinker.board(index), &givens[chunk]);
            let kept = board.givens().iter().filter(|given| gone.binary_search(given).is_err());
            shrinker.attempt_board(index, board.clone().with_givens(kept.copied().collect()))
        })
    }

    fn clear(&mut self, index: usize, pieces: &[Vec<Cell>]) -> Result<()> {
        self.each_chunk(pieces.len(), |shrinker, chunk| {
            shrinker.meter.tick(pieces.len())?;
            let cells = pieces[chunk].iter().flatten().copied();
            shrinker.attempt_board(index, without(shrinker.board(index), cells))
        })
    }
}
