//! How many cheapest solutions a cover has.

use std::borrow::Cow;
use std::cell::Cell;

use num_bigint::BigUint;

use super::find::Cheapest;
use crate::base::error::Result;
use crate::base::work::{Meter, Method, Outcome, Scheduler};
use crate::model::cover::count::{FrontierCount, Share, Total};
use crate::model::cover::frontier::{Order, Sweep};
use crate::model::cover::presolve::Part;
use crate::model::cover::symmetry::Orbits;
use crate::model::cover::{Automorphism, Cover};

/// Which solutions are counted.
#[derive(Clone, Copy)]
pub(crate) struct Counting {
    /// Whether solutions that a symmetry maps onto each other count as one.
    pub distinct: bool,
    /// The count stops here.
    pub at_most: Option<u64>,
    /// Which share of them, for `--part`. With `distinct`, the whole is counted and then divided.
    pub share: Share,
}

impl Counting {
    pub(crate) const ALL: Self = Self { distinct: false, at_most: None, share: Share::WHOLE };
}

/// What a count is given besides its cover.
#[derive(Clone, Copy)]
pub(crate) struct Question<'a> {
    pub which: Counting,
    pub symmetries: &'a [Automorphism],
    pub jobs: usize,
    /// Whether it moves the progress line. A count that is only a step of another does not.
    pub shows_progress: bool,
}

/// The part of the progress line that a count fills: number `index` of so many equal ones. A count that is split
/// into cases gives each its own.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Stretch {
    index: usize,
    of: usize,
}

impl Stretch {
    const WHOLE: Self = Self { index: 0, of: 1 };
}

impl Cover {
    /// The number of cheapest solutions.
    pub(crate) async fn count(&self, question: Question<'_>, meter: &mut Meter) -> Result<BigUint> {
        match question.which.at_most {
            None => self.count_all(question, meter).await,
            Some(0) => Ok(BigUint::ZERO),
            Some(most) => self.count_up_to(most, question, meter).await,
        }
    }

    /// The same among the solutions that have only these ascending `options`.
    pub(crate) async fn count_among(
        &self,
        options: Vec<u32>,
        question: Question<'_>,
        meter: &mut Meter,
    ) -> Result<BigUint> {
        let part = self.only(options, meter)?;
        let symmetries = &part.symmetries(question.symmetries, meter)?;
        part.cover.count(Question { symmetries, ..question }, meter).await
    }

    /// Listing up to `most` races the full count. It gets little of the work until it has come a good part
    /// of its way.
    async fn count_up_to(
        &self,
        most: u64,
        question: Question<'_>,
        meter: &mut Meter,
    ) -> Result<BigUint> {
        let (tuning, listed) = (meter.tuning, &Cell::new(0));
        let list = async |meter: &mut Meter| {
            let symmetries = if question.which.distinct { question.symmetries } else { &[] };
            let mut visit = |_: &[u32]| {
                listed.set(listed.get() + 1);
                Ok(listed.get() < most)
            };
            self.each(symmetries, 1, &mut visit, meter).await?;
            Ok(Outcome::Found(listed.get().into()))
        };
        let count = async |meter: &mut Meter| {
            Ok(Outcome::Found(self.count_all(question, meter).await?.min(most.into())))
        };

        let (mut race, tickets) = (Scheduler::new(meter), tuning.bounded_count_tickets);
        race.add(Method::BoundedListing, list)
            .when(|| question.which.share == Share::WHOLE)
            .tickets_by(move || if listed.get() >= most / tickets { tickets } else { 1 });
        let head_start = tuning.bounded_listing_alone.of(self.options.total());
        let count = race.add(None, count).tickets(tickets).after(head_start);
        if most > tuning.listable_bound {
            count.essential();
        }
        race.answer().await.map(Option::unwrap_or_default)
    }

    /// The count without `at_most`. By Burnside's lemma, the number of classes is the mean number
    /// of solutions that a symmetry fixes.
    async fn count_all(&self, question: Question<'_>, meter: &mut Meter) -> Result<BigUint> {
        meter.begin(Method::FrontierCount);
        if !question.which.distinct {
            return Ok(self.total(question, Stretch::WHOLE, meter).await?.ways);
        }
        let whole = Question { which: Counting::ALL, ..question };
        let Total { cost, mut ways } = self.total(whole, Stretch::WHOLE, meter).await?;
        if ways == BigUint::ZERO {
            return Ok(ways);
        }
        for symmetry in question.symmetries {
            let (mut cover, costs) = self.fixed_by(symmetry, meter)?;
            // Only the frontier count takes options that cost more than 1, or hold an item twice.
            let is_plain = costs.iter().all(|&cost| cost <= 1)
                && cover.options.iter().all(|items| items.is_sorted_by(|one, other| one < other));
            let fixed = if is_plain {
                cover.costly = costs.iter().map(|&cost| cost > 0).collect();
                cover.total(Question { symmetries: &[], ..whole }, Stretch::WHOLE, meter).await?
            } else {
                let sweep = &Sweep::new(&cover, &cover.narrowest(meter)?.primaries, meter)?;
                let costs = if self.has_costs() { &costs[..] } else { &[] };
                let count = FrontierCount { sweep, costs, jobs: question.jobs, report: &|_, _| () };
                count.run(Share::WHOLE, meter).await?.0
            };
            if fixed.cost == cost {
                ways += fixed.ways;
            }
        }
        Ok(question.which.share.out_of(ways / (question.symmetries.len() + 1)))
    }

    /// The solutions in the question's share. The counts of independent parts multiply, and only the
    /// largest part is divided into shares.
    async fn total(
        &self,
        question: Question<'_>,
        stretch: Stretch,
        meter: &mut Meter,
    ) -> Result<Total> {
        let affordable = self.near_cheapest(meter).await?;
        let (cover, question) = match &affordable {
            // The symmetries do not map it onto itself.
            Some(part) => (&part.cover, Question { symmetries: &[], ..question }),
            None => (self, question),
        };
        let Some((forced, parts)) = cover.presolved(meter)? else { return Ok(Total::default()) };
        let (mut cost, mut factors) = (cover.cost(&forced).into(), Vec::new());
        if parts.is_empty() {
            factors.push(question.which.share.out_of(1u8.into()));
        }
        for (index, part) in parts.iter().enumerate() {
            let is_largest = index + 1 == parts.len();
            let which = if is_largest { question.which } else { Counting::ALL };
            let total = part
                .total(Question { which, ..question }, is_largest.then_some(stretch), meter)
                .await?;
            if total.ways == BigUint::ZERO {
                return Ok(total);
            }
            cost += total.cost;
            factors.push(total.ways);
        }
        // In pairs, since one growing product would take quadratic time.
        while factors.len() > 1 {
            meter.check()?;
            factors = factors.chunks(2).map(|pair| pair.iter().product()).collect();
        }
        Ok(Total { cost, ways: factors.swap_remove(0) })
    }

    /// The same for a cover without costs, as a sum over the orbits of the options of one `piece`.
    async fn total_by_cases(
        &self,
        piece: &Orbits,
        question: Question<'_>,
        meter: &mut Meter,
    ) -> Result<Total> {
        let mut total = Total::default();
        for (index, &(leader, size)) in piece.leaders.iter().enumerate() {
            let case = self.case(piece.item, leader, meter)?;
            let question =
                Question { symmetries: &case.symmetries(question.symmetries, meter)?, ..question };
            let stretch = Stretch { index, of: piece.leaders.len() };
            total.ways += Box::pin(case.cover.total(question, stretch, meter)).await?.ways * size;
        }
        Ok(total)
    }
}

impl Part {
    /// The frontier count, which reports its progress if it has a `stretch`.
    async fn total(
        &self,
        question: Question<'_>,
        stretch: Option<Stretch>,
        meter: &mut Meter,
    ) -> Result<Total> {
        meter.pause().await;
        let (budget, tuning, share) = (meter.budget.clone(), meter.tuning, question.which.share);
        let shown = stretch.filter(|_| question.shows_progress);
        let report =
            &|done, _| budget.report(shown.map(|own| (own.index as f64 + done) / own.of as f64));
        let (group, by_needs) =
            (self.symmetries(question.symmetries, meter)?, self.cover.by_needs());
        // `pieces` are the items by which symmetry may be broken.
        let (cover, group, pieces) = match &by_needs {
            Some(part) => (
                Cow::Borrowed(&part.cover),
                part.symmetries(&group, meter)?,
                0..part.cover.primaries as u32,
            ),
            None => (self.cover.with_spare_area(), group, self.cover.secondaries()),
        };
        let cover = &*cover;
        let Order { primaries: order, width, .. } = cover.narrowest(meter)?;
        let is_compact = 100 * width >= tuning.percent_for_cases * cover.primaries as u64;
        let is_large = cover.options.len() >= tuning.options_for_cases;
        // Only the largest part is split, and its cases are not split again.
        let may_split = stretch == Some(Stretch::WHOLE)
            && is_compact
            && is_large
            && !cover.has_costs()
            && by_needs.is_none();
        let orbits = if may_split || !group.is_empty() {
            cover.orbits(pieces, &group, &order, meter)?
        } else {
            Vec::new()
        };
        let choose = |meter: &mut Meter| {
            let piece = if may_split { cover.most_hindering(&orbits, meter)? } else { None };
            Ok(Outcome::of_heuristic(piece.filter(|piece| piece.leaders.len() > 1)))
        };
        if let Outcome::Found(piece) = meter.try_method(Method::CaseAnalysis, choose)? {
            return cover
                .total_by_cases(piece, Question { symmetries: &group, ..question }, meter)
                .await;
        }
        let reduced = meter
            .try_method(Method::SymmetryBreaking, |meter| {
                meter.tick(cover.options.total())?;
                Ok(Outcome::of_heuristic(cover.reduced(&orbits)))
            })?
            .found();
        let swept = reduced.as_ref().unwrap_or(cover);
        let sweep = &Sweep::new(swept, &order, meter)?;
        let count = FrontierCount { sweep, costs: &swept.costs(), jobs: question.jobs, report };
        let (mut total, is_divided) = count.run(share, meter).await?;
        if !is_divided {
            total.ways = share.out_of(total.ways);
        } else if share != Share::WHOLE && cover.has_costs() {
            // The cheapest solutions of a share may cost more than those of the whole.
            let best = cover.cheapest(meter).await?.map(Cheapest::any);
            if best.is_none_or(|best| total.cost > u64::from(cover.cost(&best))) {
                total = Total::default();
            }
        }
        meter.win(Method::FrontierCount);
        Ok(total)
    }
}
