//! A geography's position: the piece and its path, and the matching that says who wins.

use rustc_hash::FxHashMap;

use super::entered_by;
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::family::Game;
use crate::family::geography::GeographyPosition;
use crate::grid::Cell;
use crate::render::picture::{
    Link, LinkKind, Mark, Medium, Paint, Panel, Picture, Sign, Square, Viewport,
};

fn piece() -> Square {
    Square::new(b'@', Paint::Tint(4)).marked(Mark::Asked)
}

impl GeographyPosition {
    /// The `moves` are marked, and the `winning` ones have a sign of their own.
    pub(in crate::render) fn panel(
        &self,
        medium: Medium,
        moves: &[Cell],
        winning: &[Cell],
    ) -> Panel {
        let viewport =
            Viewport::centered(self.board.size(), self.at(), medium.room(&self.board, false));
        let shown = self.path.iter().copied().zip(0..).filter(|&(cell, _)| viewport.contains(cell));
        let numbers = FxHashMap::from_iter(shown);
        Panel::new("", &self.board, viewport, |cell| match numbers.get(&cell) {
            _ if cell == self.at() => piece(),
            Some(0) => Square::new(b'0', Paint::Plain),
            Some(&number) => entered_by(number),
            None if winning.contains(&cell) => Square::winning_move(),
            None if moves.contains(&cell) => self.rules.unvisited(true).marked(Mark::Pointed),
            None => self.rules.unvisited(self.board.get(cell)),
        })
    }

    pub(in crate::render) fn key(&self, picture: &mut Picture) {
        picture.key(piece(), "the piece");
        picture.key(self.rules.unvisited(true).marked(Mark::Pointed), "within its reach");
        picture.key(entered_by(1), "visited, by that move; 0 is the start");
        picture.key(self.rules.unvisited(false), "blocked");
    }
}

impl Game<GeographyPosition> {
    /// Adds the argument to the story, and returns its panel: the matching of the unvisited cells.
    pub(in crate::render) fn reason(
        &mut self,
        medium: Medium,
        picture: &mut Picture,
        meter: &mut Meter,
    ) -> Result<Panel> {
        // Finding a winning move leaves a matching that misses its cell.
        let best = if self.turn().is_won() { self.best_move(meter)? } else { None };
        let premise = match best {
            None => {
                "Every maximum matching of the unvisited cells covers all cells within reach. So"
                    .into()
            }
            Some(free) => format!(
                "This maximum matching of the unvisited cells leaves out {free}. After going there,"
            ),
        };
        picture.story.push(format!(
            "{premise} each move can be answered by going to the partner of the cell just entered."
        ));
        picture.legend.push((Sign::Link(LinkKind::Pair), "partner in the matching".into()));
        let position = &self.position;
        let panel = position.panel(medium, &[], &[]);
        let unvisited = panel.viewport.cells().filter(|&cell| position.unvisited.get(cell));
        let pair = |from| Some(Link { from, to: position.mate(from)?, kind: LinkKind::Pair });
        let links = unvisited.filter_map(pair).collect();
        Ok(Panel { caption: "The matching".into(), links, ..panel })
    }
}
