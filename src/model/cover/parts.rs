//! Smaller covers that are cut from a cover: its independent parts, and what decisions leave of it.
//!
//! A cut costs about the size of its result, so many small ones from a large cover are cheap.

use super::live::Live;
use super::order::ranks;
use super::{Bounds, Cover};
use crate::model::lists::Lists;
use crate::model::partition::Partition;

/// A cover, with the numbers that its places and options have in the one that it was cut from.
pub(super) struct Part {
    pub cover: Cover,
    pub places: Vec<u32>,
    pub options: Vec<u32>,
}

impl Part {
    /// `solution` in the numbers of the whole.
    pub(super) fn lift(&self, mut solution: Vec<u32>) -> Vec<u32> {
        solution.iter_mut().for_each(|option| *option = self.options[*option as usize]);
        solution
    }
}

const ABSENT: u32 = u32::MAX;

pub(super) struct Cutter<'a> {
    cover: &'a Cover,
    /// For each order, where each place stands in it.
    ranks: Vec<Vec<u32>>,
    /// For each item, its number in the part that is being cut. All are `ABSENT` between cuts.
    numbers: Vec<u32>,
}

impl<'a> Cutter<'a> {
    pub(super) fn new(cover: &'a Cover) -> Self {
        let ranks = cover.orders.iter().map(|order| ranks(order)).collect();
        Self { cover, ranks, numbers: vec![ABSENT; cover.items()] }
    }

    /// The cover of the ascending `places` by `options`. Its later items are `required` and all
    /// else that the options hold, with the given `bounds`, unless those bind nothing.
    pub(super) fn cut(
        &mut self,
        places: Vec<u32>,
        options: Vec<u32>,
        required: impl Iterator<Item = u32>,
        bounds: impl Fn(u32) -> Bounds,
    ) -> Part {
        let whole = self.cover;
        places.iter().zip(0..).for_each(|(&place, number)| self.numbers[place as usize] = number);
        // Each later item, and how many options hold it.
        let mut later: Vec<(u32, u32)> = Vec::new();
        let held = options.iter().flat_map(|&option| &whole.options[option as usize]);
        for (item, times) in held.map(|&item| (item, 1)).chain(required.map(|item| (item, 0))) {
            let number = &mut self.numbers[item as usize];
            if *number == ABSENT {
                *number = (places.len() + later.len()) as u32;
                later.push((item, 0));
            }
            if let Some(index) = (*number as usize).checked_sub(places.len()) {
                later[index].1 += times;
            }
        }
        later.sort_unstable();
        let mut cover = Cover { places: places.len(), ..Cover::default() };
        for &(item, times) in &later {
            let bounds = bounds(item);
            let binds = bounds.least > 0 || bounds.most < times;
            self.numbers[item as usize] = if binds { cover.items() as u32 } else { ABSENT };
            cover.bounds.extend(binds.then_some(bounds));
        }
        let mut items = Vec::new();
        for &option in &options {
            let numbers =
                whole.options[option as usize].iter().map(|&item| self.numbers[item as usize]);
            items.extend(numbers.filter(|&number| number != ABSENT));
            items.sort_unstable();
            cover.options.push(items.drain(..));
        }
        if !whole.costly.is_empty() {
            cover.costly = options.iter().map(|&option| whole.is_costly(option)).collect();
        }
        for ranks in &self.ranks {
            let mut order: Vec<u32> = (0..places.len() as u32).collect();
            order.sort_unstable_by_key(|&number| ranks[places[number as usize] as usize]);
            if !order.is_sorted() && !cover.orders.contains(&order) {
                cover.orders.push(order);
            }
        }
        for &item in places.iter().chain(later.iter().map(|(item, _)| item)) {
            self.numbers[item as usize] = ABSENT;
        }
        Part { cover, places, options }
    }

    /// What is left to cover, where the later items have the given `bounds`.
    pub(super) fn rest(&mut self, live: &Live, bounds: impl Fn(u32) -> Bounds) -> Part {
        let (places, items) = (self.cover.places as u32, self.cover.items() as u32);
        self.cut(
            (0..places).filter(|&place| live.is_open(place)).collect(),
            self.cover.all_options().filter(|&option| live.is_live(option)).collect(),
            (places..items).filter(|&item| live.is_open(item)),
            bounds,
        )
    }
}

/// A cover, taken apart: each solution is `forced` and one solution of every part.
pub(super) struct Parts {
    pub forced: Vec<u32>,
    /// The smallest comes first, since it is the quickest to fail.
    pub parts: Vec<Part>,
}

impl Cover {
    /// Gives `None` if it shows that there is no solution.
    pub(super) fn parts(&self) -> Option<Parts> {
        let mut live = Live::new(self);
        live.propagate().ok()?;
        let binds = |&item: &u32| {
            let tally = live.tallies[item as usize];
            tally.need > 0 || tally.room < tally.options as u32
        };
        let options = self.all_options().filter(|&option| live.is_live(option));
        let first_place = |option: u32| self.options[option as usize][0];
        let mut partition = Partition::new(self.items());
        for option in options.clone() {
            for item in self.options[option as usize][1..].iter().copied().filter(binds) {
                partition.join(first_place(option), item);
            }
        }
        let mut sets = Vec::new();
        let count = partition.number(&mut sets, |_| ());
        let open = (0..self.items() as u32).filter(|&item| live.is_open(item));
        let open = Lists::grouped(count, open.map(|item| (sets[item as usize], item)));
        let options = options.map(|option| (sets[first_place(option) as usize], option));
        let options = Lists::grouped(count, options);

        let (mut cutter, mut parts) = (Cutter::new(self), Vec::new());
        for (items, options) in open.iter().zip(options.iter()) {
            let places: Vec<u32> =
                items.iter().copied().take_while(|&item| (item as usize) < self.places).collect();
            if !places.is_empty() {
                let bounds = |item| live.bounds(item);
                let mut part = cutter.cut(places, options.to_vec(), std::iter::empty(), bounds);
                part.cover = part.cover.bounded_by_area()?;
                parts.push(part);
            }
        }
        parts.sort_by_key(|part| part.options.len());
        Some(Parts { forced: live.taken().collect(), parts })
    }
}
