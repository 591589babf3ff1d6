//! Listing tilings.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::{Answer, CountOptions, Options};
use crate::base::error::{Error, Result};
use crate::base::work::Progress;
use crate::family::Solution;
use crate::family::tiling::Tiles;
use crate::grid::Board;
use crate::rules::Rules;

/// How many tilings the search of a [`Tilings`] may find before they are asked for.
const AHEAD: usize = 16;
/// How often [`Tilings::next`] calls the progress callback while it waits.
const POLL: Duration = Duration::from_millis(20);

/// The tilings that a thread sends, and that thread. The mutex only makes the iterator `Sync`.
type Search = (Mutex<Receiver<Answer>>, JoinHandle<Result<()>>);

/// The iterator of [`Rules::tilings`]. It ends after its first error. Dropping it ends its thread.
#[derive(Debug)]
pub struct Tilings {
    /// `None` once the search has ended.
    search: Option<Search>,
    /// Their progress callback breaks once `is_stopped` is set.
    options: Options,
    is_stopped: Arc<AtomicBool>,
}

impl Iterator for Tilings {
    type Item = Result<Answer, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let tilings = self.search.as_mut()?.0.get_mut().ok()?;
        loop {
            match tilings.recv_timeout(POLL) {
                Ok(tiling) => return Some(Ok(tiling)),
                // A callback may need the caller's own thread, as Python does to see Ctrl-C.
                Err(RecvTimeoutError::Timeout) => self.options.budget().report(None),
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        let outcome = self.search.take()?.1.join();
        outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic)).err().map(Err)
    }
}

impl std::iter::FusedIterator for Tilings {}

impl Drop for Tilings {
    fn drop(&mut self) {
        self.is_stopped.store(true, Ordering::Relaxed);
        if let Some((tilings, thread)) = self.search.take() {
            // This ends a search that waits to send a tiling, which the flag would not.
            drop(tilings);
            let _ = thread.join();
        }
    }
}

impl Rules {
    /// The tilings of `board` that `which` chooses, as a lazy iterator. Only counts have parts, so
    /// [`CountOptions::part`] is an error.
    ///
    /// The search runs on a thread of its own, a few tilings ahead. The time limit counts from this
    /// call. Where there are no threads, use [`Rules::enumerate`].
    ///
    /// ```
    /// use gridsolve::{CountOptions, Options, Rules};
    ///
    /// let rules = Rules::builtin("tetrominoes")?;
    /// let board = rules.board(&["........"; 8])?;
    /// for tiling in rules.tilings(&board, &CountOptions::default(), &Options::default())?.take(3) {
    ///     assert_eq!(tiling?.tiles().unwrap().len(), 16);
    /// }
    /// # Ok::<(), gridsolve::Error>(())
    /// ```
    pub fn tilings(
        &self,
        board: &Board,
        which: &CountOptions,
        options: &Options,
    ) -> Result<Tilings, Error> {
        self.family.tiling_for("enumerating")?;
        if which.part.is_some() {
            return Err(Error::input("a count has parts, but a list of tilings has none"));
        }
        let is_stopped = Arc::new(AtomicBool::new(false));
        let (stop, callback) = (Arc::clone(&is_stopped), options.on_progress.clone());
        let options = options.clone().on_progress(move |progress: &Progress| {
            let breaks = || callback.as_ref().is_some_and(|own| (own.0.0)(progress).is_break());
            if !stop.load(Ordering::Relaxed) && !breaks() {
                return ControlFlow::Continue(());
            }
            stop.store(true, Ordering::Relaxed);
            ControlFlow::Break(())
        });
        let (sender, receiver) = sync_channel(AHEAD);
        let send =
            move |tiling| sender.send(tiling).map_or(ControlFlow::Break(()), ControlFlow::Continue);
        let (rules, board, which, own) =
            (self.clone(), board.clone(), which.clone(), options.clone());
        let thread = thread::Builder::new()
            .spawn(move || rules.list(&board, &which, &own, send))
            .map_err(|cause| Error::solver(format!("cannot start a thread: {cause}")))?;
        Ok(Tilings { search: Some((Mutex::new(receiver), thread)), options, is_stopped })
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
        self.list(board, &CountOptions::default(), options, visit)
    }

    fn list(
        &self,
        board: &Board,
        which: &CountOptions,
        options: &Options,
        mut visit: impl FnMut(Answer) -> ControlFlow<()>,
    ) -> Result<()> {
        self.list_tiles(board, which, options, |tiles| {
            let solution = Solution::Tiled { tiles: Some(tiles), count: None };
            Ok(visit(Answer::new(self, board, solution)).is_continue())
        })
    }

    /// Hands `visit` the tiles of each tiling, for as long as it returns true.
    pub(crate) fn list_tiles(
        &self,
        board: &Board,
        which: &CountOptions,
        options: &Options,
        mut visit: impl FnMut(Tiles) -> Result<bool>,
    ) -> Result<()> {
        let (tiling, mut left) = (self.family.tiling_for("enumerating")?, which.at_most);
        if left == Some(0) {
            return Ok(());
        }
        let mut visit = |tiles| {
            left = left.map(|left| left - 1);
            Ok(visit(tiles)? && left != Some(0))
        };
        self.call(board, options, |meter| {
            options.settings().tiler(tiling).list(board, which.sameness(), &mut visit, meter)
        })
    }
}
