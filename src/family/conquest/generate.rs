//! Structured kingdoms, for any links.

use super::Conquest;
use super::encode::Territories;
use crate::base::error::Result;
use crate::base::meter::Meter;
use crate::base::random::Random;
use crate::family::{Generated, Kind, attempts};
use crate::grid::{Board, Cell, Size};
use crate::model::game::{Player, count};

/// Where links close cycles, a larger checkerboard takes a long search.
const LARGEST_CHECKERBOARD: usize = 25;

impl Conquest {
    /// Fails if the links do not connect a board of this size.
    pub(crate) fn check_size(&self, size: Size, meter: &mut Meter) -> Result<()> {
        Territories::new(self).encode(&Board::from_fn(size, |_| true), meter).map(drop)
    }

    pub(crate) fn generate(
        &self,
        kind: Kind,
        size: Size,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Generated> {
        let first = random.percent(50);
        let any_cell = |random: &mut Random| size.cell(random.below(size.area()));
        Ok(Generated::Hit(match kind {
            Kind::Alternating => {
                let pattern: fn(Cell) -> usize = match random.below(4) {
                    0 if size.area() <= LARGEST_CHECKERBOARD => |cell| cell.row() + cell.col(),
                    1 if size.rows > 1 => |cell| (cell.row() | cell.col()) & 1,
                    2 if size.rows > 1 => Cell::row,
                    _ => Cell::col,
                };
                Board::from_fn(size, |cell| pattern(cell).is_multiple_of(2) == first)
            }
            Kind::Nested => {
                let (center, thickness) = (any_cell(random), random.between(1, 1 + size.cols / 8));
                Board::from_fn(size, |cell| {
                    (cell.distance(center) / thickness).is_multiple_of(2) == first
                })
            }
            Kind::OneOwner => {
                let odd_one = random.percent(40).then(|| any_cell(random));
                Board::from_fn(size, |cell| (Some(cell) == odd_one) != first)
            }
            Kind::Tie => return self.tie(size, random, meter),
            _ => patches(size, random),
        }))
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
