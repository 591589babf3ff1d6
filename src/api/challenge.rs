//! Making puzzles with exactly one solution.

use super::{Answer, Options, Tile};
use crate::base::error::{Error, Result};
use crate::family::Solution;
use crate::family::tiling::{self, Tiling};
use crate::grid::Board;
use crate::render::{self, cards};
use crate::rules::Rules;

/// A board with exactly one tiling, which would have more with any one of its shown tiles taken off.
#[derive(Clone, Debug)]
pub struct Challenge {
    challenge: tiling::Challenge,
    shown: Vec<Tile>,
    solution: Answer,
    /// The text of the rule file that it was made by.
    source: String,
}

impl Challenge {
    /// The board, with the shown tiles as givens.
    pub fn board(&self) -> &Board {
        &self.challenge.board
    }

    /// The shown tiles, in the order of their first cells.
    pub fn shown(&self) -> &[Tile] {
        &self.shown
    }

    /// The board's one tiling.
    pub fn solution(&self) -> &Answer {
        &self.solution
    }
}

impl Rules {
    /// Draws a random tiling of `board`, and shows few of its tiles, as `gridsolve challenge` does. The rules
    /// need `givens`, and those that the board has stay. Within a release, a seed gives the same challenge.
    ///
    /// ```
    /// use gridsolve::{Options, Rules};
    ///
    /// let (rules, options) = (Rules::builtin("tetrominoes")?, Options::default());
    /// let challenge = rules.challenge(&rules.board(&["...."; 4])?, 7, &options)?;
    /// assert_eq!(rules.count(challenge.board(), &options)?, "1");
    /// assert!(rules.draw_challenges(&[challenge], false)?.starts_with("<svg"));
    /// # Ok::<(), gridsolve::Error>(())
    /// ```
    pub fn challenge(
        &self,
        board: &Board,
        seed: u64,
        options: &Options,
    ) -> Result<Challenge, Error> {
        let tiling = self.tiling_with_givens()?;
        let mut challenge =
            self.call(board, options, |meter| tiling.challenge(board, seed, meter))?;
        challenge.board = challenge.board.shown_in(self.input.alphabet.symbols);
        let solution =
            Solution::Tiled { tiles: Some(challenge.solution.clone()), count: Some(1_u8.into()) };
        let shown = challenge.shown.laid(tiling, board.layout()).map(Tile).collect();
        let solution = Answer::new(self, &challenge.board, solution);
        Ok(Challenge { challenge, shown, solution, source: self.source().into() })
    }

    /// An SVG page to print, with a card for each of the `challenges`, which these rules must have made. If
    /// `solved`, the cards have their solutions.
    pub fn draw_challenges(&self, challenges: &[Challenge], solved: bool) -> Result<String, Error> {
        let tiling = self.tiling_with_givens()?;
        if challenges.iter().any(|challenge| challenge.source != self.source()) {
            return Err(Error::input("a challenge can only be drawn by the rules that made it"));
        }
        let challenges = challenges.iter().map(|challenge| &challenge.challenge);
        Ok(render::svg(&cards::page(self.title(), tiling, challenges, solved)?))
    }

    pub(crate) fn tiling_with_givens(&self) -> Result<&Tiling> {
        Some(self.family.tiling_for("a challenge")?).filter(|tiling| tiling.givens).ok_or_else(|| {
            Error::input("a challenge shows tiles as givens, so the rules need `givens = true` in [tiling]")
        })
    }
}
