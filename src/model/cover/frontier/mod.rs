//! Frontier-based search, also known as the broken profile: the primary items are decided in a fixed
//! order, and partial solutions that leave the same *frontier* have the same completions.

mod dead_ends;
mod order;
mod patterns;
mod set;
mod sweep;

pub(super) use order::{Order, ranks};
pub(super) use patterns::{BitPattern, PatternTable};
pub(super) use set::{FrontierSet, hash};
pub(super) use sweep::{FieldTest, Level, Move, Sweep};
