//! Colors tiles whose places are known, as a graph in which conflicting tiles are neighbors.
//!
//! It is a fast path: it finds the neighbors without building an instance.

use rustc_hash::FxHashSet;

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
    /// The first is repeated to make their number a multiple of 4.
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
    pub frame: Frame,
    /// For each cell of the frame, the number of its tile from 1, or 0.
    owners: Vec<u32>,
    /// In place of `owners` on the fast path: a bit for the tile of each cell.
    owner_bits: Vec<u64>,
    small: SmallGraph,
    large: Lists,
}

impl Colorer {
    /// Prepares for `board`, whose tiles are colored next.
    #[inline]
    pub(crate) fn fit(&mut self, rules: &Tiling, board: &Board) {
        if self.layout != board.layout() {
            *self = Self { layout: board.layout(), ..Self::default() };
        }
        if self.size != board.size() {
            let offsets = rules.conflicts.iter().map(|&step| self.layout.offset(step));
            (self.size, self.frame) = (board.size(), Frame::new(board.size(), offsets));
        }
        self.footprints.resize_with(rules.shapes.len(), Footprint::default);
    }

    /// [`Self::color`] for a few tiles on a uniform grid, and no givens. It gives up if its colors exceed the stock.
    #[inline]
    pub(crate) fn color_few(
        &mut self,
        rules: &Tiling,
        tiles: &mut Tiles,
        meter: &mut Meter,
    ) -> Result<Outcome<(), NoTiling>> {
        let (Tiles { placements, colors }, palette) = (tiles, rules.palette());
        if placements.len() > SmallGraph::CAPACITY || !rules.grid.is_uniform() {
            return Ok(Outcome::GaveUp);
        }
        meter.tick(self.frame.len())?;
        self.small_graph(rules, placements);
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
        givens: &[Given],
        tiles: &mut Tiles,
        meter: &mut Meter,
    ) -> Result<Verdict<()>> {
        let Tiles { placements, colors } = tiles;
        self.large_graph(rules, placements, meter)?;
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

    /// The fast path, with a word for each set of tiles. [`SmallGraph`] colors those in a twentieth
    /// of the time.
    #[inline]
    fn small_graph(&mut self, rules: &Tiling, placements: &[Placement]) {
        let mut owner_bits = std::mem::take(&mut self.owner_bits);
        let mask = self.frame.len().next_power_of_two() - 1;
        owner_bits.resize(owner_bits.len().max(mask + 1), 0);
        let bits = &mut owner_bits[..=mask];
        bits[..self.frame.len()].fill(0);
        // The mask changes no index, but spares a check of each.
        let index = |anchor: usize, stride| anchor.wrapping_add_signed(stride) & mask;
        for (tile, &placement) in placements.iter().enumerate() {
            let (footprint, anchor) = self.locate(rules, placement);
            footprint.cell_strides.iter().for_each(|&to| bits[index(anchor, to)] = 1 << tile);
        }
        self.small.clear();
        for placement in placements {
            let anchor = self.frame.index(placement.anchor);
            let (fours, _) =
                self.footprints[placement.shape as usize].halo_strides.as_chunks::<4>();
            let mut neighbors = 0;
            let owner = |to| bits[index(anchor, to)];
            for &[a, b, c, d] in fours {
                neighbors |= owner(a) | owner(b) | owner(c) | owner(d);
            }
            self.small.push(neighbors);
        }
        self.owner_bits = owner_bits;
    }

    fn large_graph(
        &mut self,
        rules: &Tiling,
        placements: &[Placement],
        meter: &mut Meter,
    ) -> Result<()> {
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
        meter.figures().edges += self.large.total() / 2;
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
        if let Some(&first) = self.halo_strides.first() {
            self.halo_strides.resize(self.halo_strides.len().next_multiple_of(4), first);
        }
    }
}
