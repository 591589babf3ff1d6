//! A game against the engine. Its replies depend only on the position, so the person's moves stand for the game.

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Page, Place};
use crate::base::error::Result;
use crate::family::Player;
use crate::render::parts::{self, Parts};
use crate::render::picture::{Medium, Picture};
use crate::tools::play::{Match, hint};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Request {
    /// The cells that the person has chosen: the start if the game needs one, and then the moves.
    cells: Vec<Place>,
    /// Without a choice, the person has the side that can win.
    moves_first: Option<bool>,
    help: Option<Help>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Help {
    Hint,
    Why,
}

impl Page {
    /// The position after the person's moves and the engine's replies, or null while a start is to be chosen.
    pub(super) fn play(&self, request: &Request) -> Result<Value> {
        let (family, board, meter) =
            (&self.rules.family, &self.board()?, &mut self.options.meter()?);
        let mut cells = request.cells.iter().map(|place| place.cell());
        let start = match family.needs_start() {
            true if request.cells.is_empty() => return Ok(Value::Null),
            true => cells.next(),
            false => None,
        };
        let game = family.game(board, start, meter)?;
        let side = request
            .moves_first
            .map(|is_first| if is_first { Player::First } else { Player::Second });
        let mut play = Match::new(game, side);
        let mut news = Vec::from_iter(play.reply(meter)?);
        for cell in cells {
            news = vec![play.play(cell, meter)?];
            news.extend(play.reply(meter)?);
        }

        let (mut picture, mut winning) = (Picture::default(), Vec::new());
        if play.is_over() {
            news.extend(play.ending(meter)?);
        } else if request.help.is_some() {
            winning = play.game.winning_moves(meter)?;
            news.push(hint(&winning));
        } else {
            news.push("Your move.".into());
        }
        match request.help {
            Some(Help::Why) => {
                play.game.explain(Some(play.person), Medium::Slide, &mut picture, meter)?
            }
            _ => play.game.key(&mut picture),
        }
        Ok(json!({
            "board": parts::board(&play.game.panel(Medium::Slide, &winning)),
            "introduction": play.introduction(),
            "news": news,
            "isOver": play.is_over(),
            "picture": Parts::of(&picture),
        }))
    }
}
