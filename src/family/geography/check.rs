//! What can be wrong with a geography's answer.

use crate::base::error::{counted, listing};
use crate::family::common::verdict::wrong_winner;
use crate::family::{Finding, Statement};

pub(in crate::family) fn judge(right: &Statement, given: &Statement) -> Option<Finding> {
    wrong_cells(right, given).or_else(|| wrong_winner(right, given))
}

fn wrong_cells(right: &Statement, given: &Statement) -> Option<Finding> {
    let (right, given) = right.grid.as_ref().zip(given.grid.as_ref())?;
    let cells: Vec<_> = right.differences(given).collect();
    let &cell = cells.first()?;
    let [wanted, found] = [right, given].map(|grid| char::from(grid.get(cell)));
    let all = counted(cells.len(), "wrong cell");
    let list = if cells.len() > 1 { format!(": {}", listing(cells.iter())) } else { String::new() };
    let sentence = format!("{cell} is {wanted}, not {found}. The output has {all}{list}.");
    Some(Finding::new("wrong cell", sentence).at(cells))
}
