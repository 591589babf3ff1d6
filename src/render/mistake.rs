//! Shows a mistake: its verdict, and then the place.

use serde::Serialize;

use super::picture::{Mark, Medium, Panel, Picture, Viewport};
use super::symbols::square_of;
use super::tiling::Scene;
use crate::base::error::{Position, printable};
use crate::family::Finding;
use crate::grid::{Board, Cell, Grid, SQUARE, Size};
use crate::rules::Rules;

/// Characters shown on each side of the first difference in a line.
const REACH: usize = 36;
/// Two panels of this size fit side by side.
const ROOM: Size = Size { rows: 15, cols: 15 };

/// What is wrong with one case of someone's output.
#[derive(Clone)]
pub(crate) struct Diagnosis {
    pub case: usize,
    pub verdict: &'static str,
    /// Where in the output the evidence starts.
    pub start: Position,
    pub evidence: Evidence,
}

#[derive(Clone)]
pub(crate) enum Evidence {
    /// A well-formed answer, with its grid and the right one where the text has grids.
    Answer {
        board: Box<Board>,
        finding: Finding,
        grids: [Option<Grid>; 2],
    },
    Text {
        expected: Vec<u8>,
        given: Vec<u8>,
    },
}

#[derive(Serialize)]
struct Json<'a> {
    verdict: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    cells: &'a [Cell],
}

/// The JSON keys of a case, which is right if there is no `mistake`.
pub(crate) fn json(mistake: Option<&Diagnosis>) -> impl Serialize {
    let Some(mistake) = mistake else {
        return Json { verdict: "ok", line: None, message: None, cells: &[] };
    };
    let (message, cells) = match &mistake.evidence {
        Evidence::Answer { finding, .. } => (finding.sentence.clone(), &finding.cells[..]),
        Evidence::Text { expected, given } => (compare_lines(mistake, expected, given), &[][..]),
    };
    Json { verdict: mistake.verdict, line: Some(mistake.start.line), message: Some(message), cells }
}

/// Text with color codes.
pub(crate) fn describe(mistake: &Diagnosis, rules: &Rules) -> String {
    let (picture, lines) = show(mistake, rules);
    super::text(&picture) + &lines
}

/// Its picture, and the lines that differ if it is in the text and not on a board.
pub(crate) fn show(mistake: &Diagnosis, rules: &Rules) -> (Picture, String) {
    let mut picture = Picture {
        title: format!("case {}: {}", mistake.case, mistake.verdict),
        ..Picture::default()
    };
    match &mistake.evidence {
        Evidence::Answer { board, finding, grids } => {
            picture.story.push(finding.sentence.clone());
            picture.rows.push(panels(board, grids, &finding.cells, rules));
            (picture, String::new())
        }
        Evidence::Text { expected, given } => (picture, compare_lines(mistake, expected, given)),
    }
}

/// The two grids as far as there are any, or else the board.
fn panels(board: &Board, grids: &[Option<Grid>; 2], cells: &[Cell], rules: &Rules) -> Vec<Panel> {
    let fits_twice = board.rows() > 1 && board.layout().grid == &SQUARE;
    let room = if fits_twice { ROOM } else { Medium::Terminal.room(board, true) };
    let center = cells.first().copied().or_else(|| board.set_cells().next());
    let viewport = Viewport::centered(board.size(), center.unwrap_or_default(), room);
    let panel = |caption, grid: &Grid| {
        Panel::new(caption, board, viewport, |cell| {
            let mark = if cells.binary_search(&cell).is_ok() { Mark::Pointed } else { Mark::None };
            let square = square_of(grid.get(cell), &rules.family).marked(mark);
            match rules.family.tiling() {
                Some(rules) => Scene { rules, board, medium: Medium::Terminal }
                    .with_label_and_groups(cell, square),
                None => square,
            }
        })
    };
    if grids.iter().all(Option::is_none) {
        return vec![panel("The board", &Grid::of_board(board, rules.family.input_symbols()))];
    }
    let captioned = ["The output", "The right answer"].into_iter().zip(grids);
    captioned.filter_map(|(caption, grid)| Some(panel(caption, grid.as_ref()?))).collect()
}

/// The first line in which the two texts differ, with its blank space made visible.
fn compare_lines(mistake: &Diagnosis, expected: &[u8], given: &[u8]) -> String {
    let (expected, given) = (String::from_utf8_lossy(expected), String::from_utf8_lossy(given));
    let same: usize = expected
        .chars()
        .zip(given.chars())
        .take_while(|(one, other)| one == other)
        .map(|(one, _)| one.len_utf8())
        .sum();
    let before = given[..same].rsplit('\n').next().unwrap_or_default();
    let shown: String = before.chars().skip(before.chars().count().saturating_sub(REACH)).collect();
    let show = |text: &str| {
        let rest = text[same..].split_inclusive('\n').next().unwrap_or_default();
        let visible =
            shown.chars().chain(rest.chars().take(REACH)).map(|character| match character {
                ' ' => '·',
                '\t' => '→',
                '\n' => '⏎',
                other => printable(other),
            });
        Some(visible.collect::<String>())
            .filter(|line| !line.is_empty())
            .unwrap_or_else(|| "(nothing)".into())
    };
    let Position { line, column } = mistake.start.after(given[..same].as_bytes());
    format!(
        "At line {line}, column {column} of the output:\n  expected  {}\n  found     {}\n{:>width$}\n",
        show(&expected),
        show(&given),
        '^',
        width = 13 + shown.chars().count()
    )
}
