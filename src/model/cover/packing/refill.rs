//! Better packings by large neighborhood search. A good packing shortens the proof that none is better, and on
//! a large board it is all that can be had.
//!
//! A step empties a window around a free item, and fills it again by depth-first search. The search decides
//! the items in order, and gives up where it has lost more at the relaxation's prices than the old sets
//! did. It leaves an item free only as a last resort, so free items drift one way until they meet.
//!
//! Windows have only the items that are cliques. Where a filling exceeds the bound of another item, such as a count, the
//! lightest sets that hold that item go, wherever they are. So a piece can move across the board. A step that loses
//! weight, or leaves an item short, is taken back.

use super::Packing;
use super::relaxation::{Prices, UNIT};
use super::score::Score;
use crate::base::error::Result;
use crate::base::random::Random;
use crate::base::work::Meter;
use crate::model::lists::Lists;

const NONE: u32 = u32::MAX;
/// The most items of a window, so that they fit in a word.
const WINDOW: usize = 64;
/// The most nodes of one search.
const NODES: usize = 8000;
/// From each item, a window grows along so many of its sets.
const REACHES: usize = 12;

struct Refill<'a> {
    packing: &'a Packing,
    prices: &'a Prices,
    /// For each set, its items that are cliques.
    cliques: Lists,
    holders: Lists,
    is_taken: Vec<bool>,
    /// For each item, how many sets hold it.
    times: Vec<u32>,
    /// For each clique, the set that holds it.
    owners: Vec<u32>,
    /// For each item, its bit in the current window.
    bits: Vec<u32>,
    random: Random,
}

/// A set that lies within a window.
#[derive(Clone, Copy)]
struct Candidate {
    set: u32,
    items: u64,
    loss: i64,
}

/// The depth-first search in one window.
struct Window {
    prices: Vec<i64>,
    /// For each item, the candidates that begin with it.
    starting: Vec<Vec<Candidate>>,
    /// The most that a filling may lose.
    allowance: i64,
    nodes_left: usize,
    path: Vec<u32>,
    best: Option<Vec<u32>>,
}

impl Packing {
    /// Runs until `score` is settled, from the packing there, of which there must be one.
    pub(crate) async fn by_refilling(
        &self,
        prices: &Prices,
        score: &Score,
        meter: &mut Meter,
    ) -> Result<()> {
        let (mut cliques, items) = (Lists::default(), self.sets.items());
        for own in self.sets.options.iter() {
            cliques.push(own.iter().copied().filter(|&item| self.is_clique(item)));
        }
        let mut refill = Refill {
            packing: self,
            prices,
            holders: self.sets.options.inverse(items),
            cliques,
            is_taken: vec![false; self.weights.len()],
            times: vec![0; items],
            owners: vec![NONE; items],
            bits: vec![NONE; items],
            random: Random::new(0),
        };
        let unhindered =
            self.sets.all_options().filter(|&set| self.sets.options[set as usize].is_empty());
        let (unhindered, mut weight) = (Vec::from_iter(unhindered), -1);
        // The price of a count can leave none for the cliques.
        let least_price = if self.has_only_cliques() { 0 } else { UNIT / 64 };
        while !score.is_settled() {
            if let Some(best) =
                score.best().as_ref().filter(|best| self.weight(best.iter().copied()) > weight)
            {
                refill.exchange(&Vec::from_iter(refill.taken()), best);
                refill.exchange(&[], &unhindered);
                weight = self.weight(refill.taken());
            }
            let is_free = |&item: &u32| self.is_clique(item) && refill.times[item as usize] == 0;
            let mut free = Vec::from_iter(self.sets.secondaries().filter(is_free));
            free.sort_by_key(|&item| refill.holders[item as usize][0]);
            meter.tick(1 + 4 * items + self.weights.len())?;
            meter.pause().await;
            for item in free {
                // An item with a low price is free in most good packings, and so gets fewer steps.
                let price = prices.0[item as usize].max(least_price);
                let is_due = refill.random.below(UNIT as usize / 8) < price as usize;
                if is_due && refill.owners[item as usize] == NONE {
                    weight += refill.step(item, meter)?;
                    meter.pause().await;
                }
            }
            score.offer(weight, refill.taken());
        }
        Ok(())
    }
}

impl Refill<'_> {
    fn taken(&self) -> impl Iterator<Item = u32> {
        self.packing.sets.all_options().filter(|&set| self.is_taken[set as usize])
    }

    /// Puts the `new` sets in the place of the `old`.
    fn exchange(&mut self, old: &[u32], new: &[u32]) {
        let options = &self.packing.sets.options;
        for (sets, change) in [(old, -1), (new, 1)] {
            for &set in sets {
                self.is_taken[set as usize] = change > 0;
                for item in options[set as usize].iter().map(|&item| item as usize) {
                    self.times[item] = self.times[item].wrapping_add_signed(change);
                    self.owners[item] = if change > 0 { set } else { NONE };
                }
            }
        }
    }

    /// Takes out the lightest sets until no item of the `new` ones is held too often, and returns those.
    fn make_room(&mut self, new: &[u32], meter: &mut Meter) -> Result<Vec<u32>> {
        let (Packing { sets, weights, .. }, mut evicted) = (self.packing, Vec::new());
        for item in
            new.iter().flat_map(|&set| &sets.options[set as usize]).map(|&item| item as usize)
        {
            while self.times[item] > sets.bounds[item].most {
                meter.tick(self.holders[item].len() / 2)?;
                let taken = self.holders[item].iter().filter(|&&set| self.is_taken[set as usize]);
                evicted.extend(taken.min_by_key(|&&set| weights[set as usize]));
                self.exchange(&evicted[evicted.len() - 1..], &[]);
            }
        }
        Ok(evicted)
    }

    /// The items of a window around `center`, and the sets that hold them now. Each has its `bits` set.
    fn grow(&mut self, center: u32) -> (Vec<u32>, Vec<u32>) {
        let (sets, size) = (&self.cliques, self.random.between(WINDOW * 3 / 4, WINDOW));
        let (mut items, mut old, mut next) = (vec![center], Vec::new(), 0);
        self.bits[center as usize] = 0;
        while next < items.len() && items.len() < size {
            let holders = &self.holders[items[next] as usize];
            for _ in 0..holders.len().min(REACHES) {
                for item in &sets[holders[self.random.below(holders.len())] as usize] {
                    let owner = self.owners[*item as usize];
                    let new = if owner == NONE {
                        std::slice::from_ref(item)
                    } else {
                        &sets[owner as usize]
                    };
                    if self.bits[*item as usize] == NONE && items.len() + new.len() <= size {
                        new.iter().for_each(|&item| self.bits[item as usize] = 0);
                        items.extend(new);
                        old.extend((owner != NONE).then_some(owner));
                    }
                }
            }
            next += 1;
        }
        items.sort_unstable_by_key(|&item| (self.holders[item as usize].last(), item));
        items.iter().zip(0..).for_each(|(&item, bit)| self.bits[item as usize] = bit);
        (items, old)
    }

    /// Fills a window around the free item `center` anew, and returns the weight gained.
    fn step(&mut self, center: u32, meter: &mut Meter) -> Result<i64> {
        let (packing, (items, old)) = (self.packing, self.grow(center));
        let prices = Vec::from_iter(items.iter().map(|&item| self.prices.0[item as usize]));
        let mut starting = vec![Vec::new(); items.len()];
        for &item in &items {
            meter.tick(32 + self.holders[item as usize].len())?;
            for &set in self.holders[item as usize]
                .iter()
                .filter(|&&set| self.cliques[set as usize][0] == item)
            {
                let mut bits =
                    self.cliques[set as usize].iter().map(|&item| self.bits[item as usize]);
                if let Some(items) =
                    bits.try_fold(0_u64, |all, bit| Some(all | 1_u64.checked_shl(bit)?))
                {
                    let loss = self.loss(set);
                    starting[items.trailing_zeros() as usize].push(Candidate { set, items, loss });
                }
            }
        }
        starting.iter_mut().for_each(|candidates| self.random.shuffle(candidates));
        items.iter().for_each(|&item| self.bits[item as usize] = NONE);

        let free =
            items.iter().zip(&prices).filter(|&(&item, _)| self.owners[item as usize] == NONE);
        let allowance =
            free.map(|(_, &price)| price).chain(old.iter().map(|&set| self.loss(set))).sum();
        let mut window =
            Window { prices, starting, allowance, nodes_left: NODES, path: Vec::new(), best: None };
        window.search(u64::MAX >> (WINDOW - items.len()), 0);
        meter.tick(3 * (NODES - window.nodes_left))?;
        let Some(new) = window.best else { return Ok(0) };
        self.exchange(&old, &new);
        let evicted = self.make_room(&new, meter)?;
        let gone = || old.iter().chain(&evicted).copied();
        let gain = packing.weight(new.iter().copied()) - packing.weight(gone());
        let is_short =
            |&item: &u32| self.times[item as usize] < packing.sets.bounds[item as usize].least;
        if gain >= 0 && !gone().flat_map(|set| &packing.sets.options[set as usize]).any(is_short) {
            return Ok(gain);
        }
        self.exchange(&[], &evicted);
        self.exchange(&new, &old);
        Ok(0)
    }

    /// The price of the items of `set`, less its weight.
    fn loss(&self, set: u32) -> i64 {
        let items = self.packing.sets.options[set as usize].iter();
        items.map(|&item| self.prices.0[item as usize]).sum::<i64>()
            - UNIT * i64::from(self.packing.weights[set as usize])
    }
}

impl Window {
    /// Decides the `open` items. It recurses at most once for each.
    fn search(&mut self, open: u64, loss: i64) {
        if loss > self.allowance || self.nodes_left == 0 {
            return;
        } else if open == 0 {
            (self.best, self.allowance) = (Some(self.path.clone()), loss - UNIT);
            return;
        }
        self.nodes_left -= 1;
        let first = open.trailing_zeros() as usize;
        for index in 0..self.starting[first].len() {
            let candidate = self.starting[first][index];
            if candidate.items & !open == 0 {
                self.path.push(candidate.set);
                self.search(open ^ candidate.items, loss + candidate.loss);
                self.path.pop();
            }
        }
        self.search(open & (open - 1), loss + self.prices[first]);
    }
}
