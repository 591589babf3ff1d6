//! The symmetries of a case: the turns and mirror images that map the open cells with their givens,
//! the conflicts, and the orientations of each tile that may be used onto themselves.

use super::Instance;
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::family::tiling::rules::{Placement, Tiling};
use crate::grid::{Board, Cell, Offset, Symmetry};

/// The image of each cell and of each placement of an instance, by their indices. That of a tile with
/// a count of 0 means nothing.
pub(crate) struct Permutation {
    pub cells: Vec<u32>,
    pub placements: Vec<u32>,
}

impl Instance {
    /// All but the identity. The instance must have all open cells of `board`, and may lack only
    /// placements that were dropped for a reason that the symmetries keep.
    pub(crate) fn symmetries(
        &self,
        rules: &Tiling,
        board: &Board,
        meter: &mut Meter,
    ) -> Result<Vec<Permutation>> {
        let span = |along: fn(Cell) -> usize| {
            let places = self.cells.iter().map(|&cell| along(cell));
            places.clone().min().zip(places.max())
        };
        let Some(((top, bottom), (left, right))) = span(Cell::row).zip(span(Cell::col)) else {
            return Ok(Vec::new());
        };
        let (corner, has_paint) =
            (Cell::new(top, left), rules.tiles.iter().any(|tile| tile.is_painted && tile.most > 0));
        let (last, mut found) = (corner.offset_to(Cell::new(bottom, right)), Vec::new());
        for turn in Symmetry::all().filter(|&turn| !has_paint && rules.keeps_conflicts(turn)) {
            meter.tick(8 * self.cells.len())?;
            let Some(shapes) = rules.shape_images(turn) else { continue };
            let image = |cell| corner.step(turn.within(last, corner.offset_to(cell)));
            let is_kept = |&cell: &Cell| {
                board.size().contains(image(cell))
                    && board.get(image(cell))
                    && board.given(image(cell)) == board.given(cell)
            };
            if !self.cells.iter().all(is_kept) {
                continue;
            }
            let cells =
                self.cells.iter().map(|&cell| image(cell).rank(&self.cells) as u32).collect();
            let placements = self.placements.iter().map(|&Placement { anchor, shape }| {
                let (shape, first) = shapes[shape as usize];
                let image = Placement { anchor: image(anchor.step(first)), shape };
                meter
                    .tick(16)
                    .map(|()| self.placements.partition_point(|&other| other < image) as u32)
            });
            found.push(Permutation { cells, placements: placements.collect::<Result<_>>()? });
        }
        Ok(found)
    }
}

impl Tiling {
    fn keeps_conflicts(&self, turn: Symmetry) -> bool {
        let is_conflict = |image| Offset::both_ways(&self.conflicts).any(|offset| offset == image);
        self.conflicts.iter().all(|&offset| is_conflict(turn.of(offset)))
    }

    /// For each shape: its image, and which of its cells becomes the anchor. Gives `None` unless each
    /// tile has the images of all its shapes. Tiles with a count of 0 are passed over.
    fn shape_images(&self, turn: Symmetry) -> Option<Vec<(u32, Offset)>> {
        let mut images = vec![(0, Offset::default()); self.shapes.len()];
        for tile in self.tiles.iter().filter(|tile| tile.most > 0) {
            for &shape in &tile.shapes {
                let cells = &self.shapes[shape as usize].cells;
                let first = *cells.iter().min_by_key(|&&cell| turn.of(cell))?;
                let mut turned: Vec<_> =
                    cells.iter().map(|cell| turn.of(cell.plus(first.opposite()))).collect();
                turned.sort_unstable();
                let image = tile
                    .shapes
                    .iter()
                    .find(|&&other| self.shapes[other as usize].cells == turned)?;
                images[shape as usize] = (*image, first);
            }
        }
        Some(images)
    }
}
