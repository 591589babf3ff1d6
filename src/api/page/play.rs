//! A match against the engine. Its replies depend only on the position, so the person's moves stand for the game.

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Page, Place};
use crate::base::error::Result;
use crate::family::Player;
use crate::render::canvas::coloring;
use crate::render::parts::Parts;
use crate::render::picture::{Medium, Picture};
use crate::tools::play::{Match, hint};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(super) struct Request {
    /// The cells that the person has chosen: the start if the game needs one, and then the moves.
    moves: Vec<Place>,
    /// Without a choice, the person has the side that can win.
    moves_first: Option<bool>,
    stage: Stage,
}

/// How far the match is taken after the person's last move. Each stage after `Moved` has the engine's reply.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Stage {
    Moved,
    Replied,
    Hint,
    Why,
}

impl Page {
    /// The position after the person's moves, or null while a start is to be chosen.
    pub(super) fn play(&self, request: &Request) -> Result<Value> {
        let (family, board, meter) =
            (&self.rules.family, &self.board()?, &mut self.options.meter()?);
        let mut cells = request.moves.iter().map(|place| place.cell());
        let start = match family.needs_start() {
            true if request.moves.is_empty() => return Ok(Value::Null),
            true => cells.next(),
            false => None,
        };
        let side = request.moves_first.map(|is| if is { Player::First } else { Player::Second });
        let (mut play, mut news) = (Match::new(family.game(board, start, meter)?, side), vec![]);
        for cell in cells {
            play.reply(meter)?;
            news = vec![play.play(cell, meter)?];
        }
        if request.stage != Stage::Moved {
            news.extend(play.reply(meter)?);
        }

        let (mut picture, mut winning) = (Picture::default(), Vec::new());
        let is_your_turn = !play.is_over() && play.game.turn().mover == play.person;
        if play.is_over() {
            news.extend(play.ending(meter)?);
        } else if matches!(request.stage, Stage::Hint | Stage::Why) {
            winning = play.game.winning_moves(meter)?;
            news.push(hint(&winning));
        } else if is_your_turn {
            news.push("Your move.".into());
        }
        match request.stage {
            Stage::Why => {
                play.game.explain(Some(play.person), Medium::Page, &mut picture, meter)?
            }
            _ => play.game.key(&mut picture),
        }
        Ok(json!({
            "coloring": coloring(&play.game.panel(Medium::Slide, &winning)),
            "introduction": play.introduction(),
            "news": news,
            "isOver": play.is_over(),
            "isYourTurn": is_your_turn,
            "picture": Parts::of(&picture),
        }))
    }
}
