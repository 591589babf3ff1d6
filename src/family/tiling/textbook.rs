//! ABCD Tiles as one would teach it: one SAT formula, which varisat is asked about cell by cell.
//!
//! The formula has a variable for each cell and color, and one for each place where a tile fits. Its clauses say that
//! each open cell lies under exactly one tile, that a tile has one color, and that tiles that touch differ in
//! color. [`formula`] has `encode/clauses.rs` write them rule by rule. Its models are the finished walls.
//!
//! The judge wants the wall that comes first in reading order. So each cell in turn gets the smallest color
//! that still leaves a model.
//!
//! [`solve`] does that. Its caller in `textbook/questions.rs` also packs, counts and lists with the same formula.

mod questions;

pub(crate) use questions::Textbook;

use super::encode::{Form, formula};
use super::question::Task;
use super::solution::Tiles;
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::family::Pick;
use crate::model::sat::{Digits, DimacsSolver, Engine, External, Model, Oracle};

/// A tiling for `task`, if there is one. For ABCD both options are `None`: `most_uncovered` is for packings, which
/// may leave so many cells uncovered, and an `outside` solver takes the place of varisat.
fn solve(
    task: Task,
    most_uncovered: Option<usize>,
    outside: Option<&dyn DimacsSolver>,
    meter: &mut Meter,
) -> Result<Option<Tiles>> {
    let Task { rules, instance, pick, first } = task;

    // Encode.
    let (mut cnf, variables) = formula(rules, instance, Form::Complete, most_uncovered, meter)?;
    cnf.drop_repeats(meter)?;
    let solver: &mut dyn Oracle = match outside {
        None => &mut Engine::new(&cnf, meter)?,
        Some(program) => &mut External::new(program, &cnf),
    };

    // Solve: is there a tiling at all, and then, which is the smallest?
    if !solver.solve(&[], meter)? {
        return Ok(None);
    }
    let model = match pick {
        Pick::Any => solver.model(),
        Pick::Smallest => {
            first.announce(meter);
            cell_by_cell(solver, variables.symbols, meter)?
        }
    };

    // Decode: a tile lies wherever its variable is true.
    Ok(Some(variables.decode(rules, instance, &model)))
}

/// The model with the smallest grid. `solver` must just have found some model. `colors` has a variable for each cell and
/// color, with the cells in reading order and the smallest color first.
pub(super) fn cell_by_cell(
    solver: &mut dyn Oracle,
    colors: Digits,
    meter: &mut Meter,
) -> Result<Model> {
    let mut model = solver.model();
    for cell in 0..colors.len {
        for has_color in colors.values(cell) {
            // An assumption holds for one query. A unit clause holds for all that follow.
            if solver.solve(&[has_color], meter)? {
                model = solver.model();
                solver.commit(has_color);
                break;
            }
        }
    }
    Ok(model)
}
