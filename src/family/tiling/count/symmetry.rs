//! The symmetries of a case: the turns and mirror images that map the open cells with their givens,
//! the conflicts, and each tile's orientations onto themselves.

use crate::base::error::Result;
use crate::base::work::Meter;
use crate::family::tiling::{Placement, Tiles, Tiling};
use crate::grid::{self, Board, Cell, Offset};

pub(super) struct Symmetry {
    turn: grid::Symmetry,
    /// The top left of the open cells' bounding box, and the way to its bottom right.
    corner: Cell,
    last: Offset,
    /// For each shape: its image, and which of its cells becomes the anchor.
    shapes: Vec<(u32, Offset)>,
}

impl Symmetry {
    pub(super) fn cell(&self, cell: Cell) -> Cell {
        self.corner.step(self.turn.within(self.last, self.corner.offset_to(cell)))
    }

    pub(super) fn placement(&self, Placement { anchor, shape }: Placement) -> Placement {
        let (shape, first) = self.shapes[shape as usize];
        Placement { anchor: self.cell(anchor.step(first)), shape }
    }

    /// Whether the image of the sorted `tiles` comes before them.
    pub(super) fn has_earlier_image(&self, tiles: &Tiles) -> bool {
        let mut image: Vec<_> =
            tiles.iter().map(|(tile, color)| (self.placement(tile), color)).collect();
        image.sort_unstable();
        image.into_iter().lt(tiles.iter())
    }
}

impl Tiling {
    /// All but the identity.
    pub(super) fn symmetries(&self, board: &Board, meter: &mut Meter) -> Result<Vec<Symmetry>> {
        let span = |along: fn(Cell) -> usize| {
            Some((board.set_cells().map(along).min()?, board.set_cells().map(along).max()?))
        };
        let Some(((top, bottom), (left, right))) = span(Cell::row).zip(span(Cell::col)) else {
            return Ok(Vec::new());
        };
        let (corner, has_paint) =
            (Cell::new(top, left), self.tiles.iter().any(|tile| tile.is_painted));
        let (last, mut found) = (corner.offset_to(Cell::new(bottom, right)), Vec::new());
        for turn in grid::Symmetry::all().filter(|&turn| !has_paint && self.keeps_conflicts(turn)) {
            meter.tick(board.count())?;
            let Some(shapes) = self.shape_images(turn) else { continue };
            let symmetry = Symmetry { turn, corner, last, shapes };
            let is_kept = |cell| {
                let image = symmetry.cell(cell);
                board.size().contains(image)
                    && board.get(image)
                    && board.given(image) == board.given(cell)
            };
            if board.set_cells().all(is_kept) {
                found.push(symmetry);
            }
        }
        Ok(found)
    }

    fn keeps_conflicts(&self, turn: grid::Symmetry) -> bool {
        let is_conflict = |image| Offset::both_ways(&self.conflicts).any(|offset| offset == image);
        self.conflicts.iter().all(|&offset| is_conflict(turn.of(offset)))
    }

    /// `None` unless each tile has the images of all its shapes.
    fn shape_images(&self, turn: grid::Symmetry) -> Option<Vec<(u32, Offset)>> {
        let mut images = vec![(0, Offset::default()); self.shapes.len()];
        for tile in &self.tiles {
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
