//! The methods for a packing, each with as few others as it can do with.

use std::cell::RefCell;

use super::super::Cover;
use super::super::packing::{Component, Needs, Precision, Reduction};
use super::{cheapest, random_cover, run, solutions, sorted};
use crate::base::random::Random;
use crate::base::work::{Budget, Meter, Method, Outcome, Tuning};

/// Runs `test` on many packings, with their cheapest solutions.
fn for_random_packings(mut test: impl FnMut(&Cover, &[Vec<u32>], u64)) {
    for seed in 0..600 {
        let random = &mut Random::new(seed);
        let Cover { primaries, mut bounds, options, .. } = random_cover(random, 20);
        bounds
            .iter_mut()
            .filter(|_| seed % 2 == 0)
            .for_each(|bounds| *bounds = super::Bounds::AT_MOST_ONCE);
        let mut cover = Cover { primaries, bounds, ..Cover::default() };
        let sets =
            options.iter().filter(|items| random.percent(if items.len() > 1 { 80 } else { 30 }));
        sets.for_each(|items| cover.options.push(items.iter().copied()));
        cover.costly = vec![false; cover.options.len()];
        for primary in (0..primaries as u32).filter(|_| seed % 4 != 1 || random.percent(90)) {
            cover.options.push([primary]);
            cover.costly.push(true);
        }
        test(&cover, &cheapest(&cover), seed);
    }
}

#[test]
fn the_cheapest_is_found_without_the_other_searches() {
    const PACKING: Tuning = Tuning::TINY.without(Method::RisingCost).without(Method::Diagram);
    const PROOF: Tuning = PACKING.without(Method::Refilling);
    static TUNINGS: [Tuning; 4] = [
        PACKING,
        PROOF,
        PROOF.without(Method::Dominance),
        PROOF.without(Method::Dominance).without(Method::Matching),
    ];
    for_random_packings(|cover, best, seed| {
        for tuning in &TUNINGS {
            let found = run(tuning, async |meter| cover.any(meter).await).map(sorted);
            assert!(found.map_or(best.is_empty(), |found| best.contains(&found)), "seed {seed}");
        }
    });
}

#[test]
fn refilling_keeps_to_the_rules_and_mostly_meets_the_optimum() {
    static WHOLE: Tuning = Tuning::STANDARD.without(Method::Dominance);
    // For packings whose items are all cliques, and for the others: how many were tried, and how many met.
    let mut tallies = [[0; 2]; 2];
    for_random_packings(|cover, best, seed| {
        let all = solutions(cover);
        let Some(dearest) = all.iter().max_by_key(|solution| cover.cost(solution)) else { return };
        run(&WHOLE, async |meter| {
            let view = cover.view(Needs::Hard, meter)?;
            let Some(whole) = view.components(Some(dearest), Reduction::Whole, meter).await?.pop()
            else {
                return Ok(());
            };
            let Component { packing, sets, score } = &whole;
            score.limit((view.full - i64::from(cover.cost(&best[0]))) / packing.unit);
            let refill = async |meter: &mut Meter| {
                let prices = packing.prices(Precision::Fine, score, meter).await?;
                packing.by_refilling(&prices, score, meter).await.map(Outcome::Found)
            };
            meter.within(1 << 17, refill).await?;
            let found = score.best().clone().unwrap();
            let found = sorted(view.solution(found.iter().map(|&set| sets[set as usize])));
            assert!(all.contains(&found), "seed {seed}");
            let [tried, met] = &mut tallies[seed as usize % 2];
            (*tried, *met) = (*tried + 1, *met + usize::from(best.contains(&found)));
            Ok(())
        });
    });
    assert!(
        tallies.iter().all(|&[tried, met]| 10 * met >= 7 * tried && tried > 100),
        "{tallies:?}"
    );
}

#[test]
fn an_approximation_reports_solutions_and_true_bounds() {
    let mut closed = 0;
    for_random_packings(|cover, best, seed| {
        let reports = RefCell::new(Vec::new());
        let report =
            |found: &[u32], least| reports.borrow_mut().push((sorted(found.to_vec()), least));
        run(&Tuning::TINY, async |meter| {
            meter
                .within(1 << 14, async |meter| {
                    cover.approximate(&report, meter).await.map(Outcome::Found)
                })
                .await
        });
        let (reports, all) = (reports.into_inner(), solutions(cover));
        assert!(
            reports
                .iter()
                .all(|(found, least)| all.contains(found) && *least <= cover.cost(&best[0])),
            "seed {seed}"
        );
        assert!(
            reports.is_sorted_by(|early, late| cover.cost(&early.0) >= cover.cost(&late.0)),
            "seed {seed}"
        );
        closed +=
            usize::from(reports.last().is_some_and(|(found, least)| cover.cost(found) == *least));
    });
    assert!(closed > 300, "{closed}");
}

#[test]
fn no_option_of_a_cheapest_solution_is_ruled_out() {
    let mut dropped = 0;
    for_random_packings(|cover, best, seed| {
        let Some(first) = best.first() else { return };
        let kept = run(&Tuning::TINY, async |meter| {
            let view = cover.view(Needs::Hard, meter)?;
            view.affordable(&view.prices(meter).await?, cover.cost(first), meter)
        });
        let kept = kept.unwrap();
        let mut left =
            Vec::from_iter(cheapest(&kept.cover).into_iter().map(|found| kept.lift(found)));
        let mut best = best.to_vec();
        left.sort();
        best.sort();
        assert_eq!(left, best, "seed {seed}");
        dropped += cover.options.len() - kept.options.len();
    });
    assert!(dropped > 1000, "{dropped}");
}

#[test]
fn soft_needs_find_a_solution_exactly_if_there_is_one() {
    const PACKING: Tuning = Tuning::TINY.without(Method::DepthFirst).without(Method::Branching);
    static TUNINGS: [Tuning; 2] =
        [PACKING, PACKING.without(Method::Refilling).without(Method::Dominance)];
    let (mut outcomes, mut packings) = ([0; 2], 0);
    for_random_packings(|cover, _, seed| {
        let cover = Cover { costly: Vec::new(), ..cover.clone() };
        let all = solutions(&cover);
        for tuning in &TUNINGS {
            let mut meter = Meter::tuned(Budget::default(), tuning);
            let found = meter.run(async |meter| cover.any(meter).await).unwrap().map(sorted);
            assert!(found.map_or(all.is_empty(), |found| all.contains(&found)), "seed {seed}");
            packings += meter.stats().of(Method::Packing).wins;
        }
        outcomes[usize::from(all.is_empty())] += 1;
    });
    assert!(outcomes.iter().all(|&count| count > 30) && packings > 30, "{outcomes:?} {packings}");
}
