//! What inference says about a board on which tiles can lie in several ways: which placements are
//! out, which are forced, and which parts of the board have nothing to do with each other.

use super::instance::Instance;
use super::{Placement, Tiling};
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::grid::Cell;
use crate::model::lists::Lists;
use crate::model::partition::Partition;

/// A board without the placements that no tiling has, or else a cell that shows that it has none.
pub(super) type Narrowed = std::result::Result<Instance, Cell>;

/// Propagates "a cell with one placement left needs it", and then counts cells.
pub(super) fn narrow(rules: &Tiling, instance: Instance, meter: &mut Meter) -> Result<Narrowed> {
    let Instance { cells, placements, members, covering } = instance;
    let mut alive = vec![true; placements.len()];
    let mut options: Vec<u32> = covering.iter().map(|list| list.len() as u32).collect();
    let mut covered = vec![false; cells.len()];
    let mut pressed: Vec<usize> =
        (0..cells.len()).rev().filter(|&cell| options[cell] <= 1).collect();
    while let Some(cell) = pressed.pop() {
        if covered[cell] {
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
    drop((members, covering));
    let left = placements
        .into_iter()
        .zip(alive)
        .filter_map(|(placement, alive)| alive.then_some(placement));
    let narrowed = Instance::new(rules, cells, left.collect(), meter)?;
    Ok(miscounted(&narrowed, meter)?.map_or(Ok(narrowed), Err))
}

fn regions(instance: &Instance, meter: &mut Meter) -> Result<Partition> {
    let mut regions = Partition::new(instance.cells.len());
    for cells in instance.members.iter() {
        meter.tick(cells.len())?;
        cells.iter().for_each(|&cell| regions.join(cells[0], cell));
    }
    Ok(regions)
}

/// A cell of a region that fails a counting argument, which resolution is exponentially bad at.
///
/// Give every cell a weight. A region's weight is the sum of its tiles' weights, so the common
/// divisor of those divides it. The weights tried are 1, and the signs of a checkerboard.
fn miscounted(instance: &Instance, meter: &mut Meter) -> Result<Option<Cell>> {
    let mut region_of = Vec::new();
    let count = regions(instance, meter)?.number(&mut region_of, |_| ());
    let weights: [fn(Cell) -> i64; 2] =
        [|_| 1, |cell| if (cell.row() + cell.col()) % 2 == 0 { 1 } else { -1 }];
    for weight in weights {
        let (mut totals, mut divisors) = (vec![0; count], vec![0; count]);
        instance
            .cells
            .iter()
            .zip(&region_of)
            .for_each(|(&cell, &region)| totals[region as usize] += weight(cell));
        for cells in instance.members.iter() {
            meter.tick(cells.len())?;
            let tile: i64 = cells.iter().map(|&cell| weight(instance.cells[cell as usize])).sum();
            let divisor = &mut divisors[region_of[cells[0] as usize] as usize];
            *divisor = gcd(*divisor, tile.unsigned_abs());
        }
        let is_off = |&region: &u32| {
            !totals[region as usize].unsigned_abs().is_multiple_of(divisors[region as usize])
        };
        if let Some(cell) = region_of.iter().position(is_off) {
            return Ok(Some(instance.cells[cell]));
        }
    }
    Ok(None)
}

fn gcd(mut one: u64, mut other: u64) -> u64 {
    while other != 0 {
        (one, other) = (other, one % other);
    }
    one
}

/// The parts of an instance that no placement and no conflict joins.
pub(super) struct Parts<'a> {
    instance: &'a Instance,
    cells: Lists,
    placements: Lists,
}

impl<'a> Parts<'a> {
    pub(super) fn new(rules: &Tiling, instance: &'a Instance, meter: &mut Meter) -> Result<Self> {
        let mut parts = regions(instance, meter)?;
        for cell in 0..instance.cells.len() {
            meter.tick(1 + 8 * rules.conflicts.len())?;
            instance
                .conflicts_of(rules, cell)
                .for_each(|other| parts.join(cell as u32, other as u32));
        }
        let mut part_of = Vec::new();
        let count = parts.number(&mut part_of, |_| ());
        let anchors = instance.members.iter().map(|cells| part_of[cells[0] as usize]);
        Ok(Self {
            instance,
            cells: Lists::grouped(count, part_of.iter().copied().zip(0..)),
            placements: Lists::grouped(count, anchors.zip(0..)),
        })
    }

    pub(super) fn len(&self) -> usize {
        self.cells.len()
    }

    /// Whether the placements of `part` are its one tiling.
    pub(super) fn is_forced(&self, part: usize) -> bool {
        self.cells[part].iter().all(|&cell| self.instance.covering[cell as usize].len() == 1)
    }

    pub(super) fn cells(&self, part: usize) -> impl Iterator<Item = Cell> {
        self.cells[part].iter().map(|&cell| self.instance.cells[cell as usize])
    }

    pub(super) fn placements(&self, part: usize) -> impl Iterator<Item = Placement> {
        self.placements[part].iter().map(|&placement| self.instance.placements[placement as usize])
    }
}
