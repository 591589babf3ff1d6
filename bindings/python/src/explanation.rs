//! `gridsolve.Explanation`

use gridsolve::{Error, ExplainFormat};
use pyo3::prelude::*;

use crate::call::call;

type Explain = Box<dyn Fn(ExplainFormat) -> Result<String, Error> + Send + Sync>;

/// Why a board has its answer. It prints as text, and a notebook shows it as a picture.
///
/// Like the command's, its words count rows and columns from 1.
#[pyclass(module = "gridsolve", frozen)]
pub(crate) struct Explanation {
    text: String,
    /// The other formats are made when they are asked for.
    explain: Explain,
}

impl Explanation {
    pub(crate) fn new(py: Python<'_>, explain: Explain) -> PyResult<Self> {
        Ok(Self { text: call(py, || explain(ExplainFormat::Text))?, explain })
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
        let json = call(py, || (self.explain)(ExplainFormat::Json))?;
        py.import("json")?.call_method1("loads", (json,))
    }

    fn _repr_svg_(&self, py: Python<'_>) -> PyResult<String> {
        self.svg(py)
    }

    fn __repr__(&self) -> &str {
        self.text.trim_end()
    }
}
