//! Comment lines that every reader of DIMACS files takes for comments.

use std::io::{self, Write};

use crate::base::error::one_line;

/// One proof checker has read the tail of a long comment as clauses.
const WIDTH: usize = 110;

/// Writes `text` as comments, folded. It must begin with our own words, and may go on with any.
///
/// Some readers take the first word of a comment for a directive, as in `c --name`, `c p show` and
/// `c red`. So each further line begins with `...`, and never with a word of the text.
pub(super) fn write_comment(output: &mut impl Write, text: &str) -> io::Result<()> {
    let text = without_header(&one_line(text));
    let (mut rest, mut lead) = (text.trim_end(), "c ");
    if rest.is_empty() {
        return writeln!(output, "c");
    }
    while !rest.is_empty() {
        let mut end = rest.floor_char_boundary(WIDTH);
        if end < rest.len() {
            end = rest[..end].rfind(' ').filter(|&space| space > WIDTH / 2).unwrap_or(end);
        }
        writeln!(output, "{lead}{}", &rest[..end])?;
        (rest, lead) = (rest[end..].trim_start(), "c ... ");
    }
    Ok(())
}

/// drat-trim takes `cnf` and two numbers for the header, even inside a comment.
fn without_header(text: &str) -> String {
    let mut parts = text.split("cnf");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |done, part| {
        let is_number = part
            .trim_start()
            .starts_with(|next: char| next.is_ascii_digit() || "+-".contains(next));
        done + if is_number { "cnf:" } else { "cnf" } + part
    })
}
