//! Checks another SAT solver's result for a board, and turns it into a solution.

use std::io::Read;
use std::time::Duration;

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::work::Meter;
use crate::family::tiling::Formula;
use crate::family::{Goal, Pick, Solution};
use crate::grid::Board;
use crate::model::sat::Reply;
use crate::rules::Rules;

/// How long our own solver may take to compare.
const OWN_TRY: Duration = Duration::from_secs(2);

pub(crate) enum Decoded {
    /// With a note on how far it can be trusted.
    Answer(Solution, String),
    /// What is wrong with the result, and the clause that shows it if there is one.
    Wrong(String, Option<String>),
}

/// `result` has a name for errors.
pub(crate) fn decode(
    rules: &Rules,
    board: &Board,
    (result, name): (impl Read, &str),
    meter: &mut Meter,
) -> Result<Decoded> {
    let formula = Formula::new(rules.family.tiling_for("`decode`")?, board, None, meter)?;
    let model = match Reply::read(result, formula.cnf.variables())
        .map_err(|error| error.in_file(name))?
    {
        Reply::Unknown => {
            return Err(Error::solver("the solver gave up: its result is unknown").in_file(name));
        }
        Reply::Unsatisfiable => {
            return Ok(match own_try(rules, board, Pick::Any, meter)? {
                Some(Solution::Tiled { .. }) => Decoded::Wrong(
                    "the solver says UNSAT, but `gridsolve solve` finds a tiling".into(),
                    None,
                ),
                _ => {
                    let note =
                        "UNSAT is the solver's word, which `gridsolve prove` can back with a proof";
                    Decoded::Answer(Solution::Impossible, note.into())
                }
            });
        }
        Reply::Satisfiable(model) => model,
    };
    if let Some((index, group)) = formula.cnf.broken_by(&model) {
        let clause = format!("number {}: {}", index + 1, formula.cnf.in_words(index));
        return Ok(Decoded::Wrong(
            format!("the model breaks the rule `{}`: {}", group.name, group.rule),
            Some(clause),
        ));
    }
    let counted = Goal { tiling: None, ..rules.goal(Pick::Any) };
    let count = rules.answered(board, &rules.family.solve(board, counted, meter)?).count();
    let solution = Solution::Tiled { tiles: Some(formula.decode(&model)), count };
    let smallest = own_try(rules, board, Pick::Smallest, meter)?
        .and_then(|own| rules.answered(board, &own).grid());
    let note = match smallest.zip(rules.answered(board, &solution).grid()) {
        None => "the tiling is valid; whether it is the smallest was not determined".into(),
        Some((smallest, grid)) => match smallest.differences(&grid).next() {
            None => "the tiling is valid, and it is the smallest".into(),
            Some(cell) => format!(
                "the tiling is valid but not the smallest: {cell} can be {}",
                char::from(smallest.get(cell))
            ),
        },
    };
    Ok(Decoded::Answer(solution, note))
}

/// Our own solution, if it comes soon.
fn own_try(rules: &Rules, board: &Board, pick: Pick, meter: &Meter) -> Result<Option<Solution>> {
    let meter = &mut Meter::new(meter.budget.clone().within(Some(OWN_TRY)));
    match rules.family.solve(board, Goal { tiling: Some(pick), count: false }, meter) {
        Err(error) if matches!(error.kind(), ErrorKind::TimeLimit | ErrorKind::SizeLimit) => {
            Ok(None)
        }
        outcome => outcome.map(Some),
    }
}
