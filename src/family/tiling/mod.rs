//! Tiling: lay tiles on the open cells, so that the grid of the symbols that they show is smallest.
//!
//! Start reading at [`textbook`]. Each module uses only those above it.
//!
//! | Module | Job |
//! |---|---|
//! | [`rules`] | The `[tiling]` table, tiles and shapes, and which rules are in force on a board |
//! | [`solution`] | Tiles on a board |
//! | [`instance`] | Numbered cells and placements, and all else that depends on the grid |
//! | [`encode`] | An instance as clauses, or as an exact cover |
//! | [`question`], [`bisection`], [`advice`] | What both strategies share |
//! | [`textbook`] | The textbook strategy: one formula, asked cell by cell |
//! | [`refute`] | Arguments that there is no tiling |
//! | [`solve`] | Methods that find tilings |
//! | [`plan`] | The tuned strategy: which of those a question meets, and in what order |
//! | [`partly_tiled`] | A board with some tiles laid, for hints and challenges |
//! | [`explain`], [`export`], [`generate`], [`check`], [`grade`], [`hint`], [`challenge`], [`twins`], `attempt` | The work of the commands and of the page |

mod advice;
#[cfg(feature = "page")]
mod attempt;
mod bisection;
mod challenge;
mod check;
mod encode;
mod explain;
mod export;
mod generate;
mod grade;
mod hint;
mod instance;
mod partly_tiled;
mod plan;
mod question;
mod refute;
mod rules;
mod solution;
mod solve;
mod textbook;
mod twins;

pub(crate) use challenge::{Challenge, Wish};
pub(crate) use explain::{
    Ban, Bound, Cause, Claim, Explanation, GroupsAtFault, Reason, Shortage, Uniqueness, Why,
};
pub(crate) use export::Formula;
#[cfg(feature = "page")]
pub(crate) use export::Step;
pub(super) use generate::RECIPES;
pub(crate) use generate::UNIQUE;
pub(crate) use grade::{Example, Grade, QUOTED, Reach, ShutOut};
pub(crate) use hint::{Choice, Hint, Lesson, Step as HintStep, TakeBack};
pub(crate) use instance::Sameness;
pub(crate) use partly_tiled::PartlyTiled;
pub(super) use plan::Tuned;
pub(crate) use question::{Tiler, Which};
pub(crate) use refute::{Pattern, Weights};
pub(crate) use rules::{
    Coverage, Group, Grouping, Placement, Rule, Split, Table, Tile, Tiling, symbol_name,
    symbols_in_words, with_article,
};
pub(crate) use solution::{BestSoFar, LaidTile, Tiles};
pub(super) use textbook::Textbook;

pub(crate) use crate::model::cover::Share;
pub use crate::model::cover::deduce::Level;
