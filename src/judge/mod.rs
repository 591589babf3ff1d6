//! Judge text to boards, solutions to judge text, and someone's output back to what it states.

mod alphabet;
mod blank;
mod bounds;
mod expected;
mod format;
mod output;
mod picture;
mod reader;
mod recognize;
mod statement;
pub(crate) mod strict;
mod template;

pub(crate) use alphabet::Alphabet;
pub(crate) use bounds::JudgeBounds;
pub(crate) use expected::{Expected, Found};
pub(crate) use format::{CellForm, Framing, InputFormat, OnlySize, PairOrder, Sizing};
pub(crate) use output::OutputReader;
pub(crate) use reader::{CANNOT_GO_ON, Reader};
pub(crate) use template::{OutputFormat, Template, Token};
