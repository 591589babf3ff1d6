//! Helpers for the methods that every Python object has.

use std::hash::{DefaultHasher, Hash, Hasher};

use pyo3::prelude::*;

/// What `__reduce__` returns, so that unpickling calls the static method `_restore` of `own` with `state`.
pub(crate) fn reduced<'py, T>(
    own: &Bound<'py, PyAny>,
    state: T,
) -> PyResult<(Bound<'py, PyAny>, T)> {
    Ok((own.get_type().getattr("_restore")?, state))
}

/// `value` as Python shows it.
pub(crate) fn repr<'py>(py: Python<'py>, value: impl IntoPyObject<'py>) -> PyResult<String> {
    Ok(pyo3::IntoPyObjectExt::into_bound_py_any(value, py)?.repr()?.to_string())
}

pub(crate) fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
