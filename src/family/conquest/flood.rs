//! A fast path for a small board: flood fill on all its cells at once, in one 128-bit word.
//!
//! Boards of 10x10 are solved in 0.4 of the time that they take by runs. Each round of flooding
//! costs O(links).

use super::Conquest;
use crate::grid::{Board, Size};
use crate::model::game::{GameGraph, Player, Territory};

/// A bit for each cell, in row-major order.
type Bitboard = u128;

/// A link as a shift of the whole board.
struct Shift {
    distance: u32,
    /// The cells from which it stays within the columns.
    from: Bitboard,
}

#[derive(Default)]
pub(super) struct Flood {
    /// The size of board that the shifts are for.
    size: Size,
    shifts: Vec<Shift>,
    territories: Vec<Bitboard>,
}

/// The first `count` cells.
fn first(count: usize) -> Bitboard {
    Bitboard::MAX.unbounded_shr(Bitboard::BITS - count as u32)
}

impl Flood {
    pub(super) fn suits(size: Size) -> bool {
        size.area() <= Bitboard::BITS as usize && size.cols <= 64
    }

    /// Adds the territories and their edges to the empty `position`. Returns whether each
    /// territory but the first has an edge to an earlier one.
    pub(super) fn encode(
        &mut self,
        rules: &Conquest,
        board: &Board,
        position: &mut GameGraph,
    ) -> bool {
        let size = board.size();
        if self.size != size {
            self.fit(rules, size);
        }
        let firsts = (0..size.rows)
            .fold(0, |cells, row| cells | Bitboard::from(board.row(row)[0]) << (row * size.cols));
        let (mut unclaimed, mut all_attached) = (first(size.area()), true);
        self.territories.clear();
        while unclaimed != 0 {
            let seed = unclaimed.trailing_zeros();
            let (owner, own) = if firsts >> seed & 1 == 1 {
                (Player::First, firsts)
            } else {
                (Player::Second, !firsts)
            };
            let (territory, reach) = self.flood(1 << seed, own & unclaimed);
            let node = position.add_node(Territory { owner, label: seed });
            let earlier = reach & first(size.area()) & !unclaimed;
            for (_, other) in
                self.territories.iter().zip(0_u32..).filter(|&(cells, _)| cells & earlier != 0)
            {
                position.add_edge(other.into(), node, ());
            }
            all_attached &= earlier != 0 || seed == 0;
            self.territories.push(territory);
            unclaimed &= !territory;
        }
        all_attached
    }

    fn fit(&mut self, rules: &Conquest, size: Size) {
        let row_starts: Bitboard =
            (0..size.rows).fold(0, |cells, row| cells | 1 << (row * size.cols));
        self.size = size;
        self.shifts.clear();
        self.shifts.extend(rules.links.iter().filter(|&&link| size.spans(link)).map(|link| {
            Shift {
                distance: (link.down * size.cols as i32 + link.right) as u32,
                from: (first(size.cols - link.right.unsigned_abs() as usize)
                    << (-link.right).max(0))
                    * row_starts,
            }
        }));
    }

    /// The cells of `within` that are linked to `territory`, and the cells one link from those.
    #[inline]
    fn flood(&self, mut territory: Bitboard, within: Bitboard) -> (Bitboard, Bitboard) {
        loop {
            let (before, mut reach) = (territory, 0);
            for Shift { distance, from } in &self.shifts {
                reach |= (territory & from) << distance | (territory >> distance) & from;
                territory |= reach & within;
            }
            if territory == before {
                return (territory, reach);
            }
        }
    }

    /// The node of the territory that holds the cell with this row-major index.
    pub(super) fn of_cell(&self, index: usize) -> usize {
        self.territories.iter().take_while(|&cells| cells >> index & 1 == 0).count()
    }
}
