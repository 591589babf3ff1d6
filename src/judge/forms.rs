//! Recognizes one case at the start of someone's output.
//!
//! After a case that is malformed it finds the start of the next, so that one fault is one verdict.

use super::{Expected, Found, Piece, Template};
use crate::answer::Answer;
use crate::grid::Size;

/// So many lines before a case are searched for its start.
const STRAY_LINES: usize = 200;

/// The forms that an answer can take.
#[derive(Clone, Copy)]
pub(crate) struct Forms<'a> {
    pub answer: &'a Template,
    pub impossible: Option<&'a Template>,
    /// All that can stand in a grid, or for a winner.
    pub symbols: &'a [u8],
}

impl Forms<'_> {
    /// What `text` begins with, and the length of that.
    pub(super) fn classify(
        self,
        text: &[u8],
        expected: &Expected,
        next: Option<&Expected>,
    ) -> (Found, usize) {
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
        if let Some(next) = next.filter(|next| !is_blank(&next.text) && is_right(text, next)) {
            return (
                Found::Missing,
                leading_blanks(text).saturating_sub(leading_blanks(&next.text)),
            );
        }
        let end = self
            .end_after_stray_lines(text, expected, next)
            .unwrap_or_else(|| self.next_start(text, expected));
        (Found::Malformed(text[..end].to_vec()), end)
    }

    /// Where the case ends, if it is there after all, behind lines such as debugging output.
    fn end_after_stray_lines(
        self,
        text: &[u8],
        expected: &Expected,
        next: Option<&Expected>,
    ) -> Option<usize> {
        // A stray text as long as the answer has more likely taken its place.
        let first = self.next_start(text, expected);
        if self.label().is_none()
            && first == expected.text.len()
            && next.is_some_and(|next| is_right(&text[first..], next))
        {
            return None;
        }
        let mut starts = (leading_blanks(text) + 1..text.len())
            .filter(|&at| text[at - 1] == b'\n')
            .take(STRAY_LINES);
        starts.find_map(|start| {
            let rest = &text[start..];
            let is_numbered = self.case_number(rest) == Some(expected.case);
            let content = if is_numbered {
                self.parse(rest, expected)?.1
            } else {
                skip_matching(rest, 0, &expected.text)?
            };
            let end = self.end_of_case(rest, content, expected, next)?;
            // Without a label, the lines passed over must not be answers, and what follows must fit.
            let is_stray = |line: &[u8]| !line.iter().all(|byte| self.symbols.contains(byte));
            let is_unlabeled_fit = self.label().is_none()
                && text[..start - 1].split(|&byte| byte == b'\n').all(is_stray)
                && next.map_or(is_blank(&rest[end..]), |next| is_right(&rest[end..], next));
            (is_numbered || is_unlabeled_fit).then_some(start + end)
        })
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

/// Whether `text` starts with the right text of `case`.
fn is_right(text: &[u8], case: &Expected) -> bool {
    text.trim_ascii_start().starts_with(case.text.trim_ascii_start())
}

fn leading_blanks(text: &[u8]) -> usize {
    text.len() - text.trim_ascii_start().len()
}

pub(super) fn is_blank(text: &[u8]) -> bool {
    leading_blanks(text) == text.len()
}

pub(super) fn newlines(text: &[u8]) -> usize {
    text.iter().filter(|&&byte| byte == b'\n').count()
}
