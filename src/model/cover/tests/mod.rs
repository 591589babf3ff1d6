//! Every method against brute force, on random matrices with multiplicities and costs.

mod counting;
mod finding;
mod packing;

use super::{Bounds, Cover};
use crate::base::error::Result;
use crate::base::random::Random;
use crate::base::work::{Budget, Meter, Tuning};

/// Runs `work` to its end under `tuning`.
fn run<T>(tuning: &'static Tuning, work: impl AsyncFnOnce(&mut Meter) -> Result<T>) -> T {
    Meter::tuned(Budget::default(), tuning).run(work).unwrap()
}

/// The tuning that the case with this seed gets.
fn tuning(seed: u64) -> &'static Tuning {
    if seed.is_multiple_of(5) { &Tuning::STANDARD } else { &Tuning::TINY }
}

/// Options of nearby primary items, so that long covers have few enough solutions to list.
fn random_cover(random: &mut Random, most_primaries: usize) -> Cover {
    let primaries = random.between(0, most_primaries);
    let mut cover = Cover { primaries, ..Cover::default() };
    let mut shares = Vec::new();
    for _ in 0..random.below(5) {
        let least = if random.percent(60) { 0 } else { random.below(3) as u32 };
        let most = if random.percent(10) {
            u32::MAX
        } else {
            least + random.below(2 + primaries / 6) as u32
        };
        cover.bounds.push(Bounds { least, most });
        shares.push(random.between(3, 30));
    }
    let mut lists: Vec<Vec<u32>> = Vec::new();
    for layer in 0..random.between(1, 4) {
        // Each layer but the last is a partition of the primary items.
        let mut left: Vec<u32> = (0..primaries as u32).collect();
        while !left.is_empty() {
            let mut list = vec![left.remove(0)];
            for _ in 0..random.below(4).min(left.len()) {
                list.push(left.remove(random.below(left.len().min(3))));
            }
            if layer < 2 || random.percent(60) {
                lists.push(list);
            }
        }
    }
    random.shuffle(&mut lists);
    lists.truncate(lists.len().saturating_sub(random.below(2)));
    for mut list in lists {
        list.extend(
            (primaries as u32..)
                .zip(&shares)
                .filter(|(_, share)| random.percent(**share))
                .map(|(item, _)| item),
        );
        list.sort_unstable();
        cover.options.push(list);
    }
    if random.percent(40) {
        cover.costly = cover.all_options().map(|_| random.percent(30)).collect();
    }
    for _ in 0..random.below(3) {
        let mut order: Vec<u32> = (0..primaries as u32).rev().collect();
        order.chunks_mut(4).for_each(|chunk| random.shuffle(chunk));
        cover.orders.push(order);
    }
    cover
}

/// All solutions, whatever they cost, sorted.
fn solutions(cover: &Cover) -> Vec<Vec<u32>> {
    let (mut found, mut pending) = (Vec::new(), vec![(Vec::new(), vec![0; cover.items()])]);
    while let Some((chosen, times)) = pending.pop() {
        let Some(primary) = (0..cover.primaries).find(|&primary| times[primary] == 0) else {
            let mut secondary = cover.bounds.iter().zip(&times[cover.primaries..]);
            if secondary.all(|(bounds, times)| (bounds.least..=bounds.most).contains(times)) {
                found.push(sorted(chosen));
            }
            continue;
        };
        for (items, option) in
            cover.options.iter().zip(0..).filter(|(items, _)| items[0] as usize == primary)
        {
            let mut times = times.clone();
            items.iter().for_each(|&item| times[item as usize] += 1);
            if times[..cover.primaries].iter().all(|&times| times <= 1) {
                pending.push(([&chosen[..], &[option]].concat(), times));
            }
        }
    }
    sorted(found)
}

fn cheapest(cover: &Cover) -> Vec<Vec<u32>> {
    let mut all = solutions(cover);
    let least = all.iter().map(|solution| cover.cost(solution)).min();
    all.retain(|solution| Some(cover.cost(solution)) == least);
    all
}

fn sorted<T: Ord>(mut list: Vec<T>) -> Vec<T> {
    list.sort();
    list
}

/// Runs `test` on many covers, and makes sure that enough of them have a choice of solutions.
fn for_random_covers(mut test: impl FnMut(&Cover, &[Vec<u32>], u64)) {
    let (mut impossible, mut ambiguous) = (0, 0);
    for seed in 0..1200 {
        let cover = random_cover(&mut Random::new(seed), if seed % 6 == 0 { 48 } else { 14 });
        let best = cheapest(&cover);
        impossible += usize::from(best.is_empty());
        ambiguous += usize::from(best.len() > 1);
        test(&cover, &best, seed);
    }
    assert!(impossible > 100 && ambiguous > 200, "{impossible} impossible, {ambiguous} ambiguous");
}
