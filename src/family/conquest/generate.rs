//! Structured kingdoms, for any links.

use super::Conquest;
use super::territories::Territories;
use crate::base::error::Result;
use crate::base::random::Random;
use crate::base::work::Meter;
use crate::family::{Generated, Recipe, attempts};
use crate::grid::{Board, Cell, Size};
use crate::model::game::{Player, count};

/// Where links close cycles, a larger checkerboard takes a long search.
const LARGEST_CHECKERBOARD: usize = 25;

pub(in crate::family) const RECIPES: &[Recipe<Conquest>] = &[
    Recipe::new("patches", "patches at random", |_, size, random, _| {
        Ok(Generated::Hit(patches(size, random)))
    }),
    Recipe::new("alternating", "stripes, dots or a small checkerboard", |_, size, random, _| {
        Ok(Generated::Hit(alternating(size, random)))
    }),
    Recipe::new("nested", "rings inside rings", |_, size, random, _| {
        Ok(Generated::Hit(nested(size, random)))
    }),
    Recipe::new("tie", "both players have as many territories", Conquest::tie),
    Recipe::new("one-owner", "one player has all cells, or all but one", |_, size, random, _| {
        Ok(Generated::Hit(one_owner(size, random)))
    }),
];

impl Conquest {
    /// Fails if the links do not connect a board of this size.
    pub(crate) fn check_size(&self, size: Size, meter: &mut Meter) -> Result<()> {
        Territories::new(self).encode(&Board::from_fn(size, |_| true), meter).map(drop)
    }

    /// A half turn maps links to links. So where it swaps the owners, both have as many
    /// territories; only the center of an odd board can upset that.
    fn tie(&self, size: Size, random: &mut Random, meter: &mut Meter) -> Result<Generated> {
        let (mut territories, mut board) = (Territories::new(self), Board::empty());
        for _ in 0..attempts(size).clamp(10, 40) {
            board = patches(size, random);
            for index in 0..size.area() / 2 {
                board.set(size.cell(size.area() - 1 - index), !board.get(size.cell(index)));
            }
            let position = territories.encode(&board, meter)?;
            if count(position, Player::First) == count(position, Player::Second) {
                return Ok(Generated::Hit(board));
            }
        }
        Ok(Generated::Miss(board))
    }
}

fn patches(size: Size, random: &mut Random) -> Board {
    let (share, sticky) = (random.between(20, 80), random.below(50));
    let mut owner = false;
    Board::from_fn(size, |cell| {
        if cell.col() == 0 || !random.percent(sticky) {
            owner = random.percent(share);
        }
        owner
    })
}

fn alternating(size: Size, random: &mut Random) -> Board {
    let first = random.percent(50);
    let pattern: fn(Cell) -> usize = match random.below(4) {
        0 if size.area() <= LARGEST_CHECKERBOARD => |cell| cell.row() + cell.col(),
        1 if size.rows > 1 => |cell| (cell.row() | cell.col()) & 1,
        2 if size.rows > 1 => Cell::row,
        _ => Cell::col,
    };
    Board::from_fn(size, |cell| pattern(cell).is_multiple_of(2) == first)
}

fn nested(size: Size, random: &mut Random) -> Board {
    let (first, center) = (random.percent(50), size.cell(random.below(size.area())));
    let thickness = random.between(1, 1 + size.cols / 8);
    Board::from_fn(size, |cell| (cell.distance(center) / thickness).is_multiple_of(2) == first)
}

fn one_owner(size: Size, random: &mut Random) -> Board {
    let first = random.percent(50);
    let odd_one = random.percent(40).then(|| size.cell(random.below(size.area())));
    Board::from_fn(size, |cell| (Some(cell) == odd_one) != first)
}
