//! One solution, all of them, and the smallest.

use super::super::branch::Branch;
use super::super::descent::Descent;
use super::super::diagram::{Builder, Paths};
use super::super::list::relay;
use super::super::queries::LabelQueries;
use super::{for_random_covers, solutions, sorted};
use crate::base::work::Meter;

#[test]
fn each_search_lists_every_solution_once() {
    for_random_covers(|cover, _, seed| {
        let (all, meter) = (solutions(cover), &mut Meter::default());
        let mut descent = Descent::new(cover.narrowest_sweep(meter).unwrap());
        let listed = std::iter::from_fn(|| descent.next(meter).unwrap().map(sorted));
        assert_eq!(sorted(listed.collect()), all, "seed {seed}");
        let mut branch = Branch::new(cover);
        let listed = std::iter::from_fn(|| branch.next(meter).unwrap().map(sorted));
        assert_eq!(sorted(listed.collect()), all, "seed {seed}");
    });
}

#[test]
fn any_is_a_cheapest_solution() {
    for_random_covers(|cover, best, seed| {
        let found = cover.any(&mut Meter::default()).unwrap().map(sorted);
        assert!(found.map_or(best.is_empty(), |found| best.contains(&found)), "seed {seed}");
    });
}

#[test]
fn each_way_to_the_smallest_labels_finds_them() {
    for_random_covers(|cover, best, seed| {
        let meter = &mut Meter::default();
        let label =
            |option: u32, place: u32| ((option * 7 + place * (seed % 2) as u32) / 3 % 3) as u8;
        let labels = |solution: &Vec<u32>| {
            let shown = |&option| {
                cover.places_of(option).iter().map(move |&place| (place, label(option, place)))
            };
            sorted(solution.iter().flat_map(shown).collect())
        };
        let check = |found: Option<Vec<u32>>| {
            assert_eq!(found.as_ref().map(labels), best.iter().map(labels).min(), "seed {seed}");
            assert!(found.is_none_or(|found| best.contains(&sorted(found))), "seed {seed}");
        };
        check(cover.smallest(&label, &mut |_, _| Ok(false), meter).unwrap());
        let diagram = Builder::new(cover, meter).unwrap().finish(meter).unwrap().unwrap();
        check(diagram.smallest(cover, &label, meter).unwrap());
        if let Some(worst) = best.iter().max_by_key(|solution| labels(solution)) {
            let priced = cover.costing(cover.cost(worst), cover.cost(worst));
            let mut never = |_: &[u32], _: &mut Meter| Ok(false);
            let mut queries = LabelQueries::new(&priced, &label, &mut never, worst);
            queries.run(meter).unwrap();
            check(Some(queries.solution()));
        }
    });
}

#[test]
fn the_cheapest_solutions_are_listed_once_each() {
    for_random_covers(|cover, best, seed| {
        let (mut listed, meter) = (Vec::new(), &mut Meter::default());
        let mut visit = |solution: &[u32]| {
            listed.push(sorted(solution.to_vec()));
            Ok(true)
        };
        cover.each(&[], 1, &mut visit, meter).unwrap();
        assert_eq!(sorted(listed), best, "seed {seed}");
        let diagram = Builder::new(cover, meter).unwrap().finish(meter).unwrap().unwrap();
        assert_eq!(sorted(Paths::new(&diagram).map(sorted).collect()), best, "seed {seed}");
    });
}

#[test]
fn threads_list_in_the_order_of_one() {
    for_random_covers(|cover, best, seed| {
        if cover.places == 0 || best.len() < 3 {
            return;
        }
        let meter = &mut Meter::default();
        let sweep = cover.narrowest_sweep(meter).unwrap();
        let mut descent = Descent::new(sweep.clone());
        let all: Vec<_> = std::iter::from_fn(|| descent.next(meter).unwrap()).collect();
        let (mut listed, limit) = (all[..1].to_vec(), if seed % 4 == 0 { 3 } else { usize::MAX });
        let mut visit = |solution: &[u32]| {
            listed.push(solution.to_vec());
            Ok(listed.len() < limit)
        };
        let goes_on = relay(&sweep, 2 + seed as usize % 3, 1, &mut visit, meter).unwrap();
        assert_eq!(goes_on, Some(limit > 3), "seed {seed}");
        assert_eq!(listed, all[..limit.min(all.len())], "seed {seed}");
    });
}
