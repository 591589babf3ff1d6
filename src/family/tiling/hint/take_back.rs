//! What to take off a board that can no longer be finished.

use rustc_hash::FxHashSet;

use crate::base::error::Result;
use crate::base::work::Meter;
use crate::family::tiling::explain::minimize;
use crate::family::tiling::instance::Instance;
use crate::family::tiling::position::Position;
use crate::family::tiling::question::Tiler;
use crate::family::tiling::rules::Coverage;
use crate::family::tiling::solution::Tiles;
use crate::grid::{Cell, Given};

pub(crate) struct TakeBack {
    /// Each is the symbols of one tile, or a single given. If there are none, the board has no solution even without any.
    pub marks: Vec<Vec<Given>>,
    /// Whether as few others would do as well. A board does not say which of its givens are a person's own.
    pub has_rival: bool,
}

impl Position<'_> {
    /// A solution, unless the laid tiles leave none, or none as full as those of the board itself.
    pub(super) fn fullest_solution(
        self,
        tiler: &mut dyn Tiler,
        meter: &mut Meter,
    ) -> Result<Option<Tiles>> {
        let found = self.solution(tiler, meter)?;
        if self.rules.cover != Coverage::Most || self.laid.placements.is_empty() {
            return Ok(found);
        }
        let uncovered = |tiles: &Tiles| tiles.uncovered(self.rules, self.board);
        let fewest = Position { laid: &Tiles::default(), ..self }
            .solution(tiler, meter)?
            .as_ref()
            .map(uncovered);
        Ok(found.filter(|tiles| Some(uncovered(tiles)) == fewest))
    }

    /// The fewest laid tiles to take back. If none are laid, the fewest givens.
    pub(super) fn take_back(self, tiler: &mut dyn Tiler, meter: &mut Meter) -> Result<TakeBack> {
        let marks = self.marks(meter)?;
        // The number of solutions, up to 2, without the marks with these sorted numbers.
        let mut solutions_without = |numbers: &[usize], meter: &mut Meter| {
            meter.tick(16 * self.board.size().area())?;
            let gone = FxHashSet::<Cell>::from_iter(
                numbers.iter().flat_map(|&number| &marks[number]).map(|given| given.cell),
            );
            let is_kept =
                |given: &&Given| !self.laid.placements.is_empty() || !gone.contains(&given.cell);
            let board = self
                .board
                .clone()
                .with_givens(self.board.givens().iter().filter(is_kept).copied().collect());
            let laid = self
                .laid
                .iter()
                .zip(0..)
                .filter(|(_, number)| numbers.binary_search(number).is_err());
            let rest =
                Position { board: &board, laid: &laid.map(|(tile, _)| tile).collect(), ..self };
            rest.fullest_solution(tiler, meter)?.map_or(Ok(0), |_| rest.count_to_two(tiler, meter))
        };
        let mut all = Vec::from_iter(0..marks.len());
        // The sets of each size in turn. One that leaves a single solution is most likely the mistake.
        let fewest = meter.attempt_extra(|meter| {
            let mut sets = vec![Vec::<usize>::new()];
            while !sets.is_empty() {
                let (mut larger, mut helping) = (Vec::new(), Vec::new());
                for set in &sets {
                    for next in set.last().map_or(0, |last| last + 1)..marks.len() {
                        let set = [&set[..], &[next]].concat();
                        match solutions_without(&set, meter)? {
                            0 => larger.push(set),
                            count => helping.push((count, set)),
                        }
                    }
                }
                helping.sort();
                if let Some((count, set)) = helping.first() {
                    return Ok((set.clone(), helping.get(1).is_some_and(|next| next.0 == *count)));
                }
                sets = larger;
            }
            Ok((Vec::new(), false))
        })?;
        let (numbers, has_rival) = match fewest {
            Some(fewest) => fewest,
            None if solutions_without(&all, meter)? == 0 => (Vec::new(), false),
            None => {
                minimize(
                    &mut all,
                    |numbers, meter| Ok(solutions_without(numbers, meter)? > 0),
                    meter,
                )?;
                (all, true)
            }
        };
        Ok(TakeBack {
            marks: numbers.into_iter().map(|number| marks[number].clone()).collect(),
            has_rival,
        })
    }

    /// What can be taken back: the laid tiles if there are any. Else givens that form a tile, and each other given by itself.
    fn marks(self, meter: &mut Meter) -> Result<Vec<Vec<Given>>> {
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
