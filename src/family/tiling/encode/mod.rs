//! An instance as a formula, in a complete and in a lean form, and as an exact cover.

mod clauses;
mod groups;
mod joints;
mod matrix;
mod tallies;
mod variables;

pub(super) use clauses::encode;
pub(super) use joints::suits_joints;
pub(super) use matrix::{Item, Matrix, Offered};
pub(super) use tallies::Tallies;
pub(super) use variables::{Demand, Variables, are_tiles_implied};

use super::instance::Instance;
use super::rules::Tiling;
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::model::sat::{Cnf, Naming};

/// Which of the two formulas.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    Complete,
    /// The rules must [suit them](suits_joints).
    Joints,
}

/// The formula for a solver, without names. A packing may leave `most_uncovered` cells uncovered.
pub(super) fn formula(
    rules: &Tiling,
    instance: &Instance,
    form: Form,
    most_uncovered: Option<usize>,
    meter: &mut Meter,
) -> Result<(Cnf, Variables)> {
    Cnf::build(Naming::Anonymous, meter, |cnf| {
        let variables = match form {
            Form::Complete => encode(rules, instance, Demand::Rules, cnf)?,
            Form::Joints => joints::encode_by_joints(rules, instance, cnf)?,
        };
        most_uncovered.map_or(Ok(()), |most| variables.most(instance, most, None, cnf))?;
        Ok(variables)
    })
}
