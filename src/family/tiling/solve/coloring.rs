//! Colors tiles whose places are known, as a graph in which conflicting tiles are neighbors.
//!
//! It is a fast path: it finds the neighbors without building an instance.

use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use super::neighbors::Neighbors;
use crate::base::error::Result;
use crate::base::limits;
use crate::base::work::{Meter, Outcome};
use crate::family::tiling::rules::{Placement, Tiling};
use crate::family::tiling::solution::{NoTiling, Tiles, Verdict};
use crate::grid::{Board, Frame, Given, Layout, Point, Size};
use crate::model::coloring::{self, Color, Colorability, SmallGraph};
use crate::model::lists::Lists;

/// What is needed of one shape, worked out when it is first met.
#[derive(Clone, Default)]
struct Footprint {
    /// The cells outside the shape that conflict with one inside, from the anchor.
    halo: Option<Vec<Point>>,
    /// The size of board that the strides are for.
    size: Size,
    cell_strides: Vec<isize>,
    halo_strides: Vec<isize>,
}

/// Keeps its memory from one board to the next.
#[derive(Default)]
pub(crate) struct Colorer {
    footprints: Vec<Footprint>,
    /// The size and the layout of board that `frame` is for.
    size: Size,
    layout: Layout,
    /// The board, with the margin that the conflicts need.
    frame: Frame,
    /// For each cell of the frame, the number of its tile from 1, or 0.
    owners: Vec<u32>,
    /// The quick way to a small graph, if the rules have one.
    neighbors: OnceLock<Option<Neighbors>>,
    small: SmallGraph,
    large: Lists,
}

impl Colorer {
    fn fit(&mut self, rules: &Tiling, board: &Board) {
        if self.layout != board.layout() {
            (self.layout, self.size, self.footprints) =
                (board.layout(), Size::default(), Vec::new());
        }
        if self.size != board.size() {
            let offsets = rules.conflicts.iter().map(|&step| self.layout.offset(step));
            (self.size, self.frame) = (board.size(), Frame::new(board.size(), offsets));
        }
        self.footprints.resize_with(rules.shapes.len(), Footprint::default);
    }

    /// [`Self::color`] for a few tiles, and no givens. It gives up if its colors exceed the stock.
    #[inline]
    pub(crate) fn color_few(
        &mut self,
        rules: &Tiling,
        board: &Board,
        tiles: &mut Tiles,
        meter: &mut Meter,
    ) -> Result<Outcome<(), NoTiling>> {
        let (Tiles { placements, colors }, palette) = (tiles, rules.palette());
        meter.tick(16 * placements.len())?;
        self.neighbors.get_or_init(|| Neighbors::new(rules));
        if let Some(Some(neighbors)) =
            self.neighbors.get_mut().filter(|_| Neighbors::suits(board.size()))
        {
            neighbors.link(placements, board.size(), &mut self.small);
        } else {
            self.large_graph(rules, board, placements, meter)?;
            self.small.set(&self.large);
        }
        meter.figures().edges += self.small.edges();
        Ok(match self.small.smallest(palette.colors, colors, meter)? {
            Colorability::Colored if !palette.affords(colors) => Outcome::GaveUp,
            colorability => verdict(colorability, placements).into(),
        })
    }

    /// Gives the placements of `tiles`, which are sorted and disjoint, their smallest colors that
    /// agree with the `givens`.
    pub(crate) fn color(
        &mut self,
        rules: &Tiling,
        board: &Board,
        givens: &[Given],
        tiles: &mut Tiles,
        meter: &mut Meter,
    ) -> Result<Verdict<()>> {
        let Tiles { placements, colors } = tiles;
        self.large_graph(rules, board, placements, meter)?;
        meter.figures().edges += self.large.total() / 2;
        let given = Vec::from_iter(givens.iter().filter_map(|given| {
            let tile = self.owners[self.frame.index(given.cell)].checked_sub(1)?;
            Some((tile as usize, rules.rank(given.symbol) as Color))
        }));
        let colorability = coloring::smallest(&self.large, rules.palette(), &given, colors, meter)?;
        Ok(verdict(colorability, placements))
    }

    /// The footprint of `placement`, fitted to the board, and the index of its anchor in the frame.
    #[inline(always)]
    fn locate(&mut self, rules: &Tiling, placement: Placement) -> (&Footprint, usize) {
        let footprint = &mut self.footprints[placement.shape as usize];
        if footprint.size != self.size {
            footprint.fit(
                rules,
                &rules.shape(placement).cells,
                (self.size, self.layout),
                self.frame,
            );
        }
        (footprint, self.frame.index(placement.anchor))
    }

    fn large_graph(
        &mut self,
        rules: &Tiling,
        board: &Board,
        placements: &[Placement],
        meter: &mut Meter,
    ) -> Result<()> {
        self.fit(rules, board);
        let mut owners = std::mem::take(&mut self.owners);
        owners.clear();
        owners.resize(self.frame.len(), 0);
        for (&placement, owner) in placements.iter().zip(1..) {
            let (footprint, anchor) = self.locate(rules, placement);
            meter.tick(footprint.cell_strides.len() + footprint.halo_strides.len())?;
            for &stride in &footprint.cell_strides {
                owners[anchor.wrapping_add_signed(stride)] = owner;
            }
        }
        self.owners = owners;
        self.large.clear();
        let mut neighbors = Vec::new();
        for &placement in placements {
            let owner = |index: usize| self.owners[index].checked_sub(1);
            let footprint = &self.footprints[placement.shape as usize];
            if rules.grid.is_uniform() {
                let anchor = self.frame.index(placement.anchor);
                let halo = footprint.halo_strides.iter();
                neighbors
                    .extend(halo.filter_map(|&stride| owner(anchor.wrapping_add_signed(stride))));
            } else {
                let halo = footprint.halo.iter().flatten();
                let cells = halo.filter_map(|&step| self.layout.step(placement.anchor, step));
                let cells = cells.filter(|&cell| self.size.contains(cell));
                neighbors.extend(cells.filter_map(|cell| owner(self.frame.index(cell))));
            }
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
        Ok(())
    }
}

fn verdict(colorability: Colorability, placements: &[Placement]) -> Verdict<()> {
    match colorability {
        Colorability::Colored => Ok(()),
        Colorability::Uncolorable(tile) => Err(NoTiling::near(placements[tile].anchor)),
    }
}

impl Footprint {
    #[inline(never)]
    fn fit(
        &mut self,
        rules: &Tiling,
        cells: &[Point],
        (size, layout): (Size, Layout),
        frame: Frame,
    ) {
        let halo_by = |conflicts: &[Point]| {
            let mut seen: FxHashSet<Point> = cells.iter().copied().collect();
            let reached = cells
                .iter()
                .flat_map(|&cell| Point::both_ways(conflicts).map(move |step| cell + step));
            reached.filter(|&step| seen.insert(step)).collect::<Vec<_>>()
        };
        let stride = |&step: &Point| frame.stride(layout.offset(step));
        let is_near = |step: &Point| size.spans(layout.offset(*step));
        self.size = size;
        self.cell_strides.clear();
        self.cell_strides.extend(cells.iter().map(stride));
        self.halo_strides.clear();
        let halo = self.halo.get_or_insert_with(|| halo_by(&rules.conflicts));
        if rules.conflicts.iter().all(is_near) {
            self.halo_strides.extend(halo.iter().map(stride));
        } else {
            // The frame has no margin for conflicts that reach farther than the board.
            let near = Vec::from_iter(rules.conflicts.iter().copied().filter(is_near));
            self.halo_strides.extend(halo_by(&near).iter().map(stride));
        }
    }
}
