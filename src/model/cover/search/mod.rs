//! Searches that list the solutions of a cover one after another, whatever they cost.

mod bit_sets;
mod branching;
mod depth_first;
mod parallel;
mod tables;

pub(crate) use bit_sets::BitSearch;
pub(super) use branching::Branching;
pub(super) use depth_first::DepthFirst;
pub(super) use parallel::{Visitor, list_in_parallel};
