//! Cuts smaller covers from a cover: an independent part, a window, or what decisions leave of it.
//!
//! A cut costs about the size of its result, so many small ones from a large cover are cheap.

use super::live::Live;
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::model::cover::frontier::ranks;
use crate::model::cover::{Bounds, Cover};

/// A cover, with the numbers that its primary items and options have in the one that it was cut from.
pub(crate) struct Part {
    pub cover: Cover,
    pub primaries: Vec<u32>,
    pub options: Vec<u32>,
}

impl Part {
    /// `solution` in the numbers of the whole.
    pub(crate) fn lift(&self, mut solution: Vec<u32>) -> Vec<u32> {
        solution.iter_mut().for_each(|option| *option = self.options[*option as usize]);
        solution
    }
}

const ABSENT: u32 = u32::MAX;

pub(crate) struct Cutter<'a> {
    cover: &'a Cover,
    /// For each order, where each primary item stands in it.
    ranks: Vec<Vec<u32>>,
    /// For each item, its number in the part that is being cut. All are `ABSENT` between cuts.
    numbers: Vec<u32>,
}

impl<'a> Cutter<'a> {
    pub(crate) fn new(cover: &'a Cover) -> Self {
        let ranks = cover.orders.iter().map(|order| ranks(order)).collect();
        Self { cover, ranks, numbers: vec![ABSENT; cover.items()] }
    }

    /// The cover of the ascending `primaries` by `options`. Every other item of those options, and
    /// each of `required`, becomes a secondary item with the given `bounds`. One whose bounds no
    /// choice of options can break is left out.
    pub(crate) fn cut(
        &mut self,
        primaries: Vec<u32>,
        options: Vec<u32>,
        required: impl Iterator<Item = u32>,
        bounds: impl Fn(u32) -> Bounds,
        meter: &mut Meter,
    ) -> Result<Part> {
        let whole = self.cover;
        meter.tick(64 + 8 * primaries.len() + options.len())?;
        primaries
            .iter()
            .zip(0..)
            .for_each(|(&primary, number)| self.numbers[primary as usize] = number);
        // Each secondary item, and how many options hold it.
        let mut secondary: Vec<(u32, u32)> = Vec::new();
        let held = options.iter().flat_map(|&option| &whole.options[option as usize]);
        for (item, times) in held.map(|&item| (item, 1)).chain(required.map(|item| (item, 0))) {
            let number = &mut self.numbers[item as usize];
            if *number == ABSENT {
                *number = (primaries.len() + secondary.len()) as u32;
                secondary.push((item, 0));
            }
            if let Some(index) = (*number as usize).checked_sub(primaries.len()) {
                secondary[index].1 += times;
            }
        }
        secondary.sort_unstable();
        let mut cover = Cover { primaries: primaries.len(), ..Cover::default() };
        for &(item, times) in &secondary {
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
            meter.tick(4 * items.len())?;
            items.sort_unstable();
            cover.options.push(items.drain(..));
        }
        if !whole.costly.is_empty() {
            cover.costly = options.iter().map(|&option| whole.is_costly(option)).collect();
        }
        for ranks in &self.ranks {
            let mut order: Vec<u32> = (0..primaries.len() as u32).collect();
            order.sort_unstable_by_key(|&number| ranks[primaries[number as usize] as usize]);
            if !order.is_sorted() && !cover.orders.contains(&order) {
                cover.orders.push(order);
            }
        }
        for &item in primaries.iter().chain(secondary.iter().map(|(item, _)| item)) {
            self.numbers[item as usize] = ABSENT;
        }
        Ok(Part { cover, primaries, options })
    }

    /// What is left to cover after the decisions in `live`.
    pub(crate) fn rest(&mut self, live: &Live, meter: &mut Meter) -> Result<Part> {
        let cover = self.cover;
        self.cut(
            (0..cover.primaries as u32).filter(|&primary| live.is_open(primary)).collect(),
            cover.all_options().filter(|&option| live.is_live(option)).collect(),
            cover.secondaries().filter(|&item| live.is_open(item)),
            |item| live.bounds(item),
            meter,
        )
    }
}

impl Cover {
    /// This cover with only `options`, in their order.
    pub(crate) fn only(&self, options: Vec<u32>, meter: &mut Meter) -> Result<Part> {
        let (primaries, bounds) =
            ((0..self.primaries as u32).collect(), |item| self.bounds_of(item));
        Cutter::new(self).cut(primaries, options, self.secondaries(), bounds, meter)
    }
}
