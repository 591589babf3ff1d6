//! A conquest's explanation: the territories, the reason, and a game board by board.

mod position;

use serde::Serialize;

use crate::base::error::{Result, counted};
use crate::base::work::Meter;
use crate::family::conquest::{Asked, Conquest, Explanation, owner};
use crate::grid::{Cell, Offset, Size};
use crate::model::game::Player;
use crate::render::picture::{Mark, Medium, Paint, Panel, Picture, Scale, Square, Viewport};

/// A longer game, or one on a board that is not shown whole, is cut to its opening.
const LONGEST_GAME: usize = 100;
const OPENING: usize = 4;
const CYCLES: &str = "but they form cycles, where the count does not decide";

#[derive(Serialize)]
struct Json<'a> {
    winner: char,
    territories: [usize; 2],
    tree: bool,
    line: &'a [Cell],
    #[serde(skip_serializing_if = "Option::is_none")]
    at: Option<&'a Asked>,
}

fn just_taken(square: Square) -> Square {
    square.marked(Mark::Framed).within(0)
}

impl Conquest {
    fn square(&self, player: Player) -> Square {
        Square::new(self.symbol(player), Paint::Tint(player as usize))
    }

    pub(super) fn key_players(&self, picture: &mut Picture) {
        picture.key(self.square(Player::First), "moves first");
        picture.key(self.square(Player::Second), "moves second");
    }

    pub(super) fn key_taken(&self, picture: &mut Picture) {
        picture.key(just_taken(self.square(Player::First)), "just taken");
    }

    pub(super) fn in_words(&self) -> String {
        let remark = match self.links.contains(&Offset { down: 1, right: 1 }) {
            true => " Cells that touch at a corner are in one territory.",
            false => "",
        };
        format!(
            "Take one whole territory of the other in turn. Whoever owns everything wins.{remark}"
        )
    }

    /// `counts` are the territories of the first and the second player. Those of `mover` are named first.
    fn counts_in_words(&self, counts: [usize; 2], mover: Player) -> String {
        let (own, other) = (counts[mover as usize], counts[mover.enemy() as usize]);
        let (name, enemy) = (self.name(mover), self.name(mover.enemy()));
        format!("{name} has {} and {enemy} has {other}", counted(own, "territory"))
    }
}

impl Explanation<'_> {
    fn reason(&self) -> String {
        let Explanation { counts: [firsts, seconds], winner, searched, .. } = *self;
        let (first, winner) = (self.rules.name(Player::First), self.rules.name(winner));
        let counts = self.rules.counts_in_words(self.counts, Player::First);
        match searched {
            _ if firsts + seconds == 1 => {
                format!("{winner} wins: it owns everything from the start.")
            }
            None => format!(
                "{winner} wins. {counts}. They form a tree, and on a tree the player to move, {first}, wins exactly when it \
                 has at least as many as the other."
            ),
            Some(positions) => format!(
                "{winner} wins. {counts}, {CYCLES}. A search of {} does.",
                counted(positions, "position")
            ),
        }
    }

    fn territories(&self, viewport: Viewport) -> Panel {
        let has_digit = [self.rules.first, self.rules.second].iter().any(u8::is_ascii_digit);
        let numbered = self.counts.iter().sum::<usize>() < 100 && !has_digit;
        Panel::new("The territories", self.board, viewport, |cell| {
            let territory = self.territory(cell);
            let mut square = self.rules.square(owner(self.board, cell)).within(territory);
            match &self.at {
                Some(at) if at.cell == cell => square.mark = Mark::Asked,
                _ if numbered => square.text += &(territory + 1).to_string(),
                _ => {}
            }
            square
        })
    }

    /// The board after each of `moves`.
    fn game(&self, moves: &[Cell], room: Size, meter: &mut Meter) -> Result<Vec<Panel>> {
        let mut board = self.board.clone();
        let mut panels = Vec::new();
        for (&cell, number) in moves.iter().zip(1..) {
            let before = board.clone();
            self.rules.take(&mut board, cell, meter)?;
            let caption =
                format!("Move {number}: {} takes {cell}", self.rules.name(owner(&board, cell)));
            let mut panel =
                Panel::new(caption, &board, Viewport::centered(board.size(), cell, room), |cell| {
                    let square = self.rules.square(owner(&board, cell));
                    if board.get(cell) == before.get(cell) { square } else { just_taken(square) }
                });
            panel.scale = Scale::Thumbnail;
            panels.push(panel);
        }
        Ok(panels)
    }
}

impl super::View for Explanation<'_> {
    fn draw(&self, medium: Medium, picture: &mut Picture, meter: &mut Meter) -> Result<()> {
        let opened = self.at.as_ref().and_then(|at| Some((&at.line, at.winner?)));
        let (size, line) = (self.board.size(), opened.map_or(&self.line, |(line, _)| line));
        picture.story.push(self.reason());
        let center =
            self.at.as_ref().map(|at| at.cell).or(line.first().copied()).unwrap_or_default();
        picture.rows.push(vec![self.territories(Viewport::centered(
            size,
            center,
            medium.room(self.board, true),
        ))]);
        self.rules.key_players(picture);

        if let Some(Asked { cell, owner, territory, winner, .. }) = &self.at {
            let outcome = winner
                .map(|winner| format!(" If the first move takes it, {winner} wins."))
                .unwrap_or_default();
            picture.story.push(format!(
                "{cell} lies in a territory of {owner} that has {}.{outcome}",
                counted(territory.len(), "cell")
            ));
            picture.key(
                Square::new(*owner as u8, Paint::Plain).marked(Mark::Asked),
                "the cell asked about",
            );
        }
        if let Some(&last) = line.last() {
            let room = Medium::Terminal.room(self.board, true);
            let whole =
                line.len() <= LONGEST_GAME && Viewport::centered(size, center, room).is_whole();
            let shown = if whole { line.len() } else { line.len().min(OPENING) };
            let game = opened.map_or("in which the winner never errs".into(), |(_, winner)| {
                format!("that begins so, and in which {winner} then never errs,")
            });
            let mut story = format!("A game {game} takes {}", counted(line.len(), "move"));
            if shown < line.len() {
                story += &format!(", the last at {last}. The first {shown} are shown");
            }
            picture.story.push(story + ".");
            picture.rows.push(self.game(&line[..shown], room, meter)?);
            self.rules.key_taken(picture);
        }
        Ok(())
    }

    fn json(&self) -> impl Serialize {
        let Explanation { winner, counts, searched, line, .. } = self;
        Json {
            winner: self.rules.name(*winner),
            territories: *counts,
            tree: searched.is_none(),
            line,
            at: self.at.as_ref(),
        }
    }
}
