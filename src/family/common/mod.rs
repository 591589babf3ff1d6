//! The types that all three families use. Nothing here knows any of them.

pub(crate) mod extremes;
pub(crate) mod game;
pub(super) mod model_format;
pub(super) mod recipe;
pub(super) mod settings;
pub(crate) mod values;
pub(super) mod verdict;
