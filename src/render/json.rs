//! JSON: one object for each case, on one line.

use std::collections::BTreeMap;
use std::io::Write;

use serde::Serialize;

use crate::base::error::{Error, Result};
use crate::family::Answered;

#[derive(Serialize)]
struct Numbered<T> {
    case: usize,
    #[serde(flatten)]
    keys: T,
}

/// Writes the object that has `case` and the fields of `keys`.
pub(crate) fn write_line(case: usize, keys: impl Serialize, mut output: impl Write) -> Result<()> {
    let written = serde_json::to_writer(&mut output, &Numbered { case, keys });
    written.map_err(Into::into).and_then(|()| writeln!(output)).map_err(Error::writing)
}

/// Writes the object that has `case` and one string.
pub(crate) fn write_string(
    case: usize,
    key: &str,
    value: impl ToString,
    output: impl Write,
) -> Result<()> {
    write_line(case, BTreeMap::from([(key, value.to_string())]), output)
}

/// A JSON array of what an iterator yields. It is never held in memory, and the limits are checked as it is written.
pub(super) struct Each<'a, T>(Box<dyn Fn() -> Box<dyn Iterator<Item = T> + 'a> + 'a>);

impl<'a, T> Each<'a, T> {
    pub(super) fn of<I: Iterator<Item = T> + 'a>(items: impl Fn() -> I + 'a) -> Self {
        Self(Box::new(move || Box::new(items())))
    }
}

impl<T: Serialize> Serialize for Each<'_, T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

#[derive(Serialize)]
struct SolutionKeys<T> {
    #[serde(skip_serializing_if = "Option::is_none")]
    solved: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ambiguous: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tiles: Option<T>,
    /// In decimal, since many readers of JSON round large numbers.
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    winner: Option<char>,
    #[serde(skip_serializing_if = "Option::is_none")]
    grid: Option<Vec<String>>,
    #[serde(flatten)]
    shortfall: Option<Shortfall>,
}

/// How good a packing is that need not be the answer.
#[derive(Serialize)]
pub(crate) struct Shortfall {
    pub optimal: bool,
    pub uncovered: usize,
    pub least_uncovered: usize,
}

/// Writes a tiling by its tiles, and a game by its winners.
pub(crate) fn write_solution(
    case: usize,
    answer: Answered<'_>,
    shortfall: Option<Shortfall>,
    output: impl Write,
) -> Result<()> {
    let tiles = answer.tiles();
    let keys = SolutionKeys {
        solved: answer.is_impossible().then_some(false),
        ambiguous: answer.is_ambiguous().then_some(true),
        tiles: tiles
            .map(|(rules, tiles)| Each::of(move || tiles.laid(rules, answer.board.layout()))),
        count: answer.count().filter(|_| !answer.is_impossible()).map(|count| count.to_string()),
        winner: answer.winner_symbol(),
        grid: tiles.is_none().then(|| answer.grid()).flatten().map(|grid| grid.rows().collect()),
        shortfall,
    };
    write_line(case, keys, output)
}
