//! Groups as items of an exact cover: a *tally* for each group and each symbol that it counts.
//!
//! A tile that shows the symbol in the group holds that item. But an option can hold an item only once, and one tile
//! may show the symbol in several cells of the group. Such a tally counts the cells that do *not* show the symbol. Each of
//! its cells then has a further primary item, a *slot*. That is covered either by a tile that shows the symbol there, or by
//! an option that stands for its absence and holds the tally.

use crate::base::error::Result;
use crate::base::work::Meter;
use crate::family::tiling::instance::{Instance, check_placement_cells};
use crate::family::tiling::rules::{Group, Grouping, Tiling};
use crate::model::coloring::Color;
use crate::model::lists::Lists;

#[derive(Clone, Copy)]
pub(crate) struct Tally {
    /// An index into the groups.
    pub group: usize,
    pub symbol: u8,
    pub counts_absences: bool,
}

pub(crate) struct Tallies<'a> {
    rules: &'a Tiling,
    instance: &'a Instance,
    pub groups: Vec<Group>,
    /// Group by group.
    pub all: Vec<Tally>,
    /// The cell and the symbol of each slot, sorted.
    pub slots: Vec<(u32, u8)>,
    /// The first tally of each group.
    firsts: Vec<u32>,
    /// The groups of each cell.
    of_cell: Lists,
}

impl<'a> Tallies<'a> {
    pub(super) fn new(
        rules: &'a Tiling,
        instance: &'a Instance,
        meter: &mut Meter,
    ) -> Result<Self> {
        let groups = instance.groups(rules, meter)?;
        let (mut all, mut firsts, mut members) = (Vec::new(), Vec::new(), Lists::default());
        for (index, group) in groups.iter().enumerate() {
            meter.tick(8 * group.cells.len())?;
            members.push(instance.members_of(group));
            firsts.push(all.len() as u32);
            let symbols = &rules.groupings[group.grouping].symbols;
            all.extend(symbols.iter().map(|&symbol| Tally {
                group: index,
                symbol,
                counts_absences: false,
            }));
            check_placement_cells(all.len())?;
        }
        let of_cell = members.inverse(if groups.is_empty() { 0 } else { instance.cells.len() });
        let mut tallies = Self { rules, instance, groups, all, slots: Vec::new(), firsts, of_cell };
        if rules.areas()[1] > 1 && !tallies.all.is_empty() {
            tallies.add_slots(&members, meter)?;
        }
        Ok(tallies)
    }

    /// `members` has the cells of each group.
    fn add_slots(&mut self, members: &Lists, meter: &mut Meter) -> Result<()> {
        let mut held = Vec::new();
        for placement in 0..self.instance.placements.len() {
            for color in 0..self.rules.palette().colors as Color {
                meter.tick(16 * self.instance.members[placement].len())?;
                if self.gather(placement, color, &mut held) {
                    for run in held.chunk_by(u32::eq).filter(|run| run.len() > 1) {
                        self.all[run[0] as usize].counts_absences = true;
                    }
                }
            }
        }
        for tally in self.all.iter().filter(|tally| tally.counts_absences) {
            self.slots.extend(members[tally.group].iter().map(|&cell| (cell, tally.symbol)));
            check_placement_cells(self.slots.len())?;
        }
        meter.tick(16 * self.slots.len())?;
        self.slots.sort_unstable();
        self.slots.dedup();
        Ok(())
    }

    fn grouping(&self, group: usize) -> &'a Grouping {
        &self.rules.groupings[self.groups[group].grouping]
    }

    /// The least and the most options that may hold `tally`.
    pub(super) fn bounds(&self, tally: Tally) -> [usize; 2] {
        let (&Grouping { least, most, .. }, cells) =
            (self.grouping(tally.group), self.groups[tally.group].cells.len());
        match tally.counts_absences && least <= cells {
            true => [cells.saturating_sub(most), cells - least],
            // If the group has too few cells, that many absences cannot be had either.
            false => [least, most],
        }
    }

    /// The tallies of `symbol` in `cell`, ascending.
    fn at(&self, cell: u32, symbol: u8) -> impl Iterator<Item = u32> {
        self.of_cell[cell as usize].iter().filter_map(move |&group| {
            let place = self.grouping(group as usize).symbols.binary_search(&symbol).ok()?;
            Some(self.firsts[group as usize] + place as u32)
        })
    }

    /// Each cell of placement number `placement`, with what it shows in `color`.
    fn shown(&self, placement: usize, color: Color) -> impl Iterator<Item = (u32, u8)> {
        let shape = self.rules.shape(self.instance.placements[placement]);
        let cells = self.instance.members[placement].iter().enumerate();
        cells.map(move |(index, &cell)| (cell, self.rules.shows(shape, index, color)))
    }

    /// Puts in `held` the tallies that a tile adds to, ascending, each once for each cell. Returns whether the
    /// tile alone keeps them within their bounds.
    fn gather(&self, placement: usize, color: Color, held: &mut Vec<u32>) -> bool {
        held.clear();
        held.extend(self.shown(placement, color).flat_map(|(cell, symbol)| self.at(cell, symbol)));
        held.sort_unstable();
        held.chunk_by(u32::eq)
            .all(|run| run.len() <= self.grouping(self.all[run[0] as usize].group).most)
    }

    /// Puts in `held` the tallies that a tile's option holds. Returns false if the tile breaks a group by itself.
    pub(super) fn of_tile(&self, placement: usize, color: Color, held: &mut Vec<u32>) -> bool {
        let fits = self.all.is_empty() || self.gather(placement, color, held);
        held.retain(|&tally| !self.all[tally as usize].counts_absences);
        fits
    }

    /// The slots that a tile covers, ascending.
    pub(super) fn slots_of(&self, placement: usize, color: Color) -> impl Iterator<Item = usize> {
        let shown = self.shown(placement, color).take_while(|_| !self.slots.is_empty());
        shown.filter_map(|shown| self.slots.binary_search(&shown).ok())
    }

    /// The tallies that the absence in `slot` holds, ascending.
    pub(super) fn of_absence(&self, slot: usize) -> impl Iterator<Item = u32> {
        let (cell, symbol) = self.slots[slot];
        self.at(cell, symbol).filter(|&tally| self.all[tally as usize].counts_absences)
    }
}
