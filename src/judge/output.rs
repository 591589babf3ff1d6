//! Reads someone's output case by case, knowing what the right text of each case is.
//!
//! It looks at a window a few times the size of the right text, so no output can exhaust memory.

use std::io::Read;

use super::forms::{Forms, is_blank, newlines};
use crate::answer::Answer;
use crate::base::error::{Error, Result};
use crate::base::text::Decoder;
use crate::grid::Size;

/// How far the window reaches beyond the expected text.
const SLACK: usize = 1 << 16;

/// What one case should look like.
pub(crate) struct Expected {
    pub(super) case: usize,
    pub(super) size: Size,
    pub text: Vec<u8>,
}

impl Expected {
    pub(crate) fn new(case: usize, size: Size, mut text: Vec<u8>) -> Self {
        // Line ends are no mistake, also where the rules ask for CRLF.
        text.retain(|&byte| byte != b'\r');
        Self { case, size, text }
    }
}

pub(crate) enum Found {
    Right,
    /// The right characters, in this text.
    OtherWhitespace(Vec<u8>),
    /// A well-formed answer that is not the right one.
    Other(Answer),
    Missing,
    /// The text that stands in the case's place.
    Malformed(Vec<u8>),
}

pub(crate) struct OutputReader<'a, R> {
    source: Decoder<R>,
    forms: Forms<'a>,
    /// With line ends turned into `\n`.
    buffer: Vec<u8>,
    cursor: usize,
    after_return: bool,
    exhausted: bool,
    line: usize,
}

impl<'a, R: Read> OutputReader<'a, R> {
    pub(crate) fn new(source: R, forms: Forms<'a>) -> Self {
        Self {
            source: Decoder::new(source),
            forms,
            buffer: Vec::new(),
            cursor: 0,
            after_return: false,
            exhausted: false,
            line: 1,
        }
    }

    /// The line, from 1, on which the next case starts.
    pub(crate) fn line(&self) -> usize {
        self.line
    }

    fn window(&mut self, wanted: usize) -> Result<&[u8]> {
        while self.buffer.len() - self.cursor < wanted && !self.exhausted {
            self.buffer.drain(..std::mem::take(&mut self.cursor));
            let mut chunk = Vec::new();
            self.exhausted = (&mut self.source)
                .take(SLACK as u64)
                .read_to_end(&mut chunk)
                .map_err(Error::reading)?
                < SLACK;
            for byte in chunk {
                let second_half =
                    std::mem::replace(&mut self.after_return, byte == b'\r') && byte == b'\n';
                self.buffer.extend((!second_half).then_some(if byte == b'\r' {
                    b'\n'
                } else {
                    byte
                }));
            }
            // A final Ctrl-Z is how some Windows tools end a file.
            self.buffer.pop_if(|last| self.exhausted && *last == 0x1a);
        }
        Ok(&self.buffer[self.cursor..self.buffer.len().min(self.cursor + wanted)])
    }

    pub(crate) fn read(&mut self, expected: &Expected, next: Option<&Expected>) -> Result<Found> {
        let reach = [Some(expected), next]
            .into_iter()
            .flatten()
            .map(|case| 2 * (case.text.len() + case.size.area()))
            .sum::<usize>();
        let forms = self.forms;
        let window = self.window(reach + SLACK)?;
        let (found, used) = forms.classify(window, expected, next);
        self.line += newlines(&window[..used]);
        self.cursor += used;
        Ok(found)
    }

    /// After the last case: the start of what is left, unless that is only a little blank space.
    pub(crate) fn rest(&mut self) -> Result<Option<Vec<u8>>> {
        let window = self.window(SLACK)?;
        Ok((window.len() == SLACK || !is_blank(window)).then(|| window.to_vec()))
    }
}
