//! What a depth-first sweep learns about the levels that it visits often: tables of the moves that
//! fit, and of dead ends. They make it quicker, and never change which solution comes next.

use crate::base::work::{Method, Tuning};
use crate::model::cover::frontier::{BitPattern, PatternTable, Sweep};

/// Tables for all levels together. Each takes up to 16 KiB.
const MOST_TABLES: usize = 1024;

#[derive(Default)]
struct Tables {
    /// For each 64 moves.
    fits: Vec<PatternTable>,
    dead_ends: Option<PatternTable>,
    sample: Vec<u64>,
}

pub(super) struct LevelTables {
    visits: Vec<u64>,
    levels: Vec<Option<Box<Tables>>>,
    tables: usize,
    /// The steps of learning dead ends that the meter has not been told of yet.
    pub learning: usize,
    tuning: &'static Tuning,
}

impl LevelTables {
    pub(super) fn new(sweep: &Sweep, tuning: &'static Tuning) -> Self {
        let levels = if sweep.start.len() == 1 { sweep.levels.len() } else { 0 };
        Self {
            visits: vec![0; levels],
            levels: (0..levels).map(|_| None).collect(),
            tables: 0,
            learning: 0,
            tuning,
        }
    }

    /// Notes that `level` is reached with `frontier`, and returns whether that is a known dead end.
    #[inline]
    pub(super) fn is_dead_end(&mut self, sweep: &Sweep, level: usize, frontier: u64) -> bool {
        let Some(visits) = self.visits.get_mut(level) else { return false };
        *visits += 1;
        // The sample gets `busy` frontiers, evenly spaced, each time that the visits double.
        let busy = self.tuning.busy_level;
        if *visits >= busy && *visits & ((1 << (visits.ilog2() - busy.ilog2())) - 1) == 0 {
            self.learn(sweep, level, frontier);
        }
        let dead_ends = self.levels[level].as_ref().and_then(|tables| tables.dead_ends.as_ref());
        dead_ends.is_some_and(|dead_ends| dead_ends.matched(frontier) != 0)
    }

    #[cold]
    fn learn(&mut self, sweep: &Sweep, level: usize, frontier: u64) {
        let (moves, visits) = (sweep.moves(&sweep.levels[level]), self.visits[level]);
        if let Some(tables) = &mut self.levels[level] {
            tables.sample.push(frontier);
            let is_power_of_four = visits.is_power_of_two() && visits.ilog2().is_multiple_of(2);
            if is_power_of_four
                && visits >= 8 * self.tuning.busy_level
                && self.tuning.uses(Method::DeadEnds)
            {
                self.learning += 16 * tables.sample.len();
                let patterns = sweep.dead_ends(level, &mut tables.sample);
                tables.dead_ends =
                    (!patterns.is_empty()).then(|| PatternTable::new(patterns.into_iter()));
                tables.sample.clear();
            }
        } else if self.tables + moves.len().div_ceil(64) < MOST_TABLES {
            let fits = moves.chunks(64).map(|moves| {
                let patches = moves.iter().flat_map(|chosen| sweep.patches(chosen));
                PatternTable::new(patches.map(|patch| BitPattern { clear: patch.full, set: 0 }))
            });
            self.tables += 1 + fits.len();
            self.levels[level] =
                Some(Box::new(Tables { fits: fits.collect(), ..Tables::default() }));
        }
    }

    /// The first move of `level` that fits `frontier`, from move `first` on, and the work to find it.
    #[inline]
    pub(super) fn next_move(
        &self,
        sweep: &Sweep,
        level: usize,
        first: usize,
        frontier: &[u64],
    ) -> (Option<usize>, usize) {
        let Some(Some(tables)) = self.levels.get(level) else {
            let untried = &sweep.moves(&sweep.levels[level])[first..];
            let found = untried.iter().position(|next| sweep.fits(next, frontier));
            return (found.map(|skipped| first + skipped), found.unwrap_or(untried.len()) / 3);
        };
        let mut untried = u64::MAX << (first % 64);
        for (batch, fits) in tables.fits.iter().enumerate().skip(first / 64) {
            let moves = fits.matched(frontier[0]) & std::mem::replace(&mut untried, u64::MAX);
            if moves != 0 {
                return (Some(64 * batch + moves.trailing_zeros() as usize), 0);
            }
        }
        (None, 0)
    }
}
