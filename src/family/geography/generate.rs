//! Structured fields, for any moves.

use super::{Geography, Matching};
use crate::base::error::Result;
use crate::base::random::Random;
use crate::base::work::Meter;
use crate::family::{Generated, Recipe, attempts};
use crate::grid::{Board, Cell, Given, Size};

pub(in crate::family) const RECIPES: &[Recipe<Geography>] = &[
    Recipe::new("density", "obstacles at random, up to half of the cells", |_, size, random, _| {
        Ok(Generated::Hit(noise(size, random.below(56).saturating_sub(5), random)))
    }),
    Recipe::new("maze", "a maze, with a few loops or none", Geography::maze),
    Recipe::new("corridor", "one long winding path", |rules, size, random, meter| {
        rules.passages(size, true, random, meter).map(Generated::Hit)
    }),
    Recipe::new("greedy-trap", "a greedy matching is not maximum", Geography::greedy_trap),
];

impl Geography {
    /// `field` with a start on one of its open cells, if the rules ask for one.
    pub(in crate::family) fn with_start(&self, mut field: Board, random: &mut Random) -> Board {
        let Some(symbol) = self.start else { return field };
        let cell = field.set_cells().nth(random.below(field.count())).unwrap_or_default();
        field.set(cell, true);
        field.with_givens(vec![Given { cell, symbol }])
    }

    fn maze(&self, size: Size, random: &mut Random, meter: &mut Meter) -> Result<Generated> {
        let mut maze = self.passages(size, false, random, meter)?;
        for _ in 0..random.below(size.area() / 30 + 2) {
            maze.set(size.cell(random.below(size.area())), true);
        }
        Ok(Generated::Hit(maze))
    }

    fn greedy_trap(&self, size: Size, random: &mut Random, meter: &mut Meter) -> Result<Generated> {
        let mut field = Board::empty();
        for _ in 0..attempts(size).min(40) {
            field = noise(size, random.between(10, 35), random);
            if self.defeats_greedy(&field, meter)? {
                return Ok(Generated::Hit(field));
            }
        }
        Ok(Generated::Miss(field))
    }

    /// Digs a tree depth first: a cell is opened only if it has one open neighbor. With
    /// `longest_only`, just the deepest branch stays open.
    fn passages(
        &self,
        size: Size,
        longest_only: bool,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Board> {
        let mut dug = Board::from_fn(size, |_| false);
        let mut branch = vec![size.cell(random.below(size.area()))];
        dug.set(branch[0], true);
        // The first `shared` cells of the deepest branch are those of the current one.
        let (mut deepest, mut shared) = (Vec::new(), 0);
        let mut options = Vec::new();
        while let Some(&tip) = branch.last() {
            meter.tick(4 * self.moves.len() * self.moves.len())?;
            if branch.len() > deepest.len() {
                deepest.truncate(shared);
                deepest.extend_from_slice(&branch[shared..]);
                shared = branch.len();
            }
            options.clear();
            let is_dead_end =
                |cell: Cell| cell.around(&self.moves).all(|other| other == tip || !dug.get(other));
            options.extend(
                tip.around(&self.moves)
                    .filter(|&cell| size.contains(cell) && !dug.get(cell) && is_dead_end(cell)),
            );
            if let Some(next) = random.pick(&options) {
                dug.set(next, true);
                branch.push(next);
            } else {
                branch.pop();
                shared = shared.min(branch.len());
            }
        }
        if longest_only {
            dug = Board::from_fn(size, |_| false);
            deepest.into_iter().for_each(|cell| dug.set(cell, true));
        }
        Ok(dug)
    }

    /// Whether pairing each cell, in reading order, with its first free neighbor falls short.
    fn defeats_greedy(&self, field: &Board, meter: &mut Meter) -> Result<bool> {
        let mut free = field.clone();
        for cell in field.set_cells() {
            let partner = self.moves_from(&free, cell).next().filter(|_| free.get(cell));
            partner
                .into_iter()
                .flat_map(|partner| [cell, partner])
                .for_each(|taken| free.set(taken, false));
        }
        let maximum = Matching::of(self, field, meter)?;
        Ok(field.set_cells().filter(|&cell| maximum.mate(cell).is_none()).count() < free.count())
    }
}

fn noise(size: Size, percent_blocked: usize, random: &mut Random) -> Board {
    Board::from_fn(size, |_| !random.percent(percent_blocked))
}
