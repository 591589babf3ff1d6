//! Search at the item with the fewest live options (Knuth's Algorithm M), which ignores costs.
//!
//! It is for covers with a wide frontier, or whose difficulty lies in one spot far from the start.
//!
//! An option is first taken and then forbidden, so each solution is met once. Items at which the
//! search has failed count as having fewer options (dom/wdeg), which draws it to the hard spot of a
//! large cover. Until the first solution it restarts, at growing intervals.

use crate::base::error::Result;
use crate::base::random::Random;
use crate::base::work::Meter;
use crate::model::cover::Cover;
use crate::model::cover::presolve::Live;

/// How many primary items, from the first open one, are compared. It keeps a node's cost constant.
const HORIZON: usize = 2048;

struct Decision {
    option: u32,
    mark: usize,
    first_open: usize,
}

pub(crate) struct Branching<'a> {
    live: Live<'a>,
    decisions: Vec<Decision>,
    /// No primary item before this one is open.
    first_open: usize,
    /// The secondary items that must be covered.
    required: Vec<u32>,
    /// Whether the `required` items are decided before the primary ones. They are if each primary item has only two options,
    /// such as a queen or none: it would always have the fewest, and yet decide little.
    are_needs_first: bool,
    /// For each item, one more than the failures at it.
    weights: Vec<u32>,
    random: Random,
    restarts: u32,
    /// Failures until the next restart, if there is to be one.
    patience: Option<u64>,
    /// Whether the current node is finished: it failed, or its solution was returned.
    is_spent: bool,
}

impl<'a> Branching<'a> {
    pub(crate) fn new(cover: &'a Cover, meter: &mut Meter) -> Result<Self> {
        let mut live = Live::new(cover, meter)?;
        let is_spent = live.propagate(meter)?.is_some();
        let required = Vec::from_iter(cover.secondaries().filter(|&item| live.is_open(item)));
        Ok(Self {
            is_spent,
            are_needs_first: required.len() > 2 && cover.options.len() <= 2 * cover.primaries,
            required,
            live,
            decisions: Vec::new(),
            first_open: 0,
            weights: vec![1; cover.items()],
            random: Random::new(0),
            restarts: 0,
            patience: Some(Self::patience(cover, 0)),
        })
    }

    /// The failures before the next restart: the Luby sequence 1 1 2 1 1 2 4 ..., times a unit that
    /// grows with the cover, since a restart has to make all decisions again.
    fn patience(cover: &Cover, restarts: u32) -> u64 {
        let mut index = u64::from(restarts) + 1;
        while !(index + 1).is_power_of_two() {
            index -= (1 << index.ilog2()) - 1;
        }
        index.div_ceil(2) * (32 + cover.primaries as u64 / 8)
    }

    /// The next solution.
    pub(crate) async fn next(&mut self, meter: &mut Meter) -> Result<Option<Vec<u32>>> {
        loop {
            meter.tick(1 + self.live.cover.primaries.min(HORIZON) / 4)?;
            meter.pause().await;
            if self.is_spent {
                if self.patience == Some(0) && !self.decisions.is_empty() {
                    self.restart();
                    continue;
                }
                let Some(decision) = self.decisions.pop() else { return Ok(None) };
                self.live.undo(decision.mark);
                self.first_open = decision.first_open;
                self.live.remove(decision.option);
            } else if let Some(option) = self.item().and_then(|item| self.option(item)) {
                let (mark, first_open) = (self.live.mark(), self.first_open);
                self.decisions.push(Decision { option, mark, first_open });
                self.live.take(option);
            } else {
                (self.is_spent, self.patience) = (true, None);
                return Ok(Some(self.live.taken().collect()));
            }
            let conflict = self.live.propagate(meter)?;
            self.is_spent = conflict.is_some();
            if let Some(item) = conflict {
                self.weights[item as usize] = self.weights[item as usize].saturating_add(1);
                self.patience = self.patience.map(|failures| failures.saturating_sub(1));
            }
        }
    }

    fn restart(&mut self) {
        self.live.undo(self.decisions[0].mark);
        self.decisions.clear();
        self.restarts += 1;
        self.patience = Some(Self::patience(self.live.cover, self.restarts));
        (self.first_open, self.is_spent) = (0, false);
    }

    /// The open item with the lowest ratio of spare options to weight.
    fn item(&mut self) -> Option<u32> {
        let primaries = self.live.cover.primaries;
        while self.first_open < primaries && !self.live.is_open(self.first_open as u32) {
            self.first_open += 1;
        }
        let is_need_open =
            self.are_needs_first && self.required.iter().any(|&item| self.live.is_open(item));
        let horizon = if is_need_open { 0 } else { HORIZON };
        let near = self.first_open as u32..primaries.min(self.first_open + horizon) as u32;
        let (mut best, mut best_spare, mut best_weight) = (None, 1, 0);
        for item in near.chain(self.required.iter().copied()) {
            let state = self.live.states[item as usize];
            if state.need > 0 {
                let spare = (state.options - state.need + 1) as u64;
                let weight = u64::from(self.weights[item as usize]);
                if spare * best_weight < best_spare * weight {
                    (best, best_spare, best_weight) = (Some(item), spare, weight);
                }
            }
        }
        best
    }

    /// The option of `item` that fits most snugly: its primary items have the fewest other options.
    /// After a restart, random noise is added, so that the next run differs.
    fn option(&mut self, item: u32) -> Option<u32> {
        let noise = if self.restarts == 0 { 0 } else { 16 << (self.restarts % 4) };
        self.live.options(item).min_by_key(|&option| {
            let primaries = self.live.cover.primaries_of(option);
            let rivals =
                primaries.iter().map(|&primary| self.live.states[primary as usize].options as u64);
            rivals.sum::<u64>() * (128 + self.random.below(noise) as u64) / primaries.len() as u64
        })
    }
}
