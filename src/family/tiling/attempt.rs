//! A person's attempt at a board: where the piece in their hand would land, and which rule their tiles break.

use rustc_hash::FxHashSet;

use super::check::ILLEGAL;
use super::hint::{Hint, Lesson};
use super::partly_tiled::PartlyTiled;
use super::rules::{Coverage, Placement, Tiling};
use crate::base::error::{Result, listing};
use crate::base::work::Meter;
use crate::family::Finding;
use crate::grid::{Cell, Point, Symmetry};
use crate::model::coloring::Color;

impl Tiling {
    /// The shape that `symmetry` makes of `shape`, if its tile may lie that way.
    pub(crate) fn image_of(&self, shape: u32, symmetry: Symmetry) -> Option<u32> {
        let shape = &self.shapes[shape as usize];
        let (image, name) =
            (shape.turned(self.grid, symmetry).look(), self.tiles[shape.tile as usize].name);
        let mut own =
            self.usable_shapes().filter(|(other, _)| self.tiles[other.tile as usize].name == name);
        own.find(|(other, _)| other.look() == image).map(|(_, number)| number)
    }
}

impl PartlyTiled<'_> {
    /// Tells for a cell how `shape` lies if it is put there, or why it cannot. Of the ways that cover the cell, the piece
    /// takes the one that has it nearest to its middle. So every way can be had, and a near miss still lands.
    pub(crate) fn landing(
        self,
        shape: u32,
        color: Color,
    ) -> impl Fn(Cell) -> Result<Placement, Finding> {
        let Self { rules, board, laid } = self;
        let (own, layout) = (&rules.shapes[shape as usize], board.layout());
        let taken = FxHashSet::from_iter(
            laid.placements.iter().flat_map(|&tile| rules.cells(tile, layout)),
        );
        let (sum, area) = (
            own.cells.iter().fold(Point::default(), |sum, &step| sum + step),
            own.cells.len() as i32,
        );
        let mut grips = own.cells.clone();
        grips.sort_by_key(|at| {
            let apart =
                [at.row * area - sum.row, at.col * area - sum.col, at.layer * area - sum.layer];
            apart.map(|part| i64::from(part).pow(2)).iter().sum::<i64>()
        });
        let obstacle = move |tile: Placement| {
            let sentence = rules.cells(tile, layout).enumerate().find_map(|(index, cell)| {
                match board.given(cell) {
                    _ if taken.contains(&cell) => Some(format!("Another piece lies on {cell}.")),
                    Some(given) if given != rules.shows(own, index, color) => Some(format!(
                        "The piece does not match the {} at {cell}.",
                        char::from(given)
                    )),
                    _ => None,
                }
            });
            Some(Finding::new(ILLEGAL, sentence?).at(rules.cells(tile, layout).collect()))
        };
        move |cell| {
            let anchors = grips.iter().map(|&grip| cell.step(layout.offset(-grip)));
            let mut ways = anchors
                .filter(|&anchor| own.fits(board, anchor))
                .map(|anchor| Placement { anchor, shape });
            ways.clone().find(|&tile| obstacle(tile).is_none()).ok_or_else(|| {
                let outside = || {
                    Finding::new(ILLEGAL, "The piece would stick out of the open cells.")
                        .at(vec![cell])
                };
                ways.next().and_then(&obstacle).unwrap_or_else(outside)
            })
        }
    }

    /// The first rule that the laid tiles break, whatever is laid next.
    pub(crate) fn broken_rule(self, meter: &mut Meter) -> Result<Option<Finding>> {
        let Self { rules, board, laid } = self;
        let (layout, shown) = (board.layout(), laid.as_givens(rules, board));
        let clash = rules.clash(laid, layout, &laid.grid(rules, board), Cell::default());
        let clash = clash.zip(rules.conflicts_in_words()).map(|(clash, rule)| Finding {
            sentence: format!("{rule} See {}.", listing(clash.cells.iter())),
            ..clash
        });
        let stock =
            || (!rules.palette().affords(&laid.colors)).then(|| rules.out_of_stock(laid, layout));
        Ok(clash.or_else(stock).or(rules.wrong_group_count(
            board,
            |cell| shown.given(cell),
            meter,
        )?))
    }

    /// A cross says that its cell stays empty. These are the `crosses` that the only solution covers, as a `hint` has found it.
    /// On a cell that the rules never leave empty, as in a Sudoku, a cross is just a person's note, and never wrong.
    pub(crate) fn wrong_crosses(self, crosses: &[Cell], hint: &Hint) -> Vec<Cell> {
        let Self { rules, board, .. } = self;
        let Hint::Lesson(Lesson { only_solution: Some(only), .. }) = hint else {
            return Vec::new();
        };
        let may_stay_empty = |cell| rules.cover != Coverage::All || board.is_optional(cell);
        let covered = only.placements.iter().flat_map(|&tile| rules.cells(tile, board.layout()));
        covered.filter(|&cell| may_stay_empty(cell) && crosses.contains(&cell)).collect()
    }

    /// Whether the laid tiles meet all rules. That a packing is as full as can be is not among those.
    pub(crate) fn is_legal(self, meter: &mut Meter) -> Result<bool> {
        let Self { rules, board, laid } = self;
        Ok(rules.fault_of_tiles(board, laid, &laid.grid(rules, board), meter)?.is_none())
    }
}
