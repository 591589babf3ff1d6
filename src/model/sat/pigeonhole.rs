//! Finds clauses that follow from a formula by the pigeonhole principle. A solver takes exponential time to prove those.
//!
//! Let n disjoint sets of literals each have a true one, and let n other sets, which each have at most one, hold all
//! of those literals. Then each of the 2n sets has exactly one. So if each row of a square has a queen, and no
//! column has two, each column has a queen, and no row has two.

use rustc_hash::{FxHashMap, FxHashSet};

use super::propagation::Propagation;
use super::{Cnf, Lit};
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::model::partition::Partition;

/// Sets of literals of one kind, such as those of each row.
type Sets = Vec<Vec<Lit>>;

/// What is known about the true literals of a set.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Known {
    at_least_one: bool,
    at_most_one: bool,
}

const EXACTLY_ONE: Known = Known { at_least_one: true, at_most_one: true };

impl Cnf {
    /// This formula with the clauses that the principle adds for the sets of these `families`, if there are any.
    /// A family whose sets are not disjoint is passed over.
    pub(crate) fn with_pigeonholes(
        &self,
        mut families: Vec<Sets>,
        meter: &mut Meter,
    ) -> Result<Option<Self>> {
        families.retain(|family| {
            let mut seen = FxHashSet::default();
            family.iter().flatten().all(|one| seen.insert(one))
        });
        let sets = || families.iter().flatten();
        let variables =
            sets().flatten().map(|one| one.index() + 1).fold(self.variables(), usize::max);
        let propagation = &mut Propagation::new(self, variables, meter)?;
        let stated = families
            .iter()
            .map(|family| family.iter().map(|set| propagated(set, propagation, meter)).collect())
            .collect::<Result<Vec<Vec<_>>>>()?;
        let (mut known, mut before) = (stated.clone(), Vec::new());
        while known != before {
            before = known.clone();
            for pigeons in 0..families.len() {
                for holes in (0..families.len()).filter(|&holes| holes != pigeons) {
                    count(&families, [pigeons, holes], &mut known, meter)?;
                }
            }
        }
        if known == stated {
            return Ok(None);
        }
        let mut cnf = Self::default();
        self.clauses().try_for_each(|clause| cnf.push(clause))?;
        for (set, (stated, known)) in sets().zip(stated.concat().into_iter().zip(known.concat())) {
            if known.at_least_one != stated.at_least_one {
                cnf.push(set)?;
            }
            if known.at_most_one == stated.at_most_one {
                continue;
            }
            for later in 0..set.len() {
                meter.tick(later)?;
                set[..later].iter().try_for_each(|&earlier| cnf.push(&[!earlier, !set[later]]))?;
            }
        }
        Ok(Some(cnf))
    }
}

/// What unit propagation shows about `set`.
fn propagated(set: &[Lit], propagation: &mut Propagation, meter: &mut Meter) -> Result<Known> {
    let at_least_one = propagation.guess(set.iter().map(|&one| [!one]), meter)?.len() < set.len();
    let (mark, mut at_most_one) = (propagation.mark(), true);
    for &one in set {
        meter.tick(set.len())?;
        at_most_one = at_most_one
            && (!propagation.assert(one, meter)?
                || set.iter().all(|&other| other == one || propagation.holds(!other)));
        propagation.forget(mark);
    }
    Ok(Known { at_least_one, at_most_one })
}

/// Applies the principle to two of the `families`, within each component of sets that share literals.
fn count(
    families: &[Sets],
    [pigeons, holes]: [usize; 2],
    known: &mut [Vec<Known>],
    meter: &mut Meter,
) -> Result<()> {
    // The sets of both share one numbering, with the pigeons first.
    let members = Vec::from_iter(
        [pigeons, holes]
            .into_iter()
            .flat_map(|family| (0..families[family].len()).map(move |set| (family, set))),
    );
    let numbered_holes = families[holes].iter().zip(families[pigeons].len() as u32..);
    let hole_of = FxHashMap::from_iter(
        numbered_holes.flat_map(|(set, hole)| set.iter().map(move |one| (one, hole))),
    );
    let mut components = Partition::new(members.len());
    for (set, pigeon) in families[pigeons].iter().zip(0..) {
        meter.tick(16 * set.len())?;
        set.iter()
            .filter_map(|one| hole_of.get(one))
            .for_each(|&hole| components.join(pigeon, hole));
    }
    let (component_of, components) = components.into_numbers();
    // For each component: its holes less its pigeons, unless one of them is not known to be as the principle needs it.
    let mut spare_holes = vec![Some(0); components];
    for (&(family, set), &component) in members.iter().zip(&component_of) {
        let Known { at_least_one, at_most_one } = known[family][set];
        let share = match family == pigeons {
            true => (at_least_one
                && families[family][set].iter().all(|one| hole_of.contains_key(one)))
            .then_some(-1),
            false => at_most_one.then_some(1),
        };
        let spare = &mut spare_holes[component as usize];
        *spare = spare.zip(share).map(|(spare, share)| spare + share);
    }
    for (&(family, set), &component) in members.iter().zip(&component_of) {
        if spare_holes[component as usize] == Some(0) {
            known[family][set] = EXACTLY_ONE;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Random;

    /// The families are the rows and the columns of 3x3 variables, some of which are left out of a set.
    #[test]
    fn the_added_clauses_lose_no_model() -> Result<()> {
        let (mut random, meter, mut extended) = (Random::new(1), &mut Meter::default(), 0);
        for _ in 0..3000 {
            let families = [[3, 1], [1, 3]].map(|[across, along]| {
                let line =
                    |line: usize| {
                        Vec::from_iter((0..3).filter(|_| random.percent(92)).map(|place: usize| {
                            Lit::from_index(line * across + place * along, true)
                        }))
                    };
                Sets::from_iter((0..3).map(line))
            });
            let mut cnf = Cnf::default();
            for (family, [some, pairs]) in families.iter().zip([[90, 30], [30, 95]]) {
                for set in family {
                    if random.percent(some) {
                        cnf.push(set)?;
                    }
                    for (one, other) in [(0, 1), (0, 2), (1, 2)] {
                        if other < set.len() && random.percent(pairs) {
                            cnf.push(&[!set[one], !set[other]])?;
                        }
                    }
                }
            }
            let Some(more) = cnf.with_pigeonholes(families.into(), meter)? else { continue };
            let allows = |cnf: &Cnf, bits: usize| {
                let holds = |one: &Lit| (bits >> one.index() & 1 == 1) == one.is_positive();
                cnf.clauses().all(|clause| clause.iter().any(holds))
            };
            assert!(
                more.len() > cnf.len()
                    && (0..512).all(|bits| allows(&cnf, bits) == allows(&more, bits))
            );
            extended += 1;
        }
        assert!(extended > 300, "{extended}");
        Ok(())
    }

    #[test]
    fn two_sets_that_share_a_literal_are_not_two_pigeons() -> Result<()> {
        let ([a, b], mut cnf) = ([0, 1].map(|index| Lit::from_index(index, true)), Cnf::default());
        cnf.push(&[a])?;
        let families = vec![vec![vec![a], vec![a, b]], vec![vec![a], vec![b]]];
        assert!(cnf.with_pigeonholes(families, &mut Meter::default())?.is_none());
        Ok(())
    }
}
