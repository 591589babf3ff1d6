//! `gridsolve.Error`

use gridsolve::ErrorKind;
use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::types::PyType;

pyo3::create_exception!(
    gridsolve,
    Error,
    PyException,
    "Why there is no answer.

`kind` is \"rules\", \"input\", \"time_limit\", \"size_limit\" or \"solver\"; later releases may add others.
`line`, `column` and `case` count from 1, and are None where the error has no such place. After
`Rules.run`, `output` has the answers to the earlier cases."
);

/// The class, with the values of the attributes that an error does not set.
pub(crate) fn class(py: Python<'_>) -> PyResult<Bound<'_, PyType>> {
    let class = py.get_type::<Error>();
    class.setattr("kind", "input")?;
    ["line", "column", "case", "output"]
        .iter()
        .try_for_each(|name| class.setattr(name, py.None()))?;
    Ok(class)
}

/// `error` with one more attribute.
pub(crate) fn with<T: for<'py> IntoPyObject<'py>>(error: PyErr, name: &str, value: T) -> PyErr {
    Python::attach(|py| error.value(py).setattr(name, value)).err().unwrap_or(error)
}

pub(crate) fn of_kind(kind: ErrorKind, message: String) -> PyErr {
    let kind = match kind {
        ErrorKind::Rules => "rules",
        ErrorKind::Input => "input",
        ErrorKind::TimeLimit => "time_limit",
        ErrorKind::SizeLimit => "size_limit",
        _ => "solver",
    };
    with(Error::new_err(message), "kind", kind)
}

/// The library's `error` as an exception.
pub(crate) fn exception(error: gridsolve::Error) -> PyErr {
    let (at, mut message) = (error.position(), error.to_string());
    if at.is_none() && names_a_cell(&message) {
        message += " [messages count rows and columns from 1, and arguments from 0]";
    }
    let raised = of_kind(error.kind(), message);
    [("line", at.map(|at| at.line)), ("column", at.map(|at| at.column)), ("case", error.case())]
        .into_iter()
        .fold(raised, |raised, (name, value)| with(raised, name, value))
}

/// Whether `message` has something like `(2,3)`.
fn names_a_cell(message: &str) -> bool {
    let is_number = |text: &str| text.parse::<u32>().is_ok();
    let mut pairs = message.split(['(', ')']).filter_map(|part| part.split_once(','));
    pairs.any(|(row, col)| is_number(row) && is_number(col))
}
