//! Judge text to boards, and answers to judge text.

mod alphabet;
mod format;
mod forms;
mod output;
mod reader;
mod row;
mod template;

pub(crate) use alphabet::Alphabet;
pub(crate) use format::{Cases, InputFormat, Sizing};
pub(crate) use forms::Forms;
pub(crate) use output::{Expected, Found, OutputReader};
pub(crate) use reader::Reader;
pub(crate) use template::{Piece, Template};
