//! Making puzzles with exactly one solution.

use super::{Answer, Options, Tile};
use crate::base::error::{Error, Result};
use crate::family::Solution;
use crate::family::tiling::{self, Level, Wish};
use crate::grid::Board;
use crate::render::picture::Picture;
use crate::render::{self, cards};
use crate::rules::Rules;

/// What [`Rules::challenge_with`] is to make. By default, a challenge shows few tiles.
#[derive(Clone, Debug, Default)]
pub struct ChallengeOptions(pub(crate) Wish);

impl ChallengeOptions {
    /// Exactly this level, which must not be [`Level::Search`]. It shows no tile that the level could do without.
    #[must_use]
    pub fn level(self, level: Level) -> Self {
        Self(Wish { level: Some(level), ..self.0 })
    }

    /// So many tiles are left to place.
    #[must_use]
    pub fn leave(self, tiles: usize) -> Self {
        Self(Wish { leave: Some(tiles), ..self.0 })
    }

    /// If `cut_out`, the shown tiles become blocked cells, and the board is for the [other pieces](Challenge::pieces).
    #[must_use]
    pub fn cut_out(self, cut_out: bool) -> Self {
        Self(Wish { cut_out, ..self.0 })
    }

    /// If `new_map`, a map is drawn in place of the board's own. With one symbol, as in Star Battle, it needs no given.
    #[must_use]
    pub fn new_map(self, new_map: bool) -> Self {
        Self(Wish { new_map, ..self.0 })
    }
}

/// A board with exactly one tiling.
#[derive(Clone, Debug)]
pub struct Challenge {
    pub(crate) challenge: tiling::Challenge,
    shown: Vec<Tile>,
    solution: Answer,
    /// The text of the rule file that it was made by.
    source: String,
}

impl Challenge {
    /// The board, with the shown tiles as givens, or cut out. Where painted pieces must match a pattern, its givens are that pattern,
    /// and it has one tiling only together with the [shown tiles](Self::shown).
    pub fn board(&self) -> &Board {
        &self.challenge.board
    }

    /// The shown tiles, in the order of their first cells.
    pub fn shown(&self) -> &[Tile] {
        &self.shown
    }

    /// How hard it is for a person, unless that was too hard to tell.
    pub fn level(&self) -> Option<Level> {
        self.challenge.level
    }

    /// The names of the tiles of its solution, for [`Rules::with_pieces`]. A board that is cut out takes those.
    pub fn pieces(&self) -> String {
        let mut names =
            Vec::from_iter(self.solution.tiles().unwrap_or_default().iter().filter_map(Tile::name));
        names.sort_unstable();
        names.into_iter().collect()
    }

    /// The board's one tiling.
    pub fn solution(&self) -> &Answer {
        &self.solution
    }
}

/// Makes challenges that differ, from one seed after another.
#[cfg(any(feature = "cli", feature = "page"))]
pub(crate) struct Series {
    seed: u64,
    seen: rustc_hash::FxHashSet<(Board, Vec<tiling::Placement>)>,
}

#[cfg(any(feature = "cli", feature = "page"))]
impl Series {
    /// After this many seeds in a row that repeat a challenge, the board is taken to have no more.
    const REPEATS_SKIPPED: usize = 20;

    pub(crate) fn new(seed: u64) -> Self {
        Self { seed, seen: Default::default() }
    }

    /// Notes `challenge`, and returns whether it is new.
    pub(crate) fn add(&mut self, challenge: &tiling::Challenge) -> bool {
        self.seen.insert((challenge.board.clone(), challenge.laid.placements.clone()))
    }

    /// The next challenge that `make` gives for a seed, and whether it is new.
    pub(crate) fn next(
        &mut self,
        make: impl Fn(u64) -> Result<Challenge>,
    ) -> Result<(Challenge, bool)> {
        let last = self.seed.wrapping_add(Self::REPEATS_SKIPPED as u64);
        loop {
            let (challenge, is_last) = (make(self.seed)?, self.seed == last);
            self.seed = self.seed.wrapping_add(1);
            let is_new = self.add(&challenge.challenge);
            if is_new || is_last {
                return Ok((challenge, is_new));
            }
        }
    }
}

impl Rules {
    /// Draws a random tiling of `board`, and shows few of its tiles, as `gridsolve challenge` does. The rules
    /// need `givens` unless the board has one tiling as it stands, and those that it has stay. Within a release, a seed gives the same challenge.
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
        self.challenge_with(board, seed, &ChallengeOptions::default(), options)
    }

    /// The same for a challenge of some `kind`. If none is found after some hundred tries, that is an error.
    pub fn challenge_with(
        &self,
        board: &Board,
        seed: u64,
        kind: &ChallengeOptions,
        options: &Options,
    ) -> Result<Challenge, Error> {
        let tiling = self.family.tiling_for("a challenge")?;
        let mut challenge = self.call(board, options, |meter| {
            let mut challenge = tiling.challenge(board, seed, kind.0, meter)?;
            challenge.rate(tiling, meter).map(|()| challenge)
        })?;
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
        Ok(render::svg(&self.cards(challenges, solved)?))
    }

    /// The same cards as an HTML booklet that prints in pages, with the solutions at its end.
    pub fn booklet(&self, challenges: &[Challenge]) -> Result<String, Error> {
        Ok(render::booklet(&self.cards(challenges, false)?, &self.cards(challenges, true)?))
    }

    fn cards(&self, challenges: &[Challenge], solved: bool) -> Result<Picture> {
        let tiling = self.family.tiling_for("a challenge")?;
        if challenges.iter().any(|challenge| challenge.source != self.source()) {
            return Err(Error::input("a challenge can only be drawn by the rules that made it"));
        }
        cards::page(
            self.title(),
            tiling,
            challenges.iter().map(|challenge| &challenge.challenge),
            solved,
        )
    }
}
