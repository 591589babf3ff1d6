//! What the methods need to know of where cells lie: conflicts, orders to sweep in, and periods.

use super::{Instance, check_placement_cells};
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::family::tiling::rules::Tiling;
use crate::grid::{Cell, Point};
use crate::model::lists::Lists;

/// Periods are tried up to this side, or to that of the longest tile, and up to so many cells.
const PERIOD_SIDE: usize = 6;
const PERIOD_CELLS: usize = 64;

/// The length after which a coloring repeats, along each of the grid's [axes](crate::grid::Tessellation::axes).
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Period([usize; 3]);

impl Period {
    /// All cells have one color.
    pub(crate) const ONE: Self = Self([1; 3]);

    /// Those that a coloring argument may have, the smallest first.
    pub(crate) fn all(rules: &Tiling) -> Vec<Self> {
        let grid = rules.grid;
        let spans = rules.shapes.iter().flat_map(|shape| {
            [0, 1, 2].map(|axis| shape.span(grid, |cell| (grid.axes)(cell)[axis]))
        });
        let side = spans.fold(PERIOD_SIDE, usize::max);
        let depth = if grid.has_layers { side } else { grid.kinds as usize };
        let flat = (1..=side).flat_map(|first| (1..=side).map(move |second| [first, second]));
        let all = flat
            .flat_map(|[first, second]| (1..=depth).map(move |third| Self([first, second, third])));
        let mut periods = Vec::from_iter(all.filter(|period| period.cells() <= PERIOD_CELLS));
        periods.sort_by_key(|period| period.cells());
        periods
    }

    pub(crate) fn cells(self) -> usize {
        self.0.iter().product()
    }

    /// Whether colors change along only one of the first two axes, or from layer to layer.
    pub(crate) fn is_striped(self, rules: &Tiling) -> bool {
        self.0.contains(&self.cells()) && (self.0[2] == 1 || rules.grid.has_layers)
    }
}

impl Instance {
    fn find(&self, cell: Cell) -> Option<usize> {
        self.cells.binary_search(&cell).ok()
    }

    /// Which cell of a pattern with `period` falls on `cell`, from 0.
    pub(crate) fn class(&self, cell: u32, period: Period) -> usize {
        let axes = (self.layout.grid.axes)(self.layout.point(self.cells[cell as usize]));
        axes.into_iter().zip(period.0).fold(0, |class, (place, length)| {
            class * length + place.rem_euclid(length as i32) as usize
        })
    }

    /// The cells in each order that the grid [suggests](crate::grid::Tessellation::sweeps).
    pub(crate) fn sweep_orders(&self, meter: &mut Meter) -> Result<Vec<Vec<u32>>> {
        let points = Vec::from_iter(self.cells.iter().map(|&cell| self.layout.point(cell)));
        let order = |key: &fn(_) -> [i32; 3]| {
            meter.tick(4 * points.len())?;
            let mut keyed = Vec::from_iter(points.iter().map(|&point| key(point)).zip(0..));
            keyed.sort_by_key(|cell| cell.0);
            Ok(keyed.into_iter().map(|cell| cell.1).collect())
        };
        self.layout.grid.sweeps.iter().map(order).collect()
    }

    /// The later cells that conflict with `cell`.
    pub(crate) fn conflicts_of(&self, rules: &Tiling, cell: usize) -> impl Iterator<Item = usize> {
        let steps = rules.conflicts.iter();
        steps.filter_map(move |&step| self.find(self.layout.step(self.cells[cell], step)?))
    }

    /// The earlier and the later cells that conflict with `cell`.
    pub(crate) fn all_conflicts_of(
        &self,
        rules: &Tiling,
        cell: usize,
    ) -> impl Iterator<Item = usize> {
        self.layout.around(self.cells[cell], &rules.conflicts).filter_map(|other| self.find(other))
    }

    /// Maximal sets of cells that all conflict with each other, so that each conflict lies in one of them. For kings
    /// these are the blocks of 2x2. A set grows by its farthest candidate, so for queens they are the lines.
    pub(crate) fn cliques(&self, rules: &Tiling, meter: &mut Meter) -> Result<Lists> {
        let (mut cliques, mut neighbors) = (Lists::default(), Lists::default());
        let cells = if rules.conflicts.is_empty() { 0 } else { self.cells.len() };
        for cell in 0..cells {
            meter.tick(16 * rules.conflicts.len())?;
            let mut own =
                Vec::from_iter(self.all_conflicts_of(rules, cell).map(|other| other as u32));
            own.sort_unstable();
            neighbors.push(own);
            check_placement_cells(neighbors.total() / 2)?;
        }
        // For each entry of `neighbors`, whether those two cells lie in a clique yet.
        let mut is_joined = vec![false; neighbors.total()];
        let entries = |cell: usize| neighbors.range(cell).zip(&neighbors[cell]);
        for cell in 0..cells {
            let point = |cell: usize| self.layout.point(self.cells[cell]);
            let mut near = neighbors[cell].to_vec();
            near.sort_by_cached_key(|&other| {
                let Point { row, col, layer, .. } = point(other as usize) - point(cell);
                row.abs() + col.abs() + layer.abs()
            });
            for (entry, &second) in entries(cell) {
                if is_joined[entry] {
                    continue;
                }
                let (mut clique, mut candidates, mut next) =
                    (vec![cell as u32], near.clone(), Some(second));
                while let Some(member) = next {
                    meter.tick(8 * neighbors[member as usize].len())?;
                    clique.push(member);
                    candidates
                        .retain(|other| neighbors[member as usize].binary_search(other).is_ok());
                    next = candidates.pop();
                }
                clique.sort_unstable();
                for &member in &clique {
                    for (entry, other) in entries(member as usize) {
                        is_joined[entry] |= clique.binary_search(other).is_ok();
                    }
                }
                cliques.push(clique);
                check_placement_cells(cliques.total() / 2)?;
            }
        }
        Ok(cliques)
    }

    /// Puts the placements that conflict with number `index`, and do not overlap it, in `near`,
    /// ascending. Returns the work that took.
    pub(crate) fn touching(&self, rules: &Tiling, index: usize, near: &mut Vec<u32>) -> usize {
        let own = &self.members[index];
        let mut halo: Vec<usize> =
            own.iter().flat_map(|&cell| self.all_conflicts_of(rules, cell as usize)).collect();
        let work = 64 + 8 * halo.len();
        halo.sort_unstable();
        halo.dedup();
        near.clear();
        near.extend(halo.into_iter().flat_map(|cell| &self.covering[cell]));
        let work = work + 16 * near.len();
        near.sort_unstable();
        near.dedup();
        near.retain(|&other| {
            self.members[other as usize].iter().all(|cell| own.binary_search(cell).is_err())
        });
        work
    }
}
