//! The library: what a Rust program can do with [`Rules`]. All that is public here stays for good.

mod answer;
mod boards;
mod check;
mod count;
mod options;
mod show;

pub use answer::{Answer, Solver, Tile};
pub use check::Mistake;
pub use options::{Cancel, Options};

use crate::base::error::Result;
use crate::base::work::Meter;
use crate::grid::Board;
use crate::rules::Rules;

impl Rules {
    /// Starts a call on `board`, which may have been made under other rules.
    fn begin(&self, board: &Board, options: &Options) -> Result<Meter> {
        self.family.check_givens(board)?;
        options.meter()
    }
}
