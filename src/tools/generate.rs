//! Seeded boards for any rules: picks sizes and kinds, and leaves the boards to the family.

use crate::base::error::{Result, counted};
use crate::base::meter::Meter;
use crate::base::random::Random;
use crate::family::{Generated, Kind, Pick};
use crate::grid::{Board, Size};
use crate::rules::Rules;

/// Draws that may fail before something simpler is taken.
const DRAWS: usize = 20;

pub(crate) struct Generator<'a> {
    rules: &'a Rules,
    pub random: Random,
    /// Boards that are not of the kind that was asked for.
    misses: usize,
    /// Whether a size was illegal, and whether any but 1x1 was legal.
    refused_size: bool,
    found_size: bool,
}

impl<'a> Generator<'a> {
    pub(crate) fn new(rules: &'a Rules, seed: u64) -> Self {
        Self { rules, random: Random::new(seed), misses: 0, refused_size: false, found_size: false }
    }

    /// A legal size with sides from `least` to `most` as far as the judge allows, or a smaller one if there is none.
    pub(crate) fn size(&mut self, least: usize, most: usize, meter: &mut Meter) -> Result<Size> {
        let sizing = self.rules.input.sizing;
        for draw in 0..3 * DRAWS {
            let least = if draw < DRAWS / 2 { least } else { 1 };
            let mut size = sizing.of_extent(self.random.between(least, most));
            if sizing.is_free() {
                size.rows = self.random.between(least, most);
                // Some links connect nothing but a row, or a column.
                if draw >= DRAWS {
                    *(if draw % 2 == 0 { &mut size.rows } else { &mut size.cols }) = 1;
                }
            }
            let size = self.rules.bounds.clamp(size);
            if self.rules.family.check_size(size, meter).is_ok() {
                self.found_size |= size.area() > 1;
                return Ok(size);
            }
            self.refused_size = true;
            meter.budget.check()?;
        }
        Ok(sizing.of_extent(1))
    }

    /// `size` with one or two rows, or as many columns, if that is legal.
    pub(crate) fn thinned(&mut self, size: Size, meter: &mut Meter) -> Size {
        let (mut thin, width) = (size, self.random.between(1, 2));
        let side = if self.random.percent(50) { &mut thin.rows } else { &mut thin.cols };
        *side = width.min(*side);
        let thin = self.rules.bounds.clamp(thin);
        let is_legal =
            self.rules.input.sizing.is_free() && self.rules.family.check_size(thin, meter).is_ok();
        if is_legal { thin } else { size }
    }

    /// Where the boards so far fall short of what one would expect.
    pub(crate) fn warnings(&self) -> impl Iterator<Item = String> {
        let confined = (self.refused_size && !self.found_size)
            .then(|| "all boards are 1x1: the `links` connect no larger one that was tried".into());
        let missed = (self.misses > 0).then(|| {
            format!(
                "for {}, no board of this kind was found, so a similar one stands in",
                counted(self.misses, "case")
            )
        });
        confined.into_iter().chain(missed)
    }

    /// The next board of a file, of the given size and kind, or else of any.
    pub(crate) fn next(
        &mut self,
        size: Option<Size>,
        kind: Option<Kind>,
        meter: &mut Meter,
    ) -> Result<Board> {
        let most = self.rules.bounds.max_size();
        // Traps need room, so a named kind gets the larger half of the sizes. In the mix, a quarter
        // of the cases have the largest.
        let least = match kind {
            Some(_) => most.div_ceil(2),
            None if self.random.percent(25) => most,
            None => 1,
        };
        let size = size.map_or_else(|| self.size(least, most, meter), Ok)?;
        match kind {
            Some(kind) => self.board(kind, size, meter),
            None => self.mixed(size, meter),
        }
    }

    pub(crate) fn board(&mut self, kind: Kind, size: Size, meter: &mut Meter) -> Result<Board> {
        let made = self.draw(kind, size, meter)?;
        self.misses += usize::from(matches!(made, Generated::Miss(_)));
        Ok(made.board())
    }

    fn draw(&mut self, kind: Kind, size: Size, meter: &mut Meter) -> Result<Generated> {
        match self.rules.input.has_cells {
            true => self.rules.family.generate(kind, size, &mut self.random, meter),
            false => Ok(Generated::Hit(Board::filled(size, true))),
        }
    }

    /// A board of any kind in the mix. Under some rules such boards are hard, so within the judge's
    /// sizes one that the solver does not finish briefly is drawn again.
    pub(crate) fn mixed(&mut self, size: Size, meter: &mut Meter) -> Result<Board> {
        let (family, goal) = (&self.rules.family, self.rules.goal(Pick::Smallest));
        let kinds: Vec<Kind> = family.kinds().into_iter().filter(|kind| kind.in_mix).collect();
        let is_exempt = family.is_always_easy()
            || !self.rules.input.has_cells
            || size != self.rules.bounds.clamp(size);
        for _ in 0..DRAWS {
            let kind = kinds[self.random.below(kinds.len())];
            let board = self.draw(kind, size, meter)?.board();
            if is_exempt || meter.briefly(|meter| family.solve(&board, goal, meter))?.is_some() {
                return Ok(board);
            }
        }
        Ok(Board::filled(size, false))
    }
}
