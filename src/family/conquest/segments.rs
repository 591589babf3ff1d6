//! The units that territories are joined from: single cells, or longer segments of a row.

use super::Conquest;
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::grid::{Board, Offset, Size};
use crate::model::game::Player;

/// A board cut into segments that each lie in one territory, such as its cells. They are numbered in
/// row-major order.
pub(super) trait Segments {
    fn owners(&self) -> &[Player];

    /// As a row-major index.
    fn first_cell(&self, segment: usize) -> u32;

    /// Calls `linked` for every two segments that a link joins.
    fn each_link(
        &self,
        meter: &mut Meter,
        linked: impl FnMut(usize, usize) -> Result<()>,
    ) -> Result<()>;
}

/// Each cell as a segment.
pub(super) struct SingleCells<'a> {
    size: Size,
    links: &'a [Offset],
    owners: Vec<Player>,
}

impl<'a> SingleCells<'a> {
    pub(super) fn new(rules: &'a Conquest, board: &Board) -> Self {
        let mut owners = vec![Player::Second; board.size().area()];
        board.set_cells().for_each(|cell| owners[board.size().index(cell)] = Player::First);
        Self { size: board.size(), links: &rules.links, owners }
    }
}

impl Segments for SingleCells<'_> {
    fn owners(&self) -> &[Player] {
        &self.owners
    }

    fn first_cell(&self, segment: usize) -> u32 {
        segment as u32
    }

    fn each_link(
        &self,
        meter: &mut Meter,
        mut linked: impl FnMut(usize, usize) -> Result<()>,
    ) -> Result<()> {
        let size = self.size;
        size.cells().try_for_each(|from| {
            meter.tick(self.links.len())?;
            let near = self.links.iter().map(|&link| from.step(link));
            near.filter(|&to| size.contains(to))
                .try_for_each(|to| linked(size.index(from), size.index(to)))
        })
    }
}
