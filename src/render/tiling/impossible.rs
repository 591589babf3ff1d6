//! The sentences and panels of a board that has no tiling, where no weights are known.

use super::scene::{CULPRIT, Overlay, Scene};
use crate::base::error::{counted, listing};
use crate::family::tiling::{Explanation, Placement, Rule, Shortage, Tile};
use crate::grid::{Cell, Given};
use crate::render::picture::{Mark, Picture, Square};

impl Explanation<'_> {
    fn if_minimal(&self, sentence: &'static str) -> &'static str {
        if self.minimal { sentence } else { "" }
    }

    pub(super) fn uncoverable(
        &self,
        scene: Scene<'_>,
        rule: Rule,
        cells: &[Cell],
        picture: &mut Picture,
    ) {
        let colors = counted(self.rules.colors.len(), "color");
        let these = format!("these {} cells: {}", cells.len(), listing(cells.iter()));
        picture.story.push(match (rule, cells) {
            (Rule::Cover, [cell]) => format!("Impossible (cover): no tile fits over {cell}."),
            (Rule::Cover, _) if !self.minimal => "Impossible (cover): a complete search finds no tiling. No short reason was found.".into(),
            (Rule::Cover, _) => format!("Impossible (cover): tiles cannot, without overlap, cover all of {these}."),
            _ if self.rules.colors.is_empty() => "Impossible (colors): however the tiles lie, two that show one symbol conflict.".into(),
            _ if !self.minimal => format!("Impossible (colors): however the tiles lie, {colors} cannot keep those in conflict apart."),
            _ => format!("Impossible (colors): tiles can cover the board, but with {colors} they cannot cover even {these}."),
        });
        if !self.minimal {
            return self.bare_board(scene, picture);
        }
        if cells.len() > 1 {
            picture.story.push("That holds even if the other open cells may stay bare. Without any one of the marked cells, the rest can be covered.".into());
        }
        let culprit = Square::new(self.rules.open, CULPRIT).marked(Mark::Pointed);
        let overlay = cells.iter().map(|&cell| (cell, culprit.clone())).collect();
        picture.rows.push(vec![scene.panel("", scene.viewport(cells.iter().copied()), &overlay)]);
        picture.key(culprit, "must be covered");
        picture.key(scene.open(), "open");
    }

    pub(super) fn bare_board(&self, scene: Scene<'_>, picture: &mut Picture) {
        picture.rows.push(vec![scene.panel("", scene.overview(self.at), &Overlay::default())]);
        picture.key(scene.open(), "open");
    }

    pub(super) fn miscounted(&self, scene: Scene<'_>, tiles: &[usize], picture: &mut Picture) {
        let counts = tiles.iter().map(|&tile| &self.rules.tiles[tile]);
        let counts =
            listing(counts.map(|tile| format!("{} of {}", tile.count_in_words(), tile.label())));
        let rest = if tiles.len() > 1 {
            self.if_minimal(" Without any one of these counts, the others can be met.")
        } else {
            ""
        };
        picture.story.push(format!(
            "Impossible (counts): no tiling has {counts}, whatever other tiles it uses.{rest}"
        ));
        picture
            .pieces
            .extend(tiles.iter().flat_map(|&tile| scene.pieces(tile, Tile::count_in_words)));
        self.bare_board(scene, picture);
    }

    pub(super) fn contradictory(&self, scene: Scene<'_>, givens: &[Given], picture: &mut Picture) {
        let shown = listing(
            givens.iter().map(|given| format!("{} at {}", char::from(given.symbol), given.cell)),
        );
        let rest = if givens.len() > 1 {
            self.if_minimal(" Without any one of these givens, the others can be met.")
        } else {
            ""
        };
        picture.story.push(match givens {
            [] => format!(
                "Impossible (givens): there is no {}, even without them.",
                self.rules.noun()
            ),
            _ => format!("Impossible (givens): no {} has {shown}.{rest}", self.rules.noun()),
        });
        let culprit = |given: &Given| Square::new(given.symbol, CULPRIT).marked(Mark::Pointed);
        let overlay = givens.iter().map(|given| (given.cell, culprit(given))).collect();
        picture.rows.push(vec![scene.panel(
            "",
            scene.viewport(givens.iter().map(|given| given.cell)),
            &overlay,
        )]);
        givens.iter().take(1).for_each(|given| picture.key(culprit(given), "a given at fault"));
    }

    pub(super) fn uncolorable(
        &self,
        scene: Scene<'_>,
        all: &[Placement],
        core: &[Placement],
        picture: &mut Picture,
    ) {
        picture.story.push(format!(
            "Impossible (colors): the tiles can lie in one way only, and with {} the {} that start at {} cannot all be colored.{}",
            counted(self.rules.colors.len(), "color"),
            core.len(),
            listing(core.iter().map(|tile| tile.anchor)),
self.if_minimal(" Without any one of them, the rest can."),
        ));
        let viewport = scene
            .viewport(core.iter().flat_map(|&tile| self.rules.cells(tile, self.board.layout())));
        let culprit = |number: usize| Square {
            text: if number < 100 { format!("#{number}") } else { "##".into() },
            paint: CULPRIT,
            ..Square::default()
        };
        let overlay = scene.outlines(all, viewport, |index, _| {
            core.binary_search(&all[index]).map_or(scene.open(), |found| culprit(found + 1))
        });
        picture.rows.push(vec![scene.panel("", viewport, &overlay)]);
        picture.key(culprit(1), "a tile of the set, by number");
        if core.len() < all.len() {
            picture.key(scene.open(), "any other tile");
        }
    }

    pub(super) fn short(&self, scene: Scene<'_>, shortage: &Shortage, picture: &mut Picture) {
        let Shortage { needed, available, per_color } = *shortage;
        let (needed, each) = (counted(needed, "tile"), self.rules.stock.unwrap_or(0));
        let count = match per_color {
            true => format!(
                "every way needs at least {needed} of one color, and the stock has {available} of each"
            ),
            false => format!(
                "that needs at least {needed}, and the stock has {available} ({each} of each color)"
            ),
        };
        picture.story.push(format!(
            "Impossible (stock): the board can be covered and colored, but {count}."
        ));
        self.bare_board(scene, picture);
    }
}
