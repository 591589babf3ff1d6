//! Colors tiles whose places are known, as a graph in which conflicting tiles are neighbors.

use rustc_hash::FxHashSet;

use super::{Outcome, Placement, Tiles, Tiling};
use crate::base::error::Result;
use crate::base::limits;
use crate::base::meter::Meter;
use crate::grid::{Frame, Offset, Size};
use crate::model::coloring::{self, Palette, SmallGraph};
use crate::model::lists::Lists;

/// What is needed of one shape, worked out when it is first met.
#[derive(Clone, Default)]
struct Footprint {
    /// The cells outside the shape that conflict with one inside, from the anchor.
    halo: Option<Vec<Offset>>,
    /// The size of board that the strides are for.
    size: Size,
    cell_strides: Vec<isize>,
    halo_strides: Vec<isize>,
}

/// Keeps its memory from one board to the next.
#[derive(Default)]
pub(super) struct Conflicts {
    footprints: Vec<Footprint>,
    /// The size of board that `frame` is for.
    size: Size,
    frame: Frame,
    /// For each cell of the frame, the number of its tile from 1, or 0.
    owners: Vec<u32>,
    small: SmallGraph,
    large: Lists,
}

impl Conflicts {
    /// Gives the placements of `tiles`, which are sorted and disjoint, their smallest colors.
    pub(super) fn color(
        &mut self,
        rules: &Tiling,
        size: Size,
        palette: Palette,
        tiles: &mut Tiles,
        meter: &mut Meter,
    ) -> Result<Outcome> {
        let Tiles { placements, colors } = tiles;
        meter.stats.nodes += placements.len();
        self.lay(rules, size, placements, meter)?;
        let mut outcome = None;
        if placements.len() < SmallGraph::CAPACITY {
            self.small.clear();
            for &placement in placements.iter() {
                self.small.push(self.neighbor_bits(placement));
            }
            meter.stats.edges += self.small.edges();
            outcome =
                Some(self.small.smallest(palette.colors, colors, meter)?).filter(|&outcome| {
                    outcome != coloring::Colorability::Colored || palette.affords(colors)
                });
        }
        let outcome = match outcome {
            Some(outcome) => outcome,
            None => {
                coloring::smallest(self.large_graph(placements, meter)?, palette, colors, meter)?
            }
        };
        Ok(match outcome {
            coloring::Colorability::Colored => Outcome::Tiled,
            coloring::Colorability::Uncolorable(tile) => {
                Outcome::Impossible(placements[tile].anchor)
            }
        })
    }

    fn lay(
        &mut self,
        rules: &Tiling,
        size: Size,
        placements: &[Placement],
        meter: &mut Meter,
    ) -> Result<()> {
        if self.size != size {
            (self.size, self.frame) = (size, Frame::new(size, rules.conflicts.iter().copied()));
        }
        self.footprints.resize(rules.shapes.len(), Footprint::default());
        self.owners.clear();
        self.owners.resize(self.frame.len(), 0);
        for (placement, owner) in placements.iter().zip(1..) {
            let footprint = &mut self.footprints[placement.shape as usize];
            if footprint.size != size {
                footprint.fit(
                    rules,
                    &rules.shapes[placement.shape as usize].cells,
                    size,
                    self.frame,
                );
            }
            meter.tick(footprint.cell_strides.len() + footprint.halo_strides.len())?;
            let anchor = self.frame.index(placement.anchor);
            let owners = &mut self.owners[..];
            footprint
                .cell_strides
                .iter()
                .for_each(|&stride| owners[anchor.wrapping_add_signed(stride)] = owner);
        }
        Ok(())
    }

    /// A bit for each tile in the halo of `placement`, when there are fewer than 64 tiles.
    #[inline]
    fn neighbor_bits(&self, placement: Placement) -> u64 {
        let anchor = self.frame.index(placement.anchor);
        let (fours, rest) = self.footprints[placement.shape as usize].halo_strides.as_chunks::<4>();
        let bit = |&stride: &isize| 1_u64 << (self.owners[anchor.wrapping_add_signed(stride)] % 64);
        let mut neighbors = rest.iter().fold(0, |nodes, stride| nodes | bit(stride));
        // Unrolled by hand: this is the hottest loop on small walls.
        for [a, b, c, d] in fours {
            neighbors |= bit(a) | bit(b) | bit(c) | bit(d);
        }
        neighbors >> 1
    }

    fn large_graph(&mut self, placements: &[Placement], meter: &mut Meter) -> Result<&Lists> {
        self.large.clear();
        let mut neighbors = Vec::new();
        for &placement in placements {
            let anchor = self.frame.index(placement.anchor);
            let halo = self.footprints[placement.shape as usize].halo_strides.iter();
            neighbors.extend(halo.filter_map(|&stride| {
                self.owners[anchor.wrapping_add_signed(stride)].checked_sub(1)
            }));
            meter.tick(1 + 4 * neighbors.len())?;
            neighbors.sort_unstable();
            neighbors.dedup();
            self.large.push(neighbors.drain(..));
            limits::check(
                self.large.total() / 2,
                limits::EDGES,
                "the graph of conflicting tiles",
                "edges",
            )?;
        }
        meter.stats.edges += self.large.total() / 2;
        Ok(&self.large)
    }
}

impl Footprint {
    fn fit(&mut self, rules: &Tiling, cells: &[Offset], size: Size, frame: Frame) {
        let halo_by = |conflicts: &[Offset]| {
            let mut seen: FxHashSet<Offset> = cells.iter().copied().collect();
            let reached = cells
                .iter()
                .flat_map(|cell| Offset::both_ways(conflicts).map(|offset| cell.plus(offset)));
            reached.filter(|&offset| seen.insert(offset)).collect::<Vec<_>>()
        };
        self.size = size;
        self.cell_strides.clear();
        self.cell_strides.extend(cells.iter().map(|&offset| frame.stride(offset)));
        self.halo_strides.clear();
        if rules.conflicts.iter().all(|&offset| size.spans(offset)) {
            let halo = self.halo.get_or_insert_with(|| halo_by(&rules.conflicts));
            self.halo_strides.extend(halo.iter().map(|&offset| frame.stride(offset)));
        } else {
            // The frame has no margin for conflicts that reach farther than the board.
            let near: Vec<Offset> =
                rules.conflicts.iter().copied().filter(|&offset| size.spans(offset)).collect();
            self.halo_strides.extend(halo_by(&near).into_iter().map(|offset| frame.stride(offset)));
        }
    }
}
