//! Input files within the judge's bounds, with their answers: the extremes, and a whole test suite.

use rustc_hash::FxHashSet;

use super::check::{Solved, input_of};
use super::generate::Generator;
use crate::base::error::Result;
use crate::base::limits::grouped;
use crate::base::work::{BRIEF, Meter, Steps};
use crate::family::Generated;
use crate::family::extremes::Extreme;
use crate::grid::Dimensions;

/// A file of random boards has at most about this many cells.
const FULL_FILE_CELLS: usize = 1_000_000;
/// The work of making and solving its boards, for each case and in all.
const WORK_PER_CASE: Steps = BRIEF / 20;
const MOST_WORK: Steps = 100 * BRIEF;
/// The file with the most cases has at most this many cells.
const MOST_CASES_CELLS: usize = 4_000_000;
/// It repeats this many small boards.
const SMALL_BOARDS: usize = 50;
const USUAL_CASES: usize = 10;
/// Solving the most extreme board of each kind may take this many times [`BRIEF`].
const PATIENCE: usize = 10;

pub(crate) struct TestFile {
    /// Words joined by hyphens.
    pub name: String,
    pub cases: Vec<Solved>,
}

impl Generator<'_> {
    /// Up to `cases` boards of the mix, as far as a file may have them. `size` picks each one's size.
    /// Where boards are hard there are fewer: beyond the first two, a case gets a small share of a
    /// brief try on average.
    pub(crate) fn file(
        &mut self,
        cases: usize,
        meter: &mut Meter,
        mut size: impl FnMut(&mut Self, &mut Meter) -> Result<Dimensions>,
    ) -> Result<Vec<Solved>> {
        let (mut file, mut cells, cases) = (Vec::new(), 0, cases.min(self.rules.bounds.max_cases));
        let is_easy = self.rules.family.is_always_easy();
        let mut grow_to = |cases: usize, meter: &mut Meter| {
            while file.len() < cases && cells < FULL_FILE_CELLS {
                let size = size(self, meter)?;
                cells += size.area();
                file.push(self.solved(size, meter)?);
            }
            Ok(())
        };
        grow_to(if is_easy { cases } else { cases.min(2) }, meter)?;
        meter.attempt((cases as Steps).saturating_mul(WORK_PER_CASE).min(MOST_WORK), |meter| {
            grow_to(cases, meter)
        })?;
        Ok(file)
    }

    /// Files from tiny, through each kind, to the extremes. No two are the same.
    pub(crate) fn suite(
        &mut self,
        meter: &mut Meter,
        mut write: impl FnMut(&TestFile) -> Result<()>,
    ) -> Result<()> {
        let (rules, mut seen) = (self.rules, FxHashSet::default());
        let mut write = |name: &str, cases: Vec<Solved>| {
            let is_new = !cases.is_empty() && seen.insert(input_of(&cases, rules));
            if is_new { write(&TestFile { name: name.into(), cases }) } else { Ok(()) }
        };
        let (least, most) = (rules.bounds.smallest.sides.cols, rules.bounds.largest.longest());
        let up_to = |side: usize| {
            move |generator: &mut Self, meter: &mut Meter| {
                generator.size(least, side.min(most), meter)
            }
        };
        write("tiny", self.file(3, meter, up_to(least + 3))?)?;
        write("small", self.file(USUAL_CASES, meter, up_to(least + 7))?)?;
        for kind in rules.family.kinds().into_iter().filter(|_| rules.input.has_cells()) {
            let (mut cases, wanted) = (Vec::new(), USUAL_CASES.min(rules.bounds.max_cases));
            let mut cells = 0;
            for _ in 0..2 * USUAL_CASES {
                let size = self.size(most.div_ceil(2), most, meter)?;
                if let Generated::Hit(board) = self.draw(kind, size, meter)? {
                    cells += size.area();
                    cases.extend(self.try_solving(board, 1, meter)?);
                }
                if cases.len() == wanted || cells >= FULL_FILE_CELLS {
                    break;
                }
            }
            write(kind.name, cases)?;
        }
        write("mixed", self.file(2 * USUAL_CASES, meter, up_to(most))?)?;
        let largest = |generator: &mut Self, meter: &mut Meter| generator.size(most, most, meter);
        write("largest", self.file(usize::MAX, meter, largest)?)?;
        self.extremes(meter)?.into_iter().try_for_each(|file| write(&file.name, file.cases))
    }

    /// The files that reach each extreme, the most telling first. Boards of the largest size have a
    /// file each. Those of the other sizes at the edge of the bounds share files.
    pub(crate) fn extremes(&mut self, meter: &mut Meter) -> Result<Vec<TestFile>> {
        let bounds = self.rules.bounds;
        let (smallest, largest) = (bounds.smallest, bounds.largest);
        let mut files = self.extremes_of(largest, meter)?;
        files.push(TestFile { name: "most-cases".into(), cases: self.most_cases(meter)? });
        let mut sizes = vec![largest];
        let long_in = |long| {
            largest.map(|side, most| if side == long { most } else { smallest.lengths()[side] })
        };
        let deepest = largest.grid.has_layers.then(|| ("deepest", long_in(2)));
        for (name, size) in [
            ("widest", long_in(1)),
            ("tallest", long_in(0)),
            ("smallest", smallest),
            // Many answers turn on whether a side is even.
            ("second-largest", bounds.clamp(largest.map(|_, length| length - 1))),
        ]
        .into_iter()
        .chain(deepest)
        {
            if !sizes.contains(&size) {
                sizes.push(size);
                let cases = Vec::from_iter(
                    self.extremes_of(size, meter)?
                        .into_iter()
                        .map(|mut file| file.cases.swap_remove(0)),
                );
                let file = |cases: &[Solved]| TestFile { name: name.into(), cases: cases.to_vec() };
                files.extend(cases.chunks(bounds.max_cases).map(file));
            }
        }
        Ok(files)
    }

    /// A file for each of the different extremes among boards of `size`. There are none if no board has that size.
    fn extremes_of(&mut self, size: Dimensions, meter: &mut Meter) -> Result<Vec<TestFile>> {
        let (rules, mut found) = (self.rules, Vec::<TestFile>::new());
        if rules.input.why_illegal(size.sides).is_some()
            || rules.family.check_size(size.sides, meter).is_err()
        {
            return meter.budget.check().map(|()| found);
        }
        let extremes = match rules.input.has_cells() {
            true => rules.family.extremes(size, &mut self.random, meter)?,
            false => vec![Extreme::all_open(size)],
        };
        for Extreme { name, mut boards, is_trap } in extremes {
            boards.retain(|board| rules.family.check_board(board).is_ok());
            let mut outcome = if boards.is_empty() { "" } else { "is left out" };
            for (rank, board) in boards.into_iter().enumerate() {
                let is_known = found.iter().any(|file| file.cases[0].board == board);
                if !is_known {
                    let patience = if rank == 0 { PATIENCE } else { 1 };
                    let Some(case) = self.try_solving(board, patience, meter)? else { continue };
                    // A slow solver on a fast machine may get through one trap, but not through a file of them.
                    let solve = |meter: &mut Meter| {
                        Solved::new(rules, case.board.clone(), self.pick, meter)
                    };
                    let is_repeated = is_trap && meter.attempt(WORK_PER_CASE, solve)?.is_some();
                    let copies = if is_repeated { FULL_FILE_CELLS / size.area() } else { 1 };
                    let cases = vec![case; copies.clamp(1, rules.bounds.max_cases)];
                    found.push(TestFile { name: name.into(), cases });
                }
                outcome = if rank == 0 { "" } else { "gives way to a milder board" };
                break;
            }
            if !outcome.is_empty() {
                self.notes.push(format!(
                    "`{name}` at {size} {outcome}: gridsolve does not solve it quickly"
                ));
            }
        }
        Ok(found)
    }

    fn most_cases(&mut self, meter: &mut Meter) -> Result<Vec<Solved>> {
        let bounds = self.rules.bounds;
        let (least, most) = (
            bounds.smallest.sides.cols,
            bounds.largest.longest().min(bounds.smallest.sides.cols + 2),
        );
        let small =
            self.file(SMALL_BOARDS, meter, |generator, meter| generator.size(least, most, meter))?;
        let area = small.iter().map(|case| case.board.size().area()).max().unwrap_or(1);
        let cases = bounds.max_cases.min(MOST_CASES_CELLS.div_ceil(area));
        if cases < bounds.max_cases {
            self.notes.push(format!("`most-cases` stops at {} cases", grouped(cases)));
        }
        Ok(small.into_iter().cycle().take(cases).collect())
    }
}
