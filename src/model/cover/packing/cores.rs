//! Core-guided MaxSAT on what the linear relaxation leaves open. It closes the last few tiles between a
//! good packing and the relaxation's bound.
//!
//! At the relaxation's prices, a packing weighs exactly the bound less its *losses*: the price of each
//! item that it leaves out, and for a set whose items cost more than it weighs, the difference. Each way to
//! lose is a soft clause. The algorithm is OLL (Andres and others), with the strata and the hardening of RC2.
//!
//! Invariant: a packing that beats the best one weighs `bound` less its unmet soft clauses. A *core* is
//! some of those that cannot all be met. Its least weight comes off the bound and off each of them, and new
//! soft clauses say that no second one fails, no third, and so on.

use super::Packing;
use super::relaxation::{Prices, UNIT};
use super::score::Score;
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::model::cover::Bounds;
use crate::model::sat::{Builder, Cnf, Engine, Lit, Naming, Oracle};

struct Soft {
    literal: Lit,
    /// In [`UNIT`]s.
    weight: i64,
    /// A set that it is about. In the order of these, the solver meets soft clauses side by side.
    place: u32,
}

struct Search {
    engine: Engine<'static>,
    variables: usize,
    softs: Vec<Soft>,
    /// The cores that have no soft clauses yet, each with its weight. They get them only once the others
    /// can be met, which keeps the next cores small.
    cores: Vec<Vec<Soft>>,
    bound: i64,
}

impl Packing {
    /// Runs until `score` is settled.
    pub(crate) async fn by_cores(
        &self,
        mut prices: Prices,
        score: &Score,
        meter: &mut Meter,
    ) -> Result<()> {
        // A negative price means that an item's least count binds. Its most may lie far above, and charging for each
        // use up to there would take a much larger counter than the bounds need.
        for (price, bounds) in prices.0.iter_mut().zip(&self.sets.bounds) {
            *price *= i64::from(*price > 0 || bounds.most / 2 <= bounds.least);
        }
        let (cnf, softs) = Cnf::build(Naming::Anonymous, meter, |cnf| self.encode(&prices, cnf))?;
        let (engine, variables) = (Engine::new(&cnf, meter)?, cnf.variables());
        let mut search =
            Search { engine, variables, softs, cores: Vec::new(), bound: prices.bound(self) };
        // Only the soft clauses of at least this weight are assumed.
        let mut stratum = search.heaviest_below(i64::MAX);
        loop {
            score.limit(search.bound.div_euclid(UNIT));
            if score.is_settled() {
                return Ok(());
            }
            meter.tick(8 * search.softs.len() + search.variables)?;
            meter.pause().await;
            let slack = search.bound - (score.to_beat() + 1) * UNIT;
            search.harden(slack);
            if search.find_core(stratum, meter)? {
                continue;
            }
            let model = search.engine.model();
            let sets = self.sets.all_options().filter(|&set| model.holds(is_taken(set)));
            score.offer(self.weight(sets.clone()), sets);
            if search.cores.is_empty() {
                stratum = search.heaviest_below(stratum) * 9 / 10;
            } else {
                search.relax_cores(slack, meter)?;
            }
        }
    }

    /// Adds a variable for each set and the bounds of the items, and returns the first soft clauses.
    fn encode(&self, prices: &Prices, cnf: &mut Builder<'_>) -> Result<Vec<Soft>> {
        let mut softs = Vec::new();
        for (surplus, place) in prices.surpluses(self).zip(0..) {
            softs.push(Soft {
                literal: cnf.unnamed()? ^ (surplus < 0),
                weight: surplus.abs(),
                place,
            });
        }
        let holders = self.sets.options.inverse(self.sets.items());
        for ((sets, bounds), &price) in holders.iter().zip(&self.sets.bounds).zip(&prices.0) {
            let (mut literals, Bounds { least, most }) =
                (Vec::from_iter(sets.iter().copied().map(is_taken)), *bounds);
            let soft = |literal| Soft { literal, weight: price.abs(), place: sets[0] };
            if price == 0 || least >= most {
                bounds.require(&literals, cnf)?;
            } else if most == 1 && price > 0 {
                bounds.require(&literals, cnf)?;
                let is_held = cnf.unnamed()?;
                cnf.clause([!is_held].into_iter().chain(literals))?;
                softs.push(soft(is_held));
            } else {
                // The room that an item with a range has left is counted in unary, and each unit has its price.
                let room = (least..most).map(|_| cnf.unnamed()).collect::<Result<Vec<_>>>()?;
                room.windows(2).try_for_each(|pair| cnf.clause([pair[0], !pair[1]]))?;
                softs.extend(room.iter().map(|&unit| soft(unit ^ (price > 0))));
                literals.extend(room);
                Bounds { least: most, most }.require(&literals, cnf)?;
            }
        }
        softs.sort_by_key(|soft| soft.place);
        Ok(softs)
    }
}

fn is_taken(set: u32) -> Lit {
    Lit::from_index(set as usize, true)
}

impl Search {
    fn heaviest_below(&self, limit: i64) -> i64 {
        self.softs
            .iter()
            .map(|soft| soft.weight)
            .filter(|&weight| weight < limit)
            .max()
            .unwrap_or(0)
    }

    /// A better packing loses at most `slack`, so it meets every soft clause that weighs more.
    fn harden(&mut self, slack: i64) {
        let hard = self.softs.iter().filter(|soft| soft.weight > slack);
        hard.for_each(|soft| self.engine.commit(soft.literal));
        self.softs.retain(|soft| (1..=slack).contains(&soft.weight));
    }

    /// Returns false, and leaves a model, if the soft clauses from `stratum` up can be met.
    fn find_core(&mut self, stratum: i64, meter: &mut Meter) -> Result<bool> {
        let mut assumed =
            Vec::from_iter(self.softs.iter_mut().filter(|soft| soft.weight >= stratum));
        let literals = Vec::from_iter(assumed.iter().map(|soft| soft.literal));
        let Some(core) = self.engine.core(&literals, meter)? else { return Ok(false) };
        // An empty core leaves no better packing at all.
        let weight =
            core.iter().map(|&index| assumed[index].weight).min().unwrap_or(self.bound + UNIT);
        self.bound -= weight;
        core.iter().for_each(|&index| assumed[index].weight -= weight);
        self.cores.push(core.iter().map(|&index| Soft { weight, ..*assumed[index] }).collect());
        Ok(true)
    }

    /// Counts the failures in each core. There cannot be more than `slack` pays for.
    fn relax_cores(&mut self, slack: i64, meter: &mut Meter) -> Result<()> {
        let (cnf, softs) = Cnf::build_after(self.variables, meter, |cnf| {
            let mut softs = Vec::new();
            for core in &self.cores {
                let Some(&Soft { weight, place, .. }) = core.last() else { continue };
                let failures = Vec::from_iter(core.iter().map(|soft| !soft.literal));
                let counts = cnf.count_up_to(1 + (slack / weight) as usize, &failures)?;
                softs.extend(counts[1..].iter().map(|&count| Soft {
                    literal: !count,
                    weight,
                    place,
                }));
            }
            Ok(softs)
        })?;
        self.engine.add(&cnf, meter)?;
        self.variables = cnf.variables();
        self.cores.clear();
        self.softs.extend(softs);
        self.softs.sort_by_key(|soft| soft.place);
        Ok(())
    }
}
