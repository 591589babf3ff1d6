//! `gridsolve.Explanation`

use std::time::{Duration, Instant};

use gridsolve::{Error, ErrorKind, ExplainFormat};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyCFunction, PyDict, PyInt, PyTuple};

use crate::call::{call, check};
use crate::error::of_kind;

type Explain = Box<dyn Fn(ExplainFormat) -> Result<String, Error> + Send + Sync>;

/// Why a board has its answer. It prints as text, and a notebook shows it as a picture.
///
/// Like the command's, its words count rows and columns from 1.
#[pyclass(module = "gridsolve", frozen)]
pub(crate) struct Explanation {
    text: String,
    /// The other formats are made when they are asked for.
    explain: Explain,
    time_limit: Option<Duration>,
}

impl Explanation {
    pub(crate) fn new(
        py: Python<'_>,
        explain: Explain,
        time_limit: Option<Duration>,
    ) -> PyResult<Self> {
        Ok(Self { text: call(py, || explain(ExplainFormat::Text))?, explain, time_limit })
    }
}

#[pymethods]
impl Explanation {
    /// The picture, as the text of an SVG file.
    fn svg(&self, py: Python<'_>) -> PyResult<String> {
        call(py, || (self.explain)(ExplainFormat::Svg))
    }

    /// What `gridsolve explain --format json` prints. Its rows and columns count from 1.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let (start, limit) = (Instant::now(), self.time_limit.unwrap_or(Duration::MAX));
        let json = call(py, || (self.explain)(ExplainFormat::Json))?;
        // Reading a large explanation takes longer than making it, so each of its numbers is a chance to stop.
        let number = move |text: &Bound<'_, PyTuple>, _: Option<&Bound<'_, PyDict>>| {
            if start.elapsed() > limit {
                let message = format!("the time limit of {} s has passed", limit.as_secs_f64());
                return Err(of_kind(ErrorKind::TimeLimit, message));
            }
            check(text.py())?;
            text.py().get_type::<PyInt>().call1(text).map(Bound::unbind)
        };
        let keys =
            [("parse_int", PyCFunction::new_closure(py, None, None, number)?)].into_py_dict(py)?;
        py.import("json")?.call_method("loads", (json,), Some(&keys))
    }

    fn _repr_svg_(&self, py: Python<'_>) -> PyResult<String> {
        self.svg(py)
    }

    fn __repr__(&self) -> &str {
        self.text.trim_end()
    }
}
