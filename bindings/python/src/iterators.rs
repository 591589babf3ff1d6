//! Lazy iterators. Each ends after its first exception, as a generator does.

use std::process;

use gridsolve::{Board, Error, ErrorKind, Options};
use pyo3::prelude::*;

use crate::answer::Answer;
use crate::arguments::rows;
use crate::call::call;
use crate::error::of_kind;
use crate::rules::Rules;

/// The next item of `source`, which is dropped at its end or at an exception.
fn advance<T: Send>(
    py: Python<'_>,
    source: &mut Option<impl Iterator<Item = Result<T, Error>> + Send>,
) -> PyResult<Option<T>> {
    let item = call(py, || source.as_mut().and_then(Iterator::next).transpose());
    if !matches!(item, Ok(Some(_))) {
        py.detach(|| *source = None);
    }
    item
}

/// The tilings of a board. The search runs a few of them ahead, and stops when this is dropped.
#[pyclass(module = "gridsolve._native")]
pub(crate) struct Tilings {
    rules: Py<Rules>,
    search: Option<gridsolve::Tilings>,
    /// The id of the process that runs the search's thread. A forked child lacks that thread.
    process: u32,
}

impl Tilings {
    pub(crate) fn new(rules: &Bound<'_, Rules>, search: gridsolve::Tilings) -> Self {
        Self { rules: rules.clone().unbind(), search: Some(search), process: process::id() }
    }
}

impl Drop for Tilings {
    fn drop(&mut self) {
        if self.process != process::id() {
            std::mem::forget(self.search.take());
        }
    }
}

#[pymethods]
impl Tilings {
    fn __iter__(own: PyRef<'_, Self>) -> PyRef<'_, Self> {
        own
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Answer>> {
        if self.process != process::id() {
            return Err(of_kind(
                ErrorKind::Input,
                "the iterator belongs to the process that made it".into(),
            ));
        }
        Ok(advance(py, &mut self.search)?.map(|tiling| Answer::new(self.rules.bind(py), tiling)))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("<iterator over tilings by {}>", self.rules.bind(py).repr()?))
    }
}

type Source<'a> = Box<dyn Iterator<Item = Result<Board, Error>> + Send + Sync + 'a>;

self_cell::self_cell!(
    /// A generator of boards, with the rules that it borrows.
    struct Generator {
        owner: gridsolve::Rules,
        #[not_covariant]
        dependent: Source,
    }
);

/// Boards, each as the list of its rows.
#[pyclass(module = "gridsolve._native")]
pub(crate) struct Boards(Option<Source<'static>>);

impl Boards {
    pub(crate) fn read(rules: &gridsolve::Rules, input: Vec<u8>) -> Self {
        Self(Some(Box::new(rules.read(std::io::Cursor::new(input)))))
    }

    pub(crate) fn generate(rules: &gridsolve::Rules, seed: u64, options: &Options) -> Self {
        let mut generator =
            Generator::new(rules.clone(), |rules| Box::new(rules.generate(seed, options)));
        let next = move || generator.with_dependent_mut(|_, boards| boards.next());
        Self(Some(Box::new(std::iter::from_fn(next))))
    }
}

#[pymethods]
impl Boards {
    fn __iter__(own: PyRef<'_, Self>) -> PyRef<'_, Self> {
        own
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Vec<String>>> {
        Ok(advance(py, &mut self.0)?.as_ref().map(rows))
    }

    fn __repr__(&self) -> &'static str {
        "<iterator over boards>"
    }
}
