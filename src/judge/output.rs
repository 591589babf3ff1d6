//! Reads someone's output case by case, knowing what the right text of each case is.
//!
//! It looks at a window a few times the size of the right text, so no output can exhaust memory.
//! After a case that is malformed it finds the start of the next, so that one fault is one verdict.

use std::io::Read;

use super::{Piece, Template};
use crate::answer::Answer;
use crate::board::Size;
use crate::error::{Error, Result};
use crate::text::Decoder;

/// How far the window reaches beyond the expected text.
const SLACK: usize = 1 << 16;

/// What one case should look like.
pub(crate) struct Expected {
    case: usize,
    size: Size,
    pub text: Vec<u8>,
}

impl Expected {
    pub(crate) fn new(case: usize, size: Size, mut text: Vec<u8>) -> Self {
        // Line ends are no mistake, also where the rules ask for CRLF.
        text.retain(|&byte| byte != b'\r');
        Self { case, size, text }
    }
}

/// The forms that an answer can take.
#[derive(Clone, Copy)]
pub(crate) struct Forms<'a> {
    pub answer: &'a Template,
    pub impossible: Option<&'a Template>,
    /// All that can stand in a grid, or for a winner.
    pub symbols: &'a [u8],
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

impl Forms<'_> {
    /// What `text` begins with, and the length of that.
    fn classify(self, text: &[u8], expected: &Expected, next: Option<&Expected>) -> (Found, usize) {
        let ending = |content: usize| self.end_of_case(text, content, expected, next);
        if let Some(end) = skip_matching(text, 0, &expected.text).and_then(ending) {
            return (
                if text[..end] == expected.text {
                    Found::Right
                } else {
                    Found::OtherWhitespace(text[..end].to_vec())
                },
                end,
            );
        }
        if is_blank(text)
            || self.case_number(text).is_some_and(|number| next.is_some() && number > expected.case)
        {
            return (Found::Missing, 0);
        }
        if let Some((answer, content)) = self.parse(text, expected)
            && let Some(end) = ending(content)
        {
            return (Found::Other(answer), end);
        }
        let end = self.next_start(text, expected);
        (Found::Malformed(text[..end].to_vec()), end)
    }

    /// Where a case whose last visible character ends at `content` ends with its blank space.
    /// `None` if the case goes on there instead.
    fn end_of_case(
        self,
        text: &[u8],
        content: usize,
        expected: &Expected,
        next: Option<&Expected>,
    ) -> Option<usize> {
        let (blank, rest) = text[content..].split_at(leading_blanks(&text[content..]));
        let trailer = &expected.text[expected.text.trim_ascii_end().len()..];
        let leader = next.map_or(&[][..], |next| &next.text[..leading_blanks(&next.text)]);
        if next.is_some_and(|next| is_blank(&next.text)) && blank.starts_with(trailer) {
            return Some(content + trailer.len());
        }
        let wanted = [trailer, leader].concat();
        // Whether the next case is there, and is not just the start of a longer word.
        let follows = |next: &Expected| {
            let is_whole =
                |end: usize| blank.is_empty() || rest.get(end).is_none_or(u8::is_ascii_whitespace);
            skip_matching(rest, 0, &next.text).is_some_and(is_whole)
                || newlines(blank) > 0
                    && self.parse(rest, next).is_some_and(|(_, end)| is_whole(end))
        };
        let is_separated = match next {
            _ if rest.is_empty() || wanted.is_empty() => true,
            Some(next) if follows(next) => true,
            Some(_) => !blank.is_empty() && newlines(blank) >= newlines(&wanted),
            None => !blank.is_empty() && newlines(blank) >= newlines(&wanted).min(1),
        };
        let own = match blank.iter().rposition(|&byte| byte == b'\n') {
            _ if rest.is_empty() => blank.len(),
            _ if !leader.is_empty() && blank.ends_with(leader) => blank.len() - leader.len(),
            // Indentation belongs to the next case.
            Some(last) if trailer.ends_with(b"\n") => last + 1,
            _ => blank.len(),
        };
        is_separated.then_some(content + own)
    }

    /// Any well-formed answer at the start of `text`, and where its last visible character ends.
    fn parse(self, text: &[u8], expected: &Expected) -> Option<(Answer, usize)> {
        let mut templates = [self.answer].into_iter().chain(self.impossible);
        templates.find_map(|template| {
            let (mut answer, mut at) = (Answer::impossible(), 0);
            for piece in template.pieces() {
                let mut content = Answer::impossible();
                at = match piece {
                    Piece::Text(literal) => skip_matching(text, at, literal.as_bytes())?,
                    Piece::Case => skip_matching(text, at, expected.case.to_string().as_bytes())?,
                    Piece::Grid => self.grid(text, at, expected.size, &mut content)?,
                    Piece::Winner => {
                        at += leading_blanks(&text[at..]);
                        content.set_winner(
                            *text.get(at).filter(|symbol| self.symbols.contains(symbol))?,
                        );
                        at + 1
                    }
                };
                match (answer.is_impossible(), content.is_impossible()) {
                    (true, _) => answer = content,
                    (false, false) if content != answer => return None,
                    _ => {}
                }
            }
            // A text without its grid or winner tells nothing that could be compared.
            let is_telling =
                at > 0 && answer.is_impossible() != std::ptr::eq(template, self.answer);
            is_telling.then_some((answer, at))
        })
    }

    /// Reads a grid whose rows are on consecutive lines, perhaps with spaces between the cells.
    fn grid(self, text: &[u8], mut at: usize, size: Size, grid: &mut Answer) -> Option<usize> {
        if text.len() - at < size.area() {
            return None;
        }
        grid.set_filled(size, b' ');
        for cell in size.cells() {
            let blank = &text[at..][..leading_blanks(&text[at..])];
            if cell != Default::default() && newlines(blank) != usize::from(cell.col() == 0) {
                return None;
            }
            at += blank.len() + 1;
            grid.set(cell, *text.get(at - 1).filter(|symbol| self.symbols.contains(symbol))?);
        }
        Some(at)
    }

    /// The visible text that every case starts with, such as `Case`.
    fn label(&self) -> Option<&[u8]> {
        let mut starts = [self.answer].into_iter().chain(self.impossible).map(|template| {
            match template.pieces() {
                [Piece::Text(literal), ..] => literal.as_bytes().trim_ascii(),
                _ => &[],
            }
        });
        let first = starts.next()?;
        Some(first).filter(|label| !label.is_empty() && starts.all(|other| other == first))
    }

    /// The number of the case that `text` starts with, if cases start with a label and a number.
    fn case_number(self, text: &[u8]) -> Option<usize> {
        let [Piece::Text(_), Piece::Case, ..] = self.answer.pieces() else { return None };
        let rest = text[skip_matching(text, 0, self.label()?)?..].trim_ascii_start();
        str::from_utf8(&rest[..rest.iter().take_while(|byte| byte.is_ascii_digit()).count()])
            .ok()?
            .parse()
            .ok()
    }

    /// Where the case after a malformed one most likely starts.
    fn next_start(self, text: &[u8], expected: &Expected) -> usize {
        let first = leading_blanks(text);
        let line_starts = || (first + 1..=text.len()).filter(|&at| text[at - 1] == b'\n');
        let labeled =
            self.label().and_then(|label| line_starts().find(|&at| text[at..].starts_with(label)));
        let after_gap = || line_starts().find(|&at| text[at..].starts_with(b"\n")).map(|at| at + 1);
        let by_count = || match newlines(expected.text.trim_ascii()) {
            0 if !expected.text.contains(&b'\n') => {
                text[first..].iter().position(u8::is_ascii_whitespace).map(|end| first + end + 1)
            }
            inner => line_starts().nth(inner),
        };
        labeled
            .or_else(|| expected.text.ends_with(b"\n\n").then(after_gap)?)
            .or_else(by_count)
            .unwrap_or(text.len())
    }
}

/// Matches the visible characters of `wanted` in `text` from `at` on. Returns where the last ends.
fn skip_matching(text: &[u8], mut at: usize, wanted: &[u8]) -> Option<usize> {
    for byte in wanted.iter().filter(|byte| !byte.is_ascii_whitespace()) {
        at += leading_blanks(&text[at..]) + 1;
        text.get(at - 1).filter(|&found| found == byte)?;
    }
    Some(at)
}

fn leading_blanks(text: &[u8]) -> usize {
    text.len() - text.trim_ascii_start().len()
}

fn is_blank(text: &[u8]) -> bool {
    leading_blanks(text) == text.len()
}

fn newlines(text: &[u8]) -> usize {
    text.iter().filter(|&&byte| byte == b'\n').count()
}
