//! Arguments that a board has no tiling. One that finds nothing proves nothing.

mod groups;
mod weights;

pub(super) use groups::{Miscount, imbalance};
pub(crate) use weights::{Pattern, Weights};

use super::rules::{InForce, Tiling};
use crate::grid::Board;

/// Whether the tiles in all, or the givens of one color, are more than the stock can serve. To a SAT
/// solver that is a pigeonhole formula, which it cannot refute in good time.
pub(super) fn is_out_of_stock(rules: &Tiling, board: &Board) -> bool {
    let InForce {
        cover: _,
        optional: _,
        colors: _,
        conflicts: _,
        stock,
        counts: _,
        groups: _,
        givens: _,
    } = rules.in_force(board);
    let Some(stock) = rules.stock.filter(|_| stock) else { return false };
    let given = |color: &u8| board.givens().iter().filter(|given| given.symbol == *color).count();
    rules.palette().is_short_of(rules.fewest_tiles(board))
        || rules.colors.iter().any(|color| given(color).div_ceil(rules.areas()[1]) > stock)
}
