//! One incremental SAT solver for the hard queries about a cover.
//!
//! Where labels do not tell the options apart, the labeled items stay open, and each query has to reason
//! about all of them again. A solver that is kept has learned that reasoning from the queries before.

use std::cell::Cell;

use super::LabelQueries;
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::model::sat::{Cnf, Engine, Lit, Naming, Oracle};

pub(crate) struct QuerySolver {
    engine: Engine<'static>,
    variables: usize,
    /// The options that the solver may still take, each with its variable.
    options: Vec<(u32, Lit)>,
}

impl LabelQueries<'_> {
    /// For each option, whether it was live or taken before the current query.
    fn were_possible(&self, meter: &mut Meter) -> Result<Vec<bool>> {
        let mut were_possible = vec![false; self.live.cover.options.len()];
        meter.tick(were_possible.len())?;
        let options = self.live.possible().into_iter().chain(self.live.removed_since(self.settled));
        options.for_each(|option| were_possible[option as usize] = true);
        Ok(were_possible)
    }

    fn new_solver(&self, were_possible: &[bool], meter: &mut Meter) -> Result<QuerySolver> {
        let cover = self.live.cover;
        let part = cover.only(
            cover.all_options().filter(|&option| were_possible[option as usize]).collect(),
            meter,
        )?;
        let (mut cnf, literals) =
            Cnf::build(Naming::Anonymous, meter, |cnf| part.cover.encode(cnf))?;
        cnf.drop_repeats(meter)?;
        let options = part.options.into_iter().zip(literals).collect();
        Ok(QuerySolver { engine: Engine::new(&cnf, meter)?, variables: cnf.variables(), options })
    }

    /// Answers the current query. `kept` is the solver of the earlier ones. varisat cannot go on after it
    /// has been stopped, so `kept` is left empty if a rival wins first.
    pub(crate) fn ask_solver(
        &self,
        kept: &Cell<Option<QuerySolver>>,
        meter: &mut Meter,
    ) -> Result<Option<Vec<u32>>> {
        let were_possible = self.were_possible(meter)?;
        let mut solver = kept.take().map_or_else(|| self.new_solver(&were_possible, meter), Ok)?;
        let QuerySolver { engine, variables, options } = &mut solver;
        let dropped = options.extract_if(.., |(option, _)| !were_possible[*option as usize]);
        dropped.for_each(|(_, literal)| engine.commit(!literal));

        // varisat tries first the values of its last model. So after this, it looks near the incumbent.
        let is_laid = |option: u32| {
            self.incumbent.at[self.live.cover.options[option as usize][0] as usize] == option
        };
        let laid = options.iter().filter(|option| is_laid(option.0)).map(|option| option.1);
        engine.solve(&Vec::from_iter(laid), meter)?;

        let is_asked = Lit::from_index(*variables, true);
        *variables += 1;
        let wanted = options.iter().filter(|&&(option, _)| {
            self.live.cover.primaries_of(option).contains(&self.primary)
                && (self.label)(option, self.primary) == self.asked
        });
        engine.add_clause(&Vec::from_iter(wanted.map(|option| option.1).chain([!is_asked])));
        let response = engine.solve(&[is_asked], meter)?.then(|| {
            let model = engine.model();
            options.iter().filter(|option| model.holds(option.1)).map(|option| option.0).collect()
        });
        kept.set(Some(solver));
        Ok(response)
    }
}
