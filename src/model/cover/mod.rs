//! Exact cover with multiplicities and costs.
//!
//! A solution is a set of *options* that covers each primary item once, and each secondary item
//! between its least and its most times. Only the cheapest solutions count.
//!
//! No one method is good at every cover. [`plan`] says which take turns at each question.
//!
//! | Module | Job |
//! |---|---|
//! | [`presolve`] | Forced options, independent parts, and what follows from the options' sizes |
//! | [`frontier`] | Decides the primary items in a fixed order, with the state in a few words |
//! | [`search`] | Solutions one after another |
//! | [`diagram`] | All cheapest solutions at once |
//! | [`packing`] | The least cost, where costs are for leaving items out |
//! | [`query`] | Lowers the labels of a solution, item by item |
//! | [`count`] | The number of solutions, by merging equal frontiers |
//! | [`symmetry`] | Classes of solutions, and smaller counts |
//! | [`cases`] | A count for each place of one piece |
//! | [`deduce`] | The steps by which a person would solve it |
//! | [`dlx`] | The matrix as a file for Knuth's programs |

mod cases;
mod clauses;
mod count;
pub(crate) mod deduce;
mod diagram;
mod dlx;
mod frontier;
mod matrix;
mod packing;
mod plan;
mod presolve;
mod query;
mod search;
mod symmetry;
#[cfg(test)]
mod tests;

pub(crate) use count::Share;
pub(crate) use matrix::{Bounds, Cover};
pub(crate) use packing::Certificate;
pub(crate) use plan::{Counting, Question};
pub(crate) use search::BitSearch;
pub(crate) use symmetry::Automorphism;
