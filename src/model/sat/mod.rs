//! Propositional formulas, the solvers that decide them, and their files.

mod cnf;
mod core;
mod counter;
mod dimacs;
mod engine;
mod external;
mod inclusion;
mod lexmin;
mod pigeonhole;
#[cfg(feature = "process")]
mod program;
mod propagation;
mod reader;
mod reply;
mod windows;

pub(crate) use cnf::{Builder, Cnf, Model, Naming};
pub(crate) use dimacs::{clause_in_words, write_clause, write_query};
pub(crate) use engine::Engine;
pub(crate) use external::{DimacsSolver, External};
pub(crate) use inclusion::Inclusion;
pub(crate) use lexmin::Digits;
#[cfg(feature = "process")]
pub(crate) use program::SolverCommand;
pub(crate) use reader::{Name, Written};
pub(crate) use reply::{Assignment, Reply};
pub(crate) use varisat::Lit;
pub(crate) use windows::Windowed;

use crate::base::error::Result;
use crate::base::work::Meter;

/// An incremental solver that has been given a formula.
pub(crate) trait Oracle {
    /// Whether the formula has a model in which all `assumptions` hold.
    fn solve(&mut self, assumptions: &[Lit], meter: &mut Meter) -> Result<bool>;

    /// The model found, straight after a `solve` that returned true.
    fn model(&self) -> Model;

    /// Adds a unit clause for good.
    fn commit(&mut self, literal: Lit);
}
