//! Counting tilings.

use super::Options;
use crate::base::error::{Error, Result};
use crate::family::tiling::{Sameness, Share, Which};
use crate::grid::Board;
use crate::rules::Rules;

/// Which tilings [`Rules::count_with`] counts and [`Rules::tilings`] lists. The default is all.
#[derive(Clone, Debug, Default)]
pub struct CountOptions {
    distinct: bool,
    twins: bool,
    pub(crate) at_most: Option<u64>,
    pub(super) part: Option<(usize, usize)>,
}

impl CountOptions {
    /// If `distinct`, tilings count as one if a symmetry of the board and the rules maps one to the other,
    /// and each tile to itself. Where a mirror image would exchange two tiles, that takes [`Self::twins`].
    #[must_use]
    pub fn distinct(mut self, distinct: bool) -> Self {
        self.distinct = distinct;
        self
    }

    /// If `twins`, the symmetries of [`Self::distinct`] may also exchange tiles that are each other's
    /// mirror images and have the same count. Without `distinct` it does nothing.
    ///
    /// ```
    /// use gridsolve::{CountOptions, Options, Rules};
    ///
    /// let rules = Rules::builtin("soma")?;
    /// let (cube, which) = (rules.board(&["... ... ..."; 3])?, CountOptions::default().distinct(true));
    /// assert_eq!(rules.count_with(&cube, &which, &Options::default())?, "480");
    /// assert_eq!(rules.count_with(&cube, &which.twins(true), &Options::default())?, "240");
    /// # Ok::<(), gridsolve::Error>(())
    /// ```
    #[must_use]
    pub fn twins(mut self, twins: bool) -> Self {
        self.twins = twins;
        self
    }

    /// Stops at `most` tilings. With 2, a count says whether there is just one.
    #[must_use]
    pub fn at_most(mut self, most: u64) -> Self {
        self.at_most = Some(most);
        self
    }

    /// Counts only share `part` of `parts`, from 1. The shares add up to the count on any machines
    /// with the same release and strategy. A share of a distinct count is as much work as all of it.
    #[must_use]
    pub fn part(mut self, part: usize, parts: usize) -> Self {
        self.part = Some((part, parts));
        self
    }

    pub(super) fn sameness(&self) -> Sameness {
        match (self.distinct, self.twins) {
            (false, _) => Sameness::Equal,
            (true, false) => Sameness::Symmetric,
            (true, true) => Sameness::WithTwins,
        }
    }

    /// Fails if there is no such part.
    pub(crate) fn validated(&self) -> Result<Which> {
        let share = self.part.map_or(Ok(Share::WHOLE), |(part, parts)| Share::new(part, parts))?;
        Ok(Which { sameness: self.sameness(), at_most: self.at_most, share })
    }
}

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
        self.count_with(board, &CountOptions::default(), options)
    }

    /// As [`Rules::count`], for the tilings that `which` chooses. [`Rules::with_pieces`] chooses the
    /// tiles.
    ///
    /// ```
    /// use gridsolve::{CountOptions, Options, Rules};
    ///
    /// // Is the solution unique, apart from symmetry?
    /// let rules = Rules::builtin("tetrominoes")?.with_pieces("IIII")?;
    /// let which = CountOptions::default().distinct(true).at_most(2);
    /// assert_eq!(rules.count_with(&rules.board(&["...."; 4])?, &which, &Options::default())?, "1");
    /// # Ok::<(), gridsolve::Error>(())
    /// ```
    pub fn count_with(
        &self,
        board: &Board,
        which: &CountOptions,
        options: &Options,
    ) -> Result<String, Error> {
        let (counting, tiling) = (which.validated()?, self.family.tiling_for("counting")?);
        self.call(board, options, |meter| {
            Ok(options.settings().tiler(tiling).count(board, counting, meter)?.to_string())
        })
    }
}
