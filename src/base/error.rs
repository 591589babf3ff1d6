//! The one error type: what went wrong, in which case, and where in which file.

use std::fmt::{self, Write as _};
use std::io;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// The broad class of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The rule file is wrong, or there is no built-in puzzle of that name.
    Rules,
    /// The input cannot be read, or is not a legal board for the rules.
    Input,
    /// A board, formula or search is larger than a stated limit.
    SizeLimit,
    /// The time limit passed.
    TimeLimit,
    /// An answer could not be written.
    Write,
    /// A solver failed to give a usable result.
    Solver,
    /// The call was cancelled.
    Cancelled,
}

/// A place in a text file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Position {
    /// The line, from 1.
    pub line: usize,
    /// The column in characters, from 1.
    pub column: usize,
}

impl Position {
    /// The place after `text`, which is UTF-8 and starts here.
    pub(crate) fn after(self, text: &[u8]) -> Self {
        text.iter().fold(self, |Self { line, column }, &byte| match byte {
            b'\n' => Self { line: line + 1, column: 1 },
            // The later bytes of a character take no column.
            _ => Self { line, column: column + usize::from(byte & 0xc0 != 0x80) },
        })
    }
}

/// Why there is no answer. Its [`Display`](fmt::Display) form is the message for people.
#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    kind: ErrorKind,
    message: String,
    file: Option<String>,
    position: Option<Position>,
    case: Option<usize>,
    excerpt: Option<Excerpt>,
    remedy: Option<Remedy>,
    closed_pipe: bool,
    has_stand_in: bool,
    is_stop: bool,
}

/// What a user could do next. No message names a flag or a command, since Python and the page have none.
/// The command line adds its own words for each of these.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Remedy {
    AnyTiling,
    Explain,
}

/// The offending line, cut where the caret goes.
#[derive(Clone, Debug)]
pub(crate) struct Excerpt {
    before: String,
    after: String,
}

impl Excerpt {
    /// Characters shown on each side of the caret.
    pub(crate) const REACH: usize = 50;

    pub(crate) fn new(before: &str, after: &str) -> Self {
        let hidden = before.chars().count().saturating_sub(Self::REACH);
        let mut shown_before = String::from(if hidden > 0 { "[...] " } else { "" });
        shown_before.extend(before.chars().skip(hidden).map(printable));
        let mut shown_after: String = after.chars().take(Self::REACH).map(printable).collect();
        if after.chars().nth(Self::REACH).is_some() {
            shown_after += " [...]";
        }
        Self { before: shown_before, after: shown_after }
    }
}

/// A stand-in of the same width for a character that would steer a terminal or break a line.
pub(crate) fn printable(character: char) -> char {
    match character {
        '\t' => ' ',
        '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => '\u{fffd}',
        _ if character.is_control() => '\u{fffd}',
        _ => character,
    }
}

/// `text` with every character made [`printable`].
pub(crate) fn one_line(text: &str) -> String {
    text.chars().map(printable).collect()
}

/// `count` and `noun`, in the plural where needed.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    match noun.strip_suffix('y').filter(|stem| !stem.ends_with('a')) {
        _ if count == 1 => format!("1 {noun}"),
        Some(stem) => format!("{count} {stem}ies"),
        None if noun.ends_with('x') => format!("{count} {noun}es"),
        None => format!("{count} {noun}s"),
    }
}

/// The items as a list in a sentence. A long one is cut short.
pub(crate) fn listing<T: fmt::Display>(items: impl ExactSizeIterator<Item = T>) -> String {
    const MOST: usize = 10;
    let hidden = items.len().saturating_sub(MOST);
    let shown = items.take(MOST).map(|item| item.to_string());
    joined(shown.chain((hidden > 0).then(|| format!("{hidden} more"))), "and")
}

/// All the items as a list in a sentence, with `conjunction` before the last.
pub(crate) fn joined<T: fmt::Display>(items: impl Iterator<Item = T>, conjunction: &str) -> String {
    let mut words: Vec<String> = items.map(|item| item.to_string()).collect();
    match words.pop() {
        Some(last) if !words.is_empty() => format!("{} {conjunction} {last}", words.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// `text` as the start of a sentence.
pub(crate) fn capitalized(text: &str) -> String {
    let mut characters = text.chars();
    characters
        .next()
        .map(|first| first.to_ascii_uppercase())
        .into_iter()
        .chain(characters)
        .collect()
}

impl Error {
    /// The class of this error.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Where in the input or rule file the error is, if it has a place.
    pub fn position(&self) -> Option<Position> {
        self.0.position
    }

    /// The number, from 1, of the case that was being read.
    pub fn case(&self) -> Option<usize> {
        self.0.case
    }

    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            kind,
            message: message.into(),
            file: None,
            position: None,
            case: None,
            excerpt: None,
            remedy: None,
            closed_pipe: false,
            has_stand_in: false,
            is_stop: false,
        }))
    }

    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    pub(crate) fn too_large(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::SizeLimit, message)
    }

    /// Ends a method in the middle of a call, because a rival has won or its allowance of steps is
    /// used up. The scheduler that asked for it catches it, so it never reaches a user.
    pub(super) fn stop() -> Self {
        let mut error = Self::new(ErrorKind::Cancelled, "a method was stopped");
        error.0.is_stop = true;
        error
    }

    pub(super) fn is_stop(&self) -> bool {
        self.0.is_stop
    }

    pub(crate) fn solver(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Solver, message)
    }

    /// A failed read. A reader can pass on one of our own errors inside the `io::Error`.
    pub(crate) fn reading(cause: io::Error) -> Self {
        cause.downcast().unwrap_or_else(|cause| Self::input(format!("cannot read: {cause}")))
    }

    /// A failed write, with the same convention as [`Self::reading`].
    pub(crate) fn writing(cause: io::Error) -> Self {
        cause.downcast().unwrap_or_else(|cause| {
            let mut error = Self::new(ErrorKind::Write, format!("cannot write: {cause}"));
            error.0.closed_pipe = cause.kind() == io::ErrorKind::BrokenPipe;
            error
        })
    }

    /// Whether the work was too much, in time or in size.
    pub(crate) fn is_limit(&self) -> bool {
        matches!(self.kind(), ErrorKind::TimeLimit | ErrorKind::SizeLimit)
    }

    /// The message without its place.
    pub(crate) fn message(&self) -> &str {
        &self.0.message
    }

    pub(crate) fn is_closed_pipe(&self) -> bool {
        self.0.closed_pipe
    }

    pub(crate) fn at(mut self, position: Position, excerpt: Option<Excerpt>) -> Self {
        self.0.position = Some(position);
        self.0.excerpt = excerpt;
        self
    }

    pub(crate) fn at_if_known(self, position: Option<Position>) -> Self {
        position.into_iter().fold(self, |error, position| error.at(position, None))
    }

    pub(crate) fn with_advice(mut self, advice: &str) -> Self {
        self.0.message += &format!("; {advice}");
        self
    }

    pub(crate) fn with_remedy(mut self, remedy: Remedy) -> Self {
        self.0.remedy = Some(remedy);
        self
    }

    pub(crate) fn remedy(&self) -> Option<Remedy> {
        self.0.remedy
    }

    /// Notes that something has been printed in the place of the case's answer, which `advice` describes.
    pub(crate) fn with_stand_in(mut self, advice: &str) -> Self {
        self.0.has_stand_in = true;
        self.with_advice(advice)
    }

    pub(crate) fn has_stand_in(&self) -> bool {
        self.0.has_stand_in
    }

    /// Names the case, unless one is named already.
    pub(crate) fn in_case(mut self, case: usize) -> Self {
        self.0.case.get_or_insert(case);
        self
    }

    /// Names the file, unless one is named already.
    pub(crate) fn in_file(mut self, file: impl fmt::Display) -> Self {
        self.0.file.get_or_insert_with(|| file.to_string());
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { message, file, position, case, excerpt, .. } = &*self.0;
        let mut head = String::new();
        match (file, position) {
            (Some(file), Some(at)) => write!(head, "{file}:{}:{}: ", at.line, at.column)?,
            (Some(file), None) => write!(head, "{file}: ")?,
            (None, Some(at)) => write!(head, "{}:{}: ", at.line, at.column)?,
            (None, None) => {}
        }
        if let Some(case) = case {
            write!(head, "case {case}: ")?;
        }
        f.write_str(&one_line(&(head + message)))?;
        if let Some(Excerpt { before, after }) = excerpt {
            write!(f, "\n  | {before}{after}\n  | {}^", " ".repeat(before.chars().count()))?;
        }
        Ok(())
    }
}

impl std::error::Error for Error {}
