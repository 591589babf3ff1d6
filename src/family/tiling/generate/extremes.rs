//! Boards with the most tiles, and with the most givens.
//!
//! The densest packing is searched for, from three starts: the densest lattice of one small shape,
//! small shapes in reading order, and nothing. Each is improved by a plateau search, which drops a
//! tile at random and keeps it if at most one other has to make room. So the number of tiles never
//! falls. The cost is O(cells), plus a bounded number of drops.

use rustc_hash::FxHashSet;

use super::planting::Planting;
use super::random_cell;
use crate::base::error::Result;
use crate::base::random::Random;
use crate::base::work::Meter;
use crate::family::extremes::Extreme;
use crate::family::tiling::rules::{Placement, Shape, Tiling};
use crate::family::tiling::solution::Tiles;
use crate::family::{Generated, attempts};
use crate::grid::{Board, Cell, Dimensions, Offset};
use crate::model::coloring::Color;

const DROPS_PER_CELL: usize = 400;
const MOST_DROPS: usize = 100_000;
/// Shapes whose lattices are tried, and lattices that are tried for each.
const MOST_TRIED: usize = 4;

impl Tiling {
    pub(in crate::family) fn extremes(
        &self,
        size: Dimensions,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Vec<Extreme>> {
        if !self.suits_chance() {
            return self.extremes_in_groups(size, random, meter);
        }
        let open = &size.board(true);
        let mut densest = self.densest(open, false, random, meter)?;
        let mut extremes = vec![
            Extreme::new("most-tiles", densest.board()),
            Extreme::all_open(size),
            Extreme::all_blocked(size),
        ];
        if !self.conflicts.is_empty() || self.stock.is_some() {
            densest = self.densest(open, true, random, meter)?;
            extremes.push(Extreme::new("most-tiles-solvable", densest.board()));
        }
        if let Generated::Hit(trap) = self.backtracking_trap(size, random, meter)? {
            extremes.push(Extreme { is_trap: true, ..Extreme::new("most-backtracking", trap) });
        }
        extremes.extend(self.givens.then(|| self.most_givens(densest.board(), &densest.tiles())));
        Ok(extremes)
    }

    /// `board` with all that its `tiles` show as givens.
    pub(super) fn most_givens(&self, board: Board, tiles: &Tiles) -> Extreme {
        Extreme::new("most-givens", tiles.as_givens(self, &board))
    }

    /// The most tiles that are found to fit on `open`. If some must be used, all its cells must be open.
    pub(super) fn densest(
        &self,
        open: &Board,
        is_colored: bool,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Packing<'_>> {
        let mut shapes: Vec<(&Shape, u32)> = self.usable_shapes().collect();
        shapes.sort_by_key(|(shape, _)| shape.cells.len());
        let in_reading_order = |packing: &mut Packing<'_>, meter: &mut Meter| {
            shapes.iter().try_for_each(|&(_, shape)| {
                packing.fill(open.cells().map(|anchor| Placement { anchor, shape }), meter)
            })
        };
        let required = self.plant(open.dimensions(), 0, is_colored, random, meter)?;
        let mut starts = [(); 3].map(|()| Packing::new(self, &required, open.clone(), is_colored));
        starts[0].fill(best_lattice(&shapes, open, meter)?.into_iter(), meter)?;
        in_reading_order(&mut starts[1], meter)?;
        for packing in &mut starts {
            for _ in 0..MOST_DROPS.min(DROPS_PER_CELL * open.count()) {
                let Some((_, shape)) = random.pick(&shapes) else { break };
                let anchor = random_cell(open, random);
                let color = random.below(packing.color_uses.len()) as Color;
                packing.try_tile(Placement { anchor, shape }, color, true, meter)?;
            }
            in_reading_order(packing, meter)?;
        }
        let [first, rest @ ..] = starts;
        Ok(rest
            .into_iter()
            .fold(first, |best, next| if next.len() > best.len() { next } else { best }))
    }
}

/// The points that repeat every `cols` columns, and every `rows` rows with a shift of `skew` columns.
#[derive(Clone, Copy)]
struct Repetition {
    rows: usize,
    cols: usize,
    skew: usize,
}

impl Repetition {
    /// Every lattice with one point in `area` cells.
    fn all(area: usize) -> impl Iterator<Item = Self> {
        (1..=area).filter(move |&rows| area.is_multiple_of(rows)).flat_map(move |rows| {
            (0..area / rows).map(move |skew| Self { rows, cols: area / rows, skew })
        })
    }

    /// Which of the lattice's shifted copies holds the cell at `offset`.
    fn class(self, offset: Offset) -> usize {
        let [rows, cols, skew] = [self.rows, self.cols, self.skew].map(|number| number as i64);
        let (down, right) = (i64::from(offset.down), i64::from(offset.right));
        (down % rows * cols + (right - down / rows * skew).rem_euclid(cols)) as usize
    }

    /// Whether copies of a shape with those `cells` do not overlap at its points.
    fn suits(self, cells: &[Offset]) -> bool {
        let mut classes = FxHashSet::default();
        cells.iter().all(|&cell| classes.insert(self.class(cell)))
    }
}

/// The most copies of one of the first `shapes` that fit at the points of a lattice.
fn best_lattice(
    shapes: &[(&Shape, u32)],
    open: &Board,
    meter: &mut Meter,
) -> Result<Vec<Placement>> {
    let (layout, mut best) = (open.layout(), Vec::new());
    for &(shape, index) in shapes.iter().take(MOST_TRIED) {
        let mut lattices = Vec::new();
        let cells = Vec::from_iter(shape.cells.iter().map(|&step| layout.offset(step)));
        for area in cells.len()..=shape.picture(layout.grid).size().area() {
            meter.tick(64 * area)?;
            lattices.extend(Repetition::all(area).filter(|lattice| lattice.suits(&cells)));
            if lattices.len() >= MOST_TRIED {
                break;
            }
        }
        for lattice in lattices.into_iter().take(MOST_TRIED.min(attempts(open.size()))) {
            let mut classes = vec![Vec::new(); lattice.rows * lattice.cols];
            for anchor in open.cells().filter(|&anchor| shape.fits(open, anchor)) {
                meter.tick(16)?;
                let class = lattice.class(Cell::default().offset_to(anchor));
                classes[class].push(Placement { anchor, shape: index });
            }
            best = classes.into_iter().chain([best]).max_by_key(Vec::len).unwrap_or_default();
        }
    }
    Ok(best)
}

/// Tiles that do not overlap, and that are within their counts and, if colored, the color rules.
pub(super) struct Packing<'a> {
    rules: &'a Tiling,
    /// Where tiles may lie.
    open: Board,
    is_colored: bool,
    /// For each cell, the tile on it.
    cells: Vec<Option<(Placement, Color)>>,
    tile_uses: Vec<usize>,
    color_uses: Vec<usize>,
}

impl<'a> Packing<'a> {
    fn new(rules: &'a Tiling, start: &Planting<'_>, open: Board, is_colored: bool) -> Self {
        let mut packing = Self {
            rules,
            is_colored,
            cells: vec![None; open.size().area()],
            open,
            tile_uses: vec![0; rules.tiles.len()],
            color_uses: vec![0; if is_colored { rules.palette().colors } else { 1 }],
        };
        start.tiles.iter().for_each(|tile| packing.set(tile, true));
        packing
    }

    fn len(&self) -> usize {
        self.tile_uses.iter().sum()
    }

    fn set(&mut self, (tile, color): (Placement, Color), is_laid: bool) {
        for cell in self.rules.cells(tile, self.open.layout()) {
            self.cells[self.open.size().index(cell)] = is_laid.then_some((tile, color));
        }
        let kind = self.rules.shape(tile).tile as usize;
        for uses in [&mut self.tile_uses[kind], &mut self.color_uses[usize::from(color)]] {
            *uses = if is_laid { *uses + 1 } else { *uses - 1 };
        }
    }

    /// Lays each of `tiles` that has room, in the first color that it can have.
    fn fill(&mut self, tiles: impl Iterator<Item = Placement>, meter: &mut Meter) -> Result<()> {
        for tile in tiles {
            for color in 0..self.color_uses.len() {
                self.try_tile(tile, color as Color, false, meter)?;
            }
        }
        Ok(())
    }

    /// Lays `tile` if it has room, or if it `may_replace` the one tile that is in its way.
    fn try_tile(
        &mut self,
        tile: Placement,
        color: Color,
        may_replace: bool,
        meter: &mut Meter,
    ) -> Result<()> {
        let (rules, size, layout) = (self.rules, self.open.size(), self.open.layout());
        meter.tick(8 * rules.shape(tile).cells.len())?;
        if !rules.shape(tile).fits(&self.open, tile.anchor) {
            return Ok(());
        }
        let on = |cell: Cell| size.contains(cell).then(|| self.cells[size.index(cell)]).flatten();
        let conflicts = if self.is_colored { &rules.conflicts[..] } else { &[] };
        let near = rules
            .cells(tile, layout)
            .flat_map(|cell| layout.around(cell, conflicts))
            .filter_map(on);
        let mut in_the_way =
            rules.cells(tile, layout).filter_map(on).chain(near.filter(|near| near.1 == color));
        let old = in_the_way.next();
        if old.is_some() && (!may_replace || in_the_way.any(|other| Some(other) != old)) {
            return Ok(());
        }

        let kind = |tile: Placement| rules.shape(tile).tile as usize;
        let (new_kind, old_kind) = (kind(tile), old.map(|(old, _)| kind(old)));
        let keeps_counts = old_kind == Some(new_kind)
            || self.tile_uses[new_kind] < rules.tiles[new_kind].most
                && old_kind.is_none_or(|old| self.tile_uses[old] > rules.tiles[old].least);
        let stock = rules.stock.filter(|_| self.is_colored);
        let keeps_stock = old.is_some_and(|old| old.1 == color)
            || stock.is_none_or(|stock| self.color_uses[usize::from(color)] < stock);
        if keeps_counts && keeps_stock {
            old.into_iter().for_each(|old| self.set(old, false));
            self.set((tile, color), true);
        }
        Ok(())
    }

    pub(super) fn board(&self) -> Board {
        self.open.with_cells(|cell| self.cells[self.open.size().index(cell)].is_some())
    }

    fn tiles(&self) -> Tiles {
        let at_anchor = |(cell, tile): (Cell, &Option<(Placement, Color)>)| {
            tile.filter(|(tile, _)| tile.anchor == cell)
        };
        let (placements, colors) =
            self.open.size().cells().zip(&self.cells).filter_map(at_anchor).unzip();
        Tiles { placements, colors }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::rules::Rules;

    /// The most pluses on a square wall, by dynamic programming over the centers of two rows.
    fn most_pluses(side: usize) -> usize {
        let inner = side.saturating_sub(2);
        let rows =
            Vec::from_iter((0..1_u32 << inner).filter(|row| row & (row << 1 | row << 2) == 0));
        let mut best = HashMap::from([((0, 0), 0)]);
        for _ in 0..inner {
            let mut next = HashMap::new();
            for ((above, last), count) in best {
                for &row in
                    rows.iter().filter(|&row| row & (above | last | last << 1 | last >> 1) == 0)
                {
                    let most = next.entry((last, row)).or_insert(0);
                    *most = (count + row.count_ones() as usize).max(*most);
                }
            }
            best = next;
        }
        best.into_values().max().unwrap()
    }

    #[test]
    fn the_search_finds_the_most_pluses() {
        let rules = Rules::builtin("abcd").unwrap();
        let tiling = rules.family.tiling_for("").unwrap();
        for side in 1..=12 {
            let size = Dimensions::from(crate::grid::Size { rows: side, cols: side });
            let packing = tiling
                .densest(&size.board(true), false, &mut Random::new(1), &mut Meter::default())
                .unwrap();
            assert_eq!(
                (packing.len(), packing.board().count() / 5),
                (most_pluses(side), most_pluses(side)),
                "{size}"
            );
        }
    }
}
