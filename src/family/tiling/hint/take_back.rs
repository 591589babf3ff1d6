//! What to take off a board that can no longer be finished.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use crate::base::error::Result;
use crate::base::work::Meter;
use crate::family::tiling::explain::minimize;
use crate::family::tiling::instance::Instance;
use crate::family::tiling::partly_tiled::{Outlook, PartlyTiled};
use crate::family::tiling::question::Tiler;
use crate::family::tiling::solution::Tiles;
use crate::grid::Given;

/// The symbols of one tile, or a single given.
type Mark = Vec<Given>;

pub(crate) struct TakeBack {
    /// If there are none, the board has no solution even without any.
    pub marks: Vec<Mark>,
    /// As few others that would do as well, if there are such. A board does not say which of its givens are a person's own.
    pub rival: Vec<Mark>,
    /// If not, the work ran out, and it is only known that none of the `marks` could stay.
    pub is_fewest: bool,
}

impl PartlyTiled<'_> {
    /// The fewest laid tiles to take back, among those after the `fixed` ones. If none are laid, the fewest givens.
    pub(super) fn take_back(
        self,
        fixed: usize,
        tiler: &mut dyn Tiler,
        meter: &mut Meter,
    ) -> Result<TakeBack> {
        let marks = &self.marks(meter)?;
        let mut search = Search { now: self, marks, fixed, tiler };
        let named =
            |numbers: &[usize]| numbers.iter().map(|&number| marks[number].clone()).collect();
        if let Some(wrong) = search.not_in_the_only_solution(meter)? {
            return Ok(TakeBack { marks: named(&wrong), rival: Vec::new(), is_fewest: true });
        }
        let fewest = meter.attempt_extra(|meter| search.smallest_sets(meter))?;
        let (gone, rival): (&[usize], &[usize]) = match fewest.as_deref() {
            Some([(count, set), (next, rival), ..]) if count == next => (set, rival),
            Some([(_, set), ..]) => (set, &[]),
            Some([]) => (&[], &[]),
            None => (&search.minimal_set(meter)?, &[]),
        };
        Ok(TakeBack { marks: named(gone), rival: named(rival), is_fewest: fewest.is_some() })
    }

    /// What can be taken back: the laid tiles if there are any. Else givens that form a tile, and each other given by itself.
    fn marks(self, meter: &mut Meter) -> Result<Vec<Mark>> {
        let Self { rules, board, laid } = self;
        let shown = &laid.as_givens(rules, board);
        let symbols = |tile| {
            Vec::from_iter(
                rules
                    .cells(tile, board.layout())
                    .filter_map(|cell| Some(Given { cell, symbol: shown.given(cell)? })),
            )
        };
        if !laid.placements.is_empty() {
            return Ok(laid.placements.iter().copied().map(symbols).collect());
        }
        let (mut marks, mut taken, is_given) =
            (Vec::new(), FxHashSet::default(), rules.is_given_on(board));
        let tiles = Instance::usable(rules, board, meter)?
            .placements
            .into_iter()
            .filter(|&tile| is_given(tile));
        for mark in tiles.map(symbols).chain(board.givens().iter().map(|&given| vec![given])) {
            if !mark.iter().any(|given| taken.contains(&given.cell)) {
                taken.extend(mark.iter().map(|given| given.cell));
                marks.push(mark);
            }
        }
        Ok(marks)
    }
}

/// A search for marks to take back. A set of marks is their sorted indices.
struct Search<'a> {
    now: PartlyTiled<'a>,
    marks: &'a [Mark],
    /// So many of the first marks always stay.
    fixed: usize,
    tiler: &'a mut dyn Tiler,
}

impl Search<'_> {
    fn all_but(&self, gone: &[usize]) -> Vec<usize> {
        (self.fixed..self.marks.len()).filter(|number| !gone.contains(number)).collect()
    }

    /// The laid tiles that are fixed or `kept`.
    fn tiles(&self, kept: &[usize]) -> Tiles {
        let Tiles { placements, colors } = self.now.laid;
        (0..self.fixed)
            .chain(kept.iter().copied())
            .map(|number| (placements[number], colors[number]))
            .collect()
    }

    /// The number of solutions with only the marks that are `kept`, up to `most`, which is 1 or 2.
    fn solutions(&mut self, kept: &[usize], most: u8, meter: &mut Meter) -> Result<u8> {
        let PartlyTiled { board, laid, .. } = self.now;
        meter.tick(16 * board.size().area())?;
        let givens = || kept.iter().flat_map(|&number| &self.marks[number]).copied().collect();
        let rest = match laid.placements.is_empty() {
            true => PartlyTiled { board: &board.clone().with_givens(givens()), ..self.now },
            false => PartlyTiled { laid: &self.tiles(kept), ..self.now },
        };
        match rest.fullest_solution(self.tiler, meter)? {
            Some(_) if most > 1 => rest.count_to_two(self.tiler, meter),
            found => Ok(u8::from(found.is_some())),
        }
    }

    /// If tiles are laid on a puzzle that has one solution, the mistakes are just the tiles that it lacks.
    fn not_in_the_only_solution(&mut self, meter: &mut Meter) -> Result<Option<Vec<usize>>> {
        if self.now.laid.placements.is_empty() {
            return Ok(None);
        }
        let start =
            PartlyTiled { laid: &self.tiles(&[]), ..self.now }.outlook(self.tiler, meter)?;
        Ok(start.filter(|start| start.is_unique).map(|Outlook { solution, .. }| {
            let wrong = self
                .now
                .laid
                .iter()
                .zip(0..)
                .filter(|&(tile, _)| solution.iter().all(|own| own != tile));
            wrong.map(|(_, number)| number).collect()
        }))
    }

    /// All smallest sets without which there is a solution, each paired with the number of solutions that it leaves, up to 2.
    /// One that leaves a single solution is most likely the mistake, and so comes first.
    ///
    /// These are hitting sets. A *clash* is a set of marks that cannot all stay, so what is taken back has one of
    /// each clash. A set therefore grows only by a mark of some clash that it misses.
    fn smallest_sets(&mut self, meter: &mut Meter) -> Result<Vec<(u8, Vec<usize>)>> {
        let (mut sets, mut clashes) = (BTreeSet::from([Vec::new()]), Vec::<Vec<usize>>::new());
        let mut helping = Vec::new();
        while !sets.is_empty() && helping.is_empty() {
            for set in std::mem::take(&mut sets) {
                meter.tick(64 + clashes.len())?;
                let is_missed =
                    |clash: &&Vec<usize>| !set.iter().any(|number| clash.contains(number));
                if !clashes.iter().any(|clash| is_missed(&clash)) {
                    let mut rest = self.all_but(&set);
                    let count = self.solutions(&rest, 2, meter)?;
                    if count > 0 {
                        helping.push((count, set.clone()));
                    } else if helping.is_empty() {
                        minimize(
                            &mut rest,
                            |kept, meter| Ok(self.solutions(kept, 1, meter)? == 0),
                            meter,
                        )?;
                        clashes.push(rest);
                    }
                }
                let shortest = clashes.iter().filter(is_missed).min_by_key(|clash| clash.len());
                for &number in shortest.into_iter().flatten() {
                    let mut larger = set.clone();
                    larger.insert(set.partition_point(|&other| other < number), number);
                    sets.insert(larger);
                }
            }
        }
        helping.sort();
        Ok(helping)
    }

    /// A set of which no mark could stay. It is empty if taking back all would not help.
    fn minimal_set(&mut self, meter: &mut Meter) -> Result<Vec<usize>> {
        let mut gone =
            if self.solutions(&[], 1, meter)? > 0 { self.all_but(&[]) } else { Vec::new() };
        minimize(
            &mut gone,
            |gone, meter| Ok(self.solutions(&self.all_but(gone), 1, meter)? > 0),
            meter,
        )?;
        Ok(gone)
    }
}
