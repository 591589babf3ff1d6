//! The tables that every family has: `[input]`, `[judge]` and `[output]`.

use serde::Deserialize;
use toml::Spanned;

use crate::base::limits;
use crate::family::values::{Checked, Flaw, Symbols, WordOrList, flaw, number};
use crate::family::{Family, Field};
use crate::grid::{Map, SQUARE, Size};
use crate::judge::{
    Alphabet, CellForm, Framing, InputFormat, JudgeBounds, OnlySize, OutputFormat, PairOrder,
    Sizing, Template,
};

const USUAL_CASES: usize = 20;
const USUAL_SIDE: usize = 10;
const USUAL_SIDE_WITH_LAYERS: usize = 5;
const MOST_CELLS: i64 = limits::CELLS as i64;
const NEEDS_SIZE: &str = "needs a `size` other than \"none\" or a fixed one, such as \"rows-cols\"";

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case", expecting = "the table [input]")]
pub(super) struct InputTable {
    cases: Option<Spanned<Framing>>,
    size: Option<Spanned<WordOrList<Sizing, i64>>>,
    cells: Option<Spanned<bool>>,
    #[serde(default)]
    blank_line_before_case: bool,
    ragged: Option<Spanned<bool>>,
    listed: Option<Spanned<PairOrder>>,
    also_open: Option<Spanned<String>>,
    ignore: Option<Spanned<String>>,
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
    ambiguous: Option<Spanned<String>>,
}

impl InputTable {
    pub(super) fn validate(&self, family: &Family) -> Checked<InputFormat> {
        let cases = self.cases.as_ref().map_or(Framing::UntilEnd, |cases| *cases.get_ref());
        let (sizing, only_size) = self.sizing(family)?;
        let has_size = sizing != Sizing::None || matches!(only_size, Some(OnlySize::Fixed(_)));
        if let (Some(value), Framing::UntilZeros, Sizing::None) = (&self.cases, cases, sizing) {
            return flaw(
                value,
                format!("\"until-zeros\" ends at a size of zeros, so it {NEEDS_SIZE}"),
            );
        }
        let (grid, may_have_holes) = (family.grid(), family.allows_holes());
        if let Some(value) = self.size.as_ref().filter(|_| grid != &SQUARE && has_size) {
            let fault =
                format!("a board of {}s is a picture, with no `size` above it", grid.cell_name);
            return flaw(value, fault);
        }
        let ragged = self.ragged.as_ref().filter(|ragged| *ragged.get_ref());
        let cells = match (ragged, self.form_without_rows(sizing, family)?) {
            (Some(value), _) if !may_have_holes => {
                return flaw(value, "`ragged` is not for a conquest, whose board is a rectangle");
            }
            (Some(value), _) if family.has_regions() => {
                return flaw(
                    value,
                    "`ragged` cannot be used with regions, whose map is a rectangle",
                );
            }
            (Some(value), _) if has_size => {
                return flaw(
                    value,
                    "`ragged` is for bare boards, so it cannot be used with `size`",
                );
            }
            (_, Some(form)) => form,
            (None, None) if grid == &SQUARE => CellForm::Rows,
            _ => CellForm::Picture,
        };
        Ok(InputFormat {
            cases,
            sizing,
            only_size,
            grid,
            cells,
            could_be_ragged: cells == CellForm::Rows
                && !has_size
                && may_have_holes
                && !family.has_regions(),
            has_map: family.has_regions(),
            blank_line_before_case: self.blank_line_before_case,
            least_cells: family.least_cells(),
            alphabet: self.alphabet(family)?,
        })
    }

    /// The numbers above a board, and the one size that it can have.
    fn sizing(&self, family: &Family) -> Checked<(Sizing, Option<OnlySize>)> {
        let picture = family.picture_size();
        let Some(value) = &self.size else {
            return Ok((Sizing::None, picture.map(OnlySize::OfPicture)));
        };
        let (sizing, only_size) = match *value.get_ref() {
            WordOrList::Word(sizing) => (sizing, picture.map(OnlySize::OfPicture)),
            WordOrList::List(ref sides) => match sides[..] {
                [rows @ 1..=MOST_CELLS, cols @ 1..=MOST_CELLS] if rows * cols <= MOST_CELLS => (
                    Sizing::None,
                    Some(OnlySize::Fixed(Size { rows: rows as usize, cols: cols as usize })),
                ),
                _ => {
                    let limit = limits::grouped(limits::CELLS);
                    return flaw(
                        value,
                        format!(
                            "a fixed `size` is [rows, columns], with 1 to {limit} cells in all"
                        ),
                    );
                }
            },
        };
        let can_have = |size: Size| match only_size {
            Some(OnlySize::Fixed(fixed)) => fixed == size,
            _ => sizing.is_free() || sizing.of_extent(size.cols) == size,
        };
        match picture.filter(|&picture| !can_have(picture)) {
            Some(picture) => flaw(
                value,
                format!("the picture in `groups` is {picture}, which this `size` does not allow"),
            ),
            None => Ok((sizing, only_size)),
        }
    }

    fn alphabet(&self, family: &Family) -> Checked<Alphabet> {
        let (plain, mut taken) = (Alphabet::of(family, &[], &[]), Symbols::default());
        let mut further =
            |key, value: &Option<Spanned<String>>, is_reserved: &dyn Fn(u8) -> bool| {
                let Some(value) = value else { return Ok(Vec::new()) };
                let symbols = taken.many(key, value)?;
                let is_used = |&&one: &&u8| plain.read(one.into()) == Some(one) || is_reserved(one);
                match symbols.iter().find(is_used).copied().map(char::from) {
                    Some(used) => flaw(
                        value,
                        format!("`{used}` cannot be in `{key}`: it may be a part of a case"),
                    ),
                    None => Ok(symbols),
                }
            };
        if let Some(value) = self.also_open.as_ref().filter(|_| !family.allows_holes()) {
            return flaw(value, "`also-open` is not for a conquest, which has no `open`");
        }
        let also_open = further("also-open", &self.also_open, &|_| false)?;
        let is_in_sizes_or_maps = |symbol: u8| {
            symbol.is_ascii_alphanumeric() || family.has_regions() && symbol == Map::BAR
        };
        Ok(Alphabet::of(
            family,
            &also_open,
            &further("ignore", &self.ignore, &is_in_sizes_or_maps)?,
        ))
    }

    /// The form that `cells = false` or `listed` asks for. Neither has room for other symbols.
    fn form_without_rows(&self, sizing: Sizing, family: &Family) -> Checked<Option<CellForm>> {
        let (span, key, form) =
            match (self.cells.as_ref().filter(|cells| !cells.get_ref()), &self.listed) {
                (None, None) => return Ok(None),
                (Some(_), Some(value)) => {
                    return flaw(value, "`listed` cannot be used with `cells = false`");
                }
                (Some(value), None) => (value.span(), "`cells = false`", CellForm::Absent),
                (None, Some(value)) => {
                    (value.span(), "`listed`", CellForm::Listed(*value.get_ref()))
                }
            };
        let refusal = if form == CellForm::Absent {
            "`cells` cannot be false"
        } else {
            "`listed` cannot be used"
        };
        let message = if family.grid() != &SQUARE {
            format!("{key} is for squares: a board of {}s is a picture", family.grid().cell_name)
        } else if sizing == Sizing::None {
            format!("{key} {NEEDS_SIZE}")
        } else if let Some(reason) = family.why_cells_are_needed() {
            format!("{refusal}: {reason}")
        } else if form != CellForm::Absent && !family.has_clear_cells() {
            format!("{refusal}: it lists blocked cells, and these rules have no `blocked`")
        } else if !family.given_symbols().is_empty() {
            format!("{refusal}: with `givens`, the cells hold them")
        } else if family.optional().is_some() {
            format!("{refusal}: with `optional`, each board must mark its optional cells")
        } else {
            return Ok(Some(form));
        };
        Err(Flaw { span, message })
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
        let smallest = input.of_extent(least);
        let tighter = |one: Option<usize>, other| one.into_iter().chain(other).min();
        let mut rows = tighter(read("max-rows", &self.max_rows, smallest.sides.rows)?, side);
        let mut cols = tighter(read("max-cols", &self.max_cols, least)?, side);
        match input.sizing {
            Sizing::Side => [rows, cols] = [tighter(rows, cols); 2],
            Sizing::Length => rows = Some(1),
            _ => {}
        }
        let usual = if input.grid.has_layers { USUAL_SIDE_WITH_LAYERS } else { USUAL_SIDE };
        let stated = [rows, cols, side];
        let largest = smallest.map(|side, _| stated[side].unwrap_or(usual.max(least)));
        let sizes = [&self.max_size, &self.max_rows, &self.max_cols, &self.min_size];
        if let Some(value) = sizes.into_iter().flatten().next()
            && largest.area() > limits::CELLS
        {
            let limit = limits::grouped(limits::CELLS);
            return flaw(value, format!("a board of {largest} exceeds the limit of {limit} cells"));
        }
        let cases = if input.cases == Framing::Single { Some(1) } else { cases };
        let only = input.only_size.map(|only| only.size().into());
        let (smallest, largest) = (only.unwrap_or(smallest), only.unwrap_or(largest));
        Ok(JudgeBounds {
            max_cases: cases.unwrap_or(USUAL_CASES),
            smallest,
            largest,
            states_cases: cases.is_some(),
            states_lengths: stated.map(|most| most.is_some()),
        })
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
                "`{count}` cannot be used with `{grid}`; tilings can be counted under any rules without it",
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
        let ambiguous = match &self.ambiguous {
            Some(text) if !fields.contains(&Field::Count) => {
                return flaw(
                    text,
                    format!("`ambiguous` is only for tiling: a {name} has one answer"),
                );
            }
            Some(text) if counts => {
                return flaw(
                    text,
                    "`ambiguous` cannot be used with `{count}`, which would always be 0 or 1",
                );
            }
            Some(_) => Some(template(&self.ambiguous, "", &[], "`ambiguous`")?),
            None => None,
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
        Ok(OutputFormat { answer, impossible, ambiguous, winners, modulo })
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
