//! Good packings by simulated annealing. They let the cores harden their clauses, and on a large board
//! they are all that can be had.
//!
//! A move takes a set, and drops those that are in its way. Each round cools more slowly than the last.

use super::Packing;
use super::score::Score;
use crate::base::error::Result;
use crate::base::random::Random;
use crate::base::work::Meter;

const NONE: u32 = u32::MAX;
/// A move that loses the weight of the lightest set has the chance e^-x. This is x at the start of a round,
/// and at its end.
const COLDNESS: [f32; 2] = [6.0, 14.0];
/// The passes over all sets in the first round.
const FIRST_ROUND: usize = 16;
/// The sets that are tried between two chances to pause.
const STRETCH: u32 = 1024;

struct State<'a> {
    packing: &'a Packing,
    is_taken: Vec<bool>,
    weight: i64,
    /// For each exclusive item, the set that holds it.
    owners: Vec<u32>,
    /// For each item, how many sets hold it.
    times: Vec<u32>,
    /// The sets in the way of the current move.
    blockers: Vec<u32>,
}

impl Packing {
    /// Runs until `score` is settled. It starts from the packing there, of which there must be one.
    pub(crate) async fn by_annealing(&self, score: &Score, meter: &mut Meter) -> Result<()> {
        let mut state = State {
            packing: self,
            is_taken: vec![false; self.weights.len()],
            weight: 0,
            owners: vec![NONE; self.sets.items()],
            times: vec![0; self.sets.items()],
            blockers: Vec::new(),
        };
        score.best().iter().flatten().for_each(|&set| state.flip(set));
        let lightest = self.weights.iter().copied().min().unwrap_or(1) as f32;
        let (mut random, mut passes, [warm, cold]) = (Random::new(0), FIRST_ROUND, COLDNESS);
        loop {
            for pass in 0..passes {
                let coldness = (warm + (cold - warm) * pass as f32 / passes as f32) / lightest;
                for sets in self.sets.all_options().step_by(STRETCH as usize) {
                    let sets = sets..self.sets.all_options().end.min(sets + STRETCH);
                    meter.tick(4 * sets.len())?;
                    meter.pause().await;
                    sets.for_each(|set| state.try_move(set, coldness, &mut random));
                }
                score.offer(
                    state.weight,
                    self.sets.all_options().filter(|&set| state.is_taken[set as usize]),
                );
                if score.is_settled() {
                    return Ok(());
                }
            }
            passes += passes / 2;
        }
    }
}

impl State<'_> {
    /// Takes `set`, or drops it if it is taken.
    fn flip(&mut self, set: u32) {
        let is_taken = &mut self.is_taken[set as usize];
        *is_taken = !*is_taken;
        let (change, owner) = if *is_taken { (1, set) } else { (-1, NONE) };
        self.weight += i64::from(change) * i64::from(self.packing.weights[set as usize]);
        for &item in &self.packing.sets.options[set as usize] {
            self.times[item as usize] = self.times[item as usize].wrapping_add_signed(change);
            if self.packing.is_exclusive(item) {
                self.owners[item as usize] = owner;
            }
        }
    }

    #[inline]
    fn try_move(&mut self, set: u32, coldness: f32, random: &mut Random) {
        let Packing { sets, weights, .. } = self.packing;
        if self.is_taken[set as usize] {
            return;
        }
        let own = weights[set as usize] as i32;
        let mut loss = -own;
        self.blockers.clear();
        for &item in &sets.options[set as usize] {
            let owner = self.owners[item as usize];
            if owner != NONE && !self.blockers.contains(&owner) {
                self.blockers.push(owner);
                loss += weights[owner as usize] as i32;
            }
        }
        if loss < 0 || loss <= 2 * own && random.chance(decay(coldness * loss as f32).min(0.5)) {
            self.swap(set);
        }
    }

    /// Puts `set` in the place of the blockers, unless that breaks the bounds of an item.
    fn swap(&mut self, set: u32) {
        let (sets, mut moved) = (&self.packing.sets, std::mem::take(&mut self.blockers));
        moved.push(set);
        moved.iter().for_each(|&set| self.flip(set));
        let is_within = |&item: &u32| {
            let bounds = sets.bounds[item as usize];
            (bounds.least..=bounds.most).contains(&self.times[item as usize])
        };
        if !moved.iter().flat_map(|&set| &sets.options[set as usize]).all(is_within) {
            moved.iter().rev().for_each(|&set| self.flip(set));
        }
        self.blockers = moved;
    }
}

/// About e^-x. The exact function would link the C math library, which slows every start.
fn decay(x: f32) -> f32 {
    (0..6).fold((1.0 - x / 64.0).max(0.0), |power, _| power * power)
}
