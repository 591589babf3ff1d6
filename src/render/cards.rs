//! Challenges as a page to print, in words that a child can follow.

use std::collections::BTreeMap;

use super::picture::{Card, Mark, Medium, Paint, Panel, Picture, Scale, Square, Viewport};
use super::tiling::Scene;
use crate::base::error::Result;
use crate::base::limits;
use crate::family::tiling::{Challenge, Level, Tiling, symbols_in_words, with_article};

/// A blocked cell must not pass for an empty one, even from a poor printer.
const WALL: Paint = Paint::Fill([0x59, 0x62, 0x6d]);

pub(crate) const ONE_WAY: &str = " There is only one way!";

/// What may be done with every piece. Where one may lie in further ways, the card draws each of those.
#[derive(Clone, Copy)]
struct Handling {
    turn: bool,
    flip: bool,
}

impl Handling {
    fn of(rules: &Tiling) -> Self {
        let usable = || rules.tiles.iter().filter(|tile| tile.most > 0);
        let allows = |turn, flip| usable().all(|tile| rules.has_all_images(tile, turn, flip));
        Self { turn: allows(true, false), flip: allows(false, true) && !rules.grid.has_layers }
    }
}

/// If `solved`, each card has its solution, and no pieces.
pub(crate) fn page<'a>(
    title: Option<&str>,
    rules: &Tiling,
    challenges: impl Iterator<Item = &'a Challenge> + Clone,
    solved: bool,
) -> Result<Picture> {
    let (handling, mut cells) = (Handling::of(rules), 0);
    let title =
        format!("{}{}", title.unwrap_or("Puzzles"), if solved { ": solutions" } else { "" });
    let mut picture = Picture { title, ..Picture::default() };
    for (challenge, number) in challenges.clone().zip(1..) {
        let scene = Scene { rules, board: &challenge.board, medium: Medium::Slide };
        let pieces = if solved || rules.is_pencil_puzzle() {
            Vec::new()
        } else {
            scene.pieces_to_place(challenge, handling)
        };
        cells += challenge.board.size().area();
        cells += pieces.iter().map(|piece| piece.squares.len()).sum::<usize>();
        limits::check(cells, limits::SHEET_CELLS, "the page", "cells")?;
        let level = challenge.level.map(|level| match level {
            Level::Search => ": needs trial and error".into(),
            level => format!(": {}", level.name()),
        });
        let level = level.unwrap_or_default();
        picture.cards.push(Card {
            board: scene.card(format!("Puzzle {number}{level}"), challenge, solved),
            pieces,
        });
    }
    if !solved {
        let fills =
            |challenge: &Challenge| challenge.solution.uncovered(rules, &challenge.board) == 0;
        let is_full = challenges.clone().all(fills);
        let task = match is_full {
            true => "Fill the empty spaces with the pieces below the board.",
            false => {
                "Fit all the pieces below the board into the empty spaces. Some will stay empty."
            }
        };
        let has_pattern = challenges.clone().any(|one| rules.has_pattern(&one.board));
        picture.story = instructions(rules, task, is_full, has_pattern);
        picture.story[0] += ONE_WAY;
    }
    if let Some(symbol) =
        rules.optional.filter(|_| challenges.clone().any(|one| !one.board.optional().is_empty()))
    {
        picture.key(Square::new(symbol, Paint::Plain), "may stay empty");
    }
    if picture.squares().any(|square| square.paint == WALL) {
        let thing = if rules.is_pencil_puzzle() { "nothing" } else { "no piece" };
        picture.key(Square::new(b' ', WALL), format!("{thing} goes here"));
    }
    Scene::key_the_layers(&mut picture);
    Ok(picture)
}

/// The rules in sentences. The first is the `task`, unless symbols are written in. A solution that `is_full` leaves no cell empty.
pub(crate) fn instructions(
    rules: &Tiling,
    task: &str,
    is_full: bool,
    has_pattern: bool,
) -> Vec<String> {
    let handling = Handling::of(rules);
    let symbols = match &rules.symbols[..] {
        &[symbol] => with_article(symbol),
        symbols => format!("one of {}", symbols_in_words(symbols)),
    };
    let task = match (rules.is_pencil_puzzle(), is_full) {
        (true, true) => format!("Write {symbols} in each empty cell."),
        (true, false) => format!("Write {symbols} in some of the empty cells."),
        (false, _) => task.into(),
    };
    let turning = match (handling.turn, handling.flip) {
        (true, true) => "You may turn the pieces, and flip them over.",
        (true, false) if rules.grid.has_layers => "You may turn the pieces any way.",
        (true, false) => "You may turn the pieces, but not flip them over.",
        (false, true) => "You may flip the pieces from left to right, but not turn them.",
        (false, false) => "Do not turn the pieces.",
    };
    let mut sentences = vec![task];
    sentences.extend((!rules.is_pencil_puzzle()).then(|| turning.into()));
    sentences.extend(rules.totals_in_words().filter(|_| rules.is_pencil_puzzle()));
    let stock = rules.stock.filter(|_| !rules.is_pencil_puzzle());
    sentences.extend(stock.map(|stock| format!("Of each color, use at most {stock}.")));
    sentences.extend(rules.groups_in_words());
    sentences.extend(rules.conflicts_in_words());
    sentences.extend(has_pattern.then(|| "Each piece must match the symbols under it.".into()));
    sentences
}

impl Scene<'_> {
    /// Empty cells are blank, so that a piece can be drawn in.
    fn card(self, caption: String, challenge: &Challenge, solved: bool) -> Panel {
        let (viewport, has_pattern) =
            (Viewport::whole(self.board.size()), self.rules.has_pattern(self.board));
        let there = challenge.placed(self.rules);
        let laid = self.laid(if solved { &challenge.solution } else { &there }, viewport);
        let mut panel = self.panel(caption, viewport, &laid);
        for (cell, square) in viewport.cells().zip(&mut panel.squares) {
            match square.region {
                Some(_) if !solved || has_pattern => square.mark = Mark::None,
                // A pattern is the board's own look.
                None if has_pattern && square.mark == Mark::Given => square.mark = Mark::None,
                None if !laid.contains_key(&cell)
                    && self.board.given(cell).is_none()
                    && !self.board.is_optional(cell) =>
                {
                    square.text = " ".into();
                    square.paint = if square.paint == Paint::Blocked { WALL } else { square.paint };
                }
                _ => {}
            }
        }
        Panel { scale: Scale::Card, ..panel }
    }

    /// Each tile and color that the solution has beyond the shown ones, with their number.
    fn pieces_to_place(self, challenge: &Challenge, handling: Handling) -> Vec<Panel> {
        let mut uses = BTreeMap::<_, usize>::new();
        for (tile, color) in challenge.to_place(self.rules).iter() {
            *uses.entry((self.rules.shape(tile).tile as usize, color)).or_default() += 1;
        }
        let mut all = Vec::new();
        for ((tile, color), uses) in uses {
            let shapes =
                self.rules.shapes_up_to(&self.rules.tiles[tile], handling.turn, handling.flip);
            for (form, shape) in shapes.into_iter().enumerate() {
                let mut panel = self.piece(tile, shape, Some(color));
                panel.caption = match (form, uses) {
                    (0, 1) => String::new(),
                    (0, _) => format!("{uses} of these"),
                    _ => "or this".into(),
                };
                all.push(panel);
            }
        }
        all
    }
}
