//! An instance as a formula, in a complete and in a lean form, and as an exact cover.

mod clauses;
mod joints;
mod matrix;
mod variables;

pub(super) use clauses::encode;
pub(super) use joints::{encode_by_joints, suits_joints};
pub(super) use matrix::{Item, Matrix, Offered};
pub(super) use variables::{Demand, Variables};
