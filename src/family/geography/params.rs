//! The `[geography]` table.

use serde::Deserialize;
use toml::Spanned;

use crate::family::values::{Checked, OffsetList, Symbols, offsets, spare_symbol};
use crate::grid::{Board, Cell, Offset};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case", expecting = "the table [geography]")]
pub(crate) struct Table {
    open: Spanned<String>,
    blocked: Option<Spanned<String>>,
    first_wins: Spanned<String>,
    second_wins: Spanned<String>,
    moves: OffsetList,
    start: Option<Spanned<String>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Geography {
    pub open: u8,
    /// Without `has_blocked`, it is a [`spare_symbol`] that no input has.
    pub blocked: u8,
    pub has_blocked: bool,
    pub first_wins: u8,
    pub second_wins: u8,
    /// Marks the one open cell of each board from which the winner is asked for.
    pub start: Option<u8>,
    /// Forward only; each also goes backward.
    pub moves: Vec<Offset>,
}

impl Table {
    pub(crate) fn validate(&self) -> Checked<Geography> {
        let mut symbols = Symbols::default();
        let open = symbols.one("open", &self.open)?;
        let blocked = symbols.one_if("blocked", &self.blocked)?;
        let first_wins = symbols.one("first-wins", &self.first_wins)?;
        let second_wins = symbols.one("second-wins", &self.second_wins)?;
        let start = symbols.one_if("start", &self.start)?;
        Ok(Geography {
            open,
            blocked: blocked.unwrap_or(spare_symbol(&[
                open,
                first_wins,
                second_wins,
                start.unwrap_or(open),
            ])),
            has_blocked: blocked.is_some(),
            first_wins,
            second_wins,
            start,
            moves: offsets("moves", &self.moves)?,
        })
    }
}

impl Geography {
    /// The later open cells that are one move from `from`.
    pub(super) fn moves_from(&self, board: &Board, from: Cell) -> impl Iterator<Item = Cell> {
        self.moves.iter().map(move |&offset| from.step(offset)).filter(|&to| board.get(to))
    }

    /// Whether the moves are those to the four neighbors of a square.
    pub(crate) fn has_four_steps(&self) -> bool {
        self.moves == [Offset { down: 0, right: 1 }, Offset { down: 1, right: 0 }]
    }
}
