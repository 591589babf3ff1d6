//! Makes a packing smaller and its relaxation tighter. The most weight stays, but not every way to it.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::Packing;
use super::score::Score;
use crate::base::error::Result;
use crate::base::work::{Meter, Method, Steps};
use crate::model::cover::{Bounds, Cover};
use crate::model::lists::Lists;
use crate::model::partition::Partition;

/// A clique grows by its best candidate if it has at most so many, and else by the first.
const COMPARED_CANDIDATES: usize = 64;

/// How much work a reduction does, and what it returns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reduction {
    /// All of it, and the components, the smallest first.
    Split,
    /// All of it, and what is left as one component.
    Whole,
    /// One component, with only as much work as the sets that it drops earn it. On a large board the rest would take
    /// seconds, which a local search spends better.
    Quick,
}

/// A part of a packing that shares no item with the rest.
pub(crate) struct Component {
    pub packing: Packing,
    /// The numbers of its sets in the whole.
    pub sets: Vec<u32>,
    pub score: Score,
}

/// The graph in which two sets are neighbors if they share an exclusive item. Its edges are not stored.
struct Conflicts<'a> {
    packing: &'a Packing,
    /// For each item, the sets that hold it.
    holders: Lists,
    is_live: Vec<bool>,
    /// The work that dropping sets may take, and so may growing cliques. Where sets have hundreds of neighbors, both are
    /// slow and gain little.
    work: Steps,
    /// What each dropped set adds to that.
    reward: Steps,
    /// Scratch space for sets, and for items. All are false between calls.
    is_listed: Vec<bool>,
    is_held: Vec<bool>,
}

impl Packing {
    /// Settles `score` and returns true, if no item limits the sets.
    pub(crate) fn take_all(&self, score: &Score) -> bool {
        if self.sets.bounds.is_empty() {
            score.offer(self.weight(self.sets.all_options()), self.sets.all_options());
        }
        self.sets.bounds.is_empty()
    }

    /// The components of what is left. Their scores begin with the packing `start`. Each item that must be held needs a
    /// set that holds it.
    pub(crate) async fn reduced(
        &self,
        start: Option<&[u32]>,
        reduction: Reduction,
        meter: &mut Meter,
    ) -> Result<Vec<Component>> {
        let mut is_chosen = vec![false; self.weights.len()];
        let has_start = start.is_some();
        start.into_iter().flatten().for_each(|&set| is_chosen[set as usize] = true);
        meter.begin(Method::Dominance);
        let mut conflicts = Conflicts::new(self, meter)?;
        if reduction == Reduction::Quick {
            (conflicts.work, conflicts.reward) = meter.tuning.quick_dominance_work;
        }
        if meter.tuning.uses(Method::Dominance)
            && self.sets.bounds.iter().any(|bounds| bounds.least == 0)
        {
            conflicts.drop_dominated(&mut is_chosen, meter).await?;
        }
        let (members, bounds) = conflicts.merged_items(meter).await?;

        meter.tick(4 * members.total())?;
        let mut partition = Partition::new(self.weights.len());
        members.iter().for_each(|sets| sets.iter().for_each(|&set| partition.join(sets[0], set)));
        if reduction != Reduction::Split {
            self.sets.all_options().for_each(|set| partition.join(0, set));
        }
        let live = self.sets.all_options().filter(|&set| conflicts.is_live[set as usize]);
        let groups = partition.into_components(live, members.iter().map(|sets| sets[0]).zip(0..));
        let (mut components, mut numbers) = (Vec::new(), vec![0; self.weights.len()]);
        for (sets, items) in groups.iter() {
            meter.tick(64 + 16 * items.len())?;
            sets.iter().zip(0..).for_each(|(&set, number)| numbers[set as usize] = number);
            let held = items.iter().zip(0..).flat_map(|(&item, number)| {
                let numbers = &numbers;
                members[item as usize].iter().map(move |&set| (numbers[set as usize], number))
            });
            let cover = Cover {
                options: Lists::grouped(sets.len(), held),
                bounds: items.iter().map(|&item| bounds[item as usize]).collect(),
                ..Cover::default()
            };
            let weights = sets.iter().map(|&set| self.weights[set as usize]);
            let packing = Self::new(cover, weights.collect(), self.unit);
            let start =
                (0..sets.len() as u32).filter(|&set| is_chosen[sets[set as usize] as usize]);
            let score = Score::new(packing.weight(packing.sets.all_options()));
            if has_start || packing.sets.bounds.iter().all(|bounds| bounds.least == 0) {
                score.offer(packing.weight(start.clone()), start);
            }
            components.push(Component { packing, sets: sets.to_vec(), score });
        }
        components.sort_by_key(|component| component.sets.len());
        Ok(components)
    }
}

impl<'a> Conflicts<'a> {
    fn new(packing: &'a Packing, meter: &mut Meter) -> Result<Self> {
        let (sets, items) = (packing.weights.len(), packing.sets.items());
        meter.tick(2 * packing.sets.options.total())?;
        let (holders, is_live) = (packing.sets.options.inverse(items), vec![true; sets]);
        Ok(Self {
            packing,
            holders,
            is_live,
            work: meter.tuning.dominance_work.of(sets),
            reward: 0,
            is_listed: vec![false; sets],
            is_held: vec![false; items],
        })
    }

    fn items(&self, set: u32) -> &'a [u32] {
        &self.packing.sets.options[set as usize]
    }

    fn live_holders(&self, item: u32) -> impl Iterator<Item = u32> + Clone {
        self.holders[item as usize].iter().copied().filter(|&set| self.is_live[set as usize])
    }

    /// The live neighbors of `set`.
    fn neighbors(&mut self, set: u32, meter: &mut Meter) -> Result<Vec<u32>> {
        let mut found = Vec::new();
        for &item in self.items(set).iter().filter(|&&item| self.packing.is_exclusive(item)) {
            meter.tick(self.holders[item as usize].len())?;
            for &other in self.holders[item as usize].iter().filter(|&&other| other != set) {
                let is_new = !std::mem::replace(&mut self.is_listed[other as usize], true);
                found.extend(is_new.then_some(other));
            }
        }
        found.iter().for_each(|&other| self.is_listed[other as usize] = false);
        found.retain(|&other| self.is_live[other as usize]);
        Ok(found)
    }

    /// Keeps those of `sets` that share an exclusive item with `set`, which may be itself.
    fn keep_near(&mut self, set: u32, sets: &mut Vec<u32>, meter: &mut Meter) -> Result<()> {
        let own = self.items(set);
        meter.tick(own.len() * (2 + sets.len() / 2))?;
        own.iter().for_each(|&item| self.is_held[item as usize] = self.packing.is_exclusive(item));
        sets.retain(|&other| self.items(other).iter().any(|&item| self.is_held[item as usize]));
        own.iter().for_each(|&item| self.is_held[item as usize] = false);
        Ok(())
    }

    /// A set *dominates* a neighbor that is no heavier, that has all its other neighbors too, and that
    /// has the same items apart from cliques. It can then take that neighbor's place in any packing, as it
    /// does here among the sets that are chosen.
    async fn drop_dominated(&mut self, is_chosen: &mut [bool], meter: &mut Meter) -> Result<()> {
        let packing = self.packing;
        let mut counted = Lists::default();
        for items in packing.sets.options.iter() {
            counted.push(items.iter().copied().filter(|&item| !packing.is_clique(item)));
        }
        let mut waiting = VecDeque::from_iter(packing.sets.all_options());
        let mut is_waiting = vec![true; waiting.len()];
        let mut spent = 0;
        while let Some(set) = waiting.pop_front().filter(|_| spent < self.work) {
            is_waiting[set as usize] = false;
            meter.pause().await;
            let start = meter.steps();
            if !self.is_live[set as usize] {
                continue;
            }
            let neighbors = self.neighbors(set, meter)?;
            let mut dominated = neighbors.clone();
            dominated.retain(|&other| {
                packing.weights[other as usize] <= packing.weights[set as usize]
                    && counted[other as usize] == counted[set as usize]
            });
            // Neighbors from both ends of the list lie far apart, so few sets are near them all.
            let alternating =
                neighbors.iter().zip(neighbors.iter().rev()).flat_map(|(one, other)| [one, other]);
            for &neighbor in alternating.take(neighbors.len()) {
                if !dominated.is_empty() {
                    self.keep_near(neighbor, &mut dominated, meter)?;
                }
            }
            for other in dominated {
                self.is_live[other as usize] = false;
                self.work += self.reward;
                is_chosen[set as usize] |= std::mem::take(&mut is_chosen[other as usize]);
                let mut freed = self.neighbors(other, meter)?;
                freed.retain(|&next| !std::mem::replace(&mut is_waiting[next as usize], true));
                waiting.extend(freed);
            }
            spent += meter.steps() - start;
        }
        Ok(())
    }

    /// The live sets and the bounds of new items that allow the same packings. Each clique is made
    /// maximal, and one within another is left out. The pairs of a king's moves so become blocks of 2x2.
    async fn merged_items(&mut self, meter: &mut Meter) -> Result<(Lists, Vec<Bounds>)> {
        let mut items = Vec::from_iter(self.packing.sets.secondaries());
        meter.tick(self.holders.total() + 16 * items.len())?;
        items.sort_by_cached_key(|&item| Reverse(self.live_holders(item).count()));
        let (mut members, mut bounds, mut spent) = (Lists::default(), Vec::new(), 0);
        let mut cliques_of = vec![Vec::<u32>::new(); self.is_live.len()];
        for item in items {
            let (mut sets, own) =
                (Vec::from_iter(self.live_holders(item)), self.packing.sets.bounds[item as usize]);
            meter.tick(16 + 8 * sets.len())?;
            meter.pause().await;
            if sets.is_empty() || own.least == 0 && sets.len() <= own.most as usize {
                continue;
            }
            if self.packing.is_clique(item) {
                let has_all =
                    |clique| sets.iter().all(|&set| cliques_of[set as usize].contains(clique));
                if cliques_of[sets[0] as usize].iter().any(has_all) {
                    continue;
                }
                let start = meter.steps();
                if spent < self.work {
                    self.grow(&mut sets, meter)?;
                }
                spent += meter.steps() - start;
                sets.iter().for_each(|&set| cliques_of[set as usize].push(members.len() as u32));
            }
            bounds.push(Bounds { most: own.most.min(sets.len() as u32), ..own });
            members.push(sets);
        }
        Ok((members, bounds))
    }

    /// Adds sets to the ascending `clique` until it is maximal.
    fn grow(&mut self, clique: &mut Vec<u32>, meter: &mut Meter) -> Result<()> {
        let mut candidates = self.neighbors(clique[0], meter)?;
        candidates.retain(|set| clique.binary_search(set).is_err());
        for &set in clique[1..].iter().rev() {
            if !candidates.is_empty() {
                self.keep_near(set, &mut candidates, meter)?;
            }
        }
        while !candidates.is_empty() {
            let compared =
                if candidates.len() <= COMPARED_CANDIDATES { candidates.len() } else { 1 };
            let mut best = (0, Vec::new());
            for &set in &candidates[..compared] {
                let mut left = candidates.clone();
                self.keep_near(set, &mut left, meter)?;
                if left.len() > best.1.len() {
                    best = (set, left);
                }
                if best.1.len() == candidates.len() {
                    break;
                }
            }
            clique.push(best.0);
            candidates = best.1;
            candidates.retain(|&set| set != best.0);
        }
        Ok(())
    }
}
