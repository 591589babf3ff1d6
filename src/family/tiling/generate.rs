//! Structured walls, for any tiles. Noise is almost never tileable, so all start from dropped tiles.

use super::{Outcome, Placement, Rule, Tiling};
use crate::base::bits::Ones;
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::base::random::Random;
use crate::family::{Generated, Kind, attempts};
use crate::grid::{Board, Cell, Size};

/// When this many walls had too few tiles to need a trick, the size is too small for one.
const HOPELESS_AFTER: usize = 20;

/// How often a wall that is meant to be uncolorable may turn out to have other tiles that are not.
const OTHER_DIVISIONS: usize = 2;

/// The colors of the tiles laid so far.
struct Paint<'a> {
    rules: &'a Tiling,
    size: Size,
    /// For each cell, its color plus one, or 0.
    cells: Vec<u8>,
    used: Vec<usize>,
}

impl<'a> Paint<'a> {
    fn new(rules: &'a Tiling, size: Size) -> Self {
        Self { rules, size, cells: vec![0; size.area()], used: vec![0; rules.colors.len()] }
    }

    /// The colors that a new tile can have, smallest first.
    fn options(&self, tile: Placement) -> impl Iterator<Item = usize> {
        let near = self
            .rules
            .cells(tile)
            .flat_map(|cell| cell.around(&self.rules.conflicts))
            .filter(|&cell| self.size.contains(cell));
        let taken =
            near.fold(0_u64, |taken, cell| taken | 1 << self.cells[self.size.index(cell)]) >> 1;
        Ones(!taken & ((1 << self.used.len()) - 1))
            .filter(|&color| self.rules.stock.is_none_or(|stock| self.used[color] < stock))
    }

    fn lay(&mut self, tile: Placement, color: usize) {
        self.rules.cells(tile).for_each(|cell| self.cells[self.size.index(cell)] = color as u8 + 1);
        self.used[color] += 1;
    }
}

impl Tiling {
    pub(crate) fn generate(
        &self,
        kind: Kind,
        size: Size,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Generated> {
        Ok(Generated::Hit(match kind {
            Kind::Mutilated => mutilated(size),
            Kind::Packed => self.drop_tiles(size, 100, false, random, meter)?.0,
            Kind::FirstFitTrap => return self.trap(size, true, random, meter),
            Kind::Uncolorable => return self.trap(size, false, random, meter),
            _ => {
                let fill = random.below(200).clamp(10, 100);
                let mut wall = self.drop_tiles(size, fill, true, random, meter)?.0;
                if kind == Kind::OneOff {
                    let cell = size.cell(random.below(size.area()));
                    wall.set(cell, !wall.get(cell));
                }
                wall
            }
        }))
    }

    /// Tries a tile at `fill` percent of the cells, in random order. If `planted`, a tile is laid
    /// only where a hidden coloring has a color for it. Returns the wall and its sorted tiles.
    fn drop_tiles(
        &self,
        size: Size,
        fill: usize,
        planted: bool,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<(Board, Vec<Placement>)> {
        let mut anchors: Vec<Cell> = size.cells().collect();
        random.shuffle(&mut anchors);
        let (mut bare, mut paint) = (Board::from_fn(size, |_| true), Paint::new(self, size));
        let (mut tiles, mut fitting, mut colors) = (Vec::new(), Vec::new(), Vec::new());
        for &anchor in &anchors[..(size.area() * fill).div_ceil(100)] {
            meter.tick(self.shapes.len() + 16 * self.conflicts.len())?;
            fitting.clear();
            fitting.extend(
                (0..self.shapes.len()).filter(|&shape| self.shapes[shape].fits(&bare, anchor)),
            );
            let Some(shape) = random.pick(&fitting) else { continue };
            let tile = Placement { anchor, shape: shape as u32 };
            if planted {
                colors.clear();
                colors.extend(paint.options(tile));
                let Some(color) = random.pick(&colors) else { continue };
                paint.lay(tile, color);
            }
            self.shapes[shape].cut(&mut bare, anchor);
            tiles.push(tile);
        }
        tiles.sort_unstable();
        Ok((Board::from_fn(size, |cell| !bare.get(cell)), tiles))
    }

    /// A wall on which first-fit gets stuck, and which has a coloring or has none.
    fn trap(
        &self,
        size: Size,
        colorable: bool,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Generated> {
        let (mut wall, mut tiles, mut most_tiles) = (Board::empty(), Vec::new(), 0);
        let mut other_divisions = 0;
        for attempt in 0..attempts(size) {
            most_tiles = most_tiles.max(tiles.len());
            if attempt >= HOPELESS_AFTER && most_tiles < self.colors.len() {
                break;
            }
            (wall, tiles) = self.drop_tiles(size, 100, colorable, random, meter)?;
            let mut paint = Paint::new(self, size);
            let is_stuck = tiles.iter().any(|&tile| {
                let first = paint.options(tile).next();
                first.map(|color| paint.lay(tile, color)).is_none()
            });
            if !is_stuck {
                continue;
            }
            if colorable {
                return Ok(Generated::Hit(wall));
            }
            // Other colors, or another division into tiles, may do. Those of the second kind are
            // slow to find, and so common that there is little hope in going on.
            match meter.briefly(|meter| self.up_to(Rule::Colors).tile(&wall, meter))? {
                Some((Outcome::Tiled, found)) if found.placements == tiles => {}
                Some((Outcome::Tiled, _)) if other_divisions < OTHER_DIVISIONS => {
                    other_divisions += 1
                }
                Some((Outcome::Impossible(_), _)) => return Ok(Generated::Hit(wall)),
                _ => break,
            }
        }
        Ok(Generated::Miss(wall))
    }
}

/// An open board less cells of one checkerboard color, so that the other color has two more.
fn mutilated(size: Size) -> Board {
    let (bottom, right) = (size.rows - 1, size.cols - 1);
    let removed = match (size.rows % 2, size.cols % 2) {
        (0, 0) => [(0, 0), (bottom, right)],
        (1, 0) => [(0, 0), (bottom, 0)],
        (0, _) => [(0, 0), (0, right)],
        _ => [(0, 1), (0, 1)],
    };
    Board::from_fn(size, |cell| !removed.contains(&(cell.row(), cell.col())))
}
