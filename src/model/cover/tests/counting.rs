//! Counts, their shares and their classes.

use std::collections::BTreeSet;

use num_bigint::BigUint;

use super::super::census::{Census, Sizes};
use super::super::symmetry::Sieve;
use super::super::{Bounds, Cover, Question, Share, Symmetry};
use super::{cheapest, for_random_covers, random_cover, solutions, sorted};
use crate::base::error::ErrorKind;
use crate::base::random::Random;
use crate::base::work::Meter;

const PLAIN: Question = Question {
    symmetries: &[],
    distinct: false,
    at_most: None,
    share: Share::WHOLE,
    is_refuted: &|_| Ok(false),
    jobs: 1,
};

/// Sizes with which small covers have shortcuts, shards and shares.
const TINY: Sizes =
    Sizes { layer_bytes: 1 << 20, shard_words: 4, shortcut: 2, per_share: 1, search: 0 };

/// A row of places, in which any two up to `reach` apart are an option, and so is each by itself.
fn pairs(places: u32, reach: u32) -> Cover {
    let mut cover = Cover { places: places as usize, ..Cover::default() };
    for first in 0..places {
        cover.options.push([first]);
        (first + 1..places.min(first + reach + 1))
            .for_each(|second| cover.options.push([first, second]));
    }
    cover
}

#[test]
fn counts_and_their_shares_match_brute_force() {
    for_random_covers(|cover, best, seed| {
        let (meter, expected) = (&mut Meter::default(), BigUint::from(best.len()));
        assert_eq!(cover.count(PLAIN, meter).unwrap(), expected, "seed {seed}");
        let at_most = Question { at_most: Some(seed % 4), ..PLAIN };
        assert_eq!(cover.count(at_most, meter).unwrap(), expected.clone().min((seed % 4).into()));
        let of = 1 + seed as usize % 3;
        let shares =
            (0..of).map(|index| Question { share: Share { index, of }, jobs: 1 + index, ..PLAIN });
        let sum: BigUint = shares.map(|share| cover.count_all(share, TINY, meter).unwrap()).sum();
        assert_eq!(sum, expected, "seed {seed}");
    });
}

#[test]
fn wide_frontiers_and_long_numbers_are_exact() {
    // Any two of n places make the involutions: a(n) = a(n - 1) + (n - 1) a(n - 2).
    // Neighbors make the Fibonacci numbers.
    for (places, reach) in [(13, 13), (700, 1)] {
        let (mut before, mut expected) = (BigUint::from(1u8), BigUint::from(1u8));
        for n in 2..=places {
            (before, expected) = (expected.clone(), expected + before * (n - 1).min(reach));
        }
        let sizes = Sizes { shard_words: 64, shortcut: 1, ..TINY };
        let question = Question { jobs: 3, ..PLAIN };
        let count = pairs(places, reach).count_all(question, sizes, &mut Meter::default());
        assert_eq!(count.unwrap(), expected);
    }
    // Options of places that are far apart, and of so many that a frontier has several words.
    for seed in 0..100 {
        let narrow = random_cover(&mut Random::new(seed), 20);
        let mut wide = Cover { places: 40 * narrow.places, ..narrow.clone() };
        (wide.options, wide.orders) = Default::default();
        for option in narrow.all_options() {
            let ((places, later), stride) = (narrow.split(option), narrow.places as u32);
            let copies =
                (0..40).flat_map(|copy| places.iter().map(move |place| place + copy * stride));
            wide.options.push(copies.chain(later.iter().map(|item| item + 39 * stride)));
        }
        let count = wide.count_all(PLAIN, TINY, &mut Meter::default()).unwrap();
        assert_eq!(count, cheapest(&narrow).len().into(), "seed {seed}");
    }
}

#[test]
fn a_count_that_outgrows_its_memory_is_split_or_refused() {
    let meter = &mut Meter::default();
    // Each option of two places has an item of its own kind, so few frontiers merge.
    let mut cover = pairs(11, 6);
    for gap in 1..=6 {
        let has_gap =
            |option| matches!(cover.places_of(option), [one, other] if other - one == gap);
        cover = cover.with_item(Bounds { least: 0, most: 1 }, has_gap);
    }
    let (sweep, mut was_split) = (cover.narrowest_sweep(meter).unwrap(), false);
    let mut run = |layer_bytes| {
        let census = Census {
            sweep: &sweep,
            costs: &[],
            jobs: 2,
            sizes: Sizes { layer_bytes, shard_words: 256, ..TINY },
        };
        let mut watch = |progress: super::super::census::Progress, _: &mut Meter| {
            was_split |= progress.is_split;
            Ok(true)
        };
        census.run(Share::WHOLE, &mut watch, meter).map(|outcome| outcome.unwrap().0.ways)
    };
    assert_eq!(run(64).unwrap_err().kind(), ErrorKind::SizeLimit);
    assert_eq!(run(6_000).unwrap(), solutions(&cover).len().into());
    assert!(was_split);
}

/// `cover` with the images of its options under a turn of a ring of places, and that turn's group.
fn turned(cover: &Cover, order: u32, random: &mut Random) -> (Cover, Vec<Symmetry>) {
    let ring = cover.places as u32 / order * order;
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
            turned.all_options().map(|option| turned.places_of(option).len() == 1).collect();
    }
    let symmetry = |by| Symmetry {
        places: (0..cover.places as u32).map(|place| turn(place, by)).collect(),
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
        let (random, meter) = (&mut Random::new(seed), &mut Meter::default());
        let mut cover = random_cover(random, 10);
        cover.bounds.iter_mut().take(seed as usize % 2).for_each(|bounds| *bounds = Bounds::ONCE);
        let (cover, symmetries) = turned(&cover, random.between(2, 4) as u32, random);
        let best = cheapest(&cover);
        let class = |solution: &[u32]| {
            let image = |symmetry: &Symmetry| {
                solution.iter().map(|&option| symmetry.options[option as usize]).collect()
            };
            symmetries.iter().map(image).chain([solution.to_vec()]).map(sorted).min()
        };
        let classes: BTreeSet<_> = best.iter().map(|solution| class(solution)).collect();
        with_fixed_solutions += usize::from(classes.len() * (symmetries.len() + 1) > best.len());

        let question = Question { symmetries: &symmetries, ..PLAIN };
        assert_eq!(
            cover.count_all(question, TINY, meter).unwrap(),
            best.len().into(),
            "seed {seed}"
        );
        let distinct = Question { distinct: true, ..question };
        assert_eq!(cover.count(distinct, meter).unwrap(), classes.len().into(), "seed {seed}");
        let mut listed = Vec::new();
        let mut visit = |solution: &[u32]| {
            listed.push(class(solution));
            Ok(true)
        };
        cover.each(&symmetries, 1, &mut visit, meter).unwrap();
        let classes = Vec::from_iter(classes);
        assert_eq!(sorted(listed), classes, "seed {seed}");
        let mut sieve = Sieve::new(&symmetries, seed as usize % 400);
        let picked = best.iter().rev().filter(|solution| sieve.picks(solution));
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
    let bounds = [(0, 1), (2, u32::MAX), (0, 0)].map(|(least, most)| Bounds { least, most });
    let mut cover = Cover { places: 3, bounds: bounds.to_vec(), ..Cover::default() };
    for items in [&[0, 1, 3, 4][..], &[2, 4], &[2, 5]] {
        cover.options.push(items.iter().copied());
    }
    cover.costly = vec![false, true, false];
    let (names, mut text) = (["a", "too-long!", "c:", "d", "e", "f"], Vec::new());
    let name = |item: u32| names[item as usize].to_owned();
    cover.write_dlx(&["one\ntwo".into()], &name, &mut text, &mut Meter::default()).unwrap();
    let expected = "| one\u{fffd}two\na _1 _2 2:3|e cost | d\na _1 d e\n_2 e cost\n";
    assert_eq!(String::from_utf8(text).unwrap(), expected);
}
