//! Hunts for an input that breaks someone's solver, and makes it small.

pub(crate) mod schedule;
pub(crate) mod shrink;
pub(crate) mod trial;
