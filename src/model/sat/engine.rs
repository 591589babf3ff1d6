//! The one file that owns a `varisat::Solver`, and keeps clear of its traps.
//!
//! - It has no interrupt. It does stop when its proof cannot be written, so every solver writes
//!   its proof to a [log](Meter::log), which counts its work and fails when it must stop.
//! - Assumptions last until they are replaced, so every query replaces them.
//! - `failed_core` can return a set that is no core, so it is only passed on as a guess.
//! - DRAT output panics on assumptions and late clauses, so proofs come from a one-shot solver.
//! - Its own proof format shifts an `isize` by 32. So a target must have 64 bits, or else varisat
//!   must be built without overflow checks, as it is in a release build.

use std::io::{self, Write};

use varisat::solver::SolverError;
use varisat::{ExtendFormula, ProofFormat, Solver};

use super::{Cnf, Lit, Model, Oracle};
use crate::base::error::{Error, Result};
use crate::base::work::Meter;

/// The work that varisat does for each byte of its proof.
const STEPS_PER_BYTE: usize = 32;

/// Incremental varisat. It must not be used after an error.
pub(crate) struct Engine<'a>(Solver<'a>);

impl<'a> Engine<'a> {
    pub(crate) fn new(cnf: &Cnf, meter: &mut Meter) -> Result<Self> {
        Self::load(cnf, io::sink(), ProofFormat::Varisat, meter)
    }

    fn load(
        cnf: &Cnf,
        target: impl Write + 'a,
        format: ProofFormat,
        meter: &mut Meter,
    ) -> Result<Self> {
        let mut solver = Solver::new();
        solver.write_proof(meter.log(STEPS_PER_BYTE, target), format);
        let mut engine = Self(solver);
        engine.add(cnf, meter).map(|()| engine)
    }

    /// Adds the clauses of `cnf`, and drops the last model.
    pub(crate) fn add(&mut self, cnf: &Cnf, meter: &mut Meter) -> Result<()> {
        for clause in cnf.clauses() {
            meter.tick(16 * clause.len())?;
            self.0.add_clause(clause);
        }
        Ok(())
    }

    /// Writes a DRAT refutation of `cnf`. Returns false if there is none, because it has a model.
    pub(crate) fn refute(cnf: &Cnf, proof: &mut impl Write, meter: &mut Meter) -> Result<bool> {
        let mut engine = Engine::load(cnf, &mut *proof, ProofFormat::Drat, meter)?;
        meter.figures().sat_queries += 1;
        let satisfiable = engine.0.solve().map_err(failure)?;
        engine.0.close_proof().map_err(failure)?;
        drop(engine);
        // varisat leaves out the empty clause when it meets a contradiction while loading.
        proof.write_all(b"0\n").map_err(Error::writing)?;
        Ok(!satisfiable)
    }

    /// It drops the last model.
    pub(crate) fn add_clause(&mut self, clause: &[Lit]) {
        self.0.add_clause(clause);
    }

    /// After a `solve` that returned false: assumptions that probably suffice for that.
    pub(super) fn guess_core(&self) -> &[Lit] {
        self.0.failed_core().unwrap_or_default()
    }
}

impl Oracle for Engine<'_> {
    fn solve(&mut self, assumptions: &[Lit], meter: &mut Meter) -> Result<bool> {
        meter.check()?;
        meter.give_way()?;
        meter.figures().sat_queries += 1;
        self.0.assume(assumptions);
        self.0.solve().map_err(failure)
    }

    fn model(&self) -> Model {
        self.0.model().into_iter().flatten().collect()
    }

    fn commit(&mut self, literal: Lit) {
        self.0.add_clause(&[literal]);
    }
}

fn failure(error: SolverError) -> Error {
    match error {
        SolverError::ProofIoError { cause } => Error::writing(cause),
        other => Error::solver(format!("varisat failed: {other}")),
    }
}
