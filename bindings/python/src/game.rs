//! `gridsolve.Game`

use std::sync::Arc;

use gridsolve::{Error, Player};
use pyo3::prelude::*;

use crate::arguments::{Pair, rows};
use crate::call::call;
use crate::explanation::Explanation;

type Cell = (usize, usize);
type Begin = Arc<dyn Fn() -> Result<gridsolve::Game, Error> + Send + Sync>;

/// A game in progress, which always knows who wins. It prints as a drawing of its position.
///
/// In a geography, a move is the cell entered. In a conquest it is any cell of the territory taken, and
/// results name a territory by its first cell.
#[pyclass(module = "gridsolve")]
pub(crate) struct Game {
    inner: gridsolve::Game,
    /// Makes the opening again. An explanation plays up to its own position, so that later moves leave it alone.
    begin: Begin,
}

impl Game {
    pub(crate) fn new(py: Python<'_>, begin: Begin) -> PyResult<Self> {
        Ok(Self { inner: call(py, || begin())?, begin })
    }
}

fn name(player: Player) -> &'static str {
    if player == Player::First { "first" } else { "second" }
}

#[pymethods]
impl Game {
    /// Whose turn it is: "first" or "second".
    #[getter]
    fn to_move(&self) -> &'static str {
        name(self.inner.to_move())
    }

    /// Who wins from here with best play, or has won.
    #[getter]
    fn winner(&self) -> &'static str {
        name(self.inner.winner())
    }

    /// The legal moves, in reading order. There are none once the game is over.
    #[getter]
    fn moves(&self) -> Vec<Cell> {
        self.inner.moves()
    }

    /// The moves that have been made.
    #[getter]
    fn history(&self) -> Vec<Cell> {
        self.inner.history()
    }

    /// The indices in `history` of the moves that turned a won position into a lost one.
    #[getter]
    fn blunders(&self) -> Vec<usize> {
        self.inner.blunders()
    }

    /// The board as it stands. In a geography, the cells that the piece has left are blocked.
    #[getter]
    fn board(&self) -> Vec<String> {
        rows(&self.inner.board())
    }

    /// Where the piece of a geography stands.
    #[getter]
    fn piece(&self) -> Option<Cell> {
        self.inner.piece()
    }

    /// Makes a move. An illegal one raises an error that says why.
    fn play(&mut self, py: Python<'_>, cell: Pair) -> PyResult<()> {
        call(py, || self.inner.play(cell.0))
    }

    /// Takes back the last move, if there is one, and returns it.
    fn undo(&mut self, py: Python<'_>) -> PyResult<Option<Cell>> {
        call(py, || Ok(self.inner.undo()))
    }

    /// All moves after which the player to move still wins.
    fn winning_moves(&mut self, py: Python<'_>) -> PyResult<Vec<Cell>> {
        call(py, || self.inner.winning_moves())
    }

    /// The engine's choice, unless the game is over: a winning move, or else one that leaves few winning replies.
    fn best_move(&mut self, py: Python<'_>) -> PyResult<Option<Cell>> {
        call(py, || self.inner.best_move())
    }

    /// Who wins this position, how, and the blunders so far.
    fn explain(&self, py: Python<'_>) -> PyResult<Explanation> {
        let (begin, history) = (Arc::clone(&self.begin), self.inner.history());
        let explain = move |format| {
            let mut game = begin()?;
            history.iter().try_for_each(|&cell| game.play(cell))?;
            game.explain(format)
        };
        Explanation::new(py, Box::new(explain), None)
    }

    fn __str__(&self) -> String {
        self.inner.to_string()
    }

    fn __repr__(&self) -> String {
        format!(
            "<Game at move {}: {} to move, {} wins>",
            self.history().len() + 1,
            self.to_move(),
            self.winner()
        )
    }
}
