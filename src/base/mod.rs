//! What every layer needs: errors, limits, budgets, text files, threads and other programs.

pub(crate) mod bits;
pub(crate) mod error;
pub(crate) mod limits;
#[cfg(feature = "process")]
pub(crate) mod process;
pub(crate) mod random;
pub(crate) mod text;
pub(crate) mod threads;
pub(crate) mod work;

// The standard library has no clock in a browser.
#[cfg(not(feature = "page"))]
pub(crate) use std::time::Instant;
#[cfg(feature = "page")]
pub(crate) use web_time::Instant;
