//! Smaller instances: without the placements that no tiling has, or of one part of the board.

use super::Instance;
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::family::tiling::rules::Tiling;
use crate::family::tiling::solution::{NoTiling, Tiles, Verdict};
use crate::model::cover::Cover;
use crate::model::lists::Lists;
use crate::model::partition::{Components, Partition};

impl Instance {
    /// The instance of some of the cells and placements, by their ascending indices.
    pub(crate) fn part(
        &self,
        cells: &[u32],
        placements: &[u32],
        meter: &mut Meter,
    ) -> Result<Self> {
        let (mut members, is_whole) = (Lists::default(), cells.len() == self.cells.len());
        let number = |&cell: &u32| {
            if is_whole { cell } else { cells.partition_point(|&other| other < cell) as u32 }
        };
        for own in placements.iter().map(|&index| &self.members[index as usize]) {
            meter.tick(8 * own.len())?;
            members.push(own.iter().map(number));
        }
        let optional = cells.iter().filter_map(|&index| self.optional.get(index as usize).copied());
        let optional = Some(Vec::from_iter(optional)).filter(|flags| flags.contains(&true));
        Ok(Self {
            layout: self.layout,
            optional: optional.unwrap_or_default(),
            cells: cells.iter().map(|&index| self.cells[index as usize]).collect(),
            placements: placements.iter().map(|&index| self.placements[index as usize]).collect(),
            covering: members.inverse(cells.len()),
            members,
            givens: cells
                .iter()
                .filter_map(|&index| self.givens.get(index as usize).copied())
                .collect(),
            is_partial: self.is_partial,
            map: self.map.clone(),
        })
    }

    /// This instance with only `placements`, by their ascending indices.
    pub(crate) fn with_only(&self, placements: &[u32], meter: &mut Meter) -> Result<Self> {
        self.part(&Vec::from_iter(0..self.cells.len() as u32), placements, meter)
    }

    /// The instance of the cells under the sorted `tiles`, which has no other way to cover them.
    pub(crate) fn under(&self, tiles: &Tiles, meter: &mut Meter) -> Result<Self> {
        let laid = Vec::from_iter(tiles.placements.iter().map(|&tile| self.index_of(tile) as u32));
        let mut cells =
            Vec::from_iter(laid.iter().flat_map(|&tile| &self.members[tile as usize]).copied());
        cells.sort_unstable();
        Ok(Self { optional: Vec::new(), is_partial: false, ..self.part(&cells, &laid, meter)? })
    }

    /// Applies the presolve of an exact cover to the shapes, whatever their colors and counts.
    pub(crate) fn presolved(self, meter: &mut Meter) -> Result<Verdict<Self>> {
        let mut cover = Cover {
            primaries: self.cells.len(),
            options: self.members.clone(),
            ..Cover::default()
        };
        let optional = (0..self.cells.len()).filter(|&cell| self.may_stay_uncovered(cell));
        optional.for_each(|cell| cover.options.push([cell as u32]));
        let mut possible = match cover.possible_options(meter)? {
            Ok(possible) => possible,
            Err(cell) => return Ok(Err(NoTiling::near(self.cells[cell as usize]))),
        };
        possible.retain(|&option| (option as usize) < self.placements.len());
        Ok(Ok(if possible.len() == self.placements.len() {
            self
        } else {
            self.with_only(&possible, meter)?
        }))
    }

    /// The cells and the placements of each region. No placement joins two regions.
    pub(crate) fn regions(&self, meter: &mut Meter) -> Result<Components> {
        Ok(self.components(self.joined_by_placements(meter)?))
    }

    /// The same for the parts that no conflict joins either. Only counts and a stock tie them together.
    pub(crate) fn independent_parts(
        &self,
        rules: &Tiling,
        meter: &mut Meter,
    ) -> Result<Components> {
        let mut parts = self.joined_by_placements(meter)?;
        for cell in 0..self.cells.len() {
            meter.tick(1 + 8 * rules.conflicts.len())?;
            for other in self.conflicts_of(rules, cell) {
                let givens = self.given(cell).zip(self.given(other));
                if givens.is_none_or(|(mine, theirs)| mine == theirs) {
                    parts.join(cell as u32, other as u32);
                }
            }
        }
        Ok(self.components(parts))
    }

    /// Whether the placements on the `cells` of a region or a part are the one way to lay its tiles.
    pub(crate) fn is_forced(&self, cells: &[u32]) -> bool {
        let has_no_choice =
            |cell: usize| self.covering[cell].len() == usize::from(!self.may_stay_uncovered(cell));
        cells.iter().all(|&cell| has_no_choice(cell as usize))
    }

    fn joined_by_placements(&self, meter: &mut Meter) -> Result<Partition> {
        let mut regions = Partition::new(self.cells.len());
        for cells in self.members.iter() {
            meter.tick(cells.len())?;
            cells.iter().for_each(|&cell| regions.join(cells[0], cell));
        }
        Ok(regions)
    }

    fn components(&self, partition: Partition) -> Components {
        let anchors = self.members.iter().map(|cells| cells[0]);
        partition.into_components(0..self.cells.len() as u32, anchors.zip(0..))
    }
}
