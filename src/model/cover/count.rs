//! How many cheapest solutions a cover has.
//!
//! The counts of independent parts multiply. Each part has a census, and beside it a search gets a
//! small share of the work, since it wins where solutions are few and frontiers are many.

use num_bigint::BigUint;

use super::branch::Branch;
use super::census::{Census, Progress, Sizes, Total};
use super::find::Cheapest;
use super::parts::Part;
use super::sweep::Sweep;
use super::{Cover, Symmetry, rounds};
use crate::base::error::{Error, Result};
use crate::base::limits;
use crate::base::work::Meter;

/// One of several shares of a count, which add up to it on any machines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Share {
    /// From 0.
    pub index: usize,
    pub of: usize,
}

const MOST_SHARES: usize = 100_000;

impl Share {
    pub(crate) const WHOLE: Self = Self { index: 0, of: 1 };

    /// Share `part` of `of`, as people count them.
    pub(crate) fn new(part: usize, of: usize) -> Result<Self> {
        if of > MOST_SHARES {
            Err(Error::input(format!("a count has at most {} parts", limits::grouped(MOST_SHARES))))
        } else if !(1..=of).contains(&part) {
            Err(Error::input(format!("there is no part {part} of {of}: parts are counted from 1")))
        } else {
            Ok(Self { index: part - 1, of })
        }
    }

    /// This share of a count that was too little work to divide.
    pub(crate) fn out_of(self, count: BigUint) -> BigUint {
        (count + (self.of - 1 - self.index)) / self.of
    }
}

/// What to count, and with how many threads.
#[derive(Clone, Copy)]
pub(crate) struct Question<'a> {
    pub symmetries: &'a [Symmetry],
    /// Whether solutions that a symmetry maps onto each other count as one.
    pub distinct: bool,
    /// The count stops here.
    pub at_most: Option<u64>,
    /// With `distinct`, each share is all the work.
    pub share: Share,
    pub jobs: usize,
    /// A costly way to show that there is no solution. It is asked when much work has found none.
    pub is_refuted: &'a dyn Fn(&mut Meter) -> Result<bool>,
}

/// The search gets one check of work for so many frontiers of the census, on each thread.
const FRONTIERS_PER_CHECK: usize = 1 << 18;
/// After the work of so many frontiers without a solution, there may well be none.
const FRONTIERS_TO_DOUBT: usize = 1 << 21;
/// With more solutions than this, the search goes on only if the census is short of memory.
const FEW_SOLUTIONS: u64 = 256;

/// A count by listing, which can be paused.
struct Tally<'a> {
    cover: &'a Cover,
    search: Option<Branch<'a>>,
    found: u64,
}

impl Tally<'_> {
    /// Returns whether all solutions are found.
    fn go_on(&mut self, checks: usize, meter: &mut Meter) -> Result<bool> {
        let search = self.search.get_or_insert_with(|| Branch::new(self.cover));
        let outcome = meter.attempt_checks(checks, |meter| {
            while let Some(solution) = search.next(meter)? {
                self.found += 1;
                meter.tick(solution.len())?;
            }
            Ok(())
        });
        Ok(outcome?.is_some())
    }
}

impl Cover {
    /// The number of cheapest solutions.
    pub(crate) fn count(&self, question: Question, meter: &mut Meter) -> Result<BigUint> {
        let Some(most) = question.at_most else {
            return self.count_all(question, Sizes::default(), meter);
        };
        if most == 0 {
            return Ok(BigUint::ZERO);
        }
        let capped = |meter: &mut Meter| {
            Ok(self.count_all(question, Sizes::default(), meter)?.min(most.into()))
        };
        if question.share != Share::WHOLE {
            return capped(meter);
        }
        let symmetries = if question.distinct { question.symmetries } else { &[] };
        let first = 64 + self.options.total() / 256;
        for checks in rounds(first) {
            let mut found = 0;
            let mut visit = |_: &[u32]| {
                found += 1;
                Ok(found < most)
            };
            if meter
                .attempt_checks(checks, |meter| self.each(symmetries, 1, &mut visit, meter))?
                .is_some()
            {
                return Ok(found.into());
            } else if let Some(count) = meter.attempt_checks(checks, capped)? {
                return Ok(count);
            } else if checks == 2 * first && found == 0 && (question.is_refuted)(meter)? {
                return Ok(BigUint::ZERO);
            }
        }
        capped(meter)
    }

    /// The count without `at_most`. By Burnside's lemma, the number of classes is the mean number
    /// of solutions that a symmetry fixes.
    pub(super) fn count_all(
        &self,
        question: Question,
        sizes: Sizes,
        meter: &mut Meter,
    ) -> Result<BigUint> {
        if !question.distinct {
            return Ok(self.total(question, sizes, meter)?.ways);
        }
        let whole = Question { share: Share::WHOLE, ..question };
        let Total { cost, mut ways } = self.total(whole, sizes, meter)?;
        if ways == BigUint::ZERO {
            return Ok(ways);
        }
        for symmetry in question.symmetries {
            let (mut cover, costs) = self.fixed_by(symmetry);
            let is_plain = costs.iter().all(|&cost| cost <= 1)
                && cover.options.iter().all(|items| items.is_sorted_by(|one, other| one < other));
            let fixed = if is_plain {
                cover.costly = costs.iter().map(|&cost| cost > 0).collect();
                cover.total(Question { symmetries: &[], ..whole }, sizes, meter)?
            } else {
                let sweep = cover.narrowest_sweep(meter)?;
                let costs = if self.has_costs() { &costs[..] } else { &[] };
                let census = Census { sweep: &sweep, costs, jobs: question.jobs, sizes }.run(
                    Share::WHOLE,
                    &mut |_, _| Ok(true),
                    meter,
                )?;
                census.unwrap_or_default().0
            };
            if fixed.cost == cost {
                ways += fixed.ways;
            }
        }
        Ok(question.share.out_of(ways / (question.symmetries.len() + 1)))
    }

    /// The solutions in the question's share. Only the largest part is shared out.
    fn total(&self, question: Question, sizes: Sizes, meter: &mut Meter) -> Result<Total> {
        let Some(whole) = self.parts() else { return Ok(Total::default()) };
        let (mut cost, mut factors) = (self.cost(&whole.forced).into(), Vec::new());
        if whole.parts.is_empty() {
            factors.push(question.share.out_of(1u8.into()));
        }
        for (index, part) in whole.parts.iter().enumerate() {
            let is_largest = index + 1 == whole.parts.len();
            let share = if is_largest { question.share } else { Share::WHOLE };
            let total = part.total(Question { share, ..question }, is_largest, sizes, meter)?;
            if total.ways == BigUint::ZERO {
                return Ok(total);
            }
            cost += total.cost;
            factors.push(total.ways);
        }
        // In pairs, since one growing product would take quadratic time.
        while factors.len() > 1 {
            meter.budget.check()?;
            factors = factors.chunks(2).map(|pair| pair.iter().product()).collect();
        }
        Ok(Total { cost, ways: factors.swap_remove(0) })
    }
}

impl Part {
    fn total(
        &self,
        question: Question,
        reports: bool,
        sizes: Sizes,
        meter: &mut Meter,
    ) -> Result<Total> {
        let (cover, Question { share, jobs, .. }) = (&self.cover, question);
        let costs: Vec<u8> = if cover.has_costs() {
            cover.costly.iter().map(|&costly| costly.into()).collect()
        } else {
            Vec::new()
        };
        let mut tally = Tally { cover, search: None, found: 0 };
        // Shares must agree on the method, so with them the search has just one turn, at the start.
        let may_search = costs.is_empty() && share == Share::WHOLE;
        if costs.is_empty() && !may_search && tally.go_on(sizes.search, meter)? {
            return Ok(Total { cost: 0, ways: share.out_of(tally.found.into()) });
        }
        let order = cover.orders_by_width().swap_remove(0).1;
        let reduced = self.reduced(question.symmetries, &order);
        let sweep = Sweep::new(reduced.as_ref().unwrap_or(cover), &order, meter)?;
        let (mut credit, mut work) = (0, 0);
        let mut watch = |progress: Progress, meter: &mut Meter| {
            if reports && progress.work > 256 {
                meter.budget.report(Some(progress.done));
            }
            let has_doubt = work < FRONTIERS_TO_DOUBT && work + progress.work >= FRONTIERS_TO_DOUBT;
            work += progress.work;
            if has_doubt && tally.found == 0 && (question.is_refuted)(meter)? {
                return Ok(false);
            }
            credit += progress.work / jobs;
            let checks = credit / FRONTIERS_PER_CHECK;
            credit %= FRONTIERS_PER_CHECK;
            let is_turn =
                may_search && checks > 0 && (tally.found <= FEW_SOLUTIONS || progress.is_split);
            Ok(!(is_turn && tally.go_on(checks, meter)?))
        };
        let census = Census { sweep: &sweep, costs: &costs, jobs, sizes };
        let Some((mut total, is_shared)) = census.run(share, &mut watch, meter)? else {
            return Ok(Total { cost: 0, ways: tally.found.into() });
        };
        if !is_shared {
            total.ways = share.out_of(total.ways);
        } else if share != Share::WHOLE && !costs.is_empty() {
            // The cheapest solutions of a share may cost more than those of the whole.
            let best = match cover.cheapest(meter)? {
                Cheapest::One(solution) => solution,
                Cheapest::All(diagram) => diagram.any(),
            };
            if best.is_none_or(|best| total.cost > cover.cost(&best).into()) {
                total = Total::default();
            }
        }
        Ok(total)
    }
}
