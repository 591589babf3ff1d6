//! Seeded boards for any rules: picks sizes and kinds, and leaves the boards to the family.

use crate::board::{Board, Size};
use crate::error::Result;
use crate::family::{Family, Kind};
use crate::judge::Sizing;
use crate::meter::Meter;
use crate::random::Random;
use crate::rules::Rules;

/// Draws that may fail before something simpler is taken.
const DRAWS: usize = 20;

pub(crate) struct Generator<'a> {
    rules: &'a Rules,
    pub random: Random,
}

impl<'a> Generator<'a> {
    pub(crate) fn new(rules: &'a Rules, seed: u64) -> Self {
        Self { rules, random: Random::new(seed) }
    }

    /// A legal size with sides from `least` to `most`, or a smaller one if there is none.
    pub(crate) fn size(&mut self, least: usize, most: usize, meter: &mut Meter) -> Result<Size> {
        let sizing = self.rules.layout.sizing;
        for draw in 0..3 * DRAWS {
            let least = if draw < DRAWS / 2 { least } else { 1 };
            let mut size = sizing.of_extent(self.random.between(least, most));
            if sizing == Sizing::RowsCols {
                size.rows = self.random.between(least, most);
                // Some links connect nothing but a row, or a column.
                if draw >= DRAWS {
                    *(if draw % 2 == 0 { &mut size.rows } else { &mut size.cols }) = 1;
                }
            }
            if self.rules.family.check_size(size, meter).is_ok() {
                return Ok(size);
            }
            meter.budget.check()?;
        }
        Ok(sizing.of_extent(1))
    }

    pub(crate) fn board(&mut self, kind: Kind, size: Size, meter: &mut Meter) -> Result<Board> {
        meter.tick(size.area())?;
        match &self.rules.family {
            Family::Geography(rules) => rules.generate(kind, size, &mut self.random, meter),
            Family::Tiling(rules) => rules.generate(kind, size, &mut self.random, meter),
            Family::Conquest(rules) => rules.generate(kind, size, &mut self.random, meter),
        }
    }

    /// A board of any kind but the hard one. Under some rules other boards are hard too, so within
    /// the judge's sizes one that the solver does not finish briefly is drawn again.
    pub(crate) fn mixed(&mut self, size: Size, meter: &mut Meter) -> Result<Board> {
        let family = &self.rules.family;
        let kinds: Vec<Kind> =
            family.kinds().iter().copied().filter(|&kind| kind != Kind::Mutilated).collect();
        let is_exempt = matches!(family, Family::Geography(_))
            || size.rows.max(size.cols) > self.rules.bounds.max_size;
        for _ in 0..DRAWS {
            let kind = kinds[self.random.below(kinds.len())];
            let board = self.board(kind, size, meter)?;
            if is_exempt || meter.briefly(|meter| family.solve(&board, meter))?.is_some() {
                return Ok(board);
            }
        }
        Ok(Board::from_fn(size, |_| false))
    }
}
