//! General models with their solvers and file formats. Nothing here knows a board or a puzzle.

pub(crate) mod coloring;
mod comment;
pub(crate) mod cover;
pub(crate) mod game;
pub(crate) mod graph_file;
pub(crate) mod integer_span;
pub(crate) mod lists;
pub(crate) mod matching;
pub(crate) mod partition;
pub(crate) mod sat;
