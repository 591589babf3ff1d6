//! What the symmetries of a cover are good for: a smaller count, and the classes of solutions.

use rustc_hash::FxHashSet;

use super::frontier::ranks;
use super::matrix::{Bounds, Cover};
use super::presolve::Part;
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::model::lists::Lists;

/// A permutation that maps solutions to solutions of the same cost. A list of them is always a whole
/// group, less its identity.
pub(crate) struct Automorphism {
    /// The image of each primary item.
    pub primaries: Vec<u32>,
    /// The image of each option. It covers the images of the option's primary items.
    pub options: Vec<u32>,
}

/// `first` and its images under `permutation`, until they come round.
fn cycle(permutation: &[u32], first: u32) -> impl Iterator<Item = u32> + Clone {
    let next = move |&last: &u32| Some(permutation[last as usize]).filter(|&next| next != first);
    std::iter::successors(Some(first), next)
}

/// Picks one solution of each class from a stream of all solutions, in bounded memory.
///
/// Picking the least solution of each class needs no memory, but a search can run long before it
/// reaches one of those. So while memory lasts, the first solution of a class is picked instead.
pub(super) struct ClassFilter<'a> {
    symmetries: &'a [Automorphism],
    /// The least solution of each class whose first one was picked.
    known: FxHashSet<Vec<u32>>,
    /// The bytes that `known` may still take.
    room: usize,
}

impl<'a> ClassFilter<'a> {
    pub(super) fn new(symmetries: &'a [Automorphism], bytes: usize) -> Self {
        Self { symmetries, known: FxHashSet::default(), room: bytes }
    }

    pub(super) fn picks(&mut self, solution: &[u32]) -> bool {
        let sorted = |mut options: Vec<u32>| {
            options.sort_unstable();
            options
        };
        let image = |symmetry: &Automorphism| {
            sorted(solution.iter().map(|&option| symmetry.options[option as usize]).collect())
        };
        let Some(image) = self.symmetries.iter().map(image).min() else { return true };
        let own = sorted(solution.to_vec());
        if self.room == 0 {
            return own <= image && !self.known.contains(&own);
        }
        let is_new = self.known.insert(own.min(image));
        self.room = self.room.saturating_sub(usize::from(is_new) * (4 * solution.len() + 96));
        is_new
    }
}

impl Cover {
    /// A cover of the solutions that `symmetry` fixes, and the cost of each of its options.
    ///
    /// Such a solution is made of whole orbits of options, so those are the options, and one primary item
    /// stands for each orbit of primary items. An option may hold a secondary item several times.
    pub(super) fn fixed_by(
        &self,
        symmetry: &Automorphism,
        meter: &mut Meter,
    ) -> Result<(Self, Vec<u8>)> {
        let narrowest = self.narrowest_order(meter)?;
        let ranks = ranks(&narrowest);
        let leader = |primary| {
            cycle(&symmetry.primaries, primary).min_by_key(|&primary| ranks[primary as usize])
        };
        let (mut numbers, mut primaries) = (vec![None; self.primaries], 0);
        for &primary in narrowest.iter().filter(|&&primary| leader(primary) == Some(primary)) {
            numbers[primary as usize] = Some(primaries);
            primaries += 1;
        }
        let mut fixed =
            Self { primaries: primaries as usize, bounds: self.bounds.clone(), ..Self::default() };
        for order in [&Vec::from_iter(0..self.primaries as u32)].into_iter().chain(&self.orders) {
            fixed
                .orders
                .push(order.iter().filter_map(|&primary| numbers[primary as usize]).collect());
        }
        let mut costs = Vec::new();
        for option in self.all_options() {
            let orbit = cycle(&symmetry.options, option);
            let items = orbit.clone().flat_map(|option| &self.options[option as usize]);
            let number = |&item: &u32| {
                numbers
                    .get(item as usize)
                    .copied()
                    .unwrap_or_else(|| Some(item - self.primaries as u32 + primaries))
            };
            let mut items: Vec<u32> = items.filter_map(number).collect();
            meter.tick(16 + 8 * items.len())?;
            items.sort_unstable();
            let fits = |run: &[u32]| run.len() <= fixed.bounds_of(run[0]).most as usize;
            if orbit.clone().min() == Some(option)
                && items.chunk_by(|one, other| one == other).all(fits)
            {
                fixed.options.push(items);
                costs.push(orbit.filter(|&option| self.is_costly(option)).count() as u8);
            }
        }
        Ok((fixed, costs))
    }
}

impl Part {
    /// Symmetry breaking: a cover with as many solutions, which a sweep in `order` counts sooner. It is
    /// for sets of different pieces on a symmetric board.
    ///
    /// Take an item that is covered exactly once, such as a piece. Its options within one orbit are
    /// in equally many solutions. So each is replaced by a copy of the earliest.
    pub(super) fn reduced(
        &self,
        symmetries: &[Automorphism],
        order: &[u32],
        meter: &mut Meter,
    ) -> Result<Option<Cover>> {
        let cover = &self.cover;
        let once: Vec<u32> =
            cover.secondaries().filter(|&item| cover.bounds_of(item) == Bounds::ONCE).collect();
        if once.is_empty() || symmetries.is_empty() {
            return Ok(None);
        }
        meter.tick(cover.options.total() * symmetries.len())?;
        let within = |symmetry: &Automorphism| -> Option<Vec<u32>> {
            let image =
                |&option: &u32| self.options.binary_search(&symmetry.options[option as usize]).ok();
            self.options.iter().map(|option| Some(image(option)? as u32)).collect()
        };
        let group: Vec<Vec<u32>> = symmetries.iter().filter_map(within).collect();
        let (holders, ranks) = (cover.options.inverse(cover.items()), ranks(order));
        let leader = |option: u32| {
            let orbit = group.iter().map(|images| images[option as usize]).chain([option]);
            let ranks = |option| {
                cover.primaries_of(option).iter().map(|&primary| u64::from(ranks[primary as usize]))
            };
            orbit.min_by_key(|&option| (ranks(option).sum::<u64>(), option)).unwrap_or(option)
        };
        let leaders = |item: u32| {
            let options = &holders[item as usize];
            let is_closed = |images: &Vec<u32>| {
                options
                    .iter()
                    .all(|&option| options.binary_search(&images[option as usize]).is_ok())
            };
            let count = options.iter().filter(|&&option| leader(option) == option).count();
            (count < options.len() && group.iter().all(is_closed)).then_some((count, item))
        };
        let Some((_, item)) = once.into_iter().filter_map(leaders).min() else { return Ok(None) };
        let mut options = Lists::default();
        for (items, option) in cover.options.iter().zip(0..) {
            let kept = if items.contains(&item) { leader(option) } else { option };
            options.push(cover.options[kept as usize].iter().copied());
        }
        let (bounds, costly) = (cover.bounds.clone(), cover.costly.clone());
        Ok(Some(Cover { primaries: cover.primaries, bounds, options, costly, orders: Vec::new() }))
    }
}
