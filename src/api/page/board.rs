//! Drawing a board, its answer, and the reason for that.

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::{Page, Sides, rows};
use crate::api::written;
use crate::base::error::{Error, Result, counted};
use crate::base::limits;
use crate::family::Answered;
use crate::grid::{Board, Cell, Dimensions, Drawing, Grid};
use crate::judge::{CellForm, Sizing};
use crate::render::parts::{self, Parts};
use crate::render::picture::{Mark, Medium, Panel, Sign, Viewport};
use crate::render::symbols::square_of;
use crate::render::tiling::{Scene, no_tiling};
use crate::render::{ExplainFormat, ExplainRequest, svg};
use crate::rules::Rules;
use crate::tools::generate::Generator;

/// The name and the title of each built-in puzzle.
pub(super) fn builtins() -> Result<Value> {
    Rules::builtin_names().map(|name| Ok(json!([name, Rules::builtin(name)?.title()]))).collect()
}

/// Fails unless all of `board` fits in a picture.
pub(super) fn drawable(board: Board) -> Result<Board> {
    let (size, room) = (board.size(), Medium::Slide.room(&board, true));
    match size.rows <= room.rows && size.cols <= room.cols {
        true => Ok(board),
        false => Err(Error::too_large(format!(
            "the board's picture is {size}, and this page draws at most {room}; the command takes far larger ones"
        ))),
    }
}

impl Page {
    /// The rules, the symbols that a cell can be painted with, and the names of the sides that a board has.
    pub(super) fn describe(&self) -> Value {
        let (rules, family) = (&self.rules, &*self.rules.family);
        let [clear, set] = family.input_symbols();
        let meanings = if family.allows_holes() {
            ["blocked", "open"]
        } else {
            ["second player", "first player"]
        };
        let given = if family.start().is_some() { "start" } else { "given" };
        let others = family.optional().map(|symbol| (symbol, "optional"));
        let others =
            others.into_iter().chain(family.given_symbols().iter().map(|&symbol| (symbol, given)));
        let brush = |(symbol, meaning)| {
            let sign = parts::sign(&Sign::Square(square_of(symbol, family)));
            json!({ "symbol": char::from(symbol), "meaning": meaning, "sign": sign, "isUnique": Some(symbol) == family.start() })
        };
        json!({
            "source": rules.source(),
            "title": rules.title(),
            "about": about(rules.source()),
            "family": rules.family(),
            "open": char::from(set),
            "blocked": char::from(clear),
            "hasGivens": rules.tiling_with_givens().is_ok(),
            "brushes": Vec::from_iter([clear, set].into_iter().zip(meanings).chain(others).map(brush)),
            "sides": Vec::from_iter(self.sides().iter().map(|side| side.0)),
        })
    }

    /// The lengths that a board's size has: their names, and their indices among rows, columns and layers.
    fn sides(&self) -> &'static [(&'static str, usize)] {
        match self.rules.input.sizing {
            Sizing::Side => &[("Side", 0)],
            Sizing::Length => &[("Length", 1)],
            _ if self.rules.input.grid.has_layers => &[("Rows", 0), ("Columns", 1), ("Layers", 2)],
            _ => &[("Rows", 0), ("Columns", 1)],
        }
    }

    /// The board as it is drawn, even if the rules refuse it, as they do while it has no start.
    fn drawn_board(&self) -> Result<Board> {
        let (input, is_text) =
            (&self.rules.input, |row: &String| row.bytes().all(|byte| matches!(byte, b' '..=b'~')));
        let rows = self.rows.iter().map(|row| row.clone().into_bytes()).collect();
        match Drawing::new(input.grid, rows) {
            Ok(drawing) if self.rows.iter().all(is_text) && drawing.size().area() > 0 => {
                limits::check(drawing.size().area(), limits::CELLS, "the board", "cells")?;
                drawable(drawing.board(input.alphabet.symbols, input.alphabet.optional))
            }
            _ => self.board(),
        }
    }

    /// The board without an answer, and the length of each of its sides.
    pub(super) fn sketch(&self) -> Result<Value> {
        let board = self.drawn_board()?;
        let (grid, lengths) = (
            Grid::of_board(&board, self.rules.family.input_symbols()),
            board.dimensions().lengths(),
        );
        Ok(json!({
            "board": parts::board(&self.plain_panel(&board, &grid)),
            "sides": Vec::from_iter(self.sides().iter().map(|side| lengths[side.1])),
        }))
    }

    fn plain_panel(&self, board: &Board, grid: &Grid) -> Panel {
        Panel::new("", board, Viewport::whole(board.size()), |cell| match board.given(cell) {
            Some(_) => square_of(grid.get(cell), &self.rules.family).marked(Mark::Given),
            None => square_of(grid.get(cell), &self.rules.family),
        })
    }

    /// This page with its board resized to `sides`. Cells that the present board has too keep their symbols,
    /// and the gaps in its picture become blocked cells.
    pub(super) fn resized(self, sides: Sides) -> Result<Self> {
        let Some(sides) = sides else { return Ok(self) };
        let extent = self.rules.input.of_extent(sides.first().copied().unwrap_or(0));
        let wanted = extent.map(|side, length| {
            sides.get(side).copied().filter(|_| sides.len() > 1).unwrap_or(length)
        });
        self.rules.check_size(wanted, "the board")?;
        let (new, symbols) = (drawable(wanted.board(true))?, self.rules.family.input_symbols());
        let old = self.drawn_board().unwrap_or_else(|_| Board::empty());
        let before = Grid::of_board(&old, symbols);
        let frame = old.dimensions().board(true);
        let gaps = frame.cells().map(|cell| (frame.layout().point(cell), symbols[0]));
        let cells = old.cells().map(|cell| (old.layout().point(cell), before.get(cell)));
        let kept = FxHashMap::from_iter(gaps.chain(cells));
        let mut rows = vec![vec![b' '; new.cols()]; new.rows()];
        for cell in new.cells() {
            let known = kept.get(&new.layout().point(cell)).copied();
            let known = known.and_then(|symbol| self.rules.input.alphabet.read(symbol.into()));
            rows[cell.row()][cell.col()] = known.unwrap_or(symbols[1]);
        }
        let rows = rows.iter().map(|row| String::from_utf8_lossy(row.trim_ascii_end()).into());
        Ok(Self { rows: rows.collect(), ..self })
    }

    /// The rows of the board with all cells open. If the rules refuse that board, a small open one instead.
    pub(super) fn clear(&self) -> Result<Value> {
        const PLAIN_SIDE: usize = 5;
        let cleared = self.drawn_board().map(|board| board.with_cells(|_| true));
        let is_legal = |board: &Board| {
            (!board.has_spaces() || self.rules.input.cells == CellForm::Picture)
                && self.rules.check_size(board.dimensions(), "").is_ok()
        };
        let plain = || self.rules.input.of_extent(PLAIN_SIDE).board(true);
        Ok(rows(&cleared.ok().filter(is_legal).unwrap_or_else(plain), &self.rules))
    }

    /// The rows of a random board, of the present size if the rules allow that.
    pub(super) fn random(&self, seed: u64) -> Result<Value> {
        let is_legal = |size: &Dimensions| self.rules.check_size(*size, "").is_ok();
        let size = self.drawn_board().ok().map(|board| board.dimensions()).filter(is_legal);
        let board =
            Generator::new(&self.rules, seed).next(size, None, &mut self.options.meter()?)?;
        Ok(rows(&drawable(board)?, &self.rules))
    }

    /// The board with its answer, that answer in a sentence, and the judge's output.
    pub(super) fn solve(&self) -> Result<Value> {
        let (rules, board) = (&self.rules, &self.board()?);
        let answer = rules.solve(board, &self.options)?;
        let answered = answer.answered();
        let panel = match answered.tiles() {
            Some((rules, tiles)) => Scene { rules, board, medium: Medium::Slide }.tiling("", tiles),
            None => {
                let bare = || Grid::of_board(board, rules.family.input_symbols());
                self.plain_panel(board, &answered.grid().unwrap_or_else(bare))
            }
        };
        Ok(json!({
            "board": parts::board(&panel),
            "summary": summary(answered),
            "isTiled": answered.tiles().is_some(),
            "output": written(|text| rules.write(1, &answer, text))?,
        }))
    }

    /// The explanation of the board or of the cell `at`, in parts and as a file.
    pub(super) fn explain(&self, at: Option<Cell>) -> Result<Value> {
        let (rules, board, pick) = (&self.rules, &self.board()?, self.options.pick());
        let request = ExplainRequest { rules, case: 1, at, pick, format: ExplainFormat::Svg };
        let mut picture = rules.call(board, &self.options, |meter| {
            request.picture(board, None, Medium::Slide, meter)
        })?;
        picture.title = rules.title().unwrap_or_default().into();
        Ok(json!({ "picture": Parts::of(&picture), "file": svg(&picture) }))
    }
}

/// The start of the comment that heads a rule file: whole paragraphs, until they are more than a name and a credit.
fn about(source: &str) -> String {
    const ENOUGH: usize = 80;
    let lines =
        Vec::from_iter(source.lines().map_while(|line| Some(line.strip_prefix('#')?.trim())));
    let mut words = Vec::new();
    for paragraph in lines.split(|line| line.is_empty()) {
        words.extend(paragraph.iter().copied());
        if words.iter().map(|line: &&str| line.len()).sum::<usize>() >= ENOUGH {
            break;
        }
    }
    words.join(" ")
}

fn summary(answer: Answered<'_>) -> String {
    match (answer.tiles(), answer.winner(), answer.family.winner_symbols()) {
        (Some((rules, tiles)), ..) => {
            let all = counted(tiles.placements.len(), "tile");
            match tiles.uncovered(rules, answer.board) {
                0 => format!("A tiling with {all}."),
                bare => format!("A tiling with {all}, and {} uncovered.", counted(bare, "cell")),
            }
        }
        (_, Some(winner), Some(symbols)) => {
            format!(
                "The {} player wins: {}.",
                winner.ordinal(),
                char::from(symbols[winner as usize])
            )
        }
        (_, None, Some([first, second])) => format!(
            "Who wins from each cell: {} for the first player, and {} for the second.",
            char::from(first),
            char::from(second)
        ),
        _ => no_tiling(answer.solution).into(),
    }
}
