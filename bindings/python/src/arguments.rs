//! Python's values as the library's. A wrong type is a `TypeError`, and a wrong value a `gridsolve.Error`.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use gridsolve::{Board, CountOptions, ErrorKind, Level, ModelFormat, Options, Strategy};
use pyo3::exceptions::{PyOverflowError, PyRecursionError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyInt, PyString};

use crate::call::{WATCHFUL, check};
use crate::error::of_kind;

/// Turns Python's own exceptions for a bad value into a `gridsolve.Error` of that `kind`.
fn as_ours(error: PyErr, kind: ErrorKind, subject: &str) -> PyErr {
    Python::attach(|py| {
        let is_bad_value = error.is_instance_of::<PyValueError>(py)
            || error.is_instance_of::<PyOverflowError>(py)
            || error.is_instance_of::<PyRecursionError>(py);
        if is_bad_value { of_kind(kind, format!("{subject}: {}", error.value(py))) } else { error }
    })
}

/// Declares a type of argument, and the function that reads it from a Python value.
macro_rules! argument {
    ($(#[$doc:meta])* $name:ident($inner:ty), $subject:literal, $read:expr) => {
        $(#[$doc])*
        pub(crate) struct $name(pub $inner);

        impl<'py> FromPyObject<'_, 'py> for $name {
            type Error = PyErr;

            fn extract(value: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
                let read: fn(&Bound<'py, PyAny>) -> PyResult<$inner> = $read;
                read(&value).map(Self).map_err(|error| as_ours(error, ErrorKind::Input, $subject))
            }
        }
    };
}

argument!(
    /// A `str`, without lone surrogates.
    Text(String), "bad text", |value| value.extract()
);
argument!(
    /// The content of a file, as `str` or `bytes`.
    Content(Vec<u8>), "bad text", |value| match value.cast::<PyBytes>() {
        Ok(bytes) => Ok(bytes.as_bytes().to_vec()),
        Err(_) => value.extract().map(String::into_bytes),
    }
);
argument!(FilePath(PathBuf), "bad path", |value| value.extract());
argument!(Seed(u64), "a seed is from 0 to 2**64 - 1", |value| value.extract());
argument!(AtMost(u64), "at_most is from 0 to 2**64 - 1", |value| value.extract());
argument!(Threads(usize), "bad number of threads", |value| value.extract());
argument!(
    /// A cell, or a share of a count.
    Pair((usize, usize)), "expected two whole numbers that are not negative",
    |value| value.extract::<[usize; 2]>().map(Into::into)
);
argument!(Seconds(Duration), "bad time limit", |value| match value.extract::<f64>()? {
    seconds if seconds >= 0.0 => Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)),
    seconds => Err(PyValueError::new_err(format!("expected seconds from 0, found {seconds}"))),
});
argument!(StrategyName(Strategy), "bad strategy", |value| {
    one_of(value, &[("tuned", Strategy::Tuned), ("textbook", Strategy::Textbook)])
});
argument!(LevelName(Level), "bad level", |value| {
    one_of(value, &[Level::Easy, Level::Medium, Level::Hard].map(|level| (level.name(), level)))
});
argument!(Leave(usize), "bad number of tiles to leave", |value| value.extract());
argument!(FormatName(ModelFormat), "bad format", |value| {
    use ModelFormat::{AnnotatedCnf, Cnf, Dlx, Dot, Edge, Icnf};
    one_of(
        value,
        &[
            ("cnf", Cnf),
            ("annotated-cnf", AnnotatedCnf),
            ("icnf", Icnf),
            ("dlx", Dlx),
            ("edge", Edge),
            ("dot", Dot),
        ],
    )
});
argument!(
    /// The literals that a SAT solver has found.
    Model(Vec<i32>), "bad literal", |value| match value.is_none() {
        true => Err(PyTypeError::new_err("the model is None; the solver has found none")),
        false => each(value, |literal| literal.extract()),
    }
);
argument!(
    /// Lists of literals.
    Clauses(Vec<Vec<i32>>), "bad literal", |value| each(value, |clause| each(&clause, |literal| literal.extract()))
);
argument!(Names(BTreeMap<i32, String>), "bad names", |value| value.extract());
argument!(
    /// A board as one string of lines, or as its rows.
    Rows(String), "bad board", |value| match value.cast::<PyString>() {
        Ok(text) => text.extract(),
        // The line break says that the first row is indented as it is meant.
        Err(_) => Ok(format!("\n{}", each(value, row)?.join("\n"))),
    }
);

/// One row of a board: a string, or its cells.
fn row(value: Bound<'_, PyAny>) -> PyResult<String> {
    let wrong_type =
        || PyTypeError::new_err("a board is a str, or its rows, each a str or a list of symbols");
    let cell = |cell: Bound<'_, PyAny>| {
        if !cell.is_instance_of::<PyString>() && !cell.is_instance_of::<PyInt>() {
            return Err(wrong_type());
        }
        let text = cell.str()?.to_string();
        text.parse::<char>()
            .map_err(|_| PyValueError::new_err(format!("a cell is one symbol, found {text:?}")))
    };
    match value.cast::<PyString>() {
        Ok(row) => Ok(row.to_str()?.trim_end().to_owned()),
        Err(_) if value.is_instance_of::<PyBytes>() || value.try_iter().is_err() => {
            Err(wrong_type())
        }
        Err(_) => Ok(each(&value, cell)?.into_iter().collect()),
    }
}

fn one_of<T: Copy>(value: &Bound<'_, PyAny>, choices: &[(&str, T)]) -> PyResult<T> {
    let found: &str = value.extract()?;
    choices.iter().find(|choice| choice.0 == found).map(|choice| choice.1).ok_or_else(|| {
        let names = Vec::from_iter(choices.iter().map(|choice| choice.0));
        PyValueError::new_err(format!("expected one of {names:?}, found {found:?}"))
    })
}

/// Reads the items of any iterable. Ctrl-C ends an endless one.
pub(crate) fn each<'py, T>(
    items: &Bound<'py, PyAny>,
    read: impl Fn(Bound<'py, PyAny>) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    items.try_iter()?.map(|item| check(items.py()).and_then(|()| read(item?))).collect()
}

impl Rows {
    pub(crate) fn under(&self, rules: &gridsolve::Rules) -> Result<Board, gridsolve::Error> {
        rules.parse_board(&self.0)
    }
}

/// A board as it goes back to Python.
pub(crate) fn rows(board: &Board) -> Vec<String> {
    board.to_string().lines().map(String::from).collect()
}

pub(crate) fn options(strategy: Option<StrategyName>, time_limit: Option<Seconds>) -> Options {
    let options = WATCHFUL.clone().strategy(strategy.map(|name| name.0).unwrap_or_default());
    match time_limit {
        Some(limit) => options.time_limit(limit.0),
        None => options,
    }
}

/// The `threads` argument as the library takes it: 0 means one on each core.
pub(crate) fn thread_limit(threads: Option<Threads>) -> usize {
    threads.map_or(0, |threads| threads.0)
}

/// Twins without symmetries would silently do nothing.
pub(crate) fn sameness(distinct: bool, twins: bool) -> PyResult<CountOptions> {
    match twins && !distinct {
        true => Err(of_kind(ErrorKind::Input, "twins=True needs distinct=True".into())),
        false => Ok(CountOptions::default().distinct(distinct).twins(twins)),
    }
}

/// The rule file that has the keys of `table`. It goes through JSON, whose writer refuses a cycle or another type.
pub(crate) fn as_toml(table: &Bound<'_, PyDict>) -> PyResult<String> {
    let convert = || {
        let json: String = table.py().import("json")?.call_method1("dumps", (table,))?.extract()?;
        let mut table: toml::Table = serde_json::from_str(&json).map_err(|_| {
            PyValueError::new_err(
                "it has None, or a number or a depth of nesting that TOML cannot hold",
            )
        })?;
        table.entry("schema").or_insert(1.into());
        Ok(table.to_string())
    };
    convert().map_err(|error| as_ours(error, ErrorKind::Rules, "bad dict of rules"))
}
