//! Every method against brute force, on random matrices with multiplicities and costs.

mod counting;
mod finding;

use super::{Bounds, Cover};
use crate::base::random::Random;

/// Options of nearby places, so that long covers have few enough solutions to list.
fn random_cover(random: &mut Random, most_places: usize) -> Cover {
    let places = random.between(0, most_places);
    let mut cover = Cover { places, ..Cover::default() };
    let mut shares = Vec::new();
    for _ in 0..random.below(5) {
        let least = if random.percent(60) { 0 } else { random.below(3) as u32 };
        let most =
            if random.percent(10) { u32::MAX } else { least + random.below(2 + places / 6) as u32 };
        cover.bounds.push(Bounds { least, most });
        shares.push(random.between(3, 30));
    }
    let mut lists: Vec<Vec<u32>> = Vec::new();
    for layer in 0..random.between(1, 4) {
        // Each layer but the last is a partition of the places.
        let mut left: Vec<u32> = (0..places as u32).collect();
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
            (places as u32..)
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
        let mut order: Vec<u32> = (0..places as u32).rev().collect();
        order.chunks_mut(4).for_each(|chunk| random.shuffle(chunk));
        cover.orders.push(order);
    }
    cover
}

/// All solutions, whatever they cost, sorted.
fn solutions(cover: &Cover) -> Vec<Vec<u32>> {
    let (mut found, mut pending) = (Vec::new(), vec![(Vec::new(), vec![0; cover.items()])]);
    while let Some((chosen, times)) = pending.pop() {
        let Some(place) = (0..cover.places).find(|&place| times[place] == 0) else {
            let mut later = cover.bounds.iter().zip(&times[cover.places..]);
            if later.all(|(bounds, times)| (bounds.least..=bounds.most).contains(times)) {
                found.push(sorted(chosen));
            }
            continue;
        };
        for (items, option) in
            cover.options.iter().zip(0..).filter(|(items, _)| items[0] as usize == place)
        {
            let mut times = times.clone();
            items.iter().for_each(|&item| times[item as usize] += 1);
            if times[..cover.places].iter().all(|&times| times <= 1) {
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
