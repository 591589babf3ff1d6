//! One solution, all of them, and the smallest.

use super::super::Cover;
use super::super::diagram::{Diagram, Paths};
use super::super::frontier::Sweep;
use super::super::search::{Branching, DepthFirst, list_in_parallel};
use super::{for_random_covers, run, solutions, sorted, tuning};
use crate::base::work::{Meter, Method, Tuning};

fn sweep(cover: &Cover) -> Sweep {
    let meter = &mut Meter::default();
    Sweep::new(cover, &cover.narrowest(meter).unwrap().primaries, meter).unwrap()
}

fn depth_first(cover: &Cover, tuning: &'static Tuning) -> Vec<Vec<u32>> {
    let mut search = DepthFirst::new(sweep(cover), tuning);
    std::iter::from_fn(|| run(tuning, async |meter| search.next(meter).await)).collect()
}

/// `None` if the cover has no solution.
fn diagram(cover: &Cover) -> Option<Diagram> {
    run(&Tuning::STANDARD, async |meter| Diagram::new(cover, meter).await).verdict().unwrap().ok()
}

#[test]
fn each_search_lists_every_solution_once() {
    for_random_covers(|cover, _, seed| {
        let (all, tuning) = (solutions(cover), tuning(seed));
        let listed = depth_first(cover, tuning).into_iter().map(sorted);
        assert_eq!(sorted(listed.collect()), all, "seed {seed}");
        let mut search = Branching::new(cover, &mut Meter::default()).unwrap();
        let listed = std::iter::from_fn(|| run(tuning, async |meter| search.next(meter).await));
        assert_eq!(sorted(listed.map(sorted).collect()), all, "seed {seed}");
    });
}

#[test]
fn any_is_a_cheapest_solution() {
    for_random_covers(|cover, best, seed| {
        let found = run(tuning(seed), async |meter| cover.any(meter).await).map(sorted);
        assert!(found.map_or(best.is_empty(), |found| best.contains(&found)), "seed {seed}");
    });
}

#[test]
fn each_way_to_the_smallest_labels_finds_them() {
    static BY_QUERIES: Tuning = Tuning::TINY.without(Method::Diagram).without(Method::LabelWindows);
    for_random_covers(|cover, best, seed| {
        let label =
            |option: u32, primary: u32| ((option * 7 + primary * (seed % 2) as u32) / 3 % 3) as u8;
        let labels = |solution: &Vec<u32>| {
            let shown = |&option| {
                cover
                    .primaries_of(option)
                    .iter()
                    .map(move |&primary| (primary, label(option, primary)))
            };
            sorted(solution.iter().flat_map(shown).collect())
        };
        let check = |found: Option<Vec<u32>>| {
            assert_eq!(found.as_ref().map(labels), best.iter().map(labels).min(), "seed {seed}");
            assert!(found.is_none_or(|found| best.contains(&sorted(found))), "seed {seed}");
        };
        for tuning in [tuning(seed), &BY_QUERIES] {
            check(run(tuning, async |meter| {
                cover.smallest(&label, &Default::default(), meter).await
            }));
        }
        check(
            diagram(cover).map(|all| all.smallest(cover, &label, &mut Meter::default()).unwrap()),
        );
    });
}

#[test]
fn the_cheapest_solutions_are_listed_once_each() {
    for_random_covers(|cover, best, seed| {
        let mut listed = Vec::new();
        let mut visit = |solution: &[u32]| {
            listed.push(sorted(solution.to_vec()));
            Ok(true)
        };
        run(tuning(seed), async |meter| {
            cover.each(&[], 1 + seed as usize % 2, &mut visit, meter).await
        });
        assert_eq!(sorted(listed), best, "seed {seed}");
        let paths = Vec::from_iter(diagram(cover).iter().flat_map(Paths::new).map(sorted));
        assert_eq!(sorted(paths), best, "seed {seed}");
    });
}

#[test]
fn threads_list_in_the_order_of_one() {
    for_random_covers(|cover, best, seed| {
        if cover.primaries == 0 || best.len() < 3 {
            return;
        }
        let (all, jobs) = (depth_first(cover, tuning(seed)), 2 + seed as usize % 3);
        let (mut listed, limit) = (all[..1].to_vec(), if seed % 4 == 0 { 3 } else { usize::MAX });
        let mut visit = |solution: &[u32]| {
            listed.push(solution.to_vec());
            Ok(listed.len() < limit)
        };
        let goes_on = run(tuning(seed), async |meter| {
            list_in_parallel(&sweep(cover), jobs, 1, &mut visit, meter).await
        });
        assert_eq!(goes_on, Some(limit > 3), "seed {seed}");
        assert_eq!(listed, all[..limit.min(all.len())], "seed {seed}");
    });
}
