//! A person's attempt at a board: how it stands, what they can do next, and a hint.

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Page, Place};
use crate::base::error::{Error, Result, counted, joined, listing};
use crate::family::tiling::{Hint, HintStep, Lesson, PartlyTiled, Placement, Tiles, Tiling};
use crate::grid::{Board, Cell};
use crate::model::coloring::Color;
use crate::render::canvas::coloring;
use crate::render::parts::{Parts, figure};
use crate::render::picture::Medium;
use crate::render::tiling::Scene;

/// A hint names up to so many places to look at, and of more only the first.
const PLACES_NAMED: usize = 3;

/// An index into the rules' shapes, and a color.
type Piece = (u32, Color);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Move {
    piece: Piece,
    cells: Vec<Place>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Attempt {
    /// The tiles that the board starts with.
    fixed: Vec<Move>,
    moves: Vec<Move>,
    crosses: Vec<Place>,
    hand: Option<Piece>,
    /// For a packing: the cells that a fullest one leaves uncovered.
    uncovered: Option<usize>,
}

/// The `tiles` in the form of [`Move`]s.
pub(super) fn moves(
    rules: &Tiling,
    board: &Board,
    tiles: impl Iterator<Item = (Placement, Color)>,
) -> Vec<Value> {
    let cells = |tile| Vec::from_iter(rules.cells(tile, board.layout()));
    tiles
        .map(|(tile, color)| json!({ "piece": (tile.shape, color), "cells": cells(tile) }))
        .collect()
}

fn cells(places: &[Place]) -> Vec<Cell> {
    places.iter().map(|place| place.cell()).collect()
}

fn is_a_piece(rules: &Tiling, (shape, color): Piece) -> bool {
    (shape as usize) < rules.shapes.len() && usize::from(color) < rules.palette().colors
}

fn tiles(Scene { rules, board, .. }: Scene<'_>, moves: [&[Move]; 2]) -> Result<Tiles> {
    let tile = |&Move { piece: (shape, color), ref cells }: &Move| {
        let anchor = cells.first().filter(|_| is_a_piece(rules, (shape, color)))?.cell();
        rules.shapes[shape as usize]
            .fits(board, anchor)
            .then_some((Placement { anchor, shape }, color))
    };
    let tiles = moves.into_iter().flatten().map(tile).collect::<Option<_>>();
    tiles.ok_or_else(|| Error::input("these moves were made on another board"))
}

/// Each form of each tile in each color, with the index of its tile.
fn entries(rules: &Tiling) -> impl Iterator<Item = (usize, Piece)> {
    let usable = rules.tiles.iter().enumerate().filter(|(_, tile)| tile.most > 0);
    let forms = usable.flat_map(|(index, tile)| tile.forms.iter().map(move |&form| (index, form)));
    let colors = 0..rules.palette().colors as Color;
    forms.flat_map(move |(index, form)| colors.clone().map(move |color| (index, (form, color))))
}

/// All [`entries`], each with the number that is left of it, if that is limited.
fn tray(scene: Scene<'_>, laid: &Tiles) -> Vec<Value> {
    let (rules, uses) = (scene.rules, scene.rules.uses(&laid.placements));
    let entry = |(index, (shape, color)): (usize, Piece)| {
        let tile = &rules.tiles[index];
        json!({
            "piece": (shape, color),
            "symbol": char::from(rules.shows(&rules.shapes[shape as usize], 0, color)),
            "words": in_words(rules, (shape, color)),
            "figure": figure(&scene.piece(index, shape, Some(color))),
            "left": tile.is_counted().then(|| tile.most.saturating_sub(uses[index])),
        })
    };
    entries(rules).map(entry).collect()
}

/// For a screen reader: the rows of a piece, with `.` in its gaps.
fn in_words(rules: &Tiling, (shape, color): Piece) -> String {
    let shape = &rules.shapes[shape as usize];
    let mut symbols = (0..).map(|index| char::from(rules.shows(shape, index, color)));
    let picture = shape.picture(rules.grid).shown_in(*b".#").to_string().replace('\n', " / ");
    picture
        .chars()
        .filter_map(|place| if place == '#' { symbols.next() } else { Some(place) })
        .collect()
}

/// The `piece` in a person's hand, unless none of it is left: the pieces that it becomes as they turn it, and
/// for each cell of the board how it would lie there, or why it cannot.
fn hand(scene: Scene<'_>, laid: &Tiles, piece: Piece) -> Option<Value> {
    let (Scene { rules, board, .. }, (shape, color)) = (scene, piece);
    let index = rules.shapes[shape as usize].tile as usize;
    (rules.uses(&laid.placements)[index] < rules.tiles[index].most).then_some(())?;
    let images = Vec::from_iter(
        rules.grid.symmetries(true, true).into_iter().map(|one| rules.image_of(shape, one)),
    );
    let is_its_form = |form| images.contains(&Some(form));
    let entry = entries(rules).position(|(_, own)| own == piece);
    let entry = entry
        .or_else(|| entries(rules).position(|(_, own)| own.1 == color && is_its_form(own.0)))?;
    let image = |symmetry: Option<&_>| Some((rules.image_of(shape, *symmetry?)?, color));
    // Turns in the plane come first. A cube has four of those, and the next turn tips it over.
    let turns = rules.grid.symmetries(true, false);
    let landing = PartlyTiled { rules, board, laid }.landing(shape, color);
    let landing = |cell| match landing(cell) {
        Ok(tile) => {
            json!({ "cells": Vec::from_iter(rules.cells(tile, board.layout())), "refusal": null })
        }
        Err(fault) => json!({ "cells": fault.cells, "refusal": fault.sentence }),
    };
    Some(json!({
        "piece": piece,
        "entry": entry,
        "words": in_words(rules, piece),
        "figure": figure(&scene.piece(index, shape, Some(color))),
        "turn": image(turns.get(1)),
        "tip": image(turns.get(4).filter(|_| rules.grid.has_layers)),
        "flip": image(rules.grid.symmetries(false, true).get(1)),
        "landings": Vec::from_iter(board.cells().map(landing)),
    }))
}

/// Where to look for these `steps`, in words and as cells.
fn where_to_look(steps: &[HintStep]) -> (String, Vec<Cell>) {
    let mut places = Vec::from_iter(steps.iter().filter(|step| !step.subject.is_empty()));
    places.dedup_by_key(|step| &step.subject);
    places.truncate(if places.len() > PLACES_NAMED { 1 } else { PLACES_NAMED });
    let subjects = joined(places.iter().map(|step| &step.subject), "and then at");
    let text = match (steps.last(), steps.len()) {
        (Some(last), _) if last.subject.is_empty() => {
            "No rule helps here, so it takes trial and error.".into()
        }
        (_, 1) => format!("Look at {subjects}."),
        (_, count) => format!("Look first at {subjects}. It takes {}.", counted(count, "step")),
    };
    (text, places.iter().flat_map(|step| step.cells.iter().copied()).collect())
}

impl Page {
    /// The board with the tiles on it, the first rule that they break, whether they solve it, and the pieces.
    pub(super) fn attempt(&self, attempt: &Attempt) -> Result<Value> {
        let (rules, board) = (self.rules.family.tiling_for("solving by hand")?, &self.board()?);
        let (scene, meter) =
            (Scene { rules, board, medium: Medium::Slide }, &mut self.options.meter()?);
        let laid = &tiles(scene, [&attempt.fixed, &attempt.moves])?;
        let now = PartlyTiled { rules, board, laid };
        let is_full = attempt.uncovered.is_none_or(|fewest| laid.uncovered(rules, board) == fewest);
        Ok(json!({
            "coloring": coloring(&scene.to_solve(laid, &cells(&attempt.crosses))),
            "fault": now.broken_rule(meter)?.map(|fault| json!({ "text": fault.sentence, "cells": fault.cells })),
            "isSolved": !laid.placements.is_empty() && is_full && now.is_legal(meter)?,
            "tray": tray(scene, laid),
            "hand": attempt.hand.filter(|&piece| is_a_piece(rules, piece)).and_then(|piece| hand(scene, laid, piece)),
        }))
    }

    /// The stages of a hint, which are where to look and then the move, or else what to take back. Its picture has all steps.
    pub(super) fn hint(&self, fixed: &[Move], own: &[Move], crosses: &[Place]) -> Result<Value> {
        let (rules, board) = (self.rules.family.tiling_for("a hint")?, &self.board()?);
        let scene = Scene { rules, board, medium: Medium::Page };
        let laid = &tiles(scene, [fixed, own])?;
        let now = PartlyTiled { rules, board, laid };
        let hint = now.hint(fixed.len(), false, &mut self.options.meter()?)?;
        let wrong = now.wrong_crosses(&cells(crosses), &hint);
        let picture = hint.picture(scene, String::new(), false);
        let (stages, lay, take_back) = match &hint {
            _ if !wrong.is_empty() => {
                let crosses = if wrong.len() == 1 { "cross" } else { "crosses" };
                let text = format!(
                    "The board can no longer be finished. Take back the {crosses} at {}.",
                    listing(wrong.iter())
                );
                (vec![(text, wrong.clone())], Vec::new(), wrong)
            }
            Hint::Lesson(Lesson { steps, .. }) if let Some(last) = steps.last() => {
                let stages = vec![where_to_look(steps), (last.text.clone(), last.touched(scene))];
                (stages, moves(rules, board, last.tiles().filter(|_| last.rule.lays())), Vec::new())
            }
            Hint::Lesson(_) => {
                (vec![(picture.story.join(" "), Vec::new())], Vec::new(), Vec::new())
            }
            Hint::Stuck(stuck) => {
                let cells = Vec::from_iter(stuck.marks.iter().flatten().map(|given| given.cell));
                (vec![(picture.story.join(" "), cells.clone())], Vec::new(), cells)
            }
        };
        let stages = Vec::from_iter(
            stages.into_iter().map(|(text, cells)| json!({ "text": text, "cells": cells })),
        );
        let steps =
            matches!(&hint, Hint::Lesson(lesson) if lesson.steps.len() > 1 && take_back.is_empty())
                .then(|| Parts::of(&picture));
        Ok(json!({ "stages": stages, "lay": lay, "takeBack": take_back, "steps": steps }))
    }
}
