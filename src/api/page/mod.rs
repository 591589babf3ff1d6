//! The questions of the page in `bindings/web`, and their answers, both in JSON.
//!
//! Each question brings the rules and the board that it needs, and nothing is kept between two. So the page stops a long one by
//! ending the worker that runs it. Cells are `[row, col]` from 1. `bindings/web/src/protocol.ts` has the same
//! types, and a test of the page holds the two against each other. Both ship together, so they may change freely.

mod board;
mod drawing;
mod judge;
mod model;
mod play;
mod tilings;

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Options, cell_at};
use crate::base::error::{Error, ErrorKind, Result};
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
    Challenge { seed: u64 },
    Card { rows: Vec<String> },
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
    options: Options,
}

impl Page {
    /// The board, if the rules allow it and the page can draw it. An error names its cell in words, since a line
    /// and a column would pass for a place in the rule file.
    fn board(&self) -> Result<Board> {
        self.rules.board(&self.rows).and_then(drawing::drawable).map_err(|error| {
            match error.position() {
                Some(at) => Error::input(format!(
                    "the board does not fit the rules at ({},{}): {}",
                    at.line,
                    at.column,
                    error.message()
                )),
                None => error,
            }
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
    if rules.input.has_map {
        return Err(Error::input("this page cannot draw a map, so its rules can have no regions"));
    }
    let limit = request.seconds.and_then(|seconds| Duration::try_from_secs_f32(seconds).ok());
    let options = limit.into_iter().fold(options.any(request.any), Options::time_limit);
    let page = Page { rules, rows: request.board, options };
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
        Question::Challenge { seed } => page.challenge(seed),
        Question::Card { rows } => page.card(rows),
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

/// The name and the title of each built-in puzzle that the page can draw.
fn builtins() -> Result<Value> {
    let mut known = Vec::new();
    for name in Rules::builtin_names() {
        let rules = Rules::builtin(name)?;
        known.extend((!rules.input.has_map).then(|| json!([name, rules.title()])));
    }
    Ok(known.into())
}

/// A board as the page keeps it.
fn rows(board: &Board, rules: &Rules) -> Vec<String> {
    board
        .clone()
        .shown_in(rules.input.alphabet.symbols)
        .to_string()
        .lines()
        .map(String::from)
        .collect()
}
