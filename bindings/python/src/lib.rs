//! The Python module: gridsolve's library, with arguments and results in Python's types.
//!
//! The doc comments of classes and methods are their docstrings. `gridsolve/_native.pyi` has their types.

mod answer;
mod arguments;
mod call;
mod challenge;
mod error;
mod explanation;
mod formula;
mod game;
mod hint;
mod iterators;
mod memory;
mod object;
mod rules;

use std::ffi::OsString;
use std::io::Write;

use pyo3::prelude::*;

/// Runs the command with these words, its name first. It takes over the process, so it is only for `__main__`.
#[pyfunction]
fn run_command(words: Vec<OsString>) -> u8 {
    memory::exit_when_refused();
    let code = gridsolve::run_command(&words);
    // Rust does this by itself only at the end of its own `main`.
    let _ = std::io::stdout().flush();
    code
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add("Error", error::class(module.py())?)?;
    module.add_function(wrap_pyfunction!(run_command, module)?)?;
    module.add_class::<answer::Answer>()?;
    module.add_class::<answer::Mistake>()?;
    module.add_class::<answer::Tile>()?;
    module.add_class::<challenge::Challenge>()?;
    module.add_class::<explanation::Explanation>()?;
    module.add_class::<formula::Formula>()?;
    module.add_class::<formula::Grade>()?;
    module.add_class::<formula::Proof>()?;
    module.add_class::<game::Game>()?;
    module.add_class::<hint::Hint>()?;
    module.add_class::<hint::Step>()?;
    module.add_class::<rules::Rules>()
}
