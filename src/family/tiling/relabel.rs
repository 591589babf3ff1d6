//! Makes a perfect matching of a bipartite board show given symbols, and then the smallest ones.
//!
//! Invariant: every pair of the matching has a tile that shows what its two cells must. To ask
//! whether a cell can show a symbol, take its pair apart and look for an augmenting path between the
//! two. The search goes from both ends in turn, so a "no" costs about as much as the smaller side.

use super::pairs::Pairing;
use super::solve::TilesOrHint;
use super::{Placement, Tiles};
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::family::Pick;
use crate::model::coloring::Color;

const NONE: u32 = u32::MAX;
/// What a cell must show while that is still open.
const ANYTHING: u8 = 0;
const FIRST_SEARCH: usize = 16;

/// A way to lay a tile, seen from one of its cells.
#[derive(Clone, Copy)]
struct Step {
    stride: isize,
    /// What this cell and the other one show.
    shows: [u8; 2],
    shape: u32,
    color: Color,
}

/// Cells go by their index in the pairing's frame.
pub(super) struct Relabeler<'a> {
    pairing: &'a Pairing<'a>,
    steps: Vec<Step>,
    /// `NONE` for a cell that is not open.
    mates: Vec<u32>,
    must_show: Vec<u8>,
    /// During a search, for each cell at an even distance: the one two before it.
    parents: Vec<u32>,
    reached: Vec<u32>,
}

impl<'a> Relabeler<'a> {
    pub(super) fn new(pairing: &'a Pairing<'a>) -> Self {
        let Pairing { rules, board, frame, .. } = *pairing;
        let mut steps = Vec::new();
        for (tile, shape) in
            rules.usable_shapes().filter(|(tile, _)| board.size().spans(tile.cells[1]))
        {
            for color in 0..rules.palette().colors as Color {
                let (stride, [first, second]) = (
                    frame.stride(tile.cells[1]),
                    [0, 1].map(|index| rules.shows(tile, index, color)),
                );
                steps.push(Step { stride, shows: [first, second], shape, color });
                steps.push(Step { stride: -stride, shows: [second, first], shape, color });
            }
        }
        let mut mates = vec![NONE; frame.len()];
        for cell in board.set_cells() {
            mates[frame.index(cell)] =
                pairing.mate(cell).map_or(NONE, |mate| frame.index(mate) as u32);
        }
        let (must_show, parents) = (vec![ANYTHING; frame.len()], vec![NONE; frame.len()]);
        Self { pairing, steps, mates, must_show, parents, reached: Vec::new() }
    }

    pub(super) fn solve(mut self, pick: Pick, meter: &mut Meter) -> Result<TilesOrHint> {
        let Pairing { rules, board, frame, .. } = *self.pairing;
        for given in board.givens() {
            if !self.require(frame.index(given.cell), given.symbol, meter)? {
                return Ok(Err(given.cell));
            }
        }
        let mut tiles = Tiles::default();
        for cell in
            board.set_cells().filter(|_| pick == Pick::Smallest).map(|cell| frame.index(cell))
        {
            for &symbol in &rules.symbols {
                if self.must_show[cell] != ANYTHING || self.require(cell, symbol, meter)? {
                    break;
                }
            }
        }
        for anchor in board.set_cells() {
            if let Some(step) =
                self.step_to_mate(frame.index(anchor)).filter(|step| step.stride > 0)
            {
                tiles.push(Placement { anchor, shape: step.shape }, step.color);
            }
        }
        Ok(Ok(tiles))
    }

    /// The cell that `step` leads to from `cell`, if a tile may lie there.
    fn across(&self, cell: usize, step: Step) -> Option<usize> {
        let other = cell.wrapping_add_signed(step.stride);
        let suits = |cell: usize, symbol: u8| [ANYTHING, symbol].contains(&self.must_show[cell]);
        (self.mates[other] != NONE && suits(cell, step.shows[0]) && suits(other, step.shows[1]))
            .then_some(other)
    }

    fn step_to_mate(&self, cell: usize) -> Option<Step> {
        self.steps
            .iter()
            .copied()
            .find(|&step| self.across(cell, step) == Some(self.mates[cell] as usize))
    }

    /// Makes `cell` show `symbol` for good. Returns false, and changes nothing, if it cannot.
    fn require(&mut self, cell: usize, symbol: u8, meter: &mut Meter) -> Result<bool> {
        meter.tick(self.steps.len())?;
        self.must_show[cell] = symbol;
        let (mut ends, mut most) = ([cell, self.mates[cell] as usize], FIRST_SEARCH);
        let mut verdict = self.step_to_mate(cell).map(|_| true);
        while verdict.is_none() {
            verdict = self.augment(ends, most);
            meter.tick(self.steps.len() * self.reached.len())?;
            self.reached.drain(..).for_each(|cell| self.parents[cell as usize] = NONE);
            ends.reverse();
            most *= 2;
        }
        if verdict == Some(false) {
            self.must_show[cell] = ANYTHING;
        }
        Ok(verdict == Some(true))
    }

    /// Whether an augmenting path joins the two, which it then flips. `None` if that takes a look at
    /// more than `most` cells.
    fn augment(&mut self, [root, target]: [usize; 2], most: usize) -> Option<bool> {
        self.parents[root] = root as u32;
        self.reached.push(root as u32);
        for next in 0..most {
            let Some(even) = self.reached.get(next).map(|&cell| cell as usize) else {
                return Some(false);
            };
            for index in 0..self.steps.len() {
                let Some(odd) = self.across(even, self.steps[index]) else { continue };
                if odd == target {
                    self.flip(even, odd, root);
                    return Some(true);
                }
                let mate = self.mates[odd];
                if self.parents[mate as usize] == NONE {
                    self.parents[mate as usize] = even as u32;
                    self.reached.push(mate);
                }
            }
        }
        None
    }

    fn flip(&mut self, mut even: usize, mut odd: usize, root: usize) {
        loop {
            let freed = std::mem::replace(&mut self.mates[even], odd as u32);
            self.mates[odd] = even as u32;
            if even == root {
                return;
            }
            (even, odd) = (self.parents[even] as usize, freed as usize);
        }
    }
}
