//! The tables that every family has: `[input]`, `[judge]` and `[output]`.

use serde::Deserialize;
use toml::Spanned;

use crate::base::limits;
use crate::family::values::{Checked, flaw, number};
use crate::family::{Family, Field};
use crate::grid::Size;
use crate::judge::{Alphabet, Framing, InputFormat, JudgeBounds, OutputFormat, Sizing, Template};

const USUAL_CASES: usize = 20;
const USUAL_SIDE: usize = 10;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case", expecting = "the table [input]")]
pub(super) struct InputTable {
    cases: Option<Spanned<Framing>>,
    size: Option<Sizing>,
    cells: Option<Spanned<bool>>,
    #[serde(default)]
    blank_line_before_case: bool,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case", expecting = "the table [judge]")]
pub(super) struct JudgeTable {
    max_cases: Option<Spanned<i64>>,
    min_size: Option<Spanned<i64>>,
    max_size: Option<Spanned<i64>>,
    max_rows: Option<Spanned<i64>>,
    max_cols: Option<Spanned<i64>>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "the table [output]")]
pub(super) struct OutputTable {
    answer: Option<Spanned<String>>,
    impossible: Option<Spanned<String>>,
    first: Option<Spanned<String>>,
    second: Option<Spanned<String>>,
    modulo: Option<Spanned<i64>>,
}

impl InputTable {
    pub(super) fn validate(&self, family: &Family) -> Checked<InputFormat> {
        let cases = self.cases.as_ref().map_or(Framing::UntilEnd, |cases| *cases.get_ref());
        let sizing = self.size.unwrap_or(Sizing::None);
        let needs_size = "needs a `size` other than \"none\", such as \"rows-cols\"";
        if let (Some(value), Framing::UntilZeros, Sizing::None) = (&self.cases, cases, sizing) {
            return flaw(
                value,
                format!("\"until-zeros\" ends at a size of zeros, so it {needs_size}"),
            );
        }
        let without_cells = self.cells.as_ref().filter(|cells| !cells.get_ref());
        if let Some(value) = without_cells {
            if sizing == Sizing::None {
                return flaw(value, format!("`cells = false` {needs_size}"));
            }
            if let Some(reason) = family.why_cells_are_needed() {
                return flaw(value, format!("`cells` cannot be false: {reason}"));
            }
            if !family.given_symbols().is_empty() {
                return flaw(value, "`cells` cannot be false: with `givens`, the cells hold them");
            }
        }
        Ok(InputFormat {
            cases,
            sizing,
            has_cells: without_cells.is_none(),
            blank_line_before_case: self.blank_line_before_case,
            alphabet: Alphabet::of(family),
        })
    }
}

impl JudgeTable {
    pub(super) fn validate(&self, input: &InputFormat) -> Checked<JudgeBounds> {
        let read = |key, value: &Option<Spanned<i64>>, least| {
            value.as_ref().map(|value| number(key, value, least)).transpose()
        };
        let cases = read("max-cases", &self.max_cases, 1)?;
        let least = read("min-size", &self.min_size, 1)?.unwrap_or(1);
        let side = read("max-size", &self.max_size, least)?;
        let smallest = input.sizing.of_extent(least);
        let tighter = |one: Option<usize>, other| one.into_iter().chain(other).min();
        let mut rows = tighter(read("max-rows", &self.max_rows, smallest.rows)?, side);
        let mut cols = tighter(read("max-cols", &self.max_cols, least)?, side);
        match input.sizing {
            Sizing::Side => [rows, cols] = [tighter(rows, cols); 2],
            Sizing::Length => rows = Some(1),
            _ => {}
        }
        let usual = USUAL_SIDE.max(least);
        let largest = Size { rows: rows.unwrap_or(usual), cols: cols.unwrap_or(usual) };
        let sizes = [&self.max_size, &self.max_rows, &self.max_cols, &self.min_size];
        if let Some(value) = sizes.into_iter().flatten().next()
            && largest.area() > limits::CELLS
        {
            let limit = limits::grouped(limits::CELLS);
            return flaw(value, format!("a board of {largest} exceeds the limit of {limit} cells"));
        }
        let cases = if input.cases == Framing::Single { Some(1) } else { cases };
        let stated = [cases, rows, cols].map(|most| most.is_some());
        Ok(JudgeBounds { max_cases: cases.unwrap_or(USUAL_CASES), smallest, largest, stated })
    }
}

impl OutputTable {
    pub(super) fn validate(&self, family: &Family) -> Checked<OutputFormat> {
        let (name, fields) = (family.name(), family.fields());
        let usual = if fields[0] == Field::Winner { "{winner}\n" } else { "{grid}\n\n" };
        let answer =
            template(&self.answer, usual, fields, &format!("the `answer` of a {name} puzzle"))?;
        let counts = answer.shows(Field::Count);
        if let Some(text) = self.answer.as_ref().filter(|_| counts && answer.shows(Field::Grid)) {
            return flaw(
                text,
                "`{count}` cannot be used with `{grid}`; `gridsolve count` counts for any rules",
            );
        }
        let impossible = match (&self.impossible, fields.contains(&Field::Count)) {
            (Some(text), false) => {
                return flaw(
                    text,
                    format!("`impossible` is only for tiling: a {name} always has an answer"),
                );
            }
            (None, is_tiling) if counts || !is_tiling => None,
            (text, _) => Some(template(text, "impossible\n\n", &[], "`impossible`")?),
        };
        let modulo = match &self.modulo {
            Some(value) if !counts => {
                return flaw(value, "`modulo` needs `{count}` in the `answer`");
            }
            Some(value) if *value.get_ref() < 1 => {
                return flaw(value, "`modulo` must be at least 1");
            }
            value => value.as_ref().map(|value| value.get_ref().unsigned_abs()),
        };
        let winners = self.winners(family, &answer)?;
        Ok(OutputFormat { answer, impossible, winners, modulo })
    }

    fn winners(&self, family: &Family, answer: &Template) -> Checked<[String; 2]> {
        let symbols = family.winner_symbols().unwrap_or_default();
        let mut words = symbols.map(|symbol| char::from(symbol).to_string());
        let keys = [("first", &self.first), ("second", &self.second)];
        for ((key, value), word) in keys.into_iter().zip(&mut words) {
            let Some(value) = value else { continue };
            if !answer.shows(Field::Winner) {
                return flaw(
                    value,
                    format!("`{key}` is a word for `{{winner}}`, which the `answer` does not have"),
                );
            }
            word.clone_from(value.get_ref());
            if word.trim().is_empty() || word.chars().any(|c| c.is_control() || c == '\u{feff}') {
                return flaw(value, format!("`{key}` must be visible text on one line"));
            }
        }
        let visible = |word: &str| word.replace(' ', "");
        match self.second.as_ref().or(self.first.as_ref()) {
            Some(value) if visible(&words[0]) == visible(&words[1]) => {
                flaw(value, "the words for the two winners must differ")
            }
            _ => Ok(words),
        }
    }
}

fn template(
    text: &Option<Spanned<String>>,
    usual: &str,
    fields: &[Field],
    owner: &str,
) -> Checked<Template> {
    let usual = Spanned::new(0..0, usual.to_owned());
    let text = text.as_ref().unwrap_or(&usual);
    Template::parse(text.get_ref(), fields, owner).or_else(|message| flaw(text, message))
}
