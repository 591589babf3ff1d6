//! The right text of a case, and what an output can have in its place.

use crate::family::Statement;
use crate::grid::Board;

/// What one case should look like.
pub(crate) struct Expected {
    pub(super) case: usize,
    pub board: Board,
    pub text: Vec<u8>,
    /// Whether `text` has only the form of an answer, since the right one is not known.
    pub is_form: bool,
}

impl Expected {
    pub(crate) fn new(case: usize, board: Board, mut text: Vec<u8>) -> Self {
        // Line ends are no mistake, also where the rules ask for CRLF.
        text.retain(|&byte| byte != b'\r');
        Self { case, board, text, is_form: false }
    }
}

/// What an output has where a case is expected.
pub(crate) enum Found {
    Right,
    /// The right characters, in this text.
    OtherWhitespace(Vec<u8>),
    /// A well-formed answer that is not the expected one, and its text.
    Other(Box<Statement>, Vec<u8>),
    Missing,
    /// The text that stands in the case's place.
    Malformed(Vec<u8>),
}
