//! `gridsolve.Challenge`

use pyo3::prelude::*;

use crate::answer::{Answer, Tile};
use crate::arguments::{each, rows};
use crate::call::call;
use crate::object::repr;
use crate::rules::Rules;

/// A board with exactly one tiling.
///
/// It prints as its board, and a notebook shows its card.
#[pyclass(module = "gridsolve", frozen)]
pub(crate) struct Challenge {
    pub rules: Py<Rules>,
    pub inner: gridsolve::Challenge,
}

impl Challenge {
    /// The items of an iterable of challenges.
    pub(crate) fn all(challenges: &Bound<'_, PyAny>) -> PyResult<Vec<gridsolve::Challenge>> {
        each(challenges, |one| Ok(one.cast::<Self>()?.get().inner.clone()))
    }
}

#[pymethods]
impl Challenge {
    /// The board, with the shown tiles as givens, or cut out. For painted pieces with counts, it has only their pattern.
    #[getter]
    fn board(&self) -> Vec<String> {
        rows(self.inner.board())
    }

    /// The shown tiles.
    #[getter]
    fn shown(&self) -> Vec<Tile> {
        self.inner.shown().iter().map(Tile::from).collect()
    }

    /// "easy", "medium", "hard" or "search", unless that was too hard to tell.
    #[getter]
    fn level(&self) -> Option<&str> {
        self.inner.level().map(gridsolve::Level::name)
    }

    /// The names of the tiles of its solution, for `with_pieces`. A board that is cut out takes those.
    #[getter]
    fn pieces(&self) -> String {
        self.inner.pieces()
    }

    /// The board's one tiling.
    #[getter]
    fn solution(&self, py: Python<'_>) -> Answer {
        Answer::new(self.rules.bind(py), self.inner.solution().clone())
    }

    fn _repr_svg_(&self, py: Python<'_>) -> PyResult<String> {
        call(py, || {
            self.rules.get().inner.draw_challenges(std::slice::from_ref(&self.inner), false)
        })
    }

    fn __str__(&self) -> String {
        self.inner.board().to_string()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("<Challenge {}>", repr(py, self.board())?))
    }
}
