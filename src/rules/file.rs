//! The rule-file format, schema 1: TOML in, validated [`Rules`] out.

use std::collections::BTreeSet;
use std::io::Read;

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use super::Rules;
use super::tables::{InputTable, JudgeTable, OutputTable};
use crate::base::error::{Error, ErrorKind, Excerpt, Position, Result};
use crate::base::limits;
use crate::base::text::read_text;
use crate::family::values::{Checked, Flaw, closest, flaw};
use crate::family::{Family, conquest, geography, tiling};

const SCHEMA: i64 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    schema: Spanned<i64>,
    title: Option<String>,
    #[serde(default)]
    input: InputTable,
    #[serde(default)]
    judge: JudgeTable,
    #[serde(default)]
    output: OutputTable,
    geography: Option<Spanned<geography::Table>>,
    tiling: Option<Spanned<tiling::Table>>,
    conquest: Option<Spanned<conquest::Table>>,
}

/// Validates a rule file in any of the encodings that judge input may have.
pub(super) fn read(source: impl Read) -> Result<Rules> {
    let bytes = read_text(source, limits::RULE_BYTES + 1).map_err(Error::reading)?;
    limits::check(bytes.len(), limits::RULE_BYTES, "the rule file", "bytes")?;
    let text = String::from_utf8_lossy(&bytes);
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\x1a');
    let unreadable = |at: usize, message: &str| Err(Flaw { span: at..at, message: message.into() });
    match (str::from_utf8(&bytes), text.find('\0')) {
        (Err(error), _) => {
            unreadable(error.valid_up_to(), "the file is not valid UTF-8 here; save it as UTF-8")
        }
        (_, Some(at)) => {
            unreadable(at, "a NUL byte: this is not text, or is UTF-16 without a byte-order mark")
        }
        _ => validate(text),
    }
    .map_err(|flaw| locate(flaw, text))
}

fn validate(text: &str) -> Checked<Rules> {
    let document = DeTable::parse(text).map_err(|error| match text.contains('=') {
        true => bare_word(text).unwrap_or_else(|| reword(&error, text)),
        false => Flaw {
            span: 0..0,
            message: format!(
                "this is not a rule file; name the puzzle first ({})",
                super::builtin::listing()
            ),
        },
    })?;
    // A newer file is expected to have keys that this release does not know, so this comes first.
    check_schema(document.get_ref())?;
    let file =
        File::deserialize(Deserializer::from(document)).map_err(|error| reword(&error, text))?;
    let family = family(&file)?;
    let input = file.input.validate(&family)?;
    Ok(Rules {
        source: text.to_owned(),
        title: file.title,
        output: file.output.validate(&family)?,
        bounds: file.judge.validate(&input)?,
        input,
        family: family.into(),
    })
}

fn check_schema(document: &DeTable<'_>) -> Checked<()> {
    let Some(value) = document.get("schema") else {
        // Leave a misspelling of the key to be reported as one.
        if document.keys().any(|key| closest(key.get_ref(), ["schema"].into_iter()).is_some()) {
            return Ok(());
        }
        return Err(Flaw {
            span: 0..0,
            message: format!("missing key `schema`; begin with `schema = {SCHEMA}`"),
        });
    };
    match value.get_ref().as_integer().and_then(|n| i64::from_str_radix(n.as_str(), n.radix()).ok())
    {
        Some(SCHEMA) => Ok(()),
        Some(newer) if newer > SCHEMA => flaw(
            value,
            format!(
                "schema {newer} is newer than this gridsolve, which reads schema {SCHEMA}; upgrade gridsolve"
            ),
        ),
        _ => flaw(value, format!("`schema` must be the number {SCHEMA}")),
    }
}

fn family(file: &File) -> Checked<Family> {
    let choice = "exactly one of [geography], [tiling] and [conquest]";
    match (&file.geography, &file.tiling, &file.conquest) {
        (Some(table), None, None) => table.get_ref().validate().map(Family::Geography),
        (None, Some(table), None) => table.get_ref().validate().map(Family::Tiling),
        (None, None, Some(table)) => table.get_ref().validate().map(Family::Conquest),
        (None, None, None) => {
            flaw(&file.schema, format!("the rule file names no family; add {choice}"))
        }
        (a, b, c) => {
            let spans = [
                a.as_ref().map(Spanned::span),
                b.as_ref().map(Spanned::span),
                c.as_ref().map(Spanned::span),
            ];
            let span =
                spans.into_iter().flatten().max_by_key(|span| span.start).unwrap_or_default();
            Err(Flaw {
                span,
                message: format!("the rule file names more than one family; keep {choice}"),
            })
        }
    }
}

/// The flaw, if the first is a value that is a bare word, such as `yes`, `True` or `BCD`. Quotes mend that only
/// where a string is wanted. So the file is read as if it had them, and what is wrong then is the better message.
fn bare_word(text: &str) -> Option<Flaw> {
    let (mut document, errors) = DeTable::parse_recoverable(text);
    let starts = BTreeSet::from_iter(errors.iter().filter_map(|error| Some(error.span()?.start)));
    let (mut values, mut words) =
        (Vec::from_iter(document.get_mut().iter_mut().map(|entry| entry.1)), Vec::new());
    while let Some(value) = values.pop() {
        let (span, word) = (value.span(), text.get(value.span()).unwrap_or_default());
        match value.get_mut() {
            DeValue::Table(table) => values.extend(table.iter_mut().map(|entry| entry.1)),
            DeValue::Array(array) => values.extend(array.iter_mut()),
            scalar
                if starts.contains(&span.start)
                    && !word.starts_with(|one: char| {
                        one.is_ascii_digit() || "\"'“‘\u{a0}".contains(one)
                    }) =>
            {
                *scalar = DeValue::String(word.into());
                words.push(span);
            }
            _ => {}
        }
    }
    let span = words.iter().find(|word| starts.first() == Some(&word.start))?.clone();
    let message = match (&text[span.clone()], File::deserialize(Deserializer::from(document))) {
        ("", _) => "a value is missing; `#` begins a comment, unless it is in quotes".into(),
        (_, Err(misfit)) if words.len() == starts.len() => return Some(reword(&misfit, text)),
        (word, _) => format!("a string needs quotes, as in \"{word}\""),
    };
    Some(Flaw { span, message })
}

/// Puts a message of toml or serde into the manual's terms, with a guess at what was meant.
fn reword(error: &toml::de::Error, text: &str) -> Flaw {
    let span = error.span().unwrap_or_default();
    let mut message = error.message().to_owned();
    for (theirs, ours) in [
        ("unknown field", "unknown key"),
        ("missing field", "missing key"),
        ("unknown variant", "unknown value"),
        ("expected i64", "expected a whole number"),
        ("expected a boolean", "expected true or false, in lower case and without quotes"),
        (
            "invalid type: sequence, expected a string",
            "expected a string in quotes, such as \"BCD\", and not a list",
        ),
        ("expected a sequence", "expected a list in square brackets"),
    ] {
        message = message.replacen(theirs, ours, 1);
    }
    // Such a message quotes the word that was found, and then the words that are allowed.
    let mut quoted = message.split('`').skip(1).step_by(2);
    if message.starts_with("unknown ")
        && let Some(guess) = quoted.next().and_then(|found| closest(found, quoted))
    {
        message = format!("{message}; did you mean `{guess}`?");
    }
    let line = text.get(span.start..).unwrap_or_default().lines().next().unwrap_or_default();
    if line.contains(['“', '”', '‘', '’']) {
        message += "; TOML needs straight quotes (\"), not curly ones";
    } else if text.lines().any(|line| line.starts_with("```")) {
        message += "; the lines of three backticks are Markdown, and not part of a rule file";
    } else if line.contains('\u{a0}') {
        message += "; this line has a no-break space, which TOML does not take for a space";
    }
    Flaw { span, message }
}

fn locate(flaw: Flaw, text: &str) -> Error {
    let (before, after) = text.split_at(text.floor_char_boundary(flaw.span.start));
    let position = Position { line: 1, column: 1 }.after(before.as_bytes());
    let before = before.rsplit('\n').next().unwrap_or_default();
    let excerpt = Excerpt::new(before, after.lines().next().unwrap_or_default());
    Error::new(ErrorKind::Rules, flaw.message).at(position, Some(excerpt))
}
