//! Finds the next case after a board that could not be read.
//!
//! A wrong guess would give later answers the wrong numbers. So where there is doubt, it fails.

use std::io::Read;

use crate::base::error::Result;
use crate::base::text::{Next, Scanner};
use crate::grid::Size;
use crate::judge::Sizing;

pub(crate) const CANNOT_GO_ON: &str =
    "cannot go on, since it is not clear where the next case begins";
/// A longer word or line is no size.
const LONGEST: usize = 100;

/// What is left of a bad case after the place of its error.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Remains {
    Nothing,
    /// The rest of the line.
    Line,
    /// Rows up to an empty line, or in a one-row puzzle the rest of the line.
    Bare,
    /// At most the `rest` of the rows, up to the next size. They are words if the error is on the line
    /// of the board's size, and else lines.
    Sized {
        rest: Size,
        are_words: bool,
    },
}

impl Remains {
    /// Moves over them.
    pub(super) fn skip(self, text: &mut Scanner<impl Read>, sizing: Sizing) -> Result<()> {
        match self {
            Self::Nothing => Ok(()),
            Self::Line => text.skip_line(),
            Self::Bare => loop {
                text.skip_line()?;
                if sizing == Sizing::Length || text.is_next_line_empty()? {
                    return Ok(());
                }
            },
            Self::Sized { rest, are_words } => skip_to_size(text, rest, are_words, sizing),
        }
    }
}

/// No symbol may be a digit.
fn skip_to_size(
    text: &mut Scanner<impl Read>,
    rest: Size,
    are_words: bool,
    sizing: Sizing,
) -> Result<()> {
    let is_within_row = !are_words && !is_at_line_start(text);
    let (mut rows, mut line) = if is_within_row { (1, text.line()) } else { (0, 0) };
    while text.skip_blanks(true)? != Next::End {
        let length = text.word_length(LONGEST)?;
        let word = &text.buffered()[..length];
        let starts_word = text.passed().last().is_none_or(u8::is_ascii_whitespace);
        // A word such as `000` is a row with zeros for the letter O.
        if starts_word && is_number(word) && (length == 1 || word[0] != b'0') {
            let is_zero = word == b"0";
            let digits = if are_words { Some(length) } else { digits_of_size_line(text, sizing)? };
            // While rows are missing, a row that is typed in digits could stand here.
            let is_size = |digits| rows == rest.rows || digits != rest.cols && !is_zero;
            return if digits.is_some_and(is_size) { Ok(()) } else { text.fail(CANNOT_GO_ON) };
        }
        rows += usize::from(std::mem::replace(&mut line, text.line()) != line || are_words);
        if rows > rest.rows {
            return text.fail(CANNOT_GO_ON);
        }
        text.advance(length);
    }
    Ok(())
}

fn is_at_line_start(text: &Scanner<impl Read>) -> bool {
    text.passed().iter().rev().take_while(|&&byte| byte != b'\n').all(u8::is_ascii_whitespace)
}

fn is_number(word: &[u8]) -> bool {
    word.iter().all(u8::is_ascii_digit)
}

/// The number of digits in the cursor's line, if that has a size and nothing else.
fn digits_of_size_line(text: &mut Scanner<impl Read>, sizing: Sizing) -> Result<Option<usize>> {
    let mut ahead = 0;
    while let (Next::Blank | Next::Char(_), length) = text.look(ahead)?
        && ahead < LONGEST
    {
        ahead += length;
    }
    let words = text.buffered()[..ahead].split(u8::is_ascii_whitespace);
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
    let is_size = words.len() == 1 + usize::from(sizing.is_free()) && is_number(&words.concat());
    Ok((is_size && is_at_line_start(text)).then(|| words.concat().len()))
}
