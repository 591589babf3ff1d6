//! The textbook strategy's queries, one by one or as an incremental CNF file.

use std::io::{self, Write};

use super::Formula;
use crate::base::error::{Error, Result};
use crate::base::work::Meter;
use crate::family::tiling::textbook::cell_by_cell;
use crate::model::sat::{Cnf, Engine, Lit, Model, Oracle, write_clause, write_query};

/// What the textbook strategy does with its SAT solver.
pub(crate) enum Step<'a> {
    /// It asks whether these literals can hold. The text is that question in words, with its answer.
    Query(&'a [Lit], &'a str),
    /// It keeps this literal as a unit clause.
    Commit(Lit),
}

type Record<'a> = &'a mut dyn FnMut(Step<'_>) -> io::Result<()>;

/// An oracle that records what it is asked, and what it answers.
struct Recorder<'a> {
    engine: Engine<'static>,
    cnf: &'a Cnf,
    record: Record<'a>,
    /// `commit` cannot return an error, so one waits here for the next query.
    committed: io::Result<()>,
}

impl Oracle for Recorder<'_> {
    fn solve(&mut self, assumptions: &[Lit], meter: &mut Meter) -> Result<bool> {
        let satisfiable = self.engine.solve(assumptions, meter)?;
        let asked = assumptions.first().and_then(|literal| {
            let (cell, value) = self.cnf.describe(literal.index()).1.split_once(" is ")?;
            let opposite = if value == "uncovered" { "covered" } else { "uncovered" };
            Some(format!("can {cell} be {}", if literal.is_positive() { value } else { opposite }))
        });
        let question = asked.unwrap_or_else(|| "is there a tiling".into());
        let remark = format!("{question}? {}", if satisfiable { "yes" } else { "no" });
        std::mem::replace(&mut self.committed, Ok(()))
            .and_then(|()| (self.record)(Step::Query(assumptions, &remark)))
            .map_err(Error::writing)?;
        Ok(satisfiable)
    }

    fn model(&self) -> Model {
        self.engine.model()
    }

    fn commit(&mut self, literal: Lit) {
        self.engine.commit(literal);
        self.committed = (self.record)(Step::Commit(literal));
    }
}

impl Formula<'_> {
    pub(super) fn write_queries(
        &self,
        title: String,
        mut output: &mut dyn Write,
        meter: &mut Meter,
    ) -> Result<()> {
        let legend = "After the formula come the queries, as `a` lines. Each that succeeds is kept as a unit clause.";
        let (cnf, header) = (&self.cnf, self.header(title).chain([legend.into()]));
        cnf.write_incremental(header, &mut output).map_err(Error::writing)?;
        let mut write = |step: Step<'_>| match step {
            Step::Query(assumptions, remark) => write_query(remark, assumptions, &mut output),
            Step::Commit(literal) => write_clause(&[literal], &mut output),
        };
        self.solve_by_queries(&mut write, meter)
    }

    /// Finds the smallest model as the textbook strategy does, and hands each step to `record`.
    pub(crate) fn solve_by_queries(&self, record: Record<'_>, meter: &mut Meter) -> Result<()> {
        let cnf = &self.cnf;
        let mut recorder =
            Recorder { engine: Engine::new(cnf, meter)?, cnf, record, committed: Ok(()) };
        if recorder.solve(&[], meter)? {
            cell_by_cell(&mut recorder, self.variables.symbols, meter)?;
        }
        recorder.committed.map_err(Error::writing)
    }
}
