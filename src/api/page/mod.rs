//! The questions of the page in `bindings/web`, and their answers, both in JSON.
//!
//! Each question brings the rules and the board that it needs, and nothing is kept between two. So the page stops a long one by
//! ending the worker that runs it. Cells are `[row, col]` from 1. `bindings/web/src/protocol.ts` has the same
//! types, and a test of the page holds the two against each other. Both ship together, so they may change freely.

mod attempt;
mod board;
mod cards;
mod drawing;
mod judge;
mod model;
mod pieces;
mod play;
mod tables;
mod tilings;

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Options, cell_at};
use crate::base::error::{Error, ErrorKind, Result};
use crate::family::tiling::Level;
use crate::grid::{Board, Cell};
use crate::render::parts::Parts;
use crate::render::picture::Medium;
use crate::render::svg;
use crate::rules::Rules;

#[derive(Deserialize)]
struct Request {
    rules: Option<RuleFile>,
    #[serde(default)]
    board: Vec<String>,
    /// Under rules with regions: the region of each cell.
    map: Option<Vec<String>>,
    /// Whether any tiling will do, in place of the smallest.
    #[serde(default)]
    any: bool,
    /// A time limit.
    seconds: Option<f32>,
    #[serde(flatten)]
    question: Question,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum RuleFile {
    Builtin(String),
    Text(String),
}

/// The function that answers each says what it means.
#[derive(Deserialize)]
#[serde(
    tag = "ask",
    rename_all = "camelCase",
    rename_all_fields = "camelCase",
    deny_unknown_fields
)]
enum Question {
    Builtins,
    Describe,
    Geometry { grid: String },
    Reshape(drawing::Reshape),
    Solve,
    Explain { at: Option<Place> },
    ExplainInFile { at: Option<Place> },
    Count { distinct: bool },
    Tilings { distinct: bool, page: usize },
    Ground,
    Challenge { seed: u64, level: Option<Level> },
    Booklet { seed: u64, level: Option<Level>, cards: usize, first: cards::Card },
    Start { drawn: Vec<Vec<Place>> },
    Attempt(attempt::Attempt),
    Hint { fixed: Vec<attempt::Move>, moves: Vec<attempt::Move>, crosses: Vec<Place> },
    Pieces,
    Rewrite { pieces: Vec<pieces::Draft> },
    Formula,
    Clauses { group: usize, skip: usize, take: usize },
    Queries,
    Graph,
    File { format: model::FileFormat },
    Decode,
    Grade,
    Play(play::Request),
    Run,
    Case { number: usize },
    Check { ignore_whitespace: bool },
}

#[derive(Clone, Copy, Deserialize)]
struct Place(usize, usize);

impl Place {
    fn cell(self) -> Cell {
        cell_at((self.0.wrapping_sub(1), self.1.wrapping_sub(1)))
    }
}

/// What every answer starts from.
struct Page {
    rules: Rules,
    rows: Vec<String>,
    map: Option<Vec<String>>,
    options: Options,
}

impl Page {
    /// The board, if the rules allow it and the page can draw it. An error names its cell in words, since a line
    /// and a column would pass for a place in the rule file.
    fn board(&self) -> Result<Board> {
        let map = self.map.as_ref().filter(|_| self.rules.input.has_map);
        let starts = Vec::from_iter(map.into_iter().flatten().map(|row| format!("{row} | ")));
        let start = |row: usize| starts.get(row).map_or("", String::as_str);
        let rows = Vec::from_iter(
            self.rows.iter().enumerate().map(|(row, text)| format!("{}{text}", start(row))),
        );
        self.rules.board(&rows).and_then(drawing::drawable).map_err(|error| {
            let Some(at) = error.position() else { return error };
            let col =
                at.column.checked_sub(start(0).len()).filter(|&col| col > 0).unwrap_or(at.column);
            Error::input(format!(
                "the board does not fit the rules at ({},{col}): {}",
                at.line,
                error.message()
            ))
        })
    }
}

/// Gives `{"value": ...}`, or `{"error": ...}`. Some questions read `files`: a judge's input and an output, a
/// formula, or a SAT solver's result. This is not part of the library's interface.
pub fn answer_page(request: &str, files: [&[u8]; 2], options: Options) -> String {
    let request = serde_json::from_str(request)
        .map_err(|cause| Error::input(format!("the request is damaged: {cause}")));
    match request.and_then(|request| answer(request, files, options)) {
        Ok(value) => json!({ "value": value }),
        Err(error) => json!({ "error": {
            "message": error.to_string(),
            "line": error.position().map(|at| at.line),
            "column": error.position().map(|at| at.column),
            "isTimeLimit": error.kind() == ErrorKind::TimeLimit,
        }}),
    }
    .to_string()
}

fn answer(request: Request, files: [&[u8]; 2], options: Options) -> Result<Value> {
    let rules = match (&request.question, &request.rules) {
        (Question::Builtins, _) => return builtins(),
        (Question::Geometry { grid }, _) => return drawing::geometry(grid, &request.board),
        (_, Some(RuleFile::Builtin(name))) => Rules::builtin(name)?,
        (_, Some(RuleFile::Text(text))) => Rules::from_toml(text)?,
        (_, None) => return Err(Error::input("the request has no rules")),
    };
    let limit = request.seconds.and_then(|seconds| Duration::try_from_secs_f32(seconds).ok());
    let options = limit.into_iter().fold(options.any(request.any), Options::time_limit);
    let page = Page { rules, rows: request.board, map: request.map, options };
    match request.question {
        Question::Builtins | Question::Geometry { .. } => unreachable!("these need no rules"),
        Question::Describe => Ok(page.describe()),
        Question::Reshape(wish) => page.reshape(&wish),
        Question::Solve => page.solve(),
        Question::Explain { at } => {
            Ok(json!(Parts::of(&page.explain(at.map(Place::cell), Medium::Page)?)))
        }
        Question::ExplainInFile { at } => {
            Ok(svg(&page.explain(at.map(Place::cell), Medium::Slide)?).into())
        }
        Question::Count { distinct } => page.count(distinct),
        Question::Tilings { distinct, page: number } => page.tilings(distinct, number),
        Question::Ground => page.ground(),
        Question::Challenge { seed, level } => page.challenge(seed, level),
        Question::Booklet { seed, level, cards, first } => page.booklet(seed, level, cards, first),
        Question::Start { drawn } => page.start(&drawn),
        Question::Attempt(attempt) => page.attempt(&attempt),
        Question::Hint { fixed, moves, crosses } => page.hint(&fixed, &moves, &crosses),
        Question::Pieces => page.pieces(),
        Question::Rewrite { pieces } => page.rewrite(&pieces),
        Question::Formula => page.formula(),
        Question::Clauses { group, skip, take } => page.clauses(group, skip, take),
        Question::Queries => page.queries(),
        Question::Graph => page.graph(),
        Question::File { format } => page.file(format),
        Question::Decode => page.decode(files[0]),
        Question::Grade => page.grade(files[0]),
        Question::Play(request) => page.play(&request),
        Question::Run => page.run(files[0]),
        Question::Case { number } => page.case(files[0], number),
        Question::Check { ignore_whitespace } => page.check(files, ignore_whitespace),
    }
}

/// The name and the title of each built-in puzzle.
fn builtins() -> Result<Value> {
    Rules::builtin_names().map(|name| Ok(json!([name, Rules::builtin(name)?.title()]))).collect()
}

fn rows(board: &Board, symbols: [u8; 2]) -> Vec<String> {
    board.without_map().shown_in(symbols).to_string().lines().map(String::from).collect()
}

/// A board as the page keeps it: its rows, and apart from those its map.
fn board_json(board: &Board, rules: &Rules) -> Value {
    let map = board.map().map(|map| Vec::from_iter(map.rows().map(String::from_utf8_lossy)));
    json!({ "board": rows(board, rules.input.alphabet.symbols), "map": map })
}
