//! A counting argument, in the words that a person would use, and drawn on the board.

use std::collections::BTreeMap;

use super::scene::{CULPRIT, Scene, can_draw};
use crate::base::error::{Result, counted, joined, listing};
use crate::base::work::Meter;
use crate::family::tiling::{Explanation, Pattern, Reason, Tile, Weights};
use crate::render::picture::{Paint, Picture, Square, Viewport};

const DARK: Paint = Paint::Tint(15);
const LIGHT: Paint = Paint::Tint(4);

/// A kind of argument, which has its own words and its own picture.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wording {
    /// All cells weigh the same.
    Area,
    /// Cells weigh -1 and 1, and every tile 0.
    Balance,
    Hall,
    Numbers,
}

struct Argument<'a> {
    scene: Scene<'a>,
    weights: &'a Weights,
    /// The different weights of cells, and how many cells have each.
    values: Vec<i64>,
    tally: BTreeMap<i64, usize>,
    wording: Wording,
    /// Whether a tile with a weight has forms of different sizes.
    sizes_vary: bool,
    /// Words to follow "every tile" if some tile fits nowhere on the cells, since it may weigh anything.
    that_fits: &'static str,
}

impl Explanation<'_> {
    pub(super) fn weighed(
        &self,
        scene: Scene<'_>,
        weights: &Weights,
        picture: &mut Picture,
        meter: &mut Meter,
    ) -> Result<()> {
        let (mut tally, mut unfitted) =
            (BTreeMap::new(), Vec::from_iter(self.rules.usable_shapes()));
        for &(cell, weight) in &weights.cells {
            meter.tick(1 + unfitted.len())?;
            *tally.entry(weight).or_default() += 1;
            unfitted.retain(|(shape, _)| !shape.fits(self.board, cell));
        }
        let values = Vec::from_iter(tally.keys().copied());
        let weighs_tiles = weights.tiles.iter().any(|&weight| weight != 0);
        let mut weighted =
            self.rules.tiles.iter().zip(&weights.tiles).filter(|(_, weight)| **weight != 0);
        let sizes_vary = weighted
            .any(|(tile, _)| matches!(self.rules.areas_of(tile), [least, most] if least < most));
        let wording = match values[..] {
            _ if weights.pattern == Pattern::Hall => Wording::Hall,
            _ if weights.pattern == Pattern::Free => Wording::Numbers,
            [1] if sizes_vary && weights.modulus != 0 => Wording::Numbers,
            [] | [1] => Wording::Area,
            [-1] if weighs_tiles => Wording::Area,
            [-1, 1] if weights.modulus == 0 && !weighs_tiles => Wording::Balance,
            _ => Wording::Numbers,
        };
        let that_fits = if unfitted.is_empty() { "" } else { " that fits there" };
        let argument = Argument { scene, weights, values, tally, wording, sizes_vary, that_fits };
        let rule = if matches!(self.reason, Reason::Counts(_)) { "counts" } else { "cover" };
        picture.story.push(format!("Impossible ({rule}): {}.", argument.sentence()));
        match can_draw(&weights.cells, picture) {
            true => argument.draw(picture),
            false => self.bare_board(scene, picture),
        }
        Ok(())
    }
}

impl Argument<'_> {
    fn is_whole_board(&self) -> bool {
        self.weights.cells.len() == self.scene.board.count()
    }

    fn cells_of(&self, weight: i64) -> usize {
        self.tally.get(&weight).copied().unwrap_or(0)
    }

    /// The tiles that may be used and have a weight of their own.
    fn weighted_tiles(&self) -> Vec<(&Tile, i64)> {
        let tiles = self.scene.rules.tiles.iter().zip(self.weights.tiles.iter().copied());
        tiles.filter(|&(tile, weight)| weight != 0 && tile.most > 0).collect()
    }

    fn sentence(&self) -> String {
        let (dark, light) = (self.cells_of(-1), self.cells_of(1));
        let subject = if self.is_whole_board() { "the board" } else { "the marked region" };
        match self.wording {
            Wording::Area => self.area_sentence(subject),
            Wording::Balance => {
                let share =
                    if self.scene.rules.common_area() == Some(2) { "one" } else { "as many" };
                format!(
                    "{subject} has {dark} dark cells and {light} light, and every tile{} takes {share} of each",
                    self.that_fits
                )
            }
            Wording::Hall => format!(
                "a tile on any of the {dark} dark cells also takes a light one, and only {light} light ones are within their reach"
            ),
            Wording::Numbers => self.numbers_sentence(subject),
        }
    }

    fn area_sentence(&self, subject: &str) -> String {
        let (rules, modulus) = (self.scene.rules, self.weights.modulus);
        let (cells, tiles) = (counted(self.weights.cells.len(), "cell"), self.weighted_tiles());
        let area = |tile: &Tile| rules.areas_of(tile)[0];
        let pieces = self.weights.totals(rules)[1].abs();
        let or_more = if self.sizes_vary { " or more" } else { "" };
        match (&self.values[..], modulus) {
            ([], _) => {
                format!("no place is left for {}", listing(tiles.iter().map(|tile| tile.0.label())))
            }
            ([1], 0) => {
                format!(
                    "{subject} has {cells}, and the pieces that must be used have {pieces}{or_more}"
                )
            }
            (_, 0) => format!(
                "{cells} must be covered, and the pieces that {} have only {pieces}",
                if self.that_fits.is_empty() { "can be used" } else { "fit and can be used" }
            ),
            _ if !tiles.is_empty() => {
                let taken: usize = tiles.iter().map(|(tile, _)| tile.least * area(tile)).sum();
                let names = joined(tiles.iter().map(|tile| tile.0.label()), "and");
                format!(
                    "{subject} has {cells}, the {names} pieces cover {taken} of them, and every other tile{} covers a multiple of {modulus}",
                    self.that_fits
                )
            }
            _ if rules.common_area() == Some(modulus as usize) => {
                format!("{subject} has {cells}, and every tile has {modulus}")
            }
            _ => format!(
                "{subject} has {cells}, and every tile that fits there has a multiple of {modulus}"
            ),
        }
    }

    fn numbers_sentence(&self, subject: &str) -> String {
        let Weights { modulus, pattern, .. } = *self.weights;
        let [cells, pieces] = self.weights.totals(self.scene.rules);
        let pattern = match pattern {
            Pattern::Periodic(period) if period.is_striped(self.scene.rules) => "these stripes",
            _ => "these weights",
        };
        let each: String = match modulus {
            0 if self.weights.pattern == Pattern::Free => "at least 0".into(),
            0 => "0".into(),
            2 => "an even number".into(),
            _ => format!("a multiple of {modulus}"),
        };
        let tiles = self.weighted_tiles();
        if tiles.is_empty() {
            return format!(
                "with {pattern} every tile{} weighs {each}, and {subject} weighs {cells}",
                self.that_fits
            );
        }
        let like = |weight: i128| match weight.checked_rem_euclid(modulus.into()) {
            None => weight.to_string(),
            Some(0) => each.clone(),
            Some(_) if modulus == 2 => "an odd number".into(),
            Some(rest) => format!("{rest} more than {each}"),
        };
        let mut groups: Vec<(String, Vec<&Tile>)> = Vec::new();
        for (tile, weight) in tiles.iter().map(|&(tile, weight)| (tile, like((-weight).into()))) {
            match groups.iter_mut().find(|group| group.0 == weight) {
                Some(group) => group.1.push(tile),
                None => groups.push((weight, vec![tile])),
            }
        }
        let claims = groups.iter().map(|(weight, tiles)| {
            let names = joined(tiles.iter().map(|tile| tile.label()), "and");
            match tiles.iter().map(|tile| tile.least).sum::<usize>() {
                1 => format!("{names} always weighs {weight}"),
                pieces => format!("{pieces} pieces ({names}) each weigh {weight}"),
            }
        });
        let claims = joined(claims.chain(self.other_pieces(&each)), "and");
        let pieces = like(-pieces);
        let wherever = if self.that_fits.is_empty() { "" } else { ", wherever they fit" };
        format!(
            "with {pattern} {claims}{wherever}. So together the pieces weigh {pieces}, but {subject} weighs {cells}"
        )
    }

    /// Says that the pieces without a weight of their own weigh `each`, if there are any.
    fn other_pieces(&self, each: &str) -> Option<String> {
        let tiles = self.scene.rules.tiles.iter().zip(&self.weights.tiles);
        let others = tiles.filter(|&(tile, &weight)| tile.most > 0 && weight == 0);
        let exact = others.map(|(tile, _)| (tile.least == tile.most).then_some(tile.least));
        match exact.sum::<Option<usize>>() {
            Some(0) => None,
            Some(1) => Some(format!("the other one weighs {each}")),
            Some(pieces) => Some(format!("the other {pieces} each weigh {each}")),
            None => Some(format!("every other piece weighs {each}")),
        }
    }

    fn square(&self, weight: i64) -> Square {
        match self.wording {
            Wording::Area if self.is_whole_board() => self.scene.open(),
            Wording::Area => Square::new(b'*', CULPRIT),
            Wording::Balance | Wording::Hall if weight < 0 => Square::new(b'D', DARK),
            Wording::Balance | Wording::Hall => Square::new(b'L', LIGHT),
            Wording::Numbers => {
                let tint = self.values.partition_point(|&value| value < weight);
                let paint = if weight == 0 { Paint::Plain } else { Paint::Tint(tint) };
                Square { text: weight.to_string(), paint, ..Square::default() }
            }
        }
    }

    fn draw(&self, picture: &mut Picture) {
        let (size, focus) = (self.scene.board.size(), self.weights.cells.iter().map(|cell| cell.0));
        let viewport =
            Viewport::around(size, focus, self.scene.medium.room(self.scene.board, false));
        let is_drawn = !(self.wording == Wording::Area && self.is_whole_board());
        let shown = self.weights.cells.iter().filter(|cell| is_drawn && viewport.contains(cell.0));
        let overlay = shown.map(|&(cell, weight)| (cell, self.square(weight))).collect();
        picture.rows.push(vec![self.scene.panel("", viewport, &overlay)]);
        for &weight in &self.values {
            let cells = counted(self.cells_of(weight), "cell");
            picture.key(
                self.square(weight),
                match self.wording {
                    Wording::Area if self.is_whole_board() => "open".into(),
                    Wording::Area if weight < 0 => "must be covered".into(),
                    Wording::Area => "the marked region, which no tile can leave".into(),
                    Wording::Balance | Wording::Hall => {
                        format!("{}: {cells}", if weight < 0 { "dark" } else { "light" })
                    }
                    Wording::Numbers => format!("{cells} of this weight"),
                },
            );
        }
        let tiles = self.scene.rules.tiles.iter().enumerate().filter(|(_, tile)| tile.most > 0);
        picture
            .pieces
            .extend(tiles.flat_map(|(index, _)| self.scene.pieces(index, Tile::count_in_words)));
    }
}
