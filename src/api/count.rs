//! Counting and listing tilings.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::{Answer, Options};
use crate::base::error::{Error, Result};
use crate::family::tiling::count::{Counting, Share};
use crate::family::{Settings, Solution};
use crate::grid::Board;
use crate::rules::Rules;

impl Rules {
    /// The exact number of tilings of `board`, in decimal. A long count uses all cores.
    ///
    /// The rules of a game give an error, as does a limit that is reached.
    ///
    /// ```
    /// use gridsolve::{Options, Rules};
    ///
    /// let (rules, options) = (Rules::builtin("tetrominoes")?, Options::default());
    /// let board = rules.board(&["...."; 4])?;
    /// assert_eq!(rules.count(&board, &options)?, "117");
    /// # Ok::<(), gridsolve::Error>(())
    /// ```
    pub fn count(&self, board: &Board, options: &Options) -> Result<String, Error> {
        self.count_by(Counting::ALL, board, options).map(|count| count.to_string())
    }

    /// As [`Rules::count`], but tilings count as one if a turn or mirror image of the board and the
    /// rules maps one to the other.
    ///
    /// ```
    /// use gridsolve::{Options, Rules};
    ///
    /// let rules = Rules::builtin("pentominoes")?;
    /// let board = rules.board(&["..."; 20])?;
    /// assert_eq!(rules.count_distinct(&board, &Options::default())?, "2");
    /// # Ok::<(), gridsolve::Error>(())
    /// ```
    pub fn count_distinct(&self, board: &Board, options: &Options) -> Result<String, Error> {
        let counting = Counting { distinct: true, ..Counting::ALL };
        self.count_by(counting, board, options).map(|count| count.to_string())
    }

    /// The number of tilings, or `most` if there are more. With 2 it says whether there is just one.
    ///
    /// ```
    /// use gridsolve::{Options, Rules};
    ///
    /// let (rules, options) = (Rules::builtin("tetrominoes")?, Options::default());
    /// assert_eq!(rules.count_at_most(&rules.board(&["...", "#.#"])?, 2, &options)?, 1);
    /// assert_eq!(rules.count_at_most(&rules.board(&["........"; 8])?, 2, &options)?, 2);
    /// # Ok::<(), gridsolve::Error>(())
    /// ```
    pub fn count_at_most(&self, board: &Board, most: u64, options: &Options) -> Result<u64, Error> {
        let counting = Counting { at_most: Some(most), ..Counting::ALL };
        self.count_by(counting, board, options).map(|count| count.try_into().unwrap_or(most))
    }

    /// Share `part` of `parts` of [`Rules::count`], counted from 1. The shares add up to the count
    /// on any machines with the same release and strategy.
    ///
    /// ```
    /// use gridsolve::{Options, Rules};
    ///
    /// let rules = Rules::builtin("tetrominoes")?;
    /// let (board, mut sum) = (rules.board(&["...."; 4])?, 0);
    /// for part in 1..=3 {
    ///     sum += rules.count_part(&board, part, 3, &Options::default())?.parse::<u32>().unwrap();
    /// }
    /// assert_eq!(sum, 117);
    /// # Ok::<(), gridsolve::Error>(())
    /// ```
    pub fn count_part(
        &self,
        board: &Board,
        part: usize,
        parts: usize,
        options: &Options,
    ) -> Result<String, Error> {
        let counting = Counting { share: Share::new(part, parts)?, ..Counting::ALL };
        self.count_by(counting, board, options).map(|count| count.to_string())
    }

    /// Hands `visit` each tiling of `board`, until it breaks. Under the tuned strategy, memory does
    /// not grow with their number.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// use gridsolve::{Options, Rules};
    ///
    /// let (rules, mut grids) = (Rules::builtin("tetrominoes")?, Vec::new());
    /// rules.enumerate(&rules.board(&["...."; 2])?, &Options::default(), |tiling| {
    ///     grids.push(tiling.to_string());
    ///     ControlFlow::Continue(())
    /// })?;
    /// grids.sort();
    /// assert_eq!(grids, ["IIII\nIIII", "JJJJ\nJJJJ", "LLLL\nLLLL", "OOOO\nOOOO"]);
    /// # Ok::<(), gridsolve::Error>(())
    /// ```
    pub fn enumerate(
        &self,
        board: &Board,
        options: &Options,
        visit: impl FnMut(Answer) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        self.list(board, false, options, visit)
    }

    /// As [`Rules::enumerate`], with one tiling for each that [`Rules::count_distinct`] counts.
    pub fn enumerate_distinct(
        &self,
        board: &Board,
        options: &Options,
        visit: impl FnMut(Answer) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        self.list(board, true, options, visit)
    }

    fn count_by(&self, counting: Counting, board: &Board, options: &Options) -> Result<BigUint> {
        let tiling = self.family.tiling_for("counting")?;
        tiling.count_by(counting, board, &settings(options), &mut self.begin(board, options)?)
    }

    fn list(
        &self,
        board: &Board,
        distinct: bool,
        options: &Options,
        mut visit: impl FnMut(Answer) -> ControlFlow<()>,
    ) -> Result<()> {
        let tiling = self.family.tiling_for("enumerating")?;
        let mut visit = |tiles| {
            let solution = Solution::Tiled { tiles: Some(tiles), count: None };
            Ok(visit(Answer::new(self, board, solution)).is_continue())
        };
        tiling.enumerate(
            board,
            distinct,
            &settings(options),
            &mut visit,
            &mut self.begin(board, options)?,
        )
    }
}

fn settings(options: &Options) -> Settings {
    Settings { strategy: options.strategy, ..Settings::default() }
}
