//! `gridsolve.Hint`, and its steps.

use pyo3::prelude::*;

use crate::answer::Tile;
use crate::object::repr;

/// The next tile and the steps that lead to it, or what to take back. It prints as text, and a notebook shows it as a picture.
///
/// Its words count rows and columns from 1.
#[pyclass(module = "gridsolve", frozen)]
pub(crate) struct Hint(pub gridsolve::Hint);

#[pymethods]
impl Hint {
    /// The steps in order. There are none if the board is finished, or cannot be.
    #[getter]
    fn steps(&self) -> Vec<Step> {
        self.0.steps().into_iter().map(Step).collect()
    }

    /// The level of the whole board: "easy", "medium", "hard" or "search". It is None if the board cannot be finished.
    #[getter]
    fn level(&self) -> Option<&str> {
        self.0.level().map(gridsolve::Level::name)
    }

    /// Whether the board has exactly one solution.
    #[getter]
    fn unique(&self) -> bool {
        self.0.is_unique()
    }

    /// If the board cannot be finished: the fewest givens to take back, each with its symbol as its color.
    #[getter]
    fn take_back(&self) -> Option<Vec<Tile>> {
        self.0.take_back().map(|marks| marks.iter().map(Tile::from).collect())
    }

    /// The picture, as the text of an SVG file.
    fn svg(&self) -> String {
        self.0.svg()
    }

    fn _repr_svg_(&self) -> String {
        self.svg()
    }

    fn __repr__(&self) -> String {
        self.0.to_string()
    }
}

/// One step of a hint. It prints as its words.
#[pyclass(module = "gridsolve", frozen)]
pub(crate) struct Step(gridsolve::Step);

#[pymethods]
impl Step {
    /// "single", "blocker", "pair", "trial", or "search" where none of those applies.
    #[getter]
    fn rule(&self) -> &str {
        self.0.rule
    }

    /// The tile that it lays, if it does.
    #[getter]
    fn tile(&self) -> Option<Tile> {
        self.0.tile.as_ref().map(Tile::from)
    }

    /// The tiles that it rules out.
    #[getter]
    fn out(&self) -> Vec<Tile> {
        self.0.out.iter().map(Tile::from).collect()
    }

    fn __str__(&self) -> &str {
        &self.0.text
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("<Step {}>", repr(py, &self.0.text)?))
    }
}
