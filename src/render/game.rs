//! A position of a game: by itself, or with who wins it, how, and where the game was thrown away.

use serde::Serialize;

use super::conquest::just_taken;
use super::geography::entered_by;
use super::picture::{Link, LinkKind, Mark, Medium, Paint, Panel, Picture, Sign, Square, Viewport};
use crate::base::error::{Result, counted, listing};
use crate::base::work::Meter;
use crate::family::conquest::{Kingdoms, owner};
use crate::family::geography::Trail;
use crate::family::{AnyGame, Player, Turn};
use crate::grid::Cell;

const WINNING: Paint = Paint::Tint(2);

#[derive(Serialize)]
pub(super) struct PositionKeys {
    to_move: &'static str,
    winner: &'static str,
    moves: Vec<Cell>,
    winning_moves: Vec<Cell>,
    blunders: Vec<usize>,
}

impl AnyGame {
    pub(super) fn keys(&mut self, meter: &mut Meter) -> Result<PositionKeys> {
        let Turn { mover, winner } = self.turn();
        Ok(PositionKeys {
            to_move: mover.ordinal(),
            winner: winner.ordinal(),
            moves: self.moves(),
            winning_moves: self.winning_moves(meter)?,
            blunders: self.blunders().map(|index| index + 1).collect(),
        })
    }

    /// A player in a sentence.
    pub(crate) fn name(&self, player: Player) -> String {
        match self {
            Self::Geography(_) => format!("the {} player", player.ordinal()),
            Self::Conquest(game) => game.position.rules.name(player).into(),
        }
    }

    /// The board as it stands, which gives away nothing but the `winning` moves.
    pub(crate) fn panel(&self, medium: Medium, winning: &[Cell]) -> Panel {
        match self {
            Self::Geography(game) => game.position.panel(medium, &self.moves(), winning),
            Self::Conquest(game) => game.position.panel(medium, winning),
        }
    }

    /// Says which move is blunder number `index`, and which would have won.
    pub(crate) fn blunder(&mut self, index: usize, meter: &mut Meter) -> Result<String> {
        let (cell, player) = (self.history()[index], self.name(self.turn_after(index).mover));
        let better =
            self.better_than(index, meter)?.map(|better| format!(" {better} would have won."));
        Ok(format!(
            "Move {}, {cell} by {player}, threw the game away.{}",
            index + 1,
            better.unwrap_or_default()
        ))
    }

    pub(crate) fn explain(
        &mut self,
        medium: Medium,
        picture: &mut Picture,
        meter: &mut Meter,
    ) -> Result<()> {
        /// Earlier blunders are only listed.
        const BLUNDERS_TOLD: usize = 3;
        let (turn, moves, winning) = (self.turn(), self.moves(), self.winning_moves(meter)?);
        let [mover, winner] = [turn.mover, turn.winner].map(|player| self.name(player));
        let when = match self.history().len() {
            0 => "At the opening".into(),
            made => format!("After {}", counted(made, "move")),
        };
        picture.story.push(match (moves.len(), winning.len()) {
            (0, _) => format!("{when}, the game is over, and {winner} has won."),
            (1, right) => format!(
                "{when}, {mover} has only the move {}, and {}.",
                moves[0],
                ["loses", "wins"][right]
            ),
            (all, 0) => format!(
                "{when}, {mover} is to move and loses, whichever of {} is chosen.",
                counted(all, "move")
            ),
            (all, right) => format!(
                "{when}, {mover} is to move and wins, by {right} of {}: {}.",
                counted(all, "move"),
                listing(winning.iter())
            ),
        });
        let best = if turn.is_won() { self.best_move(meter)? } else { None };
        let mut panels =
            vec![Panel { caption: "The position".into(), ..self.panel(medium, &winning) }];
        match self {
            _ if moves.is_empty() => {}
            Self::Geography(game) => panels.push(game.position.reason(medium, best, picture)),
            Self::Conquest(game) => picture.story.push(game.position.reason(turn.mover)),
        }
        let blunders = Vec::from_iter(self.blunders());
        if blunders.len() > BLUNDERS_TOLD {
            picture.story.push(format!(
                "The blunders are moves {}.",
                listing(blunders.iter().map(|index| index + 1))
            ));
        }
        for &index in &blunders[blunders.len().saturating_sub(BLUNDERS_TOLD)..] {
            picture.story.push(self.blunder(index, meter)?);
        }
        if blunders.is_empty() && !self.history().is_empty() {
            picture.story.push("No move so far was a blunder.".into());
        }
        picture.rows.push(panels);
        self.key(picture);
        if !winning.is_empty() {
            picture.key(winning_move(), "a winning move");
        }
        Ok(())
    }

    /// Adds the signs of [`Self::panel`] to the legend.
    pub(crate) fn key(&self, picture: &mut Picture) {
        match self {
            Self::Geography(game) => {
                picture.key(piece(), "the piece");
                picture.key(
                    game.position.rules.unvisited(true).marked(Mark::Pointed),
                    "within its reach",
                );
                picture.key(entered_by(1), "visited, by that move; 0 is the start");
                picture.key(game.position.rules.unvisited(false), "blocked");
            }
            Self::Conquest(game) => {
                let rules = &game.position.rules;
                picture.key(rules.square(Player::First), "moves first");
                picture.key(rules.square(Player::Second), "moves second");
                picture.key(just_taken(rules.square(Player::First)), "just taken");
            }
        }
    }
}

fn piece() -> Square {
    Square::new(b'@', Paint::Tint(4)).marked(Mark::Asked)
}

fn winning_move() -> Square {
    Square::new(b'*', WINNING).marked(Mark::Pointed)
}

impl Trail {
    fn viewport(&self, medium: Medium) -> Viewport {
        Viewport::centered(self.board.size(), self.at(), medium.room(&self.board, false))
    }

    fn panel(&self, medium: Medium, moves: &[Cell], winning: &[Cell]) -> Panel {
        let viewport = self.viewport(medium);
        let shown = self.path.iter().copied().zip(0..).filter(|&(cell, _)| viewport.contains(cell));
        let numbers = rustc_hash::FxHashMap::from_iter(shown);
        Panel::new("", &self.board, viewport, |cell| match numbers.get(&cell) {
            _ if cell == self.at() => piece(),
            Some(0) => Square::new(b'0', Paint::Plain),
            Some(&number) => entered_by(number),
            None if winning.contains(&cell) => winning_move(),
            None if moves.contains(&cell) => self.rules.unvisited(true).marked(Mark::Pointed),
            None => self.rules.unvisited(self.board.get(cell)),
        })
    }

    /// Adds the argument to the story, and returns its panel: the matching of the unvisited cells.
    /// `best` is the winning move that was found last, if there is one.
    fn reason(&self, medium: Medium, best: Option<Cell>, picture: &mut Picture) -> Panel {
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
        let viewport = self.viewport(medium);
        let square = |cell| {
            if cell == self.at() { piece() } else { self.rules.unvisited(self.unvisited.get(cell)) }
        };
        let pair = |from| Some(Link { from, to: self.mate(from)?, kind: LinkKind::Pair });
        let links =
            viewport.cells().filter(|&cell| self.unvisited.get(cell)).filter_map(pair).collect();
        Panel { links, ..Panel::new("The unvisited cells", &self.board, viewport, square) }
    }
}

impl Kingdoms {
    fn panel(&self, medium: Medium, winning: &[Cell]) -> Panel {
        let taken = self.taken.last().map_or(&[][..], Vec::as_slice);
        let center = taken.first().or(winning.first()).copied().unwrap_or_default();
        let room = medium.room(&self.board, true);
        Panel::new("", &self.board, Viewport::centered(self.board.size(), center, room), |cell| {
            let owner = owner(&self.board, cell);
            let square = match winning.binary_search(&cell) {
                Ok(_) => winning_move(),
                _ if taken.binary_search(&cell).is_ok() => just_taken(self.rules.square(owner)),
                _ => self.rules.square(owner),
            };
            square.within(owner as usize)
        })
    }

    fn reason(&self, mover: Player) -> String {
        let [own, other] = [mover, mover.enemy()]
            .map(|player| (self.rules.name(player), self.counts()[player as usize]));
        let counts = format!(
            "{} has {} and {} has {}",
            own.0,
            counted(own.1, "territory"),
            other.0,
            other.1
        );
        match self.is_tree() {
            true if own.1 >= other.1 => format!(
                "{counts}. They form a tree, where the player to move wins by leaving the other with fewer. Taking a \
                 territory joins all its neighbors into one, so it may have at most {}.",
                counted(own.1 - other.1 + 1, "neighbor")
            ),
            true => format!(
                "{counts}. They form a tree, where the player to move loses with fewer than the other."
            ),
            false => format!(
                "{counts}, but they form cycles, where the count does not decide. A search does."
            ),
        }
    }
}
