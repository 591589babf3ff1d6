//! Structured boards, for any tiles. Noise is almost never tileable, so all start from laid tiles.

mod backtracking;
mod extremes;
mod groups;
mod map;
mod planting;

pub(super) use map::Regions;

use std::cmp::Reverse;

use planting::Planting;

use super::question::Tiler;
use super::rules::{Coverage, InForce, Rule, Tiling};
use super::solution::Tiles;
use crate::base::error::{ErrorKind, Result};
use crate::base::random::Random;
use crate::base::work::{BRIEF, Meter, Steps};
use crate::family::{Generated, Pick, Recipe, attempts};
use crate::grid::{Board, Cell, Contact, Dimensions, Given};

/// When this many boards had too few tiles to need a trick, the size is too small for one.
const HOPELESS_AFTER: usize = 20;

/// How often a board that is meant to be uncolorable may turn out to have other tiles that are not.
const OTHER_DIVISIONS: usize = 2;

pub(crate) const UNIQUE: &str = "unique";

pub(in crate::family) const RECIPES: &[Recipe<Tiling, Dimensions>] = &[
    Recipe::new(
        "planted",
        "hidden tiles that meet all rules, so that there is an answer",
        Tiling::planted,
    ),
    Recipe::new("packed", "tiles at random until no more fit, colorable or not", Tiling::packed),
    Recipe::new("one-off", "planted, and then one cell changed", Tiling::one_off),
    Recipe::new(
        "first-fit-trap",
        "colorable, but not by giving each tile the first color that fits",
        |rules: &Tiling, size, random, meter| rules.trap(size, true, random, meter),
    ),
    Recipe::new(
        "uncolorable",
        "tileable, but not colorable",
        |rules: &Tiling, size, random, meter| rules.trap(size, false, random, meter),
    ),
    Recipe::new(
        "backtracking-trap",
        "many lone tiles, and last a corner without a coloring: exponential for plain backtracking",
        Tiling::backtracking_trap,
    )
    .outside_the_mix(),
    Recipe::<Tiling, _>::new(
        "mutilated",
        "an open board less two corners, exponentially hard for SAT solvers with dominoes",
        |rules, size, _, _| Ok(mutilated(size).map(|board| rules.with_plain_map(board))),
    )
    .outside_the_mix(),
    Recipe::new(
        UNIQUE,
        "exactly one tiling; rules with `output.ambiguous` do get it in the mix",
        Tiling::unique,
    )
    .outside_the_mix(),
];

impl Tiling {
    /// Lays the tiles that must be used, and then tries others at `fill` percent of the cells.
    fn plant(
        &self,
        size: Dimensions,
        fill: usize,
        is_colored: bool,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Planting<'_>> {
        let mut tries = attempts(size.picture()).min(HOPELESS_AFTER);
        loop {
            let mut planting = Planting::new(self, size, is_colored);
            planting.lay_required(random, meter)?;
            tries -= 1;
            if planting.meets_the_counts() || tries == 0 {
                return planting.scatter(fill, random, meter).map(|()| planting);
            }
        }
    }

    /// As [`Self::plant`]. Chance hardly ever lays required pieces that fill nearly the whole board, or
    /// tiles that leave no cell to block, so then the solver does.
    fn plant_all(
        &self,
        size: Dimensions,
        fill: usize,
        is_colored: bool,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Planting<'_>> {
        let by_chance = self.plant(size, fill, is_colored, random, meter)?;
        if by_chance.meets_the_counts() && !self.fills_every_board() {
            return Ok(by_chance);
        }
        let mut by_solver = Planting::new(self, size, is_colored);
        if !by_solver.lay_by_solving(random, meter)? {
            return Ok(by_chance);
        }
        by_solver.scatter(fill, random, meter).map(|()| by_solver)
    }

    /// Whether the tiles must cover the whole of a generated board, since no cell can be blocked.
    fn fills_every_board(&self) -> bool {
        !self.has_blocked && self.cover == Coverage::All
    }

    /// The board of `planting`, with some spare cells, givens and optional cells where the rules allow them.
    fn finish(&self, planting: &Planting<'_>, random: &mut Random) -> Generated {
        let mut board = planting.board();
        if self.cover != Coverage::All {
            let spare = if self.has_blocked { random.below(101) } else { 100 };
            planting.bare.set_cells().for_each(|cell| board.set(cell, random.percent(spare)));
        }
        if self.givens && random.percent(60) {
            board = self.with_some_givens(board, &planting.tiles, random);
        }
        if let Some(symbol) = self.optional.filter(|_| random.percent(70)) {
            let (share, mut marks) = (random.between(5, 40), board.givens().to_vec());
            for cell in planting.bare.cells().filter(|_| random.percent(share)) {
                marks.extend(board.given(cell).is_none().then_some(Given { cell, symbol }));
                board.set(cell, true);
            }
            board = board.with_givens(marks);
            board.make_optional(Some(symbol));
        }
        if planting.meets_the_counts() { Generated::Hit(board) } else { Generated::Miss(board) }
    }

    /// `board` with some whole `tiles`, or some of their cells, as its givens.
    fn with_some_givens(&self, board: Board, tiles: &Tiles, random: &mut Random) -> Board {
        let (grid, share, by_tile) =
            (tiles.grid(self, &board), random.between(5, 60), random.percent(50));
        let mut givens = Vec::new();
        for &tile in &tiles.placements {
            let is_shown = random.percent(share);
            let cells = self
                .cells(tile, board.layout())
                .filter(|_| if by_tile { is_shown } else { random.percent(share / 2) });
            givens.extend(cells.map(|cell| Given { cell, symbol: grid.get(cell) }));
        }
        board.with_givens(givens)
    }

    /// Whether laying tiles one by one, each where it fits, can meet all the rules.
    fn suits_chance(&self) -> bool {
        let InForce {
            cover: _,
            optional: _,
            colors: _,
            conflicts: _,
            stock: _,
            counts: _,
            groups,
            givens: _,
        } = self.in_force_with(false, false);
        !groups
    }

    fn planted(
        &self,
        size: Dimensions,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Generated> {
        if !self.suits_chance() {
            return self.planted_in_groups(size, random, meter);
        }
        let fill = random.below(200).clamp(10, 100);
        Ok(self.finish(&self.plant_all(size, fill, true, random, meter)?, random))
    }

    fn unique(
        &self,
        size: Dimensions,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Generated> {
        let board = if !self.suits_chance() && self.givens {
            let board = self.planted(size, random, meter)?.board().with_givens(Vec::new());
            let seed = random.below(usize::MAX) as u64;
            match meter.attempt(10 * BRIEF, |meter| {
                self.challenge(&board, seed, Default::default(), meter)
            }) {
                Err(error) if error.kind() == ErrorKind::Input => board,
                made => made?.map_or(board, |challenge| challenge.board),
            }
        } else if !self.suits_chance() || self.least_covered() > 0 {
            self.planted(size, random, meter)?.board()
        } else {
            let mut planting = Planting::new(self, size, true);
            planting.scatter_forced(random, meter).map(|()| planting.board())?
        };
        let count = meter.attempt(BRIEF + 256 * size.area() as Steps, |meter| {
            self.tuned().count_to_two(&board, meter)
        })?;
        Ok(if count == Some(1) { Generated::Hit(board) } else { Generated::Miss(board) })
    }

    fn packed(
        &self,
        size: Dimensions,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Generated> {
        let made = match self.suits_chance() {
            true => self.finish(&self.plant_all(size, 100, false, random, meter)?, random),
            false => self.planted(size, random, meter)?,
        };
        Ok(made.map(|board| board.with_givens(Vec::new())))
    }

    fn one_off(
        &self,
        size: Dimensions,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Generated> {
        Ok(self.planted(size, random, meter)?.map(|mut board| {
            let (cell, mut givens) = (random_cell(&board, random), board.givens().to_vec());
            match (self.givens && board.get(cell) && (random.percent(50) || !self.has_blocked))
                .then(|| random.pick(&self.symbols))
                .flatten()
            {
                Some(symbol) => {
                    givens.retain(|given| given.cell != cell);
                    givens.push(Given { cell, symbol });
                }
                None => board.set(cell, !board.get(cell)),
            }
            board.with_givens(givens)
        }))
    }

    /// A board on which first-fit gets stuck, and which has a coloring or has none.
    fn trap(
        &self,
        size: Dimensions,
        colorable: bool,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Generated> {
        if self.conflicts.is_empty() || !self.suits_chance() {
            return Ok(Generated::Miss(self.planted(size, random, meter)?.board()));
        }
        let (mut board, mut most_tiles, mut other_divisions) = (Board::empty(), 0, 0);
        for attempt in 0..attempts(size.picture()) {
            if attempt >= HOPELESS_AFTER && most_tiles < self.colors.len() {
                break;
            }
            let planting = self.plant(size, 100, colorable, random, meter)?;
            let (tiles, mut first_fit) =
                (&planting.tiles.placements, Planting::new(self, size, true));
            (board, most_tiles) = (planting.board(), most_tiles.max(tiles.len()));
            let is_stuck = tiles.iter().any(|&tile| {
                let first = first_fit.colors_for(tile).next();
                first.map(|color| first_fit.lay(tile, color)).is_none()
            });
            if !planting.meets_the_counts() {
                break;
            } else if !is_stuck {
                continue;
            } else if colorable {
                return Ok(Generated::Hit(board));
            }
            // Other colors, or another division into tiles, may do. Those of the second kind are
            // slow to find, and so common that there is little hope in going on.
            match meter
                .attempt(BRIEF, |meter| self.up_to(Rule::Colors).tile(&board, Pick::Any, meter))?
            {
                Some(Ok(found)) if found.placements == *tiles => {}
                Some(Ok(_)) if other_divisions < OTHER_DIVISIONS => other_divisions += 1,
                Some(Err(_)) => return Ok(Generated::Hit(board)),
                _ => break,
            }
        }
        Ok(Generated::Miss(board))
    }

    /// The cells of whole tiles on `board`: of one tiling if one is found soon, else those that
    /// are forced.
    pub(crate) fn pieces(&self, board: &Board, meter: &mut Meter) -> Result<Vec<Vec<Cell>>> {
        let mut placements = Vec::new();
        match meter.attempt(BRIEF, |meter| self.up_to(Rule::Cover).tile(board, Pick::Any, meter))? {
            Some(Ok(tiles)) => placements = tiles.placements,
            _ => {
                _ = super::solve::ForcedTiles::default().run(self, board, &mut placements, meter)?
            }
        }
        Ok(placements.into_iter().map(|tile| self.cells(tile, board.layout()).collect()).collect())
    }
}

/// Any cell of `board`, open or blocked.
fn random_cell(board: &Board, random: &mut Random) -> Cell {
    loop {
        let cell = board.size().cell(random.below(board.size().area()));
        if board.has(cell) {
            return cell;
        }
    }
}

/// An open board less cells of one checkerboard color, so that the other color has two more. Hexagons have
/// no such colors, so there it is only a board with two holes.
fn mutilated(size: Dimensions) -> Generated {
    let open = size.board(true);
    let color = |cell| {
        let point = open.layout().point(cell);
        (point.row + point.layer + point.col) & 1
    };
    let balance: i32 = open.cells().map(|cell| 1 - 2 * color(cell)).sum();
    let mut alike = open.cells().filter(|&cell| color(cell) == i32::from(balance == 1));
    let first = alike.next();
    // Of the cells with the fewest neighbors, which are corners, the last lies farthest from the first.
    let sides = size.grid.neighbors(Contact::Edge);
    let neighbors =
        |cell| open.layout().around(cell, &sides).filter(|&near| open.get(near)).count();
    let last = alike.filter(|_| balance != 1).min_by_key(|&cell| (neighbors(cell), Reverse(cell)));
    let board = open.with_cells(|cell| ![first, last].contains(&Some(cell)));
    let is_checkered = sides.iter().all(|step| (step.row + step.layer + step.col) & 1 == 1);
    if is_checkered { Generated::Hit(board) } else { Generated::Miss(board) }
}
