//! Making challenges, and starting on one.

use serde::Deserialize;
use serde_json::{Value, json};

use super::attempt::moves;
use super::{Page, Place, board_json};
use crate::api::{self, ChallengeOptions, Series};
use crate::base::error::{Error, Result};
use crate::family::tiling::{
    Challenge, Coverage, Level, PartlyTiled, Placement, Tiles, Tiling, Wish,
};
use crate::grid::Board;
use crate::render::{booklet, cards};

/// A challenge, as a link holds it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Card {
    board: Vec<String>,
    map: Option<Vec<String>>,
    /// The cells of each tile that is drawn in. Only a board with a pattern has any, since its givens cannot show them.
    drawn: Vec<Vec<Place>>,
}

/// The tiles that lie on just the cells that are `drawn`, and match the pattern of `board`.
fn drawn_tiles(rules: &Tiling, board: &Board, drawn: &[Vec<Place>]) -> Result<Tiles> {
    let tile_on = |places: &Vec<Place>| {
        let anchor = places.first()?.cell();
        let is_it = |tile: &Placement| {
            let (shape, cells) = (rules.shape(*tile), rules.cells(*tile, board.layout()));
            shape.fits(board, anchor)
                && cells.clone().eq(places.iter().map(|place| place.cell()))
                && cells.zip(&shape.shown).all(|(cell, &symbol)| board.given(cell) == Some(symbol))
        };
        Some((rules.usable_shapes().map(|(_, shape)| Placement { anchor, shape }).find(is_it)?, 0))
    };
    let tiles = drawn.iter().map(tile_on).collect::<Option<_>>();
    tiles.ok_or_else(|| Error::input("a tile of this challenge does not fit its board"))
}

impl Page {
    /// A challenge on the board. Where symbols are written in, it has new givens. With only one symbol, as in
    /// Star Battle, the map is the whole puzzle, so that is new too.
    fn make(&self, seed: u64, level: Option<Level>) -> Result<api::Challenge> {
        let (rules, mut board) = (self.rules.family.tiling_for("a challenge")?, self.board()?);
        if rules.is_pencil_puzzle() {
            board = board.with_givens(Vec::new());
        }
        let new_map = rules.has_regions() && rules.is_pencil_puzzle() && rules.symbols.len() == 1;
        let wish = Wish { level, new_map, ..Wish::default() };
        self.rules.challenge_with(&board, seed, &ChallengeOptions(wish), &self.options)
    }

    /// The [`Card`] of a new challenge.
    pub(super) fn challenge(&self, seed: u64, level: Option<Level>) -> Result<Value> {
        let (rules, made) =
            (self.rules.family.tiling_for("a challenge")?, self.make(seed, level)?.challenge);
        let mut card = board_json(&made.board, &self.rules);
        card["drawn"] =
            made.laid.laid(rules, made.board.layout()).map(|tile| json!(tile.cells)).collect();
        Ok(card)
    }

    /// The board as a challenge, and whether it has just one solution. Only then has it a level.
    fn as_challenge(&self, drawn: &[Vec<Place>]) -> Result<Option<(Challenge, bool)>> {
        let (rules, board) = (self.rules.family.tiling_for("solving by hand")?, self.board()?);
        let (laid, meter) = (drawn_tiles(rules, &board, drawn)?, &mut self.options.meter()?);
        let outlook =
            PartlyTiled { rules, board: &board, laid: &laid }.outlook(&mut rules.tuned(), meter)?;
        let Some(outlook) = outlook else { return Ok(None) };
        let mut challenge =
            Challenge { board, laid, shown: outlook.seen, solution: outlook.solution, level: None };
        if outlook.is_unique {
            challenge.rate(rules, meter)?;
        }
        Ok(Some((challenge, outlook.is_unique)))
    }

    /// What a person starts from: the rules in words, the level, and the tiles that are fixed. A solution comes with it.
    pub(super) fn start(&self, drawn: &[Vec<Place>]) -> Result<Value> {
        let rules = self.rules.family.tiling_for("solving by hand")?;
        let (Challenge { board, shown, solution, level, .. }, is_unique) =
            self.as_challenge(drawn)?.ok_or_else(|| {
                Error::input("this board has no solution: the tab Why has the reason")
            })?;
        let uncovered = solution.uncovered(rules, &board);
        let task = match rules.cover {
            Coverage::All => "Cover the empty cells with the pieces.",
            Coverage::Some => "Lay pieces on the board. Cells may stay empty.",
            Coverage::Most => &format!("Cover as many cells as you can: all but {uncovered}."),
        };
        let mut story = cards::instructions(
            rules,
            task,
            rules.cover == Coverage::All,
            rules.has_pattern(&board),
        );
        story[0] += if is_unique { cards::ONE_WAY } else { " There are several ways." };
        let to_place = solution.iter().filter(|(tile, _)| !shown.placements.contains(tile));
        Ok(json!({
            "story": story,
            "level": level,
            "hasChallenges": rules.givens || rules.has_regions(),
            "isForWriting": rules.is_pencil_puzzle(),
            "choices": rules.labeled_cells(&board),
            "fixed": moves(rules, &board, shown.iter()),
            "solution": moves(rules, &board, to_place),
            "uncovered": (rules.cover == Coverage::Most).then_some(uncovered),
        }))
    }

    /// A booklet in HTML with so many `cards`, or as many as were found and why those are all. It begins with the `first`, if that has one solution.
    pub(super) fn booklet(
        &self,
        seed: u64,
        level: Option<Level>,
        cards: usize,
        first: Card,
    ) -> Result<Value> {
        let (rules, options) = (self.rules.clone(), self.options.clone());
        let first = Self { rules, rows: first.board, map: first.map, options }
            .as_challenge(&first.drawn)?;
        let mut made =
            Vec::from_iter(first.filter(|&(_, is_unique)| is_unique).map(|(first, _)| first));
        let mut series = Series::new(seed);
        made.iter().for_each(|first| _ = series.add(first));
        let mut shortfall = None;
        while made.len() < cards && shortfall.is_none() {
            match series.next(|seed| self.make(seed, level)) {
                Ok((next, true)) => made.push(next.challenge),
                Err(error) if made.is_empty() => return Err(error),
                Err(error) => shortfall = Some(error.message().to_owned()),
                Ok((_, false)) => shortfall = Some("no others were found".into()),
            }
        }
        let rules = self.rules.family.tiling_for("a challenge")?;
        let page = |solved| cards::page(self.rules.title(), rules, made.iter(), solved);
        let shortfall = shortfall
            .map(|cause| format!("The booklet has {} of {cards} cards: {cause}", made.len()));
        Ok(json!({ "html": booklet(&page(false)?, &page(true)?), "shortfall": shortfall }))
    }
}
