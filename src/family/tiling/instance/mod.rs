//! The cells to cover, and the placements that may cover them, both by number.
//!
//! Geometry ends here. The methods ask an instance for conflicts, orders, periods and symmetries, and
//! do not compute with cells themselves. The exceptions are three fast paths, which say so.

mod around;
mod layout;
mod parts;
mod symmetry;

pub(super) use around::Places;
pub(crate) use layout::Period;
pub(super) use symmetry::Permutation;
pub(crate) use symmetry::Sameness;

use std::sync::Arc;

use super::rules::{Coverage, Group, InForce, Placement, Tiling};
use crate::base::error::Result;
use crate::base::limits;
use crate::base::work::Meter;
use crate::grid::{Board, Cell, Grid, Layout, Map};
use crate::model::coloring::Color;
use crate::model::lists::Lists;

pub(crate) struct Instance {
    pub layout: Layout,
    /// In row-major order.
    pub cells: Vec<Cell>,
    /// Sorted. Each lies within `cells`.
    pub placements: Vec<Placement>,
    /// The cells of each placement, the anchor first.
    pub members: Lists,
    /// The placements on each cell, ascending.
    pub covering: Lists,
    /// What each cell must show, if anything. Empty if no cell has a given.
    givens: Vec<Option<u8>>,
    /// Whether each cell is optional. Empty if none is.
    optional: Vec<bool>,
    /// Whether all cells without a given may stay uncovered.
    is_partial: bool,
    /// The board's regions, if the rules have any.
    map: Option<Arc<Map>>,
}

impl Instance {
    /// All open cells of `board`, and every place where a tile fits, unless its count is 0.
    pub(crate) fn whole(rules: &Tiling, board: &Board, meter: &mut Meter) -> Result<Self> {
        Self::of_board(rules, board, |_| true, meter)
    }

    /// The same, less the placements that a given rules out.
    pub(super) fn usable(rules: &Tiling, board: &Board, meter: &mut Meter) -> Result<Self> {
        let givens = (!board.givens().is_empty()).then(|| Grid::of_board(board, [0, 0]));
        let suits = |placement: Placement, givens: &Grid| {
            let shown = &rules.shape(placement).shown;
            let mut color = None;
            let cells =
                rules.cells(placement, board.layout()).map(|cell| givens.get(cell)).enumerate();
            cells.filter(|&(_, given)| given != 0 && !rules.is_bare(given)).all(|(index, given)| {
                given == shown.get(index).copied().unwrap_or_else(|| *color.get_or_insert(given))
            })
        };
        let is_usable = |placement| givens.as_ref().is_none_or(|givens| suits(placement, givens));
        Self::of_board(rules, board, is_usable, meter)
    }

    fn of_board(
        rules: &Tiling,
        board: &Board,
        is_kept: impl Fn(Placement) -> bool,
        meter: &mut Meter,
    ) -> Result<Self> {
        let placements = placements(rules, board, is_kept, meter)?;
        check_placement_cells(board.count())?;
        let mut instance =
            Self::new(rules, board.layout(), board.set_cells().collect(), placements, meter)?;
        instance.map = board.map().cloned();
        if !board.givens().is_empty() {
            instance.givens = instance.cells.iter().map(|&cell| board.given(cell)).collect();
        }
        if !board.optional().is_empty() {
            instance.optional =
                instance.cells.iter().map(|&cell| board.is_optional(cell)).collect();
        }
        Ok(instance)
    }

    /// An instance without givens, optional cells and regions.
    pub(super) fn new(
        rules: &Tiling,
        layout: Layout,
        cells: Vec<Cell>,
        placements: Vec<Placement>,
        meter: &mut Meter,
    ) -> Result<Self> {
        let mut members = Lists::default();
        for &placement in &placements {
            meter.tick(8 * rules.shapes[placement.shape as usize].cells.len())?;
            members.push(rules.cells(placement, layout).map(|cell| cell.rank(&cells) as u32));
        }
        let covering = members.inverse(cells.len());
        let is_partial = rules.cover != Coverage::All;
        let (givens, optional, map) = Default::default();
        Ok(Self { layout, cells, placements, members, covering, givens, optional, is_partial, map })
    }

    pub(super) fn in_force(&self, rules: &Tiling) -> InForce {
        rules.in_force_with(!self.optional.is_empty(), self.has_givens())
    }

    /// The groups of an instance that has all open cells of its board.
    pub(super) fn groups(&self, rules: &Tiling, meter: &mut Meter) -> Result<Vec<Group>> {
        rules.groups_among(&self.cells, self.map.as_deref(), meter)
    }

    /// The indices of the cells of `group`, ascending.
    pub(super) fn members_of(&self, group: &Group) -> impl Iterator<Item = u32> {
        group.cells.iter().map(|cell| cell.rank(&self.cells) as u32)
    }

    /// About the size of its models: the cells of all placements, in each color.
    pub(super) fn size(&self, rules: &Tiling) -> usize {
        self.members.total() * rules.palette().colors
    }

    /// The index of one of its placements.
    pub(super) fn index_of(&self, placement: Placement) -> usize {
        self.placements.partition_point(|&other| other < placement)
    }

    pub(super) fn given(&self, cell: usize) -> Option<u8> {
        self.givens.get(cell).copied().flatten()
    }

    pub(super) fn has_givens(&self) -> bool {
        self.givens.iter().any(Option::is_some)
    }

    pub(super) fn may_stay_uncovered(&self, cell: usize) -> bool {
        self.is_partial && self.given(cell).is_none() || self.is_optional(cell)
    }

    pub(super) fn is_optional(&self, cell: usize) -> bool {
        self.optional.get(cell) == Some(&true)
    }

    /// Whether the rules cover all open cells, and none is optional.
    pub(super) fn is_all_covered(&self) -> bool {
        !self.is_partial && self.optional.is_empty()
    }

    /// The color that a given under placement number `placement` asks for.
    pub(super) fn given_color(&self, rules: &Tiling, placement: usize) -> Option<Color> {
        let given = self.members[placement].iter().find_map(|&cell| self.given(cell as usize))?;
        (!rules.colors.is_empty()).then(|| rules.rank(given) as Color)
    }

    /// Puts the later placements that share one of `cells` in `found`, ascending. Returns the work
    /// that took.
    pub(super) fn later_on(
        &self,
        cells: impl Iterator<Item = usize>,
        placement: usize,
        found: &mut Vec<u32>,
    ) -> usize {
        found.clear();
        for cell in cells {
            let covering = &self.covering[cell];
            found.extend(
                &covering[covering.partition_point(|&other| other as usize <= placement)..],
            );
        }
        let work = found.len();
        found.sort_unstable();
        found.dedup();
        work
    }
}

/// The places where a tile fits that are kept, sorted. They are counted before they are stored.
fn placements(
    rules: &Tiling,
    board: &Board,
    is_kept: impl Fn(Placement) -> bool,
    meter: &mut Meter,
) -> Result<Vec<Placement>> {
    let mut found = Vec::new();
    for storing in [false, true] {
        let mut cells = 0;
        for anchor in board.set_cells() {
            meter.tick(rules.shapes.len())?;
            for (shape, index) in rules.usable_shapes() {
                let placement = Placement { anchor, shape: index };
                if shape.fits(board, anchor) && is_kept(placement) {
                    cells += shape.cells.len();
                    found.extend(storing.then_some(placement));
                }
            }
            check_placement_cells(cells)?;
        }
    }
    Ok(found)
}

pub(super) fn check_placement_cells(cells: usize) -> Result<()> {
    limits::check(cells, limits::PLACEMENT_CELLS, "the model", "cells in possible placements")
}
