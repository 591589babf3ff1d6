//! The library: what a program can do with [`Rules`]. All that is public here stays for good.

mod answer;
mod boards;
mod challenge;
mod check;
mod count;
mod decode;
mod enumerate;
mod formula;
mod game;
mod grade;
mod hint;
mod options;
#[cfg(feature = "page")]
pub(crate) mod page;
mod prove;
mod show;
mod solve;

pub use answer::{Answer, Tile};
#[cfg(any(feature = "cli", feature = "page"))]
pub(crate) use challenge::Series;
pub use challenge::{Challenge, ChallengeOptions};
pub use check::Mistake;
pub use count::CountOptions;
pub use decode::Decoded;
pub use enumerate::Tilings;
pub use formula::Formula;
pub use game::Game;
pub use grade::Grade;
pub use hint::{Hint, Step};
pub use options::{Cancel, Options};
pub use prove::Proof;
pub use solve::{OwnedSolver, Solver};

use crate::base::error::Result;
use crate::base::limits;
use crate::base::work::Meter;
use crate::grid::{Board, Cell};
use crate::rules::Rules;

/// The cell in a caller's row and column, which may be far off any board.
fn cell_at((row, col): (usize, usize)) -> Cell {
    Cell::new(row.min(limits::CELLS), col.min(limits::CELLS))
}

/// The text that `write` writes.
fn written(write: impl FnOnce(&mut Vec<u8>) -> Result<()>) -> Result<String> {
    let mut bytes = Vec::new();
    write(&mut bytes).map(|()| String::from_utf8_lossy(&bytes).into_owned())
}

impl Rules {
    /// Runs a call's `work` on `board`, which may have been made under other rules.
    pub(crate) fn call<T>(
        &self,
        board: &Board,
        options: &Options,
        work: impl FnOnce(&mut Meter) -> Result<T>,
    ) -> Result<T> {
        self.family.check_board(board)?;
        let meter = &mut options.meter()?;
        let outcome = work(meter);
        options.add_stats(|| {
            let mut stats = meter.stats();
            (stats.figures.cases, stats.figures.cells) = (1, board.cell_count());
            stats
        });
        outcome
    }
}
