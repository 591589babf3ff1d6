//! Finds the next case after a board that could not be read.
//!
//! A wrong guess would give later answers the wrong numbers. So where there is doubt, it fails.

use std::io::Read;

use super::Sizing;
use crate::base::error::Result;
use crate::base::text::{Next, Scanner};
use crate::grid::Size;

/// A longer word or line is no size.
const LONGEST: usize = 100;

/// What is left of a bad case after the place of its error.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Remains {
    Nothing,
    /// Rows up to an empty line, or in a one-row puzzle the rest of the line.
    Bare,
    /// Rows up to the next size. There are at most as many as this size has.
    Sized(Size),
}

impl Remains {
    /// Moves over them.
    pub(super) fn skip(self, text: &mut Scanner<impl Read>, sizing: Sizing) -> Result<()> {
        match self {
            Self::Nothing => Ok(()),
            Self::Bare => loop {
                text.skip_line()?;
                if sizing == Sizing::Length || text.is_next_line_empty()? {
                    return Ok(());
                }
            },
            Self::Sized(size) => skip_to_size(text, size, if sizing.is_free() { 2 } else { 1 }),
        }
    }
}

/// Moves over the `rest` of a board, to a size of so many `numbers`. No symbol may be a digit.
fn skip_to_size(text: &mut Scanner<impl Read>, rest: Size, numbers: usize) -> Result<()> {
    let (mut lines, mut line) = (0, 0);
    while text.skip_blanks(true)? != Next::End {
        let length = text.word_length(LONGEST)?;
        let (before, word) = (text.passed(), &text.buffered()[..length]);
        let starts_word = before.last().is_none_or(u8::is_ascii_whitespace);
        // A word such as `000` is a row with zeros for the letter O.
        if starts_word && is_number(word) && (length == 1 || word[0] != b'0') {
            let previous = before.trim_ascii_end().rsplit(u8::is_ascii_whitespace).next();
            let follows_row = previous.is_some_and(|word| word.len() > 1 && !is_number(word));
            let may_be_row = length > 1 && length == rest.cols;
            if !may_be_row && (follows_row || is_line_of(text, numbers)?) {
                return Ok(());
            }
            return doubt(text);
        }
        lines += usize::from(std::mem::replace(&mut line, text.line()) != text.line());
        if lines > rest.rows {
            return doubt(text);
        }
        text.advance(length);
    }
    Ok(())
}

fn doubt(text: &mut Scanner<impl Read>) -> Result<()> {
    text.fail("cannot go on after the bad case: it is not clear where the next one begins")
}

fn is_number(word: &[u8]) -> bool {
    word.iter().all(u8::is_ascii_digit)
}

/// Whether the cursor's line has that many `numbers`, and nothing else.
fn is_line_of(text: &mut Scanner<impl Read>, numbers: usize) -> Result<bool> {
    let mut ahead = 0;
    while let (Next::Blank | Next::Char(_), length) = text.look(ahead)?
        && ahead < LONGEST
    {
        ahead += length;
    }
    let start = text.passed().rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
    let words = text.buffered()[..ahead].split(u8::is_ascii_whitespace);
    let mut words = words.filter(|word| !word.is_empty());
    Ok(start.trim_ascii().is_empty() && words.clone().count() == numbers && words.all(is_number))
}
