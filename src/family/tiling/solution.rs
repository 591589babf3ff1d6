//! Tiles on a board.

use serde::Serialize;

use super::rules::{Placement, Tiling};
use crate::base::work::Outcome;
use crate::grid::{Board, Canvas, Cell, Grid, Layout};
use crate::model::coloring::Color;

/// Tiles on a board, and the color of each.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tiles {
    pub placements: Vec<Placement>,
    pub colors: Vec<Color>,
}

/// How a method for a whole board ends.
pub(super) type BoardOutcome = Outcome<Tiles, NoTiling>;

/// What a method has found, or that there is no tiling.
pub(crate) type Verdict<T> = Result<T, NoTiling>;

#[derive(Clone, Copy, Debug)]
pub(crate) struct NoTiling {
    /// A cell near the cause, if that lies in one place. An explanation starts its search there.
    pub near: Option<Cell>,
}

impl NoTiling {
    pub(super) const WHOLE_BOARD: Self = Self { near: None };

    pub(super) fn near(cell: Cell) -> Self {
        Self { near: Some(cell) }
    }
}

/// A legal packing that need not be the answer.
#[derive(Clone, Debug)]
pub(crate) struct BestSoFar {
    pub tiles: Tiles,
    pub uncovered: usize,
    /// No packing leaves fewer cells uncovered.
    pub least_uncovered: usize,
}

/// One tile of a tiling, as JSON and the library give it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct LaidTile {
    pub cells: Vec<Cell>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<char>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color: Option<char>,
    /// On a grid with layers: the row, the column within the layer, and the layer of each cell, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cubes: Option<Vec<[usize; 3]>>,
}

impl LaidTile {
    /// Without a name and a color.
    pub(crate) fn new(cells: Vec<Cell>, layout: Layout) -> Self {
        let cube = |&cell: &Cell| {
            let point = layout.point(cell);
            [point.row, point.col, point.layer].map(|number| number as usize + 1)
        };
        let cubes = layout.grid.has_layers.then(|| cells.iter().map(cube).collect());
        Self { cells, name: None, color: None, cubes }
    }

    /// With its name, and without a color.
    pub(crate) fn of(rules: &Tiling, placement: Placement, layout: Layout) -> Self {
        let name = rules.tile_of(placement).name.map(char::from);
        Self { name, ..Self::new(rules.cells(placement, layout).collect(), layout) }
    }

    pub(crate) fn colored(rules: &Tiling, tile: Placement, color: Color, layout: Layout) -> Self {
        let color = rules.colors.get(usize::from(color)).copied().map(char::from);
        Self { color, ..Self::of(rules, tile, layout) }
    }
}

impl FromIterator<(Placement, Color)> for Tiles {
    fn from_iter<I: IntoIterator<Item = (Placement, Color)>>(tiles: I) -> Self {
        let (placements, colors) = tiles.into_iter().unzip();
        Self { placements, colors }
    }
}

impl Tiles {
    pub(crate) fn iter(&self) -> impl Iterator<Item = (Placement, Color)> + Clone {
        self.placements.iter().copied().zip(self.colors.iter().copied())
    }

    pub(super) fn push(&mut self, placement: Placement, color: Color) {
        self.placements.push(placement);
        self.colors.push(color);
    }

    pub(super) fn extend(&mut self, other: &Self) {
        self.placements.extend(&other.placements);
        self.colors.extend(&other.colors);
    }

    pub(super) fn clear(&mut self) {
        self.placements.clear();
        self.colors.clear();
    }

    /// Puts the tiles in the order of their anchors.
    pub(super) fn sort(&mut self) {
        if !self.placements.is_sorted() {
            let mut colored: Vec<_> = self.iter().collect();
            colored.sort_unstable();
            *self = Self::from_iter(colored);
        }
    }

    /// The open cells of `board` that stay uncovered, and are not optional.
    pub(crate) fn uncovered(&self, rules: &Tiling, board: &Board) -> usize {
        let cells = self.placements.iter().flat_map(|&tile| rules.cells(tile, board.layout()));
        board.required() - cells.filter(|&cell| !board.is_optional(cell)).count()
    }

    pub(crate) fn laid(&self, rules: &Tiling, layout: Layout) -> impl Iterator<Item = LaidTile> {
        self.iter().map(move |(tile, color)| LaidTile::colored(rules, tile, color, layout))
    }

    /// Appends the judge's grid to `text`.
    #[inline]
    pub(crate) fn write_grid(&self, rules: &Tiling, board: &Board, text: &mut Vec<u8>) {
        Canvas::append(text, board, rules.blocked, |canvas| {
            if !rules.covers_all(board) {
                canvas.replace(board, [rules.blocked, rules.open]);
                board.optional().iter().for_each(|bare| canvas.set(bare.cell, bare.symbol));
            }
            // All flat layouts have the same offsets. With a constant one, the loop multiplies less.
            match board.layout() {
                layout if layout.grid.has_layers => self.paint(rules, layout, canvas),
                _ => self.paint(rules, Layout::default(), canvas),
            }
        });
    }

    #[inline(always)]
    fn paint(&self, rules: &Tiling, layout: Layout, canvas: &mut Canvas<'_>) {
        // With one shape, each of its cells is painted in all tiles at once. That takes half of the time.
        if let ([shape], colors @ [_, ..]) = (&rules.shapes[..], &rules.colors[..]) {
            let anchors =
                self.iter().map(|(tile, color)| (tile.anchor, colors[usize::from(color)]));
            return canvas.stamp(shape.cells.iter().map(|&step| layout.offset(step)), anchors);
        }
        for (placement, color) in self.iter() {
            let shape = rules.shape(placement);
            for (index, cell) in rules.cells(placement, layout).enumerate() {
                canvas.set(cell, rules.shows(shape, index, color));
            }
        }
    }

    pub(crate) fn grid(&self, rules: &Tiling, board: &Board) -> Grid {
        Grid::written(board.size(), |text| self.write_grid(rules, board, text))
    }
}
