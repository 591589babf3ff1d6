//! What inference says about a board on which tiles can lie in several ways: which placements are
//! out, which are forced, and which parts of the board have nothing to do with each other.

use super::Tiling;
use super::instance::Instance;
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::grid::Cell;
use crate::model::lists::Lists;
use crate::model::partition::Partition;

/// A board without the placements that no tiling has, or else a cell that shows that it has none.
pub(super) type Narrowed = std::result::Result<Instance, Cell>;

/// Propagates "a cell that must be covered, and has one placement left, needs it".
pub(super) fn narrow(rules: &Tiling, instance: Instance, meter: &mut Meter) -> Result<Narrowed> {
    let Instance { cells, placements, members, covering, .. } = &instance;
    let mut alive = vec![true; placements.len()];
    let mut options: Vec<u32> = covering.iter().map(|list| list.len() as u32).collect();
    let mut covered = vec![false; cells.len()];
    let mut pressed: Vec<usize> =
        (0..cells.len()).rev().filter(|&cell| options[cell] <= 1).collect();
    while let Some(cell) = pressed.pop() {
        if covered[cell] || instance.may_stay_uncovered(cell) {
            continue;
        }
        let Some(&forced) = covering[cell].iter().find(|&&placement| alive[placement as usize])
        else {
            return Ok(Err(cells[cell]));
        };
        for &taken in &members[forced as usize] {
            covered[taken as usize] = true;
            meter.tick(covering[taken as usize].len())?;
            for &rival in &covering[taken as usize] {
                if rival != forced && std::mem::take(&mut alive[rival as usize]) {
                    for freed in members[rival as usize].iter().map(|&cell| cell as usize) {
                        options[freed] -= 1;
                        pressed.extend((options[freed] <= 1).then_some(freed));
                    }
                }
            }
        }
    }
    if !alive.contains(&false) {
        return Ok(Ok(instance));
    }
    let left = (0..placements.len() as u32).filter(|&placement| alive[placement as usize]);
    instance.part(rules, 0..cells.len() as u32, left, meter).map(Ok)
}

/// A division of an instance's cells and placements, by their indices.
pub(super) struct Parts {
    pub cells: Lists,
    pub placements: Lists,
}

impl Parts {
    /// The regions: the parts that no placement joins.
    pub(super) fn regions(instance: &Instance, meter: &mut Meter) -> Result<Self> {
        Ok(Self::of(instance, &joined_by_placements(instance, meter)?))
    }

    /// The parts that no placement and no conflict joins. Only counts and a stock tie them together.
    pub(super) fn independent(
        rules: &Tiling,
        instance: &Instance,
        meter: &mut Meter,
    ) -> Result<Self> {
        let mut parts = joined_by_placements(instance, meter)?;
        for cell in 0..instance.cells.len() {
            meter.tick(1 + 8 * rules.conflicts.len())?;
            for other in instance.conflicts_of(rules, cell) {
                let givens = instance.given(cell).zip(instance.given(other));
                if givens.is_none_or(|(mine, theirs)| mine == theirs) {
                    parts.join(cell as u32, other as u32);
                }
            }
        }
        Ok(Self::of(instance, &parts))
    }

    fn of(instance: &Instance, parts: &Partition) -> Self {
        let mut part_of = Vec::new();
        let count = parts.number(&mut part_of, |_| ());
        let anchors = instance.members.iter().map(|cells| part_of[cells[0] as usize]);
        Self {
            cells: Lists::grouped(count, part_of.iter().copied().zip(0..)),
            placements: Lists::grouped(count, anchors.zip(0..)),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.cells.len()
    }

    /// Whether the placements of `part` are the one way to lay its tiles.
    pub(super) fn is_forced(&self, instance: &Instance, part: usize) -> bool {
        self.cells[part].iter().map(|&cell| cell as usize).all(|cell| {
            instance.covering[cell].len() == usize::from(!instance.may_stay_uncovered(cell))
        })
    }

    pub(super) fn instance(
        &self,
        rules: &Tiling,
        whole: &Instance,
        part: usize,
        meter: &mut Meter,
    ) -> Result<Instance> {
        whole.part(
            rules,
            self.cells[part].iter().copied(),
            self.placements[part].iter().copied(),
            meter,
        )
    }
}

fn joined_by_placements(instance: &Instance, meter: &mut Meter) -> Result<Partition> {
    let mut regions = Partition::new(instance.cells.len());
    for cells in instance.members.iter() {
        meter.tick(cells.len())?;
        cells.iter().for_each(|&cell| regions.join(cells[0], cell));
    }
    Ok(regions)
}
