//! The answer to a board, and its text.

use std::fmt;
use std::io::Write;
use std::sync::Arc;

use crate::base::error::{Error, ErrorKind, Result};
use crate::family::tiling::LaidTile;
use crate::family::{Answered, Family, Field, Solution};
use crate::grid::Board;
use crate::rules::Rules;

/// The answer to one case: a grid, a winner, or that the board is impossible or ambiguous.
///
/// It is displayed as its grid, or else its winner, or else one of those two words. Two answers with the same
/// grid and winner are equal, whatever tiles lie under the grid.
#[derive(Clone)]
pub struct Answer {
    family: Arc<Family>,
    board: Box<Board>,
    solution: Solution,
}

/// One tile of a tiling.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tile(pub(super) LaidTile);

impl Tile {
    /// The row and column of each of its cells, counted from 0, in reading order.
    pub fn cells(&self) -> Vec<(usize, usize)> {
        self.0.cells.iter().map(|cell| (cell.row(), cell.col())).collect()
    }

    /// On the cube grid: the row, the column within the layer, and the layer of each of its
    /// [cells](Self::cells), counted from 0.
    pub fn cubes(&self) -> Option<Vec<(usize, usize, usize)>> {
        Some(self.0.cubes.as_ref()?.iter().map(|cube| cube.map(|place| place - 1).into()).collect())
    }

    /// Its `name` in the rule file.
    pub fn name(&self) -> Option<char> {
        self.0.name
    }

    /// Its color, if the rules have colors.
    pub fn color(&self) -> Option<char> {
        self.0.color
    }
}

impl Answer {
    pub(super) fn new(rules: &Rules, board: &Board, solution: Solution) -> Self {
        Self { family: Arc::clone(&rules.family), board: board.clone().into(), solution }
    }

    pub(super) fn answered(&self) -> Answered<'_> {
        Answered { family: &self.family, board: &self.board, solution: &self.solution }
    }

    /// Whether this says that no tiling meets the rules.
    pub fn is_impossible(&self) -> bool {
        self.answered().is_impossible()
    }

    /// Whether this only says that there are several tilings, as rules with `output.ambiguous` do.
    pub fn is_ambiguous(&self) -> bool {
        self.answered().is_ambiguous()
    }

    /// The symbol of the player who wins a conquest, or a geography from its start.
    pub fn winner(&self) -> Option<char> {
        self.answered().winner_symbol()
    }

    /// The rows of a geography's or a solved tiling's grid, in the rules' output symbols.
    pub fn grid(&self) -> Option<Vec<String>> {
        self.answered().grid().map(|grid| grid.rows().collect())
    }

    /// The number of tilings, in decimal and without `modulo`. It is known if the rules' output shows
    /// `{count}`, or the board is impossible. For other rules, [`Rules::count`] finds it.
    pub fn count(&self) -> Option<String> {
        self.answered().count().map(|count| count.to_string())
    }

    /// The tiles of a solved tiling, in the order of their first cells.
    ///
    /// ```
    /// use gridsolve::{Options, Rules};
    ///
    /// let rules = Rules::builtin("tetrominoes")?;
    /// let answer = rules.solve(&rules.board(&["...", "#.#"])?, &Options::default())?;
    /// let tiles = answer.tiles().unwrap();
    /// assert_eq!((tiles[0].name(), tiles[0].color()), (Some('T'), None));
    /// assert_eq!(tiles[0].cells(), [(0, 0), (0, 1), (0, 2), (1, 1)]);
    /// assert_eq!(answer.to_string(), "TTT\n#T#");
    /// # Ok::<(), gridsolve::Error>(())
    /// ```
    pub fn tiles(&self) -> Option<Vec<Tile>> {
        Some(self.iter_tiles()?.collect())
    }

    /// As [`Self::tiles`], one at a time.
    pub fn iter_tiles(&self) -> Option<impl Iterator<Item = Tile>> {
        let (rules, tiles) = self.answered().tiles()?;
        Some(tiles.laid(rules, self.board.layout()).map(Tile))
    }
}

impl PartialEq for Answer {
    fn eq(&self, other: &Self) -> bool {
        let shown = |one: &Self| (one.winner(), one.is_ambiguous(), one.answered().grid());
        shown(self) == shown(other)
    }
}

impl Eq for Answer {}

impl fmt::Debug for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Answer")
            .field("grid", &self.grid())
            .field("winner", &self.winner())
            .finish()
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.answered().grid(), self.winner()) {
            (Some(grid), _) => grid.fmt(f),
            (None, Some(winner)) => winner.fmt(f),
            (None, None) if self.is_ambiguous() => f.write_str("ambiguous"),
            (None, None) => f.write_str("impossible"),
        }
    }
}

impl Rules {
    /// Writes `answer` as the judge wants it for case number `case`, counted from 1.
    ///
    /// An answer from another family of puzzle, or one that lacks what the text shows, is an error of
    /// the kind [`ErrorKind::Rules`].
    pub fn write(&self, case: usize, answer: &Answer, mut output: impl Write) -> Result<(), Error> {
        let (answer, shows) = (answer.answered(), |field| self.output.answer.shows(field));
        let (theirs, ours) = (answer.family.name(), self.family.name());
        let fault = if theirs != ours {
            format!("the answer is that of a {theirs} puzzle, and these are the rules of a {ours}")
        } else if shows(Field::Winner) && answer.winner().is_none()
            || shows(Field::Count) && answer.count().is_none()
            || answer.is_ambiguous() && self.output.ambiguous.is_none()
        {
            "the answer was found under other rules, and lacks what these rules show".into()
        } else {
            let mut text = Vec::new();
            self.output.write(case, answer, &mut text);
            return output.write_all(&text).map_err(Error::writing);
        };
        Err(Error::new(ErrorKind::Rules, fault))
    }
}
