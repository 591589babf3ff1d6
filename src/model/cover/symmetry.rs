//! What the symmetries of a cover are good for: a smaller count, and the classes of solutions.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::frontier::ranks;
use super::matrix::{Bounds, Cover};
use super::presolve::Part;
use crate::base::error::Result;
use crate::base::work::Meter;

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
        let narrowest = self.narrowest(meter)?.primaries;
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
    /// Those of the `symmetries` of the whole that map this part onto itself, in its own numbers.
    pub(super) fn symmetries(
        &self,
        symmetries: &[Automorphism],
        meter: &mut Meter,
    ) -> Result<Vec<Automorphism>> {
        meter.tick(8 * self.options.len() * symmetries.len())?;
        let within = |own: &[u32], images: &[u32]| -> Option<Vec<u32>> {
            if own.len() == images.len() {
                return Some(images.to_vec());
            }
            own.iter()
                .map(|&one| Some(own.binary_search(&images[one as usize]).ok()? as u32))
                .collect()
        };
        let restricted = symmetries.iter().filter_map(|symmetry| {
            let primaries = within(&self.primaries, &symmetry.primaries)?;
            Some(Automorphism { primaries, options: within(&self.options, &symmetry.options)? })
        });
        Ok(restricted.collect())
    }
}

/// The options of an item that is covered exactly once, such as a piece, in their orbits under a group.
/// Those of one orbit are in equally many solutions.
pub(super) struct Orbits {
    pub item: u32,
    /// The option of each orbit that a sweep meets first, and the size of that orbit.
    pub leaders: Vec<(u32, usize)>,
}

impl Cover {
    /// The orbits of each of the `items` that is covered once, under the members of `group` that map its options to each other.
    pub(super) fn orbits(
        &self,
        items: Range<u32>,
        group: &[Automorphism],
        order: &[u32],
        meter: &mut Meter,
    ) -> Result<Vec<Orbits>> {
        let mut once = items.filter(|&item| self.bounds_of(item) == Bounds::ONCE).peekable();
        if once.peek().is_none() {
            return Ok(Vec::new());
        }
        meter.tick(self.options.total() + self.options.len() * group.len())?;
        let (holders, ranks) = (self.options.inverse(self.items()), ranks(order));
        let lateness = |option| {
            self.primaries_of(option)
                .iter()
                .map(|&primary| u64::from(ranks[primary as usize]))
                .sum()
        };
        let lateness: Vec<u64> = self.all_options().map(lateness).collect();
        let of_item = |item: u32| {
            let (options, mut leaders) = (&holders[item as usize], Vec::new());
            let place = |option: u32| options.binary_search(&option);
            let keeps = |symmetry: &&Automorphism| {
                options.iter().all(|&one| place(symmetry.options[one as usize]).is_ok())
            };
            let (keeping, mut is_seen) =
                (Vec::from_iter(group.iter().filter(keeps)), vec![false; options.len()]);
            for (index, &first) in options.iter().enumerate() {
                if std::mem::replace(&mut is_seen[index], true) {
                    continue;
                }
                let (mut leader, mut size) = (first, 1);
                for image in keeping.iter().map(|symmetry| symmetry.options[first as usize]) {
                    size += usize::from(!std::mem::replace(&mut is_seen[place(image).ok()?], true));
                    leader = std::cmp::min_by_key(leader, image, |&option| {
                        (lateness[option as usize], option)
                    });
                }
                leaders.push((leader, size));
            }
            Some(Orbits { item, leaders })
        };
        Ok(once.filter_map(of_item).collect())
    }

    /// Symmetry breaking: a cover with as many solutions, which a sweep counts sooner. It is for sets of
    /// different pieces on a symmetric board. Each option of one piece is replaced by a copy of its leader.
    pub(super) fn reduced(&self, orbits: &[Orbits]) -> Option<Self> {
        let can_shrink = |orbits: &&Orbits| orbits.leaders.iter().any(|leader| leader.1 > 1);
        let Orbits { item, leaders } =
            orbits.iter().filter(can_shrink).min_by_key(|orbits| orbits.leaders.len())?;
        let others =
            self.all_options().filter(|&option| !self.options[option as usize].contains(item));
        let copies = leaders.iter().flat_map(|&(leader, size)| std::iter::repeat_n(leader, size));
        let mut reduced =
            Self { primaries: self.primaries, bounds: self.bounds.clone(), ..Self::default() };
        for option in others.chain(copies) {
            reduced.options.push(self.options[option as usize].iter().copied());
            reduced.costly.extend(self.costly.get(option as usize));
        }
        Some(reduced)
    }
}
