//! What a depth-first sweep learns about the steps that it visits often: tables of the moves that
//! fit, and of dead ends. They make it quicker, and never change which solution comes next.

use super::patterns::{Pattern, Patterns};
use super::sweep::Sweep;

/// The visits to a step that pay for its tables.
const BUSY: u64 = 128;
/// The frontiers that dead ends are learned from.
const SAMPLE: u64 = 128;
/// Tables for all steps together. Each takes up to 16 KiB.
const MOST_TABLES: usize = 1024;

#[derive(Default)]
struct Tables {
    /// For each 64 moves.
    fits: Vec<Patterns>,
    dead_ends: Option<Patterns>,
    sample: Vec<u64>,
}

pub(super) struct Guide {
    visits: Vec<u64>,
    steps: Vec<Option<Box<Tables>>>,
    tables: usize,
}

impl Guide {
    pub(super) fn new(sweep: &Sweep) -> Self {
        let steps = if sweep.start.len() == 1 { sweep.steps.len() } else { 0 };
        Self { visits: vec![0; steps], steps: (0..steps).map(|_| None).collect(), tables: 0 }
    }

    /// Notes that `step` is reached with `frontier`, and returns whether that is a known dead end.
    #[inline]
    pub(super) fn is_dead_end(&mut self, sweep: &Sweep, step: usize, frontier: u64) -> bool {
        let Some(visits) = self.visits.get_mut(step) else { return false };
        *visits += 1;
        // Each doubling of the visits has as many frontiers in the sample.
        if *visits >= BUSY && *visits & (((1 << visits.ilog2()) / SAMPLE) - 1) == 0 {
            self.learn(sweep, step, frontier);
        }
        let dead_ends = self.steps[step].as_ref().and_then(|tables| tables.dead_ends.as_ref());
        dead_ends.is_some_and(|dead_ends| dead_ends.matched(frontier) != 0)
    }

    #[cold]
    fn learn(&mut self, sweep: &Sweep, step: usize, frontier: u64) {
        let (moves, visits) = (sweep.moves(&sweep.steps[step]), self.visits[step]);
        if let Some(tables) = &mut self.steps[step] {
            tables.sample.push(frontier);
            if visits.is_power_of_two() && visits.ilog2().is_multiple_of(2) && visits >= 8 * BUSY {
                let patterns = sweep.dead_ends(step, &mut tables.sample);
                tables.dead_ends =
                    (!patterns.is_empty()).then(|| Patterns::new(patterns.into_iter()));
                tables.sample.clear();
            }
        } else if self.tables + moves.len().div_ceil(64) < MOST_TABLES {
            let fits = moves.chunks(64).map(|moves| {
                let patches = moves.iter().flat_map(|chosen| sweep.patches(chosen));
                Patterns::new(patches.map(|patch| Pattern { clear: patch.full, set: 0 }))
            });
            self.tables += 1 + fits.len();
            self.steps[step] = Some(Box::new(Tables { fits: fits.collect(), ..Tables::default() }));
        }
    }

    /// The first move of `step` that fits `frontier`, from move `first` on, and the work to find it.
    #[inline]
    pub(super) fn next_move(
        &self,
        sweep: &Sweep,
        step: usize,
        first: usize,
        frontier: &[u64],
    ) -> (Option<usize>, usize) {
        let Some(Some(tables)) = self.steps.get(step) else {
            let untried = &sweep.moves(&sweep.steps[step])[first..];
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
