//! A board's formula for a SAT solver, and a proof about it.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use crate::answer::{Answer, Tile};
use crate::arguments::Model;
use crate::call::{call, check};
use crate::rules::Rules;

/// The CNF whose models are the tilings of a board, in the form that PySAT takes.
#[pyclass(module = "gridsolve")]
pub(crate) struct Formula {
    /// The clauses, each a list of literals. Variables count from 1, and a negative literal is one that is
    /// false. It is an ordinary list, which may be added to.
    #[pyo3(get, set)]
    clauses: Py<PyList>,
    /// The name of each variable by its number, such as "color(r2c3,B)", where rows and columns count from 1.
    #[pyo3(get)]
    names: Py<PyDict>,
    /// The clauses of each rule, by the name of its group. A clause that two rules share is in the first of them.
    #[pyo3(get)]
    groups: Py<PyDict>,
    /// By its number, each variable that says that a tile lies somewhere, with that tile.
    #[pyo3(get)]
    tiles: Py<PyDict>,
    rules: Py<Rules>,
    inner: gridsolve::Formula,
}

impl Formula {
    pub(crate) fn new(rules: &Bound<'_, Rules>, inner: gridsolve::Formula) -> PyResult<Self> {
        let py = rules.py();
        let (clauses, names, tiles) = (PyList::empty(py), PyDict::new(py), PyDict::new(py));
        let go_on = |added: PyResult<()>| added.and_then(|()| check(py));
        inner.clauses().try_for_each(|clause| go_on(clauses.append(clause)))?;
        let groups = PyDict::new(py);
        for (name, range) in inner.groups() {
            let own = groups.call_method1("setdefault", (name, PyList::empty(py)))?;
            own.call_method1("extend", (clauses.get_slice(range.start, range.end),))?;
        }
        (1..)
            .zip(inner.names())
            .try_for_each(|(variable, name)| go_on(names.set_item(variable, name)))?;
        inner
            .tiles()
            .try_for_each(|(variable, tile)| go_on(tiles.set_item(variable, Tile::from(&tile))))?;
        let (clauses, names, tiles) = (clauses.unbind(), names.unbind(), tiles.unbind());
        Ok(Self {
            clauses,
            names,
            groups: groups.unbind(),
            tiles,
            rules: rules.clone().unbind(),
            inner,
        })
    }
}

#[pymethods]
impl Formula {
    /// The tiling that a model states, which lists the literals that hold. Only the variables of cells and
    /// tiles are read, so you may add variables, or encode at-most-one and counts in your own way.
    ///
    /// A tiling that breaks a rule raises an error that names it.
    fn decode(&self, py: Python<'_>, model: Model) -> PyResult<Answer> {
        Ok(Answer::new(self.rules.bind(py), call(py, || self.inner.decode(&model.0))?))
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        format!(
            "<Formula with {} variables and {} clauses>",
            self.names.bind(py).len(),
            self.clauses.bind(py).len()
        )
    }
}

/// Whether a formula's models are exactly the legal grids. It prints as text, and a notebook shows it as a picture.
#[pyclass(module = "gridsolve", frozen)]
pub(crate) struct Grade(pub gridsolve::Grade);

#[pymethods]
impl Grade {
    /// "right", "too weak", "too strong" or "undecided".
    #[getter]
    fn verdict(&self) -> &str {
        self.0.verdict()
    }

    /// A grid that shows the fault: one that is allowed and not legal, or legal and not allowed.
    #[getter]
    fn grid(&self) -> Option<Vec<String>> {
        self.0.grid()
    }

    /// If it is too weak: the rule that the grid breaks, as the verdict of a `Mistake` names it.
    #[getter]
    fn rule(&self) -> Option<&str> {
        self.0.rule()
    }

    /// If it is too strong: the lines of a minimal set of clauses that shut the grid out. In a list, the first clause is line 1.
    #[getter]
    fn lines(&self) -> Vec<usize> {
        self.0.lines()
    }

    /// If it is too strong: whether it still allows the smallest grid, unless that was too hard to tell.
    #[getter]
    fn smallest_survives(&self) -> Option<bool> {
        self.0.smallest_survives()
    }

    /// What had to be assumed about the formula, such as its numbering.
    #[getter]
    fn notes(&self) -> Vec<String> {
        self.0.notes().to_vec()
    }

    fn _repr_svg_(&self) -> String {
        self.0.svg()
    }

    fn __repr__(&self) -> String {
        self.0.to_string()
    }
}

/// An answer, with a formula that is unsatisfiable exactly if the answer is right, and its refutation.
#[pyclass(module = "gridsolve", frozen, get_all)]
pub(crate) struct Proof {
    /// The smallest tiling, or that the board is impossible.
    pub answer: Py<Answer>,
    /// The formula, as DIMACS CNF. It asks for a tiling that is better than the answer.
    pub cnf: String,
    /// The refutation, for a DRAT checker.
    pub drat: String,
}

#[pymethods]
impl Proof {
    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("<Proof of {}>", self.answer.bind(py).repr()?))
    }
}
