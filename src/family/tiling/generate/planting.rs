//! Lays tiles on an empty board. The cells that they cover then make a board.

use super::random_cell;
use crate::base::bits::Ones;
use crate::base::error::Result;
use crate::base::random::Random;
use crate::base::work::{BRIEF, Meter, Steps};
use crate::family::Pick;
use crate::family::tiling::rules::{Coverage, Placement, Rule, Tiling};
use crate::family::tiling::solution::Tiles;
use crate::grid::{Board, Cell, Contact, Dimensions, Given};
use crate::model::coloring::Color;

/// A piece that must be used takes the snuggest of so many places, which keeps the board compact.
const PLACES_TRIED: usize = 100;
/// The work that the solver may take to lay the required pieces, and how often it tries for another way.
const FIRST_SOLVE: Steps = 10 * BRIEF;
const STEERED_SOLVES: usize = 4;

pub(super) struct Planting<'a> {
    rules: &'a Tiling,
    /// Whether tiles get colors that meet the rules. If not, all get the first.
    is_colored: bool,
    pub bare: Board,
    pub tiles: Tiles,
    /// For each cell, its color plus one, or 0.
    colors: Vec<u8>,
    color_uses: Vec<usize>,
    tile_uses: Vec<usize>,
}

impl<'a> Planting<'a> {
    pub(super) fn new(rules: &'a Tiling, size: Dimensions, is_colored: bool) -> Self {
        Self {
            rules,
            is_colored,
            bare: size.board(true),
            tiles: Tiles::default(),
            colors: vec![0; size.picture().area()],
            color_uses: vec![0; rules.palette().colors],
            tile_uses: vec![0; rules.tiles.len()],
        }
    }

    /// The colors that a new tile can have, smallest first. Without colors, it may conflict with no tile at all.
    pub(super) fn colors_for(&self, tile: Placement) -> impl Iterator<Item = Color> {
        let (rules, size, layout) = (self.rules, self.bare.size(), self.bare.layout());
        let near = rules
            .cells(tile, layout)
            .flat_map(|cell| layout.around(cell, &rules.conflicts))
            .filter(|&cell| size.contains(cell));
        let taken = near.fold(0_u64, |taken, cell| taken | 1 << self.colors[size.index(cell)]) >> 1;
        Ones(!taken & ((1 << self.color_uses.len()) - 1))
            .filter(|&color| rules.stock.is_none_or(|stock| self.color_uses[color] < stock))
            .map(|color| color as Color)
    }

    /// Lays a tile that fits.
    pub(super) fn lay(&mut self, tile: Placement, color: Color) {
        let (shape, size) = (self.rules.shape(tile), self.bare.size());
        for cell in self.rules.cells(tile, self.bare.layout()) {
            self.colors[size.index(cell)] = color + 1;
            self.bare.set(cell, false);
        }
        self.color_uses[usize::from(color)] += 1;
        self.tile_uses[shape.tile as usize] += 1;
        self.tiles.push(tile, color);
    }

    fn lay_in_some_color(&mut self, tile: Placement, random: &mut Random) {
        let color = match self.is_colored {
            true => random.pick(&self.colors_for(tile).collect::<Vec<_>>()),
            false => Some(0),
        };
        color.into_iter().for_each(|color| self.lay(tile, color));
    }

    /// Lays each tile as often as it must be used, as far as they fit.
    pub(super) fn lay_required(&mut self, random: &mut Random, meter: &mut Meter) -> Result<()> {
        let (rules, size) = (self.rules, self.bare.size());
        let copies = rules.tiles.iter().flat_map(|tile| std::iter::repeat_n(tile, tile.least));
        let mut required: Vec<_> = copies.take(size.area()).collect();
        random.shuffle(&mut required);
        let (layout, sides, mut start) =
            (self.bare.layout(), rules.grid.neighbors(Contact::Edge), 0);
        for tile in required {
            let mut places = Vec::new();
            for anchor in (start..size.area()).map(|index| size.cell(index)) {
                meter.tick(8 * tile.shapes.len())?;
                let here = tile.shapes.iter().map(|&shape| Placement { anchor, shape });
                places.extend(here.filter(|&place| {
                    rules.shape(place).fits(&self.bare, anchor)
                        && (!self.is_colored || self.colors_for(place).next().is_some())
                }));
                if places.len() >= PLACES_TRIED {
                    break;
                }
            }
            let Some(first) = places.first() else { break };
            // Other tiles may still fit in the last few rows.
            start = start.max(size.index(first.anchor).saturating_sub(4 * size.cols));
            random.shuffle(&mut places);
            let contacts = |&place: &Placement| {
                let near = rules.cells(place, layout).flat_map(|cell| layout.around(cell, &sides));
                let free = near.filter(|&cell| self.bare.get(cell)).count();
                // All sides of its cells, less those that face a bare cell. `sides` has each step one way
                // only, and those of all kinds of cell.
                2 * sides.len() / rules.grid.kinds as usize * rules.shape(place).cells.len() - free
            };
            if let Some(snuggest) = places.into_iter().max_by_key(contacts) {
                self.lay_in_some_color(snuggest, random);
            }
        }
        Ok(())
    }

    /// Has the solver lay the tiles that must be used, or that fill a board which cannot have blocked cells.
    /// Returns false if it finds no way soon.
    pub(super) fn lay_by_solving(
        &mut self,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<bool> {
        let mut rules = self.rules.up_to(if self.is_colored { Rule::Stock } else { Rule::Counts });
        if !rules.fills_every_board() {
            rules.cover = Coverage::Some;
            rules.tiles.iter_mut().for_each(|tile| tile.most = tile.least);
        }
        let solve = |board: &Board, work, meter: &mut Meter| {
            let found = meter.attempt(work, |meter| rules.tile(board, Pick::Any, meter));
            found.map(|found| found.and_then(Result::ok))
        };
        let Some(mut tiles) = solve(&self.bare, FIRST_SOLVE, meter)? else { return Ok(false) };
        // The solver always finds the same tiling, so a given at random steers it to another.
        let grid = tiles.grid(&rules, &self.bare);
        let anchors = Vec::from_iter(tiles.placements.iter().map(|tile| tile.anchor));
        for _ in 0..STEERED_SOLVES {
            let Some(symbol) = random.pick(&anchors).map(|anchor| grid.get(anchor)) else { break };
            let given = Given { cell: random_cell(&self.bare, random), symbol };
            if let Some(other) =
                solve(&self.bare.clone().with_givens(vec![given]), BRIEF / 4, meter)?
            {
                tiles = other;
                break;
            }
        }
        tiles.iter().for_each(|(tile, color)| self.lay(tile, color));
        Ok(true)
    }

    /// Tries a tile at `fill` percent of the cells, in random order.
    pub(super) fn scatter(
        &mut self,
        fill: usize,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<()> {
        let rules = self.rules;
        let (mut anchors, mut fitting): (Vec<Cell>, _) = (self.bare.cells().collect(), Vec::new());
        random.shuffle(&mut anchors);
        for &anchor in &anchors[..(anchors.len() * fill).div_ceil(100)] {
            meter.tick(rules.shapes.len() + 16 * rules.conflicts.len())?;
            fitting.clear();
            fitting.extend(rules.shapes.iter().zip(0..).filter_map(|(shape, index)| {
                let is_left =
                    self.tile_uses[shape.tile as usize] < rules.tiles[shape.tile as usize].most;
                (is_left && shape.fits(&self.bare, anchor)).then_some(index)
            }));
            if let Some(shape) = random.pick(&fitting) {
                self.lay_in_some_color(Placement { anchor, shape }, random);
            }
        }
        self.tiles.sort();
        Ok(())
    }

    /// Tries a tile at each cell, in random order, and lays it if it has a cell that no other tile could cover
    /// within it and the earlier ones. The last tile is then forced, after it the one before, and so on.
    pub(super) fn scatter_forced(&mut self, random: &mut Random, meter: &mut Meter) -> Result<()> {
        let (rules, layout, mut covered) = (self.rules, self.bare.layout(), self.board());
        let mut anchors = Vec::from_iter(self.bare.cells());
        let shapes = Vec::from_iter(rules.usable_shapes());
        // A second pass fills gaps that the first one could not.
        anchors.extend_from_within(..);
        random.shuffle(&mut anchors);
        for anchor in anchors {
            meter.tick(8)?;
            let Some((shape, index)) = random.pick(&shapes) else { break };
            let (tile, own) = (Placement { anchor, shape: index }, shape.tile as usize);
            if self.tile_uses[own] >= rules.tiles[own].most
                || !shape.fits(&self.bare, anchor)
                || self.colors_for(tile).next().is_none()
            {
                continue;
            }
            meter.tick(shapes.len() * shape.cells.len().pow(2))?;
            rules.cells(tile, layout).for_each(|cell| covered.set(cell, true));
            let ways_to_cover = |cell: Cell| {
                let steps = shapes
                    .iter()
                    .flat_map(|(other, _)| other.cells.iter().map(move |&step| (other, step)));
                steps
                    .filter(|&(other, step)| other.fits(&covered, cell.step(layout.offset(-step))))
                    .take(2)
                    .count()
            };
            if rules.cells(tile, layout).any(|cell| ways_to_cover(cell) == 1) {
                self.lay_in_some_color(tile, random);
            } else {
                rules.cells(tile, layout).for_each(|cell| covered.set(cell, false));
            }
        }
        Ok(())
    }

    pub(super) fn meets_the_counts(&self) -> bool {
        self.rules.miscounted(&self.tiles.placements).is_none()
    }

    /// The board whose open cells are those under the tiles.
    pub(super) fn board(&self) -> Board {
        self.bare.with_cells(|cell| !self.bare.get(cell))
    }
}
