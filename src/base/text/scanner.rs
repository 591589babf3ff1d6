//! A cursor over streamed text that knows its line and column.
//!
//! It holds a window of the text, never a whole line, so the length of a line costs no memory.

use std::io::{self, Read};
use std::ops::RangeInclusive;

use super::Decoder;
use crate::base::error::{Error, Excerpt, Position, Result};
use crate::base::limits;

const CHUNK: usize = 32 << 10;
/// Bytes kept behind the cursor, enough for an excerpt.
const HISTORY: usize = 4 * (Excerpt::REACH + 1);
/// Blanks that take no column.
const WIDTHLESS: [char; 2] = ['\u{200b}', '\u{feff}'];
const BOX_DRAWING: RangeInclusive<char> = '\u{2500}'..='\u{257f}';
const CTRL_Z: char = '\x1a';

/// What stands at a place in the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Next {
    Blank,
    LineEnd,
    End,
    Char(char),
}

pub(crate) struct Scanner<R> {
    source: Decoder<R>,
    buffer: Vec<u8>,
    cursor: usize,
    filled: usize,
    exhausted: bool,
    line: usize,
    /// Where in the buffer the current line starts, or 0 if that was dropped.
    line_start: usize,
    /// Characters of the current line that were dropped from the buffer.
    dropped: usize,
    /// A bit for each further ASCII character that is a blank.
    ignored: u128,
}

impl<R: Read> Scanner<R> {
    pub(crate) fn new(source: R) -> Self {
        Self {
            source: Decoder::new(source),
            buffer: Vec::new(),
            cursor: 0,
            filled: 0,
            exhausted: false,
            line: 1,
            line_start: 0,
            dropped: 0,
            ignored: 0,
        }
    }

    /// Takes the ASCII characters with these bits for blanks. If there are any, so are those that draw boxes.
    pub(crate) fn ignoring(self, ignored: u128) -> Self {
        Self { ignored, ..self }
    }

    #[inline]
    fn is_ignored(&self, character: char) -> bool {
        self.ignored != 0
            && (character.is_ascii() && self.ignored >> character as u32 & 1 == 1
                || BOX_DRAWING.contains(&character))
    }

    /// Whether all that is buffered is blank.
    pub(crate) fn is_drained(&self) -> bool {
        self.buffered()
            .iter()
            .all(|&byte| byte.is_ascii_whitespace() || self.is_ignored(byte.into()))
    }

    /// The text after the cursor that has been read from the source.
    #[inline]
    pub(crate) fn buffered(&self) -> &[u8] {
        &self.buffer[self.cursor..self.filled]
    }

    /// The text before the cursor, as far as it is kept.
    pub(crate) fn passed(&self) -> &[u8] {
        &self.buffer[self.cursor.saturating_sub(HISTORY)..self.cursor]
    }

    /// Reads until `wanted` bytes are buffered or the source ends.
    #[inline]
    pub(crate) fn fill(&mut self, wanted: usize) -> Result<&[u8]> {
        while self.filled - self.cursor < wanted && !self.exhausted {
            self.read_more()?;
        }
        Ok(self.buffered())
    }

    #[cold]
    fn read_more(&mut self) -> Result<()> {
        let cut = self.cursor.saturating_sub(HISTORY);
        if cut > 0 {
            self.dropped += characters(&self.buffer[self.line_start.min(cut)..cut]);
            self.buffer.copy_within(cut..self.filled, 0);
            self.line_start = self.line_start.saturating_sub(cut);
            self.cursor -= cut;
            self.filled -= cut;
        }
        // Growing by steps keeps a small input from touching many pages.
        let room = self.buffer.len().clamp(1024, CHUNK);
        if self.buffer.len() < self.filled + room {
            self.buffer.resize(self.filled + room, 0);
        }
        match self.source.read(&mut self.buffer[self.filled..]) {
            Ok(0) => self.exhausted = true,
            Ok(read) => self.filled += read,
            Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
            Err(cause) => return Err(Error::reading(cause)),
        }
        Ok(())
    }

    /// Moves over `bytes` that hold no line end.
    #[inline]
    pub(crate) fn advance(&mut self, bytes: usize) {
        self.cursor += bytes;
    }

    /// Moves over `bytes` that hold `lines` line ends and finish with one.
    #[inline]
    pub(crate) fn advance_lines(&mut self, bytes: usize, lines: usize) {
        self.cursor += bytes;
        self.line += lines;
        (self.line_start, self.dropped) = (self.cursor, 0);
    }

    /// What stands `ahead` bytes after the cursor, and its length in bytes.
    #[inline(always)]
    pub(crate) fn look(&mut self, ahead: usize) -> Result<(Next, usize)> {
        match self.buffered().get(ahead) {
            Some(&byte @ b'!'..=b'~') if !self.is_ignored(byte.into()) => {
                Ok((Next::Char(byte.into()), 1))
            }
            Some(b'\n') => Ok((Next::LineEnd, 1)),
            _ => self.look_closely(ahead),
        }
    }

    /// The same for any character, also one that has not been read yet.
    #[inline(never)]
    fn look_closely(&mut self, ahead: usize) -> Result<(Next, usize)> {
        let first = match self.fill(ahead + 1)?.get(ahead) {
            None => return Ok((Next::End, 0)),
            Some(b' ') => return Ok((Next::Blank, 1)),
            Some(&first) => first,
        };
        let length = (first.leading_ones() as usize).clamp(1, 4);
        let bytes = self.fill(ahead + length)?.get(ahead..ahead + length).unwrap_or_default();
        let (character, length) = match str::from_utf8(bytes).ok().and_then(|s| s.chars().next()) {
            Some(character) => (character, length),
            // Windows-1252 has a no-break space and an ellipsis of one byte each.
            None if first == 0xa0 => ('\u{a0}', 1),
            None if first == 0x85 => ('…', 1),
            None => (char::REPLACEMENT_CHARACTER, 1),
        };
        let next = match character {
            '\n' | '\u{85}' | '\u{2028}' | '\u{2029}' => Next::LineEnd,
            _ if WIDTHLESS.contains(&character) => Next::Blank,
            CTRL_Z if self.only_padding_from(ahead)? => Next::End,
            _ if character.is_whitespace() || self.is_ignored(character) => Next::Blank,
            _ => Next::Char(character),
        };
        Ok((next, length))
    }

    /// Whether the blank that is `ahead` bytes after the cursor, and `length` long, takes a column.
    pub(crate) fn has_width(&self, ahead: usize, length: usize) -> bool {
        !String::from_utf8_lossy(&self.buffered()[ahead..][..length]).contains(WIDTHLESS)
    }

    fn only_padding_from(&mut self, ahead: usize) -> Result<bool> {
        let rest = &self.fill(ahead + CHUNK)?[ahead..];
        let padding = |&byte: &u8| byte.is_ascii_whitespace() || char::from(byte) == CTRL_Z;
        Ok(rest.len() < CHUNK && rest.iter().all(padding))
    }

    /// Moves over blanks, and over line ends if `across_lines`. Returns what stands there.
    #[inline]
    pub(crate) fn skip_blanks(&mut self, across_lines: bool) -> Result<Next> {
        for _ in 0..=limits::BLANK_RUN {
            match self.look(0)? {
                (Next::Blank, length) => self.advance(length),
                (Next::LineEnd, length) if across_lines => self.advance_lines(length, 1),
                (next, _) => return Ok(next),
            }
        }
        Err(self.blame_endless_blanks())
    }

    /// Moves over lines that are blank, but not over the indentation of the next one. Returns what
    /// follows that indentation.
    pub(crate) fn skip_empty_lines(&mut self) -> Result<Next> {
        let mut ahead = 0;
        for _ in 0..=limits::BLANK_RUN {
            match self.look(ahead)? {
                (Next::Blank, length) => ahead += length,
                (Next::LineEnd, length) => {
                    self.advance_lines(std::mem::take(&mut ahead) + length, 1);
                }
                (next, _) => return Ok(next),
            }
        }
        Err(self.blame_endless_blanks())
    }

    /// Moves over the line end at the cursor, if there is one, and returns whether the line after it is
    /// empty or missing. It reads no further, so a program that has written an empty line need not go on.
    pub(crate) fn is_next_line_empty(&mut self) -> Result<bool> {
        if let (Next::LineEnd, length) = self.look(0)? {
            self.advance_lines(length, 1);
        }
        Ok(matches!(self.skip_blanks(false)?, Next::LineEnd | Next::End))
    }

    /// Moves to the end of the line.
    pub(crate) fn skip_line(&mut self) -> Result<()> {
        while let (Next::Blank | Next::Char(_), length) = self.look(0)? {
            self.advance(length);
        }
        Ok(())
    }

    pub(crate) fn blame_endless_blanks(&mut self) -> Error {
        let limit = limits::grouped(limits::BLANK_RUN);
        self.blame(Error::too_large(format!("blank space exceeds the limit of {limit} characters")))
    }

    /// The length in bytes of the word at the cursor, or a little more than `longest` if it goes on.
    #[inline]
    pub(crate) fn word_length(&mut self, longest: usize) -> Result<usize> {
        let mut length = 0;
        while let (Next::Char(_), bytes) = self.look(length)?
            && length <= longest
        {
            length += bytes;
        }
        Ok(length)
    }

    /// The start of the word at the cursor, for a message.
    pub(crate) fn word(&mut self) -> Result<String> {
        let length = self.word_length(24)?;
        Ok(String::from_utf8_lossy(&self.buffered()[..length]).into_owned())
    }

    pub(crate) fn line(&self) -> usize {
        self.line
    }

    pub(crate) fn position(&self) -> Position {
        let column = self.dropped + characters(&self.buffer[self.line_start..self.cursor]) + 1;
        Position { line: self.line, column }
    }

    /// Places `error` at the cursor.
    #[cold]
    pub(crate) fn blame(&mut self, error: Error) -> Error {
        let mut ahead = 0;
        while let Ok((Next::Blank | Next::Char(_), length)) = self.look(ahead)
            && ahead < HISTORY
        {
            ahead += length;
        }
        let before = &self.buffer[self.line_start..self.cursor];
        let before = String::from_utf8_lossy(&before[before.len().saturating_sub(HISTORY)..]);
        let after = String::from_utf8_lossy(&self.buffered()[..ahead]);
        let excerpt = (before.len() + after.len() > 0).then(|| Excerpt::new(&before, &after));
        error.at(self.position(), excerpt)
    }

    /// An input error at the cursor.
    pub(crate) fn fail<T>(&mut self, message: impl Into<String>) -> Result<T> {
        Err(self.blame(Error::input(message)))
    }
}

fn characters(utf8: &[u8]) -> usize {
    utf8.iter().filter(|&&byte| byte & 0xc0 != 0x80).count()
}
