//! Reads someone's output case by case, knowing what the right text of each case is.
//!
//! It looks at a window a few times the size of the right text, so no output can exhaust memory.

use std::io::Read;

use super::blank::is_blank;
use super::recognize::Recognizer;
use super::statement::AnswerParser;
use super::{Expected, Found, OutputFormat};
use crate::base::error::{Error, Position, Result};
use crate::base::text::Decoder;
use crate::family::Statement;

/// How far the window reaches beyond the expected text.
const SLACK: usize = 1 << 16;

pub(crate) struct OutputReader<'a, R> {
    source: Decoder<R>,
    format: &'a OutputFormat,
    symbols: Vec<u8>,
    ignore_case: bool,
    buffer: Vec<u8>,
    cursor: usize,
    exhausted: bool,
    position: Position,
}

impl<'a, R: Read> OutputReader<'a, R> {
    /// `symbols` are all that can stand in a grid.
    pub(crate) fn new(
        source: R,
        format: &'a OutputFormat,
        symbols: Vec<u8>,
        ignore_case: bool,
    ) -> Self {
        Self {
            source: Decoder::new(source),
            format,
            symbols,
            ignore_case,
            buffer: Vec::new(),
            cursor: 0,
            exhausted: false,
            position: Position { line: 1, column: 1 },
        }
    }

    /// Where the next case starts.
    pub(crate) fn position(&self) -> Position {
        self.position
    }

    fn window(&mut self, wanted: usize) -> Result<&[u8]> {
        while self.buffer.len() - self.cursor < wanted && !self.exhausted {
            self.buffer.drain(..std::mem::take(&mut self.cursor));
            let read = (&mut self.source).take(SLACK as u64).read_to_end(&mut self.buffer);
            self.exhausted = read.map_err(Error::reading)? < SLACK;
            // A final Ctrl-Z is how some Windows tools end a file.
            self.buffer.pop_if(|last| self.exhausted && *last == 0x1a);
        }
        Ok(&self.buffer[self.cursor..self.buffer.len().min(self.cursor + wanted)])
    }

    /// Enough of the text for `expected` and the `next` case, and a parser for it.
    fn look(
        &mut self,
        expected: &Expected,
        next: Option<&Expected>,
    ) -> Result<(&[u8], AnswerParser<'_>)> {
        let reach = [Some(expected), next]
            .into_iter()
            .flatten()
            .map(|case| 2 * (case.text.len() + case.board.size().area()))
            .sum::<usize>();
        let length = self.window(reach + SLACK)?.len();
        let Self { format, ref symbols, ignore_case, .. } = *self;
        Ok((&self.buffer[self.cursor..][..length], AnswerParser { format, symbols, ignore_case }))
    }

    /// What the output states next, if that is well-formed. It does not move on.
    pub(crate) fn peek(&mut self, expected: &Expected) -> Result<Option<Statement>> {
        let (window, parser) = self.look(expected, None)?;
        Ok(parser.parse(window, expected).map(|(statement, _)| statement))
    }

    pub(crate) fn read(&mut self, expected: &Expected, next: Option<&Expected>) -> Result<Found> {
        let is_on_first_line = self.position.line == 1;
        let (window, parser) = self.look(expected, next)?;
        let (found, used) =
            Recognizer { parser, case: expected, next, is_on_first_line }.recognize(window);
        self.position = self.position.after(&self.buffer[self.cursor..][..used]);
        self.cursor += used;
        Ok(found)
    }

    /// After the last case: the start of what is left, unless that is only a little blank space.
    pub(crate) fn rest(&mut self) -> Result<Option<Vec<u8>>> {
        let window = self.window(SLACK)?;
        Ok((window.len() == SLACK || !is_blank(window)).then(|| window.to_vec()))
    }
}
