//! Hunts for an input that breaks someone's solver, and makes it small.

mod cuts;
pub(crate) mod given;
pub(crate) mod report;
pub(crate) mod schedule;
pub(crate) mod shrink;
pub(crate) mod trial;
