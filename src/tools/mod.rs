//! Jobs that are the same for every family.

pub(crate) mod batch;
pub(crate) mod cases;
pub(crate) mod check;
pub(crate) mod generate;
pub(crate) mod play;
#[cfg(feature = "cli")]
pub(crate) mod stress;
pub(crate) mod suite;
