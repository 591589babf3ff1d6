//! Recognizes one case at the start of someone's output.
//!
//! After a case that is malformed it finds the start of the next, so that one fault is one verdict.

use super::blank::{is_blank, is_one_line, leading_blanks, newlines, skip_alike};
use super::statement::AnswerParser;
use super::{Expected, Found, Token};

/// So many lines before a case are searched for its start.
const STRAY_LINES: usize = 200;

/// Looks for `case` in someone's output. The `next` case helps to tell where it ends.
#[derive(Clone, Copy)]
pub(super) struct Recognizer<'a> {
    pub parser: AnswerParser<'a>,
    pub case: &'a Expected,
    pub next: Option<&'a Expected>,
    pub is_on_first_line: bool,
}

impl Recognizer<'_> {
    /// What `text` begins with, and the length of that. The first reading that fits is taken.
    pub(super) fn recognize(self, text: &[u8]) -> (Found, usize) {
        self.as_right(text)
            .or_else(|| self.as_later_number(text))
            .or_else(|| self.as_other_answer(text))
            .or_else(|| self.as_next_case(text))
            .unwrap_or_else(|| self.as_malformed(text))
    }

    fn as_right(self, text: &[u8]) -> Option<(Found, usize)> {
        let end = self.end_of_case(text, skip_alike(text, 0, &self.case.text, false)?)?;
        let own = &text[..end];
        Some((
            if own == self.case.text { Found::Right } else { Found::OtherWhitespace(own.to_vec()) },
            end,
        ))
    }

    /// The output has ended, or goes on with the number of a later case.
    fn as_later_number(self, text: &[u8]) -> Option<(Found, usize)> {
        let is_later = |number| self.next.is_some() && number > self.case.case;
        (is_blank(text) || self.case_number(text).is_some_and(is_later))
            .then_some((Found::Missing, 0))
    }

    fn as_other_answer(self, text: &[u8]) -> Option<(Found, usize)> {
        let (statement, content) = self.parser.parse(text, self.case)?;
        let end = self.end_of_case(text, content)?;
        Some((Found::Other(statement.into(), text[..end].to_vec()), end))
    }

    fn as_next_case(self, text: &[u8]) -> Option<(Found, usize)> {
        let next = self.next.filter(|next| !is_blank(&next.text) && self.is_right(text, next))?;
        Some((Found::Missing, leading_blanks(text).saturating_sub(leading_blanks(&next.text))))
    }

    fn as_malformed(self, text: &[u8]) -> (Found, usize) {
        let end = self.end_after_stray_lines(text).unwrap_or_else(|| self.next_start(text));
        (Found::Malformed(text[..end].to_vec()), end)
    }

    /// Where the case ends, if it is there after all, behind lines such as debugging output.
    fn end_after_stray_lines(self, text: &[u8]) -> Option<usize> {
        let Self { case: expected, next, .. } = self;
        // A stray text as long as the answer has more likely taken its place.
        let first = self.next_start(text);
        if self.label().is_none()
            && first == expected.text.len()
            && next.is_some_and(|next| self.is_right(&text[first..], next))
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
                self.parser.parse(rest, expected)?.1
            } else {
                skip_alike(rest, 0, &expected.text, false)?
            };
            let end = self.end_of_case(rest, content)?;
            // Without a label, the lines passed over must not be answers, and what follows must fit.
            let is_stray =
                |line: &[u8]| !line.iter().all(|byte| self.parser.symbols.contains(byte));
            let is_unlabeled_fit = self.label().is_none()
                && text[..start - 1].split(|&byte| byte == b'\n').all(is_stray)
                && next.map_or(is_blank(&rest[end..]), |next| self.is_right(&rest[end..], next));
            (is_numbered || is_unlabeled_fit).then_some(start + end)
        })
    }

    /// Where a case whose last visible character ends at `content` ends with its blank space.
    /// `None` if the case goes on there instead.
    fn end_of_case(self, text: &[u8], content: usize) -> Option<usize> {
        let Self { case: expected, next, .. } = self;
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
            skip_alike(rest, 0, &next.text, self.parser.ignore_case).is_some_and(is_whole)
                || newlines(blank) > 0
                    && self.parser.parse(rest, next).is_some_and(|(_, end)| is_whole(end))
        };
        let is_separated = match next {
            _ if rest.is_empty() || wanted.is_empty() => true,
            Some(next) if follows(next) || !blank.is_empty() && is_one_line(text) => true,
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

    /// The visible text that every case starts with, such as `Case`.
    fn label(&self) -> Option<&[u8]> {
        let mut starts =
            self.parser.format.templates().map(|(template, _)| match template.tokens() {
                [Token::Text(literal), ..] => literal.as_bytes().trim_ascii(),
                _ => &[],
            });
        let first = starts.next()?;
        Some(first).filter(|label| !label.is_empty() && starts.all(|other| other == first))
    }

    /// Where the label ends, if `text` starts with it.
    fn skip_label(self, text: &[u8]) -> Option<usize> {
        skip_alike(text, 0, self.label()?, self.parser.ignore_case)
    }

    /// The number of the case that `text` starts with, if cases start with a label and a number.
    fn case_number(self, text: &[u8]) -> Option<usize> {
        let [Token::Text(_), Token::Case, ..] = self.parser.format.answer.tokens() else {
            return None;
        };
        let rest = text[self.skip_label(text)?..].trim_ascii_start();
        str::from_utf8(&rest[..rest.iter().take_while(|byte| byte.is_ascii_digit()).count()])
            .ok()?
            .parse()
            .ok()
    }

    /// Where the case after a malformed one most likely starts.
    fn next_start(self, text: &[u8]) -> usize {
        let expected = self.case;
        let first = leading_blanks(text);
        // Where the output has lost its line breaks, each word may have begun a line.
        let is_flat = self.is_on_first_line && is_one_line(text) && self.next.is_some();
        let end = if is_flat { b' ' } else { b'\n' };
        let line_starts = || (first + 1..=text.len()).filter(|&at| text[at - 1] == end);
        let is_labeled = |&at: &usize| {
            text.get(at).is_some_and(|first| !first.is_ascii_whitespace())
                && self.skip_label(&text[at..]).is_some()
        };
        let labeled = self.label().and_then(|_| line_starts().find(is_labeled));
        let after_gap = || line_starts().find(|&at| text[at..].starts_with(b"\n")).map(|at| at + 1);
        let by_count = || match newlines(expected.text.trim_ascii()) {
            0 if !expected.text.contains(&b'\n') => {
                text[first..].iter().position(u8::is_ascii_whitespace).map(|end| first + end + 1)
            }
            _ if is_flat && self.label().is_some() => None,
            inner => line_starts().nth(inner),
        };
        labeled
            .or_else(|| expected.text.ends_with(b"\n\n").then(after_gap)?)
            .or_else(by_count)
            .unwrap_or(text.len())
    }

    /// Whether `text` starts with the right text of `case`. Where that is not known letter for letter,
    /// any well-formed answer counts.
    fn is_right(self, text: &[u8], case: &Expected) -> bool {
        let is_whole = |(_, end): (_, usize)| text.get(end).is_none_or(u8::is_ascii_whitespace);
        text.trim_ascii_start().starts_with(case.text.trim_ascii_start())
            || (case.is_form || self.parser.ignore_case)
                && self.parser.parse(text, case).is_some_and(is_whole)
    }
}
