//! The linear relaxation, in which a set may be taken in part.
//!
//! Its dual gives each item a *price*. Whatever the prices, no packing weighs more than the items'
//! bounds are worth at those prices, plus what each set weighs beyond the price of its items. So floating
//! point only looks for good prices, and the bound is added up from them in whole numbers.
//!
//! The search is the primal-dual method of Chambolle and Pock with diagonal steps, in the restarted and
//! reflected Halpern form of Lu and Yang. A pass takes time linear in the size of the sets.

use super::Packing;
use super::score::Score;
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::model::lists::Lists;

/// A weight of 1, as a price.
pub(super) const UNIT: i64 = 1 << 16;
/// The passes between two looks at the bound.
const ROUND: usize = 20;

/// What the later half of the passes must have gained for the search to go on.
#[derive(Clone, Copy)]
pub(crate) enum Precision {
    /// A twentieth of the lightest weight that a set can have, for a bound that is to be met.
    Fine,
    /// That and a thousandth of the bound.
    Coarse,
}

/// For each item, in [`UNIT`]s. Only an item that must be held can have a price below 0.
#[derive(Clone)]
pub(crate) struct Prices(pub Vec<i64>);

impl Prices {
    /// What each set weighs beyond the price of its items.
    pub(super) fn surpluses(&self, packing: &Packing) -> impl Iterator<Item = i64> {
        packing.sets.options.iter().zip(&packing.weights).map(|(items, &weight)| {
            UNIT * i64::from(weight) - items.iter().map(|&item| self.0[item as usize]).sum::<i64>()
        })
    }

    /// No packing weighs more, in [`UNIT`]s.
    pub(super) fn bound(&self, packing: &Packing) -> i64 {
        let worth = self.0.iter().zip(&packing.sets.bounds).map(|(&price, bounds)| {
            price * i64::from(if price > 0 { bounds.most } else { bounds.least })
        });
        worth.chain(self.surpluses(packing).map(|surplus| surplus.max(0))).sum()
    }
}

/// How much of each set is taken, and the price of each item.
#[derive(Clone)]
struct Point {
    shares: Vec<f32>,
    prices: Vec<f32>,
}

struct Iteration<'a> {
    packing: &'a Packing,
    holders: Lists,
    steps: Point,
    current: Point,
    /// The best estimate: one plain step from the last `current`.
    estimate: Point,
    /// The point of the last restart, toward which each pass pulls a little.
    anchor: Point,
    /// Twice the new shares less the old.
    reflected: Vec<f32>,
}

impl Packing {
    /// Good prices, whose bound it gives to `score`.
    pub(crate) async fn prices(
        &self,
        precision: Precision,
        score: &Score,
        meter: &mut Meter,
    ) -> Result<Prices> {
        let (mut iteration, mut best) = (Iteration::new(self), Prices(vec![0; self.sets.items()]));
        let mut bounds = vec![best.bound(self)];
        let (mut since_restart, mut first_move) = (0, 0.0);
        for passes in 1.. {
            meter.tick((self.sets.options.total() + 4 * self.weights.len()) / 3)?;
            meter.pause().await;
            let moved = iteration.pass(1.0 / (since_restart + 2) as f32);
            first_move = if since_restart == 0 { moved } else { first_move };
            since_restart += 1;
            if 25.0 * moved < first_move || 3 * since_restart > passes + 30 {
                (iteration.current, iteration.anchor) =
                    (iteration.estimate.clone(), iteration.estimate.clone());
                since_restart = 0;
            }
            if passes % ROUND == 0 {
                let whole = |&price: &f32| i64::from((price * UNIT as f32) as i32);
                let prices = Prices(iteration.estimate.prices.iter().map(whole).collect());
                let (bound, before) = (prices.bound(self), bounds[bounds.len() - 1]);
                best = if bound < before { prices } else { best };
                bounds.push(bound.min(before));
                score.limit(bound.div_euclid(UNIT));
                let tolerance =
                    UNIT / 20 + if let Precision::Coarse = precision { bound / 1000 } else { 0 };
                if score.is_settled()
                    || bounds[(bounds.len() - 1) / 2] - bound.min(before) < tolerance
                {
                    break;
                }
            }
        }
        Ok(best)
    }
}

impl<'a> Iteration<'a> {
    fn new(packing: &'a Packing) -> Self {
        let (sets, holders) =
            (&packing.sets.options, packing.sets.options.inverse(packing.sets.items()));
        // Prices grow with the weights, and shares do not.
        let scale = packing.weights.iter().copied().fold(1, u32::max) as f32;
        let steps = |lists: &Lists, scale: f32| {
            lists.iter().map(|list| scale / list.len().max(1) as f32).collect()
        };
        let zero = Point { shares: vec![0.0; sets.len()], prices: vec![0.0; holders.len()] };
        Self {
            packing,
            steps: Point { shares: steps(sets, 1.0 / scale), prices: steps(&holders, scale) },
            holders,
            reflected: zero.shares.clone(),
            current: zero.clone(),
            estimate: zero.clone(),
            anchor: zero,
        }
    }

    /// Takes a step, reflects it, and pulls that share of the way to the anchor. Returns the square of the
    /// step's length.
    fn pass(&mut self, pull: f32) -> f32 {
        let Self { packing, holders, steps, current, estimate, anchor, reflected } = self;
        let sum =
            |list: &[u32], values: &[f32]| list.iter().map(|&at| values[at as usize]).sum::<f32>();
        let mut moved = 0.0;
        let mut advance = |old: f32, new: f32, anchor: f32| {
            moved += (new - old) * (new - old);
            (2.0 * new - old) * (1.0 - pull) + anchor * pull
        };
        for (set, items) in packing.sets.options.iter().enumerate() {
            let (old, surplus) =
                (current.shares[set], packing.weights[set] as f32 - sum(items, &current.prices));
            let new = (old + steps.shares[set] * surplus).clamp(0.0, 1.0);
            (estimate.shares[set], reflected[set]) = (new, 2.0 * new - old);
            current.shares[set] = advance(old, new, anchor.shares[set]);
        }
        for (item, sets) in holders.iter().enumerate() {
            let (old, step, bounds) =
                (current.prices[item], steps.prices[item], packing.sets.bounds[item]);
            let raised = old + step * sum(sets, reflected);
            let below = if bounds.least > 0 { raised - step * bounds.least as f32 } else { 0.0 };
            estimate.prices[item] = (raised - step * bounds.most as f32).max(0.0) + below.min(0.0);
            current.prices[item] = advance(old, estimate.prices[item], anchor.prices[item]);
        }
        moved
    }
}
