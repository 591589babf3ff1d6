//! Answers, their tiles, and the mistakes in someone else's.

use gridsolve::ErrorKind;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyString, PyTuple};

use crate::call::{WATCHFUL, call, check};
use crate::error::of_kind;
use crate::object::{reduced, repr};
use crate::rules::Rules;

type Cells = Vec<(usize, usize)>;
type Cubes = Option<Vec<(usize, usize, usize)>>;
type TileState = (Cells, Option<char>, Option<char>, Cubes);

/// One tile on a board.
#[pyclass(module = "gridsolve", frozen, get_all, eq, hash)]
#[derive(Clone, PartialEq, Hash)]
pub(crate) struct Tile {
    /// The row and column of each of its cells, in reading order.
    cells: Cells,
    /// Its name in the rules, if it has one.
    name: Option<char>,
    /// Its color, if the rules have colors and one is chosen.
    color: Option<char>,
    /// On the cube grid: the row, the column within the layer, and the layer of each cell.
    cubes: Cubes,
}

impl From<&gridsolve::Tile> for Tile {
    fn from(tile: &gridsolve::Tile) -> Self {
        Self { cells: tile.cells(), name: tile.name(), color: tile.color(), cubes: tile.cubes() }
    }
}

#[pymethods]
impl Tile {
    fn __repr__(&self) -> String {
        let symbols = String::from_iter(
            self.name.iter().chain(&self.color).map(|symbol| format!("{symbol} ")),
        );
        format!("<Tile {symbols}on {:?}>", self.cells)
    }

    fn __reduce__<'py>(own: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, TileState)> {
        let Self { cells, name, color, cubes } = own.get().clone();
        reduced(own, (cells, name, color, cubes))
    }

    #[staticmethod]
    fn _restore(cells: Cells, name: Option<char>, color: Option<char>, cubes: Cubes) -> Self {
        Self { cells, name, color, cubes }
    }
}

type AnswerState = (Option<Vec<String>>, Option<char>, bool, bool, Option<Py<PyTuple>>);

/// The answer to a board: a grid, a winner, or that it is impossible or ambiguous.
///
/// It prints as its grid or winner, and is false if the board is impossible. Answers with the same grid,
/// winner and tiles are equal. It pickles with everything but its picture.
#[pyclass(module = "gridsolve", frozen)]
pub(crate) struct Answer {
    grid: Option<Vec<String>>,
    /// Those rows as Python's strings, built on first access. `grid[row][col]` in a loop then copies no text.
    rows: PyOnceLock<Vec<Py<PyString>>>,
    /// The symbol of the player who wins a conquest, or a geography from its start.
    #[pyo3(get)]
    winner: Option<char>,
    /// Whether no tiling meets the rules.
    #[pyo3(get)]
    impossible: bool,
    /// Whether this only says that there are several tilings, as rules with `output.ambiguous` do.
    #[pyo3(get)]
    ambiguous: bool,
    /// The tuple of tiles, built on first access.
    tiles: PyOnceLock<Option<Py<PyTuple>>>,
    /// The rules and the library's answer, for drawing. `None` after unpickling.
    origin: Option<(Py<Rules>, gridsolve::Answer)>,
}

impl Answer {
    pub(crate) fn new(rules: &Bound<'_, Rules>, answer: gridsolve::Answer) -> Self {
        Self {
            grid: answer.grid(),
            rows: PyOnceLock::new(),
            winner: answer.winner(),
            impossible: answer.is_impossible(),
            ambiguous: answer.is_ambiguous(),
            tiles: PyOnceLock::new(),
            origin: Some((rules.clone().unbind(), answer)),
        }
    }

    /// All that pickling keeps, and equality compares.
    fn state(&self, py: Python<'_>) -> PyResult<AnswerState> {
        Ok((self.grid.clone(), self.winner, self.impossible, self.ambiguous, self.tiles(py)?))
    }

    /// The word for an answer with neither a grid nor a winner.
    fn verdict(&self) -> &'static str {
        if self.ambiguous { "ambiguous" } else { "impossible" }
    }
}

#[pymethods]
impl Answer {
    /// The rows of a tiling, or of a geography's winners.
    #[getter]
    fn grid(&self, py: Python<'_>) -> Option<&Vec<Py<PyString>>> {
        let rows = self.grid.as_ref()?.iter().map(|row| PyString::new(py, row).unbind());
        Some(self.rows.get_or_init(py, || rows.collect()))
    }

    /// The tiles of a tiling, in the order of their first cells.
    #[getter]
    fn tiles(&self, py: Python<'_>) -> PyResult<Option<Py<PyTuple>>> {
        let make = || -> PyResult<_> {
            let Some(mut all) = self.origin.as_ref().and_then(|origin| origin.1.iter_tiles())
            else {
                return Ok(None);
            };
            let tiles = PyList::empty(py);
            all.try_for_each(|tile| check(py).and_then(|()| tiles.append(Tile::from(&tile))))?;
            Ok(Some(tiles.as_sequence().to_tuple()?.unbind()))
        };
        Ok(self.tiles.get_or_try_init(py, make)?.as_ref().map(|tiles| tiles.clone_ref(py)))
    }

    /// The picture that a notebook shows, as the text of an SVG file.
    fn svg(&self, py: Python<'_>) -> PyResult<String> {
        self._repr_svg_(py)?
            .ok_or_else(|| of_kind(ErrorKind::Input, "an unpickled answer has no picture".into()))
    }

    fn _repr_svg_(&self, py: Python<'_>) -> PyResult<Option<String>> {
        let Some((rules, answer)) = &self.origin else { return Ok(None) };
        call(py, || rules.get().inner.draw(answer, &WATCHFUL)).map(Some)
    }

    fn __str__(&self) -> String {
        let grid = self.grid.as_ref().map(|rows| rows.join("\n"));
        grid.or(self.winner.map(String::from)).unwrap_or_else(|| self.verdict().into())
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let grid = self.grid.as_ref().map(|rows| repr(py, rows)).transpose()?;
        let parts = Vec::from_iter(
            self.winner.map(|winner| format!("{winner} wins")).into_iter().chain(grid),
        );
        Ok(format!(
            "<Answer {}>",
            if parts.is_empty() { self.verdict().into() } else { parts.join(", ") }
        ))
    }

    fn __bool__(&self) -> bool {
        !self.impossible
    }

    fn __eq__(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        self.state(py)?.into_pyobject(py)?.eq(other.state(py)?)
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        (self.__str__(), self.tiles(py)?).into_pyobject(py)?.hash()
    }

    fn __copy__(own: Py<Self>) -> Py<Self> {
        own
    }

    fn __deepcopy__(own: Py<Self>, _memo: Py<PyAny>) -> Py<Self> {
        own
    }

    fn __reduce__<'py>(own: &Bound<'py, Self>) -> PyResult<(Bound<'py, PyAny>, (AnswerState,))> {
        reduced(own, (own.get().state(own.py())?,))
    }

    #[staticmethod]
    fn _restore(py: Python<'_>, state: AnswerState) -> Self {
        let ((grid, winner, impossible, ambiguous, known), tiles) = (state, PyOnceLock::new());
        tiles.get_or_init(py, || known);
        Self { grid, rows: PyOnceLock::new(), winner, impossible, ambiguous, tiles, origin: None }
    }
}

/// What is wrong with one case of an output. It prints as `gridsolve check` shows it.
#[pyclass(module = "gridsolve", frozen)]
pub(crate) struct Mistake(pub gridsolve::Mistake);

#[pymethods]
impl Mistake {
    /// The number of the case, from 1.
    #[getter]
    fn case(&self) -> usize {
        self.0.case()
    }

    /// The kind of mistake, such as "wrong cell".
    #[getter]
    fn verdict(&self) -> &str {
        self.0.verdict()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Mistake in case {}: {}>", self.0.case(), self.0.verdict())
    }
}
