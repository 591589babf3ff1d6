//! Counts, their shares and their classes.

use std::cell::Cell;
use std::collections::BTreeSet;

use num_bigint::BigUint;

use super::super::count::FrontierCount;
use super::super::frontier::Sweep;
use super::super::symmetry::ClassFilter;
use super::super::{Automorphism, Bounds, Counting, Cover, Question, Share};
use super::{cheapest, for_random_covers, random_cover, run, solutions, sorted, tuning};
use crate::base::error::ErrorKind;
use crate::base::random::Random;
use crate::base::work::{Budget, Meter, Tuning};

const PLAIN: Question =
    Question { which: Counting::ALL, symmetries: &[], jobs: 1, shows_progress: true };

fn count(cover: &Cover, question: Question, tuning: &'static Tuning) -> BigUint {
    run(tuning, async |meter| cover.count(question, meter).await)
}

/// A row of primary items, in which any two up to `reach` apart are an option, and so is each by itself.
fn pairs(primaries: u32, reach: u32) -> Cover {
    let mut cover = Cover { primaries: primaries as usize, ..Cover::default() };
    for first in 0..primaries {
        cover.options.push([first]);
        (first + 1..primaries.min(first + reach + 1))
            .for_each(|second| cover.options.push([first, second]));
    }
    cover
}

#[test]
fn counts_and_their_shares_match_brute_force() {
    let mut divided = 0;
    for_random_covers(|cover, best, seed| {
        let (tuning, expected) = (tuning(seed), BigUint::from(best.len()));
        assert_eq!(count(cover, PLAIN, tuning), expected, "seed {seed}");
        let at_most =
            Question { which: Counting { at_most: Some(seed % 7), ..Counting::ALL }, ..PLAIN };
        assert_eq!(count(cover, at_most, tuning), expected.clone().min((seed % 7).into()));
        let of = 1 + seed as usize % 3;
        let which = |index| Counting { share: Share { index, of }, ..Counting::ALL };
        let share = |index| Question { which: which(index), jobs: 1 + index, ..PLAIN };
        let shares = sorted((0..of).map(|index| count(cover, share(index), tuning)).collect());
        assert_eq!(shares.iter().sum::<BigUint>(), expected, "seed {seed}");
        // Shares that are only the whole count over their number differ by at most 1.
        divided += usize::from(shares[of - 1] > &shares[0] + 1u8);
    });
    assert!(divided > 10, "{divided}");
}

#[test]
fn wide_frontiers_and_long_numbers_are_exact() {
    // Any two of n primary items make the involutions: a(n) = a(n - 1) + (n - 1) a(n - 2).
    // Neighbors make the Fibonacci numbers.
    for (primaries, reach) in [(13, 13), (700, 1)] {
        let (mut before, mut expected) = (BigUint::from(1u8), BigUint::from(1u8));
        for n in 2..=primaries {
            (before, expected) = (expected.clone(), expected + before * (n - 1).min(reach));
        }
        assert_eq!(
            count(&pairs(primaries, reach), Question { jobs: 3, ..PLAIN }, &Tuning::TINY),
            expected
        );
    }
    // Options of primary items that are far apart, and of so many that a frontier has several words.
    for seed in 0..100 {
        let narrow = random_cover(&mut Random::new(seed), 20);
        let mut wide = Cover { primaries: 40 * narrow.primaries, ..narrow.clone() };
        (wide.options, wide.orders) = Default::default();
        for option in narrow.all_options() {
            let ((primaries, secondary), stride) = (narrow.split(option), narrow.primaries as u32);
            let copies = (0..40)
                .flat_map(|copy| primaries.iter().map(move |primary| primary + copy * stride));
            wide.options.push(copies.chain(secondary.iter().map(|item| item + 39 * stride)));
        }
        assert_eq!(
            count(&wide, PLAIN, &Tuning::TINY),
            cheapest(&narrow).len().into(),
            "seed {seed}"
        );
    }
}

#[test]
fn a_count_that_outgrows_its_memory_is_split_or_refused() {
    let meter = &mut Meter::default();
    // Each option of two primary items has an item of its own kind, so few frontiers merge.
    let mut cover = pairs(11, 6);
    for gap in 1..=6 {
        let has_gap =
            |option| matches!(cover.primaries_of(option), [one, other] if other - one == gap);
        cover = cover.with_item(Bounds { least: 0, most: 1 }, has_gap);
    }
    let sweep = &Sweep::new(&cover, &cover.narrowest(meter).unwrap().primaries, meter).unwrap();
    let was_split = Cell::new(false);
    let count = FrontierCount {
        sweep,
        costs: &[],
        jobs: 2,
        report: &|_, is_split| was_split.set(was_split.get() || is_split),
    };
    let run = |layer_bytes| {
        let mut tuning = Tuning::TINY;
        (tuning.layer_bytes, tuning.shard_words) = (layer_bytes, 256);
        let mut meter = Meter::tuned(Budget::default(), Box::leak(tuning.into()));
        meter.run(async |meter| count.run(Share::WHOLE, meter).await).map(|(total, _)| total.ways)
    };
    assert_eq!(run(64).unwrap_err().kind(), ErrorKind::SizeLimit);
    assert_eq!(run(6_000).unwrap(), solutions(&cover).len().into());
    assert!(was_split.get());
}

/// `cover` with the images of its options under a turn of a ring of primary items, and that turn's group.
fn turned(cover: &Cover, order: u32, random: &mut Random) -> (Cover, Vec<Automorphism>) {
    let ring = cover.primaries as u32 / order * order;
    let turn = |item: u32, by: u32| {
        if item < ring { item / order * order + (item + by) % order } else { item }
    };
    let image = |items: &[u32], by| sorted(items.iter().map(|&item| turn(item, by)).collect());
    let images = cover.options.iter().flat_map(|items| (0..order).map(move |by| image(items, by)));
    let lists: Vec<Vec<u32>> = images.collect::<BTreeSet<_>>().into_iter().collect();
    let mut turned = Cover { options: Default::default(), costly: Vec::new(), ..cover.clone() };
    lists.iter().for_each(|items| turned.options.push(items.iter().copied()));
    if random.percent(40) {
        turned.costly =
            turned.all_options().map(|option| turned.primaries_of(option).len() == 1).collect();
    }
    let symmetry = |by| Automorphism {
        primaries: (0..cover.primaries as u32).map(|primary| turn(primary, by)).collect(),
        options: lists
            .iter()
            .map(|items| lists.binary_search(&image(items, by)).unwrap() as u32)
            .collect(),
    };
    (turned, (1..order).map(symmetry).collect())
}

#[test]
fn symmetries_keep_the_count_and_give_the_classes() {
    let mut with_fixed_solutions = 0;
    for seed in 0..600 {
        let (random, tuning) = (&mut Random::new(seed), tuning(seed));
        let mut cover = random_cover(random, 10);
        cover.bounds.iter_mut().take(seed as usize % 2).for_each(|bounds| *bounds = Bounds::ONCE);
        let (cover, symmetries) = turned(&cover, random.between(2, 4) as u32, random);
        let best = cheapest(&cover);
        let class = |solution: &[u32]| {
            let image = |symmetry: &Automorphism| {
                solution.iter().map(|&option| symmetry.options[option as usize]).collect()
            };
            symmetries.iter().map(image).chain([solution.to_vec()]).map(sorted).min()
        };
        let classes: BTreeSet<_> = best.iter().map(|solution| class(solution)).collect();
        with_fixed_solutions += usize::from(classes.len() * (symmetries.len() + 1) > best.len());

        let question = Question { symmetries: &symmetries, ..PLAIN };
        assert_eq!(count(&cover, question, tuning), best.len().into(), "seed {seed}");
        let distinct = Question { which: Counting { distinct: true, ..Counting::ALL }, ..question };
        assert_eq!(count(&cover, distinct, tuning), classes.len().into(), "seed {seed}");
        let mut listed = Vec::new();
        let mut visit = |solution: &[u32]| {
            listed.push(class(solution));
            Ok(true)
        };
        run(tuning, async |meter| cover.each(&symmetries, 1, &mut visit, meter).await);
        let classes = Vec::from_iter(classes);
        assert_eq!(sorted(listed), classes, "seed {seed}");
        let mut filter = ClassFilter::new(&symmetries, seed as usize % 400);
        let picked = best.iter().rev().filter(|solution| filter.picks(solution));
        assert_eq!(
            sorted(picked.map(|solution| class(solution)).collect()),
            classes,
            "seed {seed}"
        );
    }
    assert!(with_fixed_solutions > 100, "{with_fixed_solutions}");
}

#[test]
fn a_dlx_file_has_each_kind_of_item() {
    let bounds =
        [(0, 1), (2, u32::MAX), (0, 0), (0, 2)].map(|(least, most)| Bounds { least, most });
    let mut cover = Cover { primaries: 3, bounds: bounds.to_vec(), ..Cover::default() };
    for items in [&[0, 1, 3, 4, 6][..], &[2, 4, 6], &[2, 3, 5]] {
        cover.options.push(items.iter().copied());
    }
    cover.costly = vec![false, true, false];
    let (names, mut text) = (["a", "too-long!", "c:", "d", "e", "f", "ample"], Vec::new());
    let name = |item: u32| names[item as usize].to_owned();
    cover.write_dlx(&["one\ntwo".into()], &name, &mut text, &mut Meter::default()).unwrap();
    let expected = "| one\u{fffd}two\na _1 _2 2:3|e cost | d\na _1 d e\n_2 e cost\n";
    assert_eq!(String::from_utf8(text).unwrap(), expected);
}
