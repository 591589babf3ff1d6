//! Makes the labels of a solution smallest, by asking item by item for a smaller one.
//!
//! It is for large boards with many solutions, where a small change nearby answers most queries.
//!
//! Invariant: the labels before the current primary item are final, only options that have them are
//! live or taken, and the *incumbent* is a solution of such options. If no live option has a smaller
//! label than the incumbent at the item, its label is final for free. Else a query asks for a solution
//! with the smallest label that a live option has.

mod incumbent;
mod solver;
mod window;

use incumbent::Incumbent;
pub(super) use solver::QuerySolver;
use window::{Window, relaxed};

use super::matrix::Cover;
use super::presolve::{Cutter, Live, Part};
use crate::base::error::Result;
use crate::base::work::{Meter, Method, Outcome};

/// The band before a query has so many times the primary items of its window, or of a window of
/// `label_band_window` if that is larger.
const BAND: u32 = 16;

/// The label that an option gives one of its primary items.
pub(super) type Label<'a> = &'a dyn Fn(u32, u32) -> u8;

/// Some of the open primary items. If they alone have no cover, the answer to a query is no.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Region {
    /// Those around the query.
    Window,
    /// The query's item and those before it. An item with a final label stays open if that label does not
    /// tell the tiles apart, so a choice has effects all along the labeled rows.
    Band,
}

pub(super) struct LabelQueries<'a> {
    /// During a query, it is restricted to the label that is asked for.
    pub live: Live<'a>,
    /// The mark of `live` before the current query.
    settled: usize,
    cutter: Cutter<'a>,
    incumbent: Incumbent<'a>,
    label: Label<'a>,
    /// The current primary item, and the label that the current query asks for.
    primary: u32,
    asked: u8,
    /// The region that refuted a query last, unless it has run out of work since. It is tried first, because
    /// the queries of one cover tend to fail for like reasons.
    first_region: Region,
}

impl<'a> LabelQueries<'a> {
    /// `cover` has no costs, and `solution` is one of its solutions.
    pub(super) fn new(
        cover: &'a Cover,
        label: Label<'a>,
        solution: &[u32],
        meter: &mut Meter,
    ) -> Result<Self> {
        let (live, cutter) = (Live::new(cover, meter)?, Cutter::new(cover));
        let incumbent = Incumbent::new(cover, solution);
        let mut queries = Self {
            live,
            settled: 0,
            cutter,
            incumbent,
            label,
            primary: 0,
            asked: 0,
            first_region: Region::Window,
        };
        queries.settle(meter)?;
        Ok(queries)
    }

    pub(super) fn solution(&self) -> Vec<u32> {
        self.incumbent.options()
    }

    /// Makes all removals so far final. They must have spared the incumbent.
    fn settle(&mut self, meter: &mut Meter) -> Result<()> {
        let conflict = self.live.propagate(meter)?;
        debug_assert!(conflict.is_none(), "the incumbent is a solution");
        self.settled = self.live.mark();
        Ok(())
    }

    /// Poses the next query that propagation does not answer. Returns false if all labels are final.
    pub(super) fn pose(&mut self, meter: &mut Meter) -> Result<bool> {
        while (self.primary as usize) < self.live.cover.primaries {
            meter.tick(1)?;
            let (primary, label) = (self.primary, self.label);
            let current = label(self.incumbent.at[primary as usize], primary);
            let labels = self.live.options(primary).map(|option| label(option, primary));
            let least = labels.fold(current, u8::min);
            self.live.remove_where(primary, |option| label(option, primary) != least);
            self.asked = least;
            if least == current {
                self.settle(meter)?;
                self.primary += 1;
            } else if self.live.propagate(meter)?.is_some() {
                self.respond(None, meter)?;
            } else {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Ends the current query. A search has `found` the options that replace those of the incumbent on their primary
    /// items, or that no solution has the label.
    pub(super) fn respond(&mut self, found: Option<Vec<u32>>, meter: &mut Meter) -> Result<()> {
        let Self { primary, label, asked, .. } = *self;
        self.live.undo(self.settled);
        match found {
            Some(options) => self.incumbent.replace(&options),
            None => self.live.remove_where(primary, |option| label(option, primary) == asked),
        }
        self.settle(meter)
    }

    /// Tries to answer the current query within ever larger windows, of up to `widest` primary items, each
    /// with a little work by `solve`. So most queries cost little, whatever the size of the cover.
    pub(super) async fn ask_nearby(
        &mut self,
        solve: impl AsyncFn(&Cover, &mut Meter) -> Result<Option<Vec<u32>>>,
        widest: usize,
        meter: &mut Meter,
    ) -> Result<Outcome<Vec<u32>>> {
        let within = async |steps, cover: &Cover, meter: &mut Meter| {
            meter
                .within(steps, async |meter| solve(cover, meter).await.map(Outcome::of_search))
                .await
        };
        let Self { live, cutter, incumbent, .. } = self;
        let mut window = Window::new(incumbent, live, self.settled, self.primary, meter)?;
        let (mut size, mut band_start) = (meter.tuning.first_label_window, u32::MAX);
        while size <= widest.min(live.open_primaries() / 2) && window.grow(incumbent, live, size) {
            let steps = meter.tuning.label_window_work.of(size);
            let inside = window.inside(incumbent, live, cutter, meter)?;
            if let Outcome::Found(found) = within(steps, &inside.cover, meter).await? {
                return Ok(Outcome::Found([window.forced, inside.lift(found)].concat()));
            }
            let mut regions = vec![(Region::Window, window.open(live))];
            let least_size = meter.tuning.label_band_window;
            let start = self.primary.saturating_sub(BAND * size.max(least_size) as u32);
            let is_due = size >= least_size || self.first_region == Region::Band;
            // A band is tried only if it reaches further back than the one before.
            if is_due && start < band_start {
                band_start = start;
                let band = (start..=self.primary).filter(|&primary| live.is_open(primary));
                regions.push((Region::Band, band.collect()));
            }
            regions.sort_by_key(|&(region, _)| region != self.first_region);
            for (region, primaries) in regions {
                let steps = meter.tuning.label_window_work.of(primaries.len().max(size));
                let relaxed = relaxed(primaries, live, cutter, meter)?;
                match within(steps, &relaxed.cover, meter).await? {
                    Outcome::Impossible(()) => {
                        self.first_region = region;
                        return Ok(Outcome::Impossible(()));
                    }
                    // The band ran out of work, and a longer one likely would too. So this query tries no
                    // other band, and the next begins with its window.
                    Outcome::GaveUp if region == Region::Band => {
                        (self.first_region, band_start) = (Region::Window, 0);
                    }
                    Outcome::GaveUp | Outcome::Found(_) => {}
                }
            }
            size = 2 * window.primaries.len();
        }
        Ok(Outcome::GaveUp)
    }

    /// Removes options by the [capacity argument](Live::enforce_capacities), and returns whether it
    /// shows that there is no solution. It is for a stock of colors, which no window sees as a whole.
    pub(super) fn exceeds_capacities(&mut self, meter: &mut Meter) -> Result<bool> {
        let refute = |meter: &mut Meter| {
            Ok(Outcome::<()>::of_refuter(!self.live.enforce_capacities(meter)?))
        };
        Ok(!meter.try_method(Method::Capacities, refute)?.has_given_up())
    }

    /// The same between two queries, where its removals are final.
    pub(super) fn settle_capacities(&mut self, meter: &mut Meter) -> Result<()> {
        self.exceeds_capacities(meter)?;
        self.settle(meter)
    }

    /// The options that the current query forces, and the cover of all that is open after them.
    pub(super) fn rest(&mut self, meter: &mut Meter) -> Result<(Vec<u32>, Part)> {
        Ok((self.live.taken_since(self.settled).collect(), self.cutter.rest(&self.live, meter)?))
    }
}
