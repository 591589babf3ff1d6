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
        let (marks, has_tiles) = (self.marks(meter)?, !self.laid.placements.is_empty());
        let all = Vec::from_iter(fixed..marks.len());
        let named =
            |numbers: &[usize]| numbers.iter().map(|&number| marks[number].clone()).collect();
        let tiles = |kept: &[usize]| {
            let numbers = (0..fixed).chain(kept.iter().copied());
            Tiles::from_iter(
                numbers.map(|number| (self.laid.placements[number], self.laid.colors[number])),
            )
        };
        // If the puzzle has one solution, the mistakes are just the tiles that it lacks.
        if has_tiles
            && let Some(Outlook { solution, is_unique: true, .. }) =
                (PartlyTiled { laid: &tiles(&[]), ..self }).outlook(tiler, meter)?
        {
            let wrong = self
                .laid
                .iter()
                .enumerate()
                .filter(|&(_, tile)| solution.iter().all(|own| own != tile));
            let marks = named(&Vec::from_iter(wrong.map(|(number, _)| number)));
            return Ok(TakeBack { marks, rival: Vec::new(), is_fewest: true });
        }
        // The number of solutions, up to `most`, which is 1 or 2, with only the marks that are `kept`.
        let mut solutions = |kept: &[usize], most: u8, meter: &mut Meter| {
            meter.tick(16 * self.board.size().area())?;
            let givens = || kept.iter().flat_map(|&number| &marks[number]).copied().collect();
            let rest = match has_tiles {
                true => PartlyTiled { laid: &tiles(kept), ..self },
                false => PartlyTiled { board: &self.board.clone().with_givens(givens()), ..self },
            };
            match rest.fullest_solution(tiler, meter)? {
                Some(_) if most > 1 => rest.count_to_two(tiler, meter),
                found => Ok(u8::from(found.is_some())),
            }
        };
        let without = |gone: &[usize]| {
            Vec::from_iter(all.iter().copied().filter(|number| !gone.contains(number)))
        };
        // A clash is a set of marks that cannot all stay. So what is taken back has one of each clash, and sets grow
        // only by a mark of some clash that they miss. Of the smallest, one that leaves a single solution is most likely the mistake.
        let fewest = meter.attempt_extra(|meter| {
            let (mut sets, mut clashes) = (BTreeSet::from([Vec::new()]), Vec::<Vec<usize>>::new());
            let mut helping = Vec::new();
            while !sets.is_empty() && helping.is_empty() {
                for set in std::mem::take(&mut sets) {
                    meter.tick(64 + clashes.len())?;
                    let is_missed =
                        |clash: &&Vec<usize>| !set.iter().any(|number| clash.contains(number));
                    if clashes.iter().find(is_missed).is_none() {
                        let mut rest = without(&set);
                        match solutions(&rest, 2, meter)? {
                            0 if helping.is_empty() => {
                                minimize(
                                    &mut rest,
                                    |kept, meter| Ok(solutions(kept, 1, meter)? == 0),
                                    meter,
                                )?;
                                clashes.push(rest);
                            }
                            0 => {}
                            count => helping.push((count, set.clone())),
                        }
                    }
                    for &number in clashes
                        .iter()
                        .filter(is_missed)
                        .min_by_key(|clash| clash.len())
                        .into_iter()
                        .flatten()
                    {
                        let mut larger = set.clone();
                        larger.insert(set.partition_point(|&other| other < number), number);
                        sets.insert(larger);
                    }
                }
            }
            helping.sort();
            Ok(helping)
        })?;
        let mut gone = Vec::new();
        let (gone, rival): (&[usize], &[usize]) = match fewest.as_deref() {
            Some([(count, set), (next, rival), ..]) if count == next => (set, rival),
            Some([(_, set), ..]) => (set, &[]),
            None if solutions(&[], 1, meter)? > 0 => {
                gone.clone_from(&all);
                minimize(
                    &mut gone,
                    |gone, meter| Ok(solutions(&without(gone), 1, meter)? > 0),
                    meter,
                )?;
                (&gone, &[])
            }
            _ => (&[], &[]),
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
