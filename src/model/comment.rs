//! Comment lines that every reader of DIMACS files takes for comments.

use std::io::{self, Write};

use crate::base::error::one_line;

/// One proof checker has read the tail of a long comment as clauses.
const WIDTH: usize = 110;

/// Writes `text` as comments, folded. It may hold any characters.
pub(super) fn write_comment(output: &mut impl Write, text: &str) -> io::Result<()> {
    let text = one_line(text);
    let (mut rest, mut lead) = (text.trim_end(), "c");
    loop {
        let mut end = rest.floor_char_boundary(WIDTH);
        if end < rest.len() {
            end = rest[..end].rfind(' ').filter(|&space| space > WIDTH / 2).unwrap_or(end);
        }
        let line = &rest[..end];
        // CaDiCaL takes `c --name` for one of its options.
        let gap = if line.trim_start().starts_with('-') {
            " | "
        } else if line.is_empty() {
            ""
        } else {
            " "
        };
        writeln!(output, "{lead}{gap}{line}")?;
        (rest, lead) = (rest[end..].trim_start(), "c   ");
        if rest.is_empty() {
            return Ok(());
        }
    }
}
