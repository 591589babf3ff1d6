//! What the symmetries of a cover are good for: a smaller count, and the classes of solutions.

use rustc_hash::FxHashSet;

use super::Cover;
use super::order::ranks;
use super::parts::Part;
use crate::model::lists::Lists;

/// A permutation that maps solutions to solutions of the same cost. A list of them is always a whole
/// group, less its identity.
pub(crate) struct Symmetry {
    /// The image of each place.
    pub places: Vec<u32>,
    /// The image of each option. It covers the images of the option's places.
    pub options: Vec<u32>,
}

/// `first` and its images under `permutation`, until they come round.
fn cycle(permutation: &[u32], first: u32) -> impl Iterator<Item = u32> + Clone {
    let next = move |&last: &u32| Some(permutation[last as usize]).filter(|&next| next != first);
    std::iter::successors(Some(first), next)
}

/// Picks one solution of each class from a stream of all solutions, in bounded memory.
///
/// The one that sorts first can be told without memory, but a search may reach none of those for
/// ages. So the first classes are remembered, and stood for by whichever solution comes first.
pub(super) struct Sieve<'a> {
    symmetries: &'a [Symmetry],
    /// The solution that sorts first, for each class that was picked on sight.
    known: FxHashSet<Vec<u32>>,
    /// The bytes that `known` may still take.
    room: usize,
}

impl<'a> Sieve<'a> {
    pub(super) fn new(symmetries: &'a [Symmetry], bytes: usize) -> Self {
        Self { symmetries, known: FxHashSet::default(), room: bytes }
    }

    pub(super) fn picks(&mut self, solution: &[u32]) -> bool {
        let sorted = |mut options: Vec<u32>| {
            options.sort_unstable();
            options
        };
        let image = |symmetry: &Symmetry| {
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
    /// Such a solution is made of whole orbits of options, so those are the options, and one place
    /// stands for each orbit of places. An option may hold a later item several times.
    pub(super) fn fixed_by(&self, symmetry: &Symmetry) -> (Self, Vec<u8>) {
        let orders = self.orders_by_width();
        let ranks = ranks(&orders[0].1);
        let leader =
            |place| cycle(&symmetry.places, place).min_by_key(|&place| ranks[place as usize]);
        let (mut numbers, mut places) = (vec![None; self.places], 0);
        for &place in orders[0].1.iter().filter(|&&place| leader(place) == Some(place)) {
            numbers[place as usize] = Some(places);
            places += 1;
        }
        let mut fixed =
            Self { places: places as usize, bounds: self.bounds.clone(), ..Self::default() };
        for (_, order) in &orders[1..] {
            fixed.orders.push(order.iter().filter_map(|&place| numbers[place as usize]).collect());
        }
        let mut costs = Vec::new();
        for option in self.all_options() {
            let orbit = cycle(&symmetry.options, option);
            let items = orbit.clone().flat_map(|option| &self.options[option as usize]);
            let number = |&item: &u32| {
                numbers
                    .get(item as usize)
                    .copied()
                    .unwrap_or_else(|| Some(item - self.places as u32 + places))
            };
            let mut items: Vec<u32> = items.filter_map(number).collect();
            items.sort_unstable();
            let fits = |run: &[u32]| run.len() <= fixed.bounds_of(run[0]).most as usize;
            if orbit.clone().min() == Some(option)
                && items.chunk_by(|one, other| one == other).all(fits)
            {
                fixed.options.push(items);
                costs.push(orbit.filter(|&option| self.is_costly(option)).count() as u8);
            }
        }
        (fixed, costs)
    }
}

impl Part {
    /// A cover with as many solutions, which a sweep in `order` counts sooner, if there is one.
    ///
    /// Take an item that is covered exactly once, such as a piece. Its options within one orbit have
    /// equally many solutions each. So the earliest can stand for them all, as many times over.
    pub(super) fn reduced(&self, symmetries: &[Symmetry], order: &[u32]) -> Option<Cover> {
        let cover = &self.cover;
        let later = cover.places as u32..cover.items() as u32;
        let once: Vec<u32> =
            later.filter(|&item| cover.bounds_of(item) == super::Bounds::ONCE).collect();
        if once.is_empty() {
            return None;
        }
        let within = |symmetry: &Symmetry| -> Option<Vec<u32>> {
            let image =
                |&option: &u32| self.options.binary_search(&symmetry.options[option as usize]).ok();
            self.options.iter().map(|option| Some(image(option)? as u32)).collect()
        };
        let group: Vec<Vec<u32>> = symmetries.iter().filter_map(within).collect();
        let (holders, ranks) = (cover.options.inverse(cover.items()), ranks(order));
        let leader = |option: u32| {
            let orbit = group.iter().map(|images| images[option as usize]).chain([option]);
            let ranks = |option| {
                cover.places_of(option).iter().map(|&place| u64::from(ranks[place as usize]))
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
        let (_, item) = once.into_iter().filter_map(leaders).min()?;
        let mut options = Lists::default();
        for (items, option) in cover.options.iter().zip(0..) {
            let kept = if items.contains(&item) { leader(option) } else { option };
            options.push(cover.options[kept as usize].iter().copied());
        }
        let (bounds, costly) = (cover.bounds.clone(), cover.costly.clone());
        Some(Cover { places: cover.places, bounds, options, costly, orders: Vec::new() })
    }
}
