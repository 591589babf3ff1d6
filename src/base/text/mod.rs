//! Text files as people's editors and shells save them. Every reader of user files builds on this.

mod decode;
mod scanner;

pub(crate) use decode::{Decoder, read_text};
pub(crate) use scanner::{Next, Scanner};
