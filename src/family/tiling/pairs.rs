//! Tiles of two cells, which are the edges of a matching.

use super::relabel::Relabeler;
use super::solve::TilesOrHint;
use super::{Coverage, Placement, Tiles, Tiling};
use crate::base::bits::spell_row;
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::family::Pick;
use crate::grid::Lattice;
use crate::grid::{Board, Cell, Frame, Offset};
use crate::model::matching::{Matcher, Node};

/// So many unmatched cells are tried for the smallest Hall set.
const HALL_ROOTS: usize = 8;

/// A maximum matching of the open cells by the usable tiles.
pub(super) struct Pairing<'a> {
    pub rules: &'a Tiling,
    pub board: &'a Board,
    /// From a tile's anchor to its other cell, each once.
    offsets: Vec<Offset>,
    pub frame: Frame,
    matcher: Matcher,
}

/// Settles `board` if its tiles have two cells, and the matching is all that matters or has a gap.
pub(super) fn solve(
    rules: &Tiling,
    board: &Board,
    pick: Pick,
    meter: &mut Meter,
) -> Result<Option<TilesOrHint>> {
    let is_full = rules.cover == Coverage::All;
    let is_only_matching =
        rules.conflicts.is_empty() && rules.stock.is_none() && !rules.has_counts();
    let is_any_as_good =
        board.givens().is_empty() && (pick == Pick::Any || rules.looks_uniform(false));
    if !(is_full || is_only_matching && is_any_as_good) {
        return Ok(None);
    }
    let Some(pairing) = Pairing::new(rules, board, !is_full && pick == Pick::Smallest, meter)?
    else {
        return Ok(None);
    };
    Ok(match pairing.unmatched().next() {
        Some(cell) if is_full => Some(Err(cell)),
        _ if !is_only_matching => None,
        _ if is_any_as_good => Some(Ok(pairing.tiles())),
        _ if pairing.is_bipartite() => Some(Relabeler::new(&pairing).solve(pick, meter)?),
        _ => None,
    })
}

impl<'a> Pairing<'a> {
    /// `None` unless all usable tiles have two cells. If `earliest`, the cells that it covers come
    /// first in reading order.
    pub(super) fn new(
        rules: &'a Tiling,
        board: &'a Board,
        earliest: bool,
        meter: &mut Meter,
    ) -> Result<Option<Self>> {
        if rules.areas() != [2, 2] {
            return Ok(None);
        }
        let mut offsets: Vec<Offset> =
            rules.usable_shapes().map(|(shape, _)| shape.cells[1]).collect();
        offsets.retain(|&offset| board.size().spans(offset));
        offsets.sort_unstable();
        offsets.dedup();
        if offsets.len() > crate::base::limits::OFFSETS {
            return Ok(None);
        }
        let frame = Frame::new(board.size(), offsets.iter().copied());
        let strides: Vec<i32> =
            Offset::both_ways(&offsets).map(|offset| frame.stride(offset) as i32).collect();
        let (graph, mut matcher) = (&Lattice::new(frame, strides), Matcher::default());
        let row_start = |row| frame.index(Cell::new(row, 0));
        matcher.reset(frame.len(), |open| {
            for row in 0..board.rows() {
                spell_row(board.row(row), [0, 1], &mut open[row_start(row)..][..board.cols()]);
            }
        });
        meter.figures().nodes += board.count();
        matcher.greedy(graph, row_start(0) as Node..row_start(board.rows()) as Node, meter)?;
        matcher.complete(graph, meter)?;
        if earliest {
            matcher.prefer_earlier(graph, meter)?;
        }
        Ok(Some(Self { rules, board, offsets, frame, matcher }))
    }

    pub(super) fn mate(&self, cell: Cell) -> Option<Cell> {
        self.matcher.mate(self.frame.index(cell) as Node).map(|mate| self.frame.cell(mate as usize))
    }

    fn unmatched(&self) -> impl Iterator<Item = Cell> {
        self.board
            .set_cells()
            .filter(|&cell| self.matcher.mate(self.frame.index(cell) as Node).is_none())
    }

    /// Whether stripes or a checkerboard give the two cells of every tile different colors.
    fn is_bipartite(&self) -> bool {
        [(1, 1), (1, 0), (0, 1)].into_iter().any(|(rows, cols)| {
            self.offsets.iter().all(|offset| (rows * offset.down + cols * offset.right) % 2 != 0)
        })
    }

    fn tiles(&self) -> Tiles {
        let mut tiles = Tiles::default();
        for anchor in self.board.set_cells() {
            let offset = self.mate(anchor).map(|mate| anchor.offset_to(mate));
            if let Some((_, shape)) =
                self.rules.usable_shapes().find(|(shape, _)| Some(shape.cells[1]) == offset)
            {
                tiles.push(Placement { anchor, shape }, 0);
            }
        }
        tiles
    }

    /// Cells, no two of which share a tile, and all the cells that they do share one with, which are
    /// one fewer. Without any one of the former, the rest can be covered.
    pub(super) fn hall_set(&self, meter: &mut Meter) -> Result<Option<[Vec<Cell>; 2]>> {
        let mut sets = Vec::new();
        for root in self.unmatched().take(HALL_ROOTS) {
            sets.extend(self.alternating_tree(root, meter)?);
        }
        Ok(sets.into_iter().min_by_key(|[crowd, _]| crowd.len()))
    }

    /// The even and the odd cells of the tree from `root`, unless it has an odd cycle.
    fn alternating_tree(&self, root: Cell, meter: &mut Meter) -> Result<Option<[Vec<Cell>; 2]>> {
        let (mut even, mut odd, mut next) = (vec![root], Vec::new(), 0);
        let (mut is_even, mut unreached) =
            (Board::filled(self.board.size(), false), self.board.clone());
        is_even.set(root, true);
        while let Some(&cell) = even.get(next) {
            next += 1;
            meter.tick(8 * self.offsets.len())?;
            for other in cell.around(&self.offsets) {
                if is_even.get(other) {
                    return Ok(None);
                }
                if let Some(mate) = unreached.get(other).then(|| self.mate(other)).flatten() {
                    unreached.set(other, false);
                    is_even.set(mate, true);
                    odd.push(other);
                    even.push(mate);
                }
            }
        }
        even.sort_unstable();
        odd.sort_unstable();
        Ok(Some([even, odd]))
    }
}
