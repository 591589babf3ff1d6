//! The `[conquest]` table.

use serde::Deserialize;
use toml::Spanned;

use crate::family::values::{Checked, OffsetList, Symbols, offsets};
use crate::grid::{Board, Cell, Offset};
use crate::model::game::Player;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "the table [conquest]")]
pub(crate) struct Table {
    first: Spanned<String>,
    second: Spanned<String>,
    links: OffsetList,
}

#[derive(Clone, Debug)]
pub(crate) struct Conquest {
    pub first: u8,
    pub second: u8,
    /// Forward only and sorted; each also goes backward.
    pub links: Vec<Offset>,
}

impl Table {
    pub(crate) fn validate(&self) -> Checked<Conquest> {
        let mut symbols = Symbols::default();
        Ok(Conquest {
            first: symbols.one("first", &self.first)?,
            second: symbols.one("second", &self.second)?,
            links: offsets("links", &self.links)?,
        })
    }
}

impl Conquest {
    pub(crate) fn name(&self, player: Player) -> char {
        self.symbol(player).into()
    }

    pub(crate) fn symbol(&self, player: Player) -> u8 {
        match player {
            Player::First => self.first,
            Player::Second => self.second,
        }
    }
}

pub(crate) fn owner(board: &Board, cell: Cell) -> Player {
    if board.get(cell) { Player::First } else { Player::Second }
}
