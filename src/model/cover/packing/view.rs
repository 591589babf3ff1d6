//! A cover seen as a packing.
//!
//! A *gap* is an option that is one primary item and nothing else, so it leaves that item out. All other options are the
//! sets. A set weighs as much as it has primary items without a gap that is free. If only gaps cost anything, a
//! solution then costs the number of those items less the weight of its sets.

use super::Packing;
use super::relaxation::{Precision, Prices, UNIT};
use super::score::Score;
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::model::cover::presolve::{Cutter, Part};
use crate::model::cover::{Bounds, Cover};

/// What becomes of the *needs*: the items that a solution must hold, such as the count of a piece.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Needs {
    Hard,
    /// A need adds to the weight of its sets instead, and costs are ignored. A packing of [full](View::full) weight is a
    /// solution, so "do these pieces fit?" becomes "how many of them fit?". Among several needs, one with a range stays hard.
    Soft,
}

pub(crate) struct View<'a> {
    cover: &'a Cover,
    pub packing: Packing,
    /// The option of each set, ascending.
    pub options: Vec<u32>,
    /// What the sets of a solution weigh if it costs nothing, before the packing's `unit` is divided out.
    pub full: i64,
    /// The cheapest gap of each primary item.
    gaps: Vec<Option<u32>>,
    /// If only one item is needed, the packing has no bound on it, since sets that are too many can be dropped.
    only_need: Option<u32>,
}

impl Cover {
    pub(crate) fn is_gap(&self, option: u32) -> bool {
        self.options[option as usize].len() == 1
    }

    /// Whether only gaps cost anything.
    pub(crate) fn is_packing(&self) -> bool {
        self.all_options().all(|option| !self.is_costly(option) || self.is_gap(option))
    }

    /// With hard `needs`, this cover must [be a packing](Self::is_packing).
    pub(crate) fn view(&self, needs: Needs, meter: &mut Meter) -> Result<View<'_>> {
        meter.tick(4 * self.options.total())?;
        let is_free = |option: u32| needs == Needs::Soft || !self.is_costly(option);
        let (mut gaps, mut sets, mut options) =
            (vec![None; self.primaries], Self::default(), Vec::new());
        for (items, option) in self.options.iter().zip(0..) {
            if self.is_gap(option) {
                let gap = &mut gaps[items[0] as usize];
                *gap = gap.filter(|&earlier| is_free(earlier)).or(Some(option));
            } else {
                sets.options.push(items.iter().copied());
                options.push(option);
            }
        }
        let own = gaps.iter().map(|gap| gap.map_or(Bounds::ONCE, |_| Bounds::AT_MOST_ONCE));
        sets.bounds = own.chain(self.bounds.iter().copied()).collect();
        // For each item, how often a solution that costs nothing holds it, if that adds to the weight.
        let mut due = Vec::from_iter(gaps.iter().map(|gap| u32::from(!gap.is_some_and(is_free))));
        due.resize(self.items(), 0);
        let mut only_need = None;
        if needs == Needs::Soft {
            let needed =
                Vec::from_iter((0..self.items()).filter(|&item| sets.bounds[item].least > 0));
            for &item in &needed {
                let Bounds { least, most } = sets.bounds[item];
                if needed.len() == 1 && least <= most {
                    (due[item], sets.bounds[item], only_need) =
                        (least, Bounds::ANY, Some(item as u32));
                } else if least == most {
                    (due[item], sets.bounds[item].least) = (least, 0);
                }
            }
        }
        let weight =
            |items: &[u32]| items.iter().filter(|&&item| due[item as usize] > 0).count() as u32;
        let (weights, full) =
            (sets.options.iter().map(weight).collect(), due.iter().copied().map(i64::from).sum());
        Ok(View {
            cover: self,
            packing: Packing::new(sets, weights, 1),
            options,
            full,
            gaps,
            only_need,
        })
    }
}

impl View<'_> {
    /// The solution that has these `sets`, and a gap for each primary item that they leave out.
    pub(crate) fn solution(&self, sets: impl Iterator<Item = u32>) -> Vec<u32> {
        let (cover, mut gaps) = (self.cover, self.gaps.clone());
        let mut options = Vec::from_iter(sets.map(|set| self.options[set as usize]));
        if let Some(item) = self.only_need {
            options.retain(|&option| cover.options[option as usize].contains(&item));
            options.truncate(self.full as usize);
        }
        let covered = options.iter().flat_map(|&option| cover.primaries_of(option));
        covered.for_each(|&primary| gaps[primary as usize] = None);
        options.into_iter().chain(gaps.into_iter().flatten()).collect()
    }

    pub(crate) async fn prices(&self, meter: &mut Meter) -> Result<Prices> {
        self.packing.prices(Precision::Fine, &Score::new(i64::MAX), meter).await
    }

    /// A smaller cover that has all solutions of at most `cost`, or `None` if the `prices` show that there are none.
    ///
    /// Such a solution can lose only so much against the relaxation's bound. So it has no option that loses more, and
    /// it fills each item whose price is more.
    pub(crate) fn affordable(
        &self,
        prices: &Prices,
        cost: u32,
        meter: &mut Meter,
    ) -> Result<Option<Part>> {
        let Self { cover, packing, full, .. } = self;
        meter.tick(2 * cover.options.total())?;
        let weight = packing.in_units(full - i64::from(cost));
        let (slack, mut surpluses) =
            (prices.bound(packing) - weight * UNIT, prices.surpluses(packing));
        if slack < 0 {
            return Ok(None);
        }
        let mut loss = |option: u32| match cover.is_gap(option) {
            true => prices.0[cover.options[option as usize][0] as usize],
            false => surpluses.next().map_or(0, |surplus| -surplus),
        };
        let options = cover.all_options().filter(|&option| loss(option) <= slack).collect();
        let bounds = |item: u32| {
            let (Bounds { least, most }, price) = (cover.bounds_of(item), prices.0[item as usize]);
            let spare = if price > 0 { slack / price } else { i64::from(most) };
            Bounds { least: (i64::from(most) - spare).max(least.into()) as u32, most }
        };
        let primaries = (0..cover.primaries as u32).collect();
        Cutter::new(cover).cut(primaries, options, cover.secondaries(), bounds, meter).map(Some)
    }
}
