//! The rule-file format, schema 1: TOML in, validated [`Rules`] out.

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, Deserializer};

use super::{Bounds, Rules};
use crate::base::error::{Error, ErrorKind, Excerpt, Position, Result};
use crate::base::limits;
use crate::family::values::{Checked, Flaw, closest, flaw, number};
use crate::family::{Family, conquest, geography, tiling};
use crate::judge::{Alphabet, Cases, InputFormat, Piece, Sizing, Template};

const SCHEMA: i64 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "schema")]
    _schema: i64,
    title: Option<String>,
    input: InputTable,
    judge: Option<JudgeTable>,
    output: Spanned<OutputTable>,
    geography: Option<Spanned<geography::Table>>,
    tiling: Option<Spanned<tiling::Table>>,
    conquest: Option<Spanned<conquest::Table>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case", expecting = "the table [input]")]
struct InputTable {
    cases: Cases,
    size: Sizing,
    #[serde(default)]
    blank_line_before_case: bool,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case", expecting = "the table [judge]")]
struct JudgeTable {
    max_cases: Option<Spanned<i64>>,
    max_size: Option<Spanned<i64>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "the table [output]")]
struct OutputTable {
    answer: Spanned<String>,
    impossible: Option<Spanned<String>>,
}

pub(super) fn parse(text: &str) -> Result<Rules> {
    limits::check(text.len(), limits::RULE_BYTES, "the rule file", "bytes")?;
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\x1a');
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    validate(&text).map_err(|flaw| locate(flaw, &text))
}

fn validate(text: &str) -> Checked<Rules> {
    let document = DeTable::parse(text).map_err(|error| match text.contains('=') {
        true => reword(&error, text),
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
    let (answer, impossible) = templates(&file.output, &family)?;
    let input = InputFormat {
        cases: file.input.cases,
        sizing: file.input.size,
        blank_line_before_case: file.input.blank_line_before_case,
        alphabet: Alphabet::new(family.input_symbols(), &family.symbols()),
    };
    let bounds = bounds(&file.judge.unwrap_or_default(), input.sizing)?;
    Ok(Rules {
        source: text.to_owned(),
        title: file.title,
        input,
        bounds,
        answer,
        impossible,
        family,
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
            flaw(&file.output, format!("the rule file names no family; add {choice}"))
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

fn templates(
    table: &Spanned<OutputTable>,
    family: &Family,
) -> Checked<(Template, Option<Template>)> {
    let parse = |text: &Spanned<String>, content, owner: &str| {
        Template::parse(text.get_ref(), content, owner).or_else(|message| flaw(text, message))
    };
    let content = if matches!(family, Family::Conquest(_)) { Piece::Winner } else { Piece::Grid };
    let name = family.name();
    let answer =
        parse(&table.get_ref().answer, Some(content), &format!("the `answer` of a {name} puzzle"))?;
    let impossible = match (family, &table.get_ref().impossible) {
        (Family::Tiling(_), Some(text)) => Some(parse(text, None, "`impossible`")?),
        (Family::Tiling(_), None) => {
            return flaw(
                table,
                "missing key `impossible`: the text for a board that cannot be tiled",
            );
        }
        (_, Some(text)) => {
            return flaw(
                text,
                format!("`impossible` is only for tiling: a {name} always has an answer"),
            );
        }
        (_, None) => None,
    };
    Ok((answer, impossible))
}

fn bounds(table: &JudgeTable, sizing: Sizing) -> Checked<Bounds> {
    let mut bounds = Bounds { max_cases: 20, max_size: 10 };
    if let Some(value) = &table.max_cases {
        bounds.max_cases = number("max-cases", value, 1)?;
    }
    if let Some(value) = &table.max_size {
        bounds.max_size = number("max-size", value, 1)?;
        if sizing.of_extent(bounds.max_size).area() > limits::CELLS {
            let limit = limits::grouped(limits::CELLS);
            return flaw(
                value,
                format!("a board of this `max-size` exceeds the limit of {limit} cells"),
            );
        }
    }
    Ok(bounds)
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
    } else if line.contains('\u{a0}') {
        message += "; this line has a no-break space, which TOML does not take for a space";
    }
    Flaw { span, message }
}

pub(super) fn locate(flaw: Flaw, text: &str) -> Error {
    let (before, after) = text.split_at(text.floor_char_boundary(flaw.span.start));
    let line = before.matches('\n').count() + 1;
    let before = before.rsplit('\n').next().unwrap_or_default();
    let excerpt = Excerpt::new(before, after.lines().next().unwrap_or_default());
    let position = Position { line, column: before.chars().count() + 1 };
    Error::new(ErrorKind::Rules, flaw.message).at(position, Some(excerpt))
}
