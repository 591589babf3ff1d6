//! Comment lines that every reader of DIMACS files takes for comments.

use std::io::{self, Write};

use crate::base::error::one_line;

/// One proof checker has read the tail of a long comment as clauses.
const WIDTH: usize = 110;

/// Writes `text` as comments, folded. It may hold any characters.
pub(super) fn write_comment(output: &mut impl Write, text: &str) -> io::Result<()> {
    let text = without_header(&one_line(text));
    let (mut rest, mut lead) = (text.trim_end(), "c");
    loop {
        let mut end = rest.floor_char_boundary(WIDTH);
        if end < rest.len() {
            end = rest[..end].rfind(' ').filter(|&space| space > WIDTH / 2).unwrap_or(end);
        }
        let line = &rest[..end];
        // CaDiCaL takes `c --name` for one of its options, and model counters have the others.
        let is_directive = |start: &&str| line.trim_start().starts_with(start);
        let gap = if ["-", "p ", "t ", "ind "].iter().any(is_directive) {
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
