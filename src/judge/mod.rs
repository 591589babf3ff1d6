//! Judge text to boards, and answers to judge text.

mod alphabet;
mod decode;
mod layout;
mod reader;
mod row;
mod scanner;
mod template;

pub(crate) use alphabet::Alphabet;
pub(crate) use decode::{Decoder, read_text};
pub(crate) use layout::{Cases, Layout, Sizing};
pub(crate) use reader::Reader;
pub(crate) use scanner::{Next, Scanner};
pub(crate) use template::{Piece, Template};
