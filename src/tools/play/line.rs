//! What a player's line of text asks for.

use crate::base::limits;
use crate::grid::{Cell, Offset};

#[derive(Clone, Copy)]
pub(super) enum Request {
    Cell(Cell),
    Step(Offset),
    Hint,
    Undo,
    Why,
    Quit,
}

impl Request {
    /// A single number is a column if the board `is_row`.
    pub(super) fn parse(line: &str, is_row: bool) -> Option<Self> {
        let step = |down, right| Self::Step(Offset { down, right });
        let line = line
            .trim_matches(|symbol: char| symbol.is_whitespace() || "()\u{feff}".contains(symbol));
        Some(match line.to_lowercase().as_str() {
            "hint" => Self::Hint,
            "undo" => Self::Undo,
            "why" => Self::Why,
            "quit" | "q" | "exit" => Self::Quit,
            "n" | "north" | "u" | "up" => step(-1, 0),
            "e" | "east" | "r" | "right" => step(0, 1),
            "s" | "south" | "d" | "down" => step(1, 0),
            "w" | "west" | "l" | "left" => step(0, -1),
            _ => {
                let words = line.split(|symbol: char| symbol == ',' || symbol.is_whitespace());
                let index =
                    |word: &str| word.parse::<usize>().ok()?.min(limits::CELLS + 1).checked_sub(1);
                match words
                    .filter(|word| !word.is_empty())
                    .map(index)
                    .collect::<Option<Vec<_>>>()?[..]
                {
                    [col] if is_row => Self::Cell(Cell::new(0, col)),
                    [row, col] => Self::Cell(Cell::new(row, col)),
                    _ => return None,
                }
            }
        })
    }
}
