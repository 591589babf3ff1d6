//! Jobs that are the same for every family.

pub(crate) mod batch;
pub(crate) mod check;
pub(crate) mod decode;
pub(crate) mod generate;
pub(crate) mod prove;
pub(crate) mod stress;
pub(crate) mod suite;
