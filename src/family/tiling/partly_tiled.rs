//! A board with some tiles laid on it: its solutions, and how hard they are to find for a person.

use super::encode::{Matrix, Offered};
use super::instance::Instance;
use super::question::Tiler;
use super::rules::{Coverage, Placement, Tiling};
use super::solution::Tiles;
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::family::Pick;
use crate::grid::{Board, Given};
use crate::model::cover::deduce::{Deduction, Level};

/// A given says what a cell shows. A laid tile also says where it ends.
#[derive(Clone, Copy)]
pub(crate) struct PartlyTiled<'a> {
    pub rules: &'a Tiling,
    pub board: &'a Board,
    /// They fit on the board, and agree with its givens.
    pub laid: &'a Tiles,
}

/// What can become of a partly tiled board.
pub(crate) struct Outlook {
    pub solution: Tiles,
    pub is_unique: bool,
    /// The tiles of the solution that a person [sees](PartlyTiled::seen) on the board.
    pub seen: Tiles,
}

impl Tiling {
    /// Whether paint is a pattern that the pieces must match, as in Dominosa. Its symbols then do not show where a tile lies.
    pub(crate) fn has_pattern(&self, board: &Board) -> bool {
        let is_all_given = board.givens().len() == board.count();
        self.givens
            && self.tiles.iter().any(|tile| tile.is_painted && (tile.is_counted() || is_all_given))
    }

    /// Picks the tiles that a person takes to lie on `board` already, since all their cells are given.
    pub(crate) fn is_given_on(&self, board: &Board) -> impl Fn(Placement) -> bool {
        let has_pattern = self.has_pattern(board);
        move |tile| {
            !(has_pattern && self.tile_of(tile).is_painted)
                && self.cells(tile, board.layout()).all(|cell| board.given(cell).is_some())
        }
    }
}

impl Tiles {
    /// `board` with the symbols of these tiles as further givens.
    pub(crate) fn as_givens(&self, rules: &Tiling, board: &Board) -> Board {
        let givens = self.iter().flat_map(|(tile, color)| {
            let cells = rules.cells(tile, board.layout()).enumerate();
            cells.map(move |(index, cell)| Given {
                cell,
                symbol: rules.shows(rules.shape(tile), index, color),
            })
        });
        board.clone().with_givens(givens.chain(board.givens().iter().copied()).collect())
    }
}

impl PartlyTiled<'_> {
    /// With the placements that agree with the givens and the laid tiles, but for those that are `unwanted`.
    fn instance(self, unwanted: Option<Placement>, meter: &mut Meter) -> Result<Instance> {
        let Self { rules, board, laid } = self;
        let all = Instance::usable(rules, &laid.as_givens(rules, board), meter)?;
        if laid.placements.is_empty() && unwanted.is_none() {
            return Ok(all);
        }
        let mut is_kept = Vec::from_iter(all.placements.iter().map(|&tile| Some(tile) != unwanted));
        for &tile in &laid.placements {
            let cells = rules.cells(tile, board.layout()).map(|cell| cell.rank(&all.cells));
            for other in cells.flat_map(|cell| &all.covering[cell]).map(|&other| other as usize) {
                is_kept[other] &= all.placements[other] == tile;
            }
        }
        all.with_only(
            &Vec::from_iter((0..is_kept.len() as u32).filter(|&index| is_kept[index as usize])),
            meter,
        )
    }

    /// Up to `most` solutions that have all the laid tiles, and lack the `unwanted` one.
    fn listed(
        self,
        most: usize,
        unwanted: Option<Placement>,
        meter: &mut Meter,
    ) -> Result<Vec<Tiles>> {
        let (instance, mut found) = (self.instance(unwanted, meter)?, Vec::new());
        let matrix = Matrix::new(self.rules, &instance, Offered::EveryColor, meter)?;
        let mut visit = |options: &[u32]| {
            found.push(matrix.decode(options));
            Ok(found.len() < most)
        };
        meter.run(async |meter| matrix.cover.each(&[], 1, &mut visit, meter).await).map(|()| found)
    }

    /// Whether the symbols of the laid tiles say all about them, so that the whole plan can be asked.
    fn is_told_by_symbols(self) -> bool {
        self.laid.placements.is_empty() || self.rules.is_pencil_puzzle() && !self.rules.has_counts()
    }

    fn solution(self, tiler: &mut dyn Tiler, meter: &mut Meter) -> Result<Option<Tiles>> {
        match self.is_told_by_symbols() {
            true => {
                Ok(tiler.tile(&self.laid.as_givens(self.rules, self.board), Pick::Any, meter)?.ok())
            }
            false => Ok(self.listed(1, None, meter)?.pop()),
        }
    }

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
        let fullest = PartlyTiled { laid: &Tiles::default(), ..self }.solution(tiler, meter)?;
        Ok(found.filter(|tiles| Some(uncovered(tiles)) == fullest.as_ref().map(uncovered)))
    }

    /// A fullest solution, whether it is the only one, and the tiles that show already. It is `None` if the board cannot be finished.
    pub(crate) fn outlook(
        self,
        tiler: &mut dyn Tiler,
        meter: &mut Meter,
    ) -> Result<Option<Outlook>> {
        let Some(solution) = self.fullest_solution(tiler, meter)? else { return Ok(None) };
        let is_unique = self.count_to_two(tiler, meter)? == 1;
        Ok(Some(Outlook { seen: self.seen(&solution, is_unique, meter)?, solution, is_unique }))
    }

    /// The number of solutions, or 2 if there are more.
    pub(super) fn count_to_two(self, tiler: &mut dyn Tiler, meter: &mut Meter) -> Result<u8> {
        match self.is_told_by_symbols() {
            true => tiler.count_to_two(&self.laid.as_givens(self.rules, self.board), meter),
            false => Ok(self.listed(2, None, meter)?.len() as u8),
        }
    }

    /// The tiles of a `solution` that a person sees on the board: the laid ones, and those that are
    /// [given](Tiling::is_given_on), unless another solution divides their cells otherwise.
    fn seen(self, solution: &Tiles, is_unique: bool, meter: &mut Meter) -> Result<Tiles> {
        let (mut seen, is_given) = (Tiles::default(), self.rules.is_given_on(self.board));
        for (tile, color) in solution.iter() {
            let is_sure = is_unique || self.rules.areas()[1] == 1 && !self.rules.has_counts();
            if self.laid.placements.contains(&tile)
                || is_given(tile) && (is_sure || self.listed(1, Some(tile), meter)?.is_empty())
            {
                seen.push(tile, color);
            }
        }
        Ok(seen)
    }

    /// Hands `reason` a deduction that starts from the tiles that are `seen`, on the way to that `solution`.
    pub(super) fn deduce<T>(
        self,
        solution: &Tiles,
        seen: &Tiles,
        meter: &mut Meter,
        reason: impl FnOnce(&Matrix, &mut Deduction, &mut Meter) -> Result<T>,
    ) -> Result<T> {
        let instance = self.instance(None, meter)?;
        let mut matrix = Matrix::new(self.rules, &instance, Offered::EveryColor, meter)?;
        if self.rules.cover == Coverage::Most {
            let fewest = solution.uncovered(self.rules, self.board) as u32;
            matrix.cover = matrix.cover.costing(fewest, fewest);
        }
        let option = |(tile, color)| {
            matrix.tiles.partition_point(|&other| other < (instance.index_of(tile) as u32, color))
                as u32
        };
        let [goals, laid] = [solution, seen].map(|tiles| Vec::from_iter(tiles.iter().map(option)));
        let mut deduction =
            Deduction::new(&matrix.cover, matrix.tiles.len() as u32, &goals, &laid, meter)?;
        reason(&matrix, &mut deduction, meter)
    }

    /// For a position whose only `solution` this is: its level if that is at most `hardest`, and else [`Level::Search`].
    /// With it comes how much [doubt](Deduction::doubt) those rules leave.
    pub(super) fn level(
        self,
        solution: &Tiles,
        hardest: Level,
        meter: &mut Meter,
    ) -> Result<(Level, u32)> {
        let seen = self.seen(solution, true, meter)?;
        self.deduce(solution, &seen, meter, |_, deduction, meter| {
            Ok((deduction.level(hardest, meter)?, deduction.doubt()))
        })
    }
}
