//! Case analysis for a count: one piece is put in each of its places, and the rest is counted for each.
//!
//! It is for sets of different pieces on a compact board, such as a box of cubes. There few frontiers are equal,
//! so little is lost by counting the cases apart. In each, the piece is in the way from the first level on, and
//! the symmetries that keep it in its place can still be broken.

use super::matrix::Cover;
use super::presolve::Part;
use super::symmetry::Orbits;
use crate::base::error::Result;
use crate::base::work::Meter;

impl Cover {
    /// The piece to split on, among those that have few orbits. It is the one that leaves the other pieces
    /// the fewest options, on average over its own.
    pub(super) fn most_hindering<'a>(
        &self,
        orbits: &'a [Orbits],
        meter: &mut Meter,
    ) -> Result<Option<&'a Orbits>> {
        let holders = self.options.inverse(self.items());
        let mut best = None;
        for piece in orbits.iter().filter(|piece| piece.leaders.len() <= meter.tuning.most_cases) {
            let others = self.options.len() - holders[piece.item as usize].len();
            let (mut left, mut places) = (0, 0);
            for &(leader, size) in &piece.leaders {
                meter.tick(self.options.len())?;
                let mut fits = vec![true; self.options.len()];
                let taken = self.primaries_of(leader).iter().chain([&piece.item]);
                taken
                    .flat_map(|&item| &holders[item as usize])
                    .for_each(|&option| fits[option as usize] = false);
                left += size * fits.iter().filter(|&&fits| fits).count();
                places += size;
            }
            let share = 1024 * left / (places * others).max(1);
            best = best.filter(|&(least, _)| least <= share).or(Some((share, piece)));
        }
        Ok(best.map(|(_, piece)| piece))
    }

    /// This cover with `option` as the only one of `item`.
    pub(super) fn case(&self, item: u32, option: u32, meter: &mut Meter) -> Result<Part> {
        let stays = |&other: &u32| other == option || !self.split(other).1.contains(&item);
        self.only(self.all_options().filter(stays).collect(), meter)
    }
}
