//! Seeded boards for any rules: picks sizes and kinds, and leaves the boards to the family.

use rustc_hash::FxHashSet;

use super::check::Solved;
use crate::base::error::{Result, counted};
use crate::base::random::Random;
use crate::base::work::{BRIEF, Meter, Steps};
use crate::family::tiling::UNIQUE;
use crate::family::{Generated, Kind, Pick};
use crate::grid::{Board, Dimensions};
use crate::rules::Rules;

/// After this many illegal sizes or hard boards, a simpler one is taken.
const DRAWS: usize = 20;
/// Solving a board may take one more [`BRIEF`] of work for each this many cells.
const CELLS_PER_TRY: usize = 20_000;

pub(crate) struct Generator<'a> {
    pub rules: &'a Rules,
    pub random: Random,
    /// Which tiling is wanted as an answer.
    pub pick: Pick,
    /// Warnings in words.
    pub notes: Vec<String>,
    /// Where all cells are open: the sizes that are not solved quickly.
    hard_sizes: FxHashSet<Dimensions>,
    /// Boards that stand in for hard ones.
    stand_ins: usize,
    /// Boards that are not of the kind that was asked for.
    misses: usize,
    /// Whether a size was illegal, and whether any but 1x1 was legal.
    refused_size: bool,
    found_size: bool,
}

impl<'a> Generator<'a> {
    pub(crate) fn new(rules: &'a Rules, seed: u64) -> Self {
        Self {
            rules,
            random: Random::new(seed),
            pick: Pick::Smallest,
            notes: Vec::new(),
            hard_sizes: FxHashSet::default(),
            stand_ins: 0,
            misses: 0,
            refused_size: false,
            found_size: false,
        }
    }

    /// A legal size with sides from `least` to `most` as far as the judge allows, or a smaller one
    /// if there is none.
    pub(crate) fn size(
        &mut self,
        least: usize,
        most: usize,
        meter: &mut Meter,
    ) -> Result<Dimensions> {
        let input = self.rules.input;
        for draw in 0..3 * DRAWS {
            let least = if draw < DRAWS / 2 { least } else { 1 };
            let mut size = input.of_extent(self.random.between(least, most));
            if input.sizing.is_free() && !self.rules.family.needs_squares() {
                size = size.map(
                    |side, cols| if side == 1 { cols } else { self.random.between(least, most) },
                );
                // Some links connect nothing but a row, or a column.
                size = size
                    .map(|side, length| if draw >= DRAWS && side == draw % 2 { 1 } else { length });
            }
            let size = self.rules.bounds.clamp(size);
            if self.rules.family.check_size(size.sides, meter).is_ok() {
                self.found_size |= size.area() > 1;
                return Ok(size);
            }
            self.refused_size = true;
            meter.check()?;
        }
        let smallest = self.rules.bounds.smallest;
        self.rules.family.check_size(smallest.sides, meter).map(|()| smallest)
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
        let eased = (self.stand_ins > 0).then(|| {
            let cases = counted(self.stand_ins, "case");
            format!("for {cases}, a simpler board stands in for one that is not solved quickly")
        });
        confined.into_iter().chain(missed).chain(eased).chain(self.notes.clone())
    }

    /// The next board of a file, of the given size and kind, or else of any.
    pub(crate) fn next(
        &mut self,
        size: Option<Dimensions>,
        kind: Option<Kind>,
        meter: &mut Meter,
    ) -> Result<Board> {
        let most = self.rules.bounds.largest.longest();
        // Traps need room, so a named kind gets the larger half of the sizes. In the mix, a quarter
        // of the cases have the largest.
        let least = match kind {
            Some(_) => most.div_ceil(2),
            None if self.random.percent(25) => most,
            None => 1,
        };
        let is_fixed = size.is_some();
        let size = size.map_or_else(|| self.size(least.max(self.roomy_side()), most, meter), Ok)?;
        let is_unchecked = self.rules.family.is_always_easy()
            || size != self.rules.bounds.clamp(size)
            || is_fixed && !self.rules.input.has_clear_cells();
        match kind {
            Some(kind) => self.board(kind, size, meter),
            None if is_unchecked => self.mixed(size, meter),
            None => self.solved(size, meter).map(|case| case.board),
        }
    }

    /// The shortest side of a board with room for all tiles that must be used, or 1 if the judge has none.
    fn roomy_side(&self) -> usize {
        let Rules { family, input, bounds, .. } = self.rules;
        let has_room =
            |&side: &usize| bounds.clamp(input.of_extent(side)).cells() >= family.least_cells();
        (1..=bounds.largest.longest()).find(has_room).unwrap_or(1)
    }

    pub(crate) fn board(
        &mut self,
        kind: Kind,
        size: Dimensions,
        meter: &mut Meter,
    ) -> Result<Board> {
        let made = self.draw(kind, size, meter)?;
        self.misses += usize::from(matches!(made, Generated::Miss(_)));
        Ok(made.board())
    }

    pub(super) fn draw(
        &mut self,
        kind: Kind,
        size: Dimensions,
        meter: &mut Meter,
    ) -> Result<Generated> {
        let input = self.rules.input;
        if !input.has_cells() {
            return Ok(Generated::Hit(size.board(true)));
        }
        let made = self.rules.family.generate(kind, size, &mut self.random, meter)?;
        let made = made.map(|board| {
            let trimmed = input.is_ragged().then(|| board.trimmed()).flatten();
            trimmed.filter(|trimmed| trimmed.size() == board.size()).unwrap_or(board)
        });
        Ok(match made {
            Generated::Hit(mut board) | Generated::Miss(mut board)
                if !input.has_clear_cells() && board.count() < board.cell_count() =>
            {
                Vec::from_iter(board.cells()).into_iter().for_each(|cell| board.set(cell, true));
                Generated::Miss(board)
            }
            made => made,
        })
    }

    /// A board of any kind in the mix.
    fn mixed(&mut self, size: Dimensions, meter: &mut Meter) -> Result<Board> {
        let kinds =
            Vec::from_iter(self.rules.family.kinds().into_iter().filter(|kind| kind.in_mix));
        // Hardly any other board of some size has just one tiling.
        let kind = match self.rules.output.ambiguous.is_some() && self.random.percent(50) {
            true => self.rules.family.kind(UNIQUE)?,
            false => kinds[self.random.below(kinds.len())],
        };
        self.draw(kind, size, meter).map(Generated::board)
    }

    /// A board of the mix, with its answer. Under some rules such boards are hard. One that is not
    /// solved briefly is drawn again, or where all cells are open, made smaller.
    pub(crate) fn solved(&mut self, mut size: Dimensions, meter: &mut Meter) -> Result<Solved> {
        let (rules, wanted) = (self.rules, size);
        for _ in 0..DRAWS {
            if !self.hard_sizes.contains(&size) {
                let board = self.mixed(size, meter)?;
                if let Some(case) = self.try_solving(board, 1, meter)? {
                    self.stand_ins += usize::from(size != wanted);
                    return Ok(case);
                }
            }
            if !rules.input.has_clear_cells() {
                self.hard_sizes.insert(size);
                size = rules.bounds.clamp(size.map(|_, length| length * 3 / 4));
            }
        }
        self.stand_ins += usize::from(rules.input.has_clear_cells() || size != wanted);
        self.solve(rules.family.plain_board(size, !rules.input.has_clear_cells()), meter)
    }

    /// `board` with its answer, if that takes at most the work of so many brief `tries`.
    pub(crate) fn try_solving(
        &self,
        board: Board,
        tries: usize,
        meter: &mut Meter,
    ) -> Result<Option<Solved>> {
        if self.rules.family.is_always_easy() {
            return self.solve(board, meter).map(Some);
        }
        let work = BRIEF * (tries + board.size().area() / CELLS_PER_TRY) as Steps;
        meter.attempt(work, |meter| self.solve(board, meter))
    }

    fn solve(&self, board: Board, meter: &mut Meter) -> Result<Solved> {
        Solved::new(self.rules, board, self.pick, meter)
    }
}
