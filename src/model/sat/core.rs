//! Unsatisfiable subsets of assumptions: varisat's own once it is confirmed, and a minimal one by deletion.

use rustc_hash::FxHashSet;

use super::{Engine, Lit, Oracle};
use crate::base::error::Result;
use crate::base::work::Meter;

impl Engine<'_> {
    /// Indices of `assumptions` that are unsatisfiable together. If all of them are satisfiable, it gives
    /// `None` and leaves a model.
    pub(crate) fn core(
        &mut self,
        assumptions: &[Lit],
        meter: &mut Meter,
    ) -> Result<Option<Vec<usize>>> {
        self.refuted(assumptions, (0..assumptions.len()).collect(), meter)
    }

    /// Indices of `assumptions` that are unsatisfiable together, but not without any one of them.
    /// It prefers early ones. `None` if all of them are satisfiable.
    pub(crate) fn minimal_core(
        &mut self,
        assumptions: &[Lit],
        meter: &mut Meter,
    ) -> Result<Option<Vec<usize>>> {
        let Some(mut core) = self.core(assumptions, meter)? else { return Ok(None) };
        // Invariant: the core is unsatisfiable, and its members from `untested` on are needed.
        let mut untested = assumptions.len();
        while let Some(&candidate) = core.iter().rfind(|&&index| index < untested) {
            untested = candidate;
            let rest = core.iter().copied().filter(|&index| index != candidate).collect();
            core = self.refuted(assumptions, rest, meter)?.unwrap_or(core);
        }
        Ok(Some(core))
    }

    /// `subset` or a part of it, if it is unsatisfiable.
    fn refuted(
        &mut self,
        assumptions: &[Lit],
        subset: Vec<usize>,
        meter: &mut Meter,
    ) -> Result<Option<Vec<usize>>> {
        let literals =
            |indices: &[usize]| indices.iter().map(|&index| assumptions[index]).collect::<Vec<_>>();
        if self.solve(&literals(&subset), meter)? {
            return Ok(None);
        }
        let guess: FxHashSet<Lit> = self.guess_core().iter().copied().collect();
        let smaller: Vec<usize> =
            subset.iter().copied().filter(|&index| guess.contains(&assumptions[index])).collect();
        let confirmed = smaller.len() < subset.len() && !self.solve(&literals(&smaller), meter)?;
        Ok(Some(if confirmed { smaller } else { subset }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::sat::{Cnf, Naming};

    /// On this formula varisat's own core for `[7, -4]` is `[-4]`, which is satisfiable.
    #[test]
    fn a_false_core_of_varisat_is_not_believed() -> Result<()> {
        let literal = Lit::from_dimacs;
        let meter = &mut Meter::default();
        let (cnf, ()) = Cnf::build(Naming::Anonymous, meter, |cnf| {
            cnf.clause([literal(-1)])?;
            cnf.clause([literal(-7), literal(4)])
        })?;
        let mut engine = Engine::new(&cnf, meter)?;
        assert!(!engine.solve(&[literal(1)], meter)?);
        engine.commit(literal(6));
        assert!(engine.solve(&[], meter)?);
        assert_eq!(
            engine.minimal_core(&[literal(7), literal(-4), literal(6)], meter)?,
            Some(vec![0, 1])
        );
        Ok(())
    }
}
