//! Hints for a person who solves a board.

use std::fmt;

use super::{Options, Tile};
use crate::base::error::{Error, Result};
use crate::family::tiling::{self, Level, PartlyTiled, Tiles};
use crate::grid::Board;
use crate::render::picture::{Medium, Picture};
use crate::render::tiling::Scene;
use crate::render::{svg, text, without_color};
use crate::rules::Rules;

/// The next tile and the steps that lead to it, or what to take back. It is displayed as `gridsolve hint` shows it.
pub struct Hint {
    pub(crate) hint: tiling::Hint,
    rules: tiling::Tiling,
    board: Board,
    has_all: bool,
}

/// One step of a [`Hint`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Step {
    /// `"single"`, `"blocker"`, `"pair"`, `"trial"`, or `"search"` where none of those applies.
    pub rule: &'static str,
    /// The tile that it lays, if it does.
    pub tile: Option<Tile>,
    /// The tiles that it rules out.
    pub out: Vec<Tile>,
    /// The step in the words of the puzzle.
    pub text: String,
}

impl Hint {
    /// The steps in order. There are none if the board is finished, or cannot be.
    pub fn steps(&self) -> Vec<Step> {
        let steps = self.hint.keys(self.scene(Medium::Slide)).steps.into_iter();
        let steps = steps.map(|step| Step {
            rule: step.rule,
            tile: step.tile.map(Tile),
            out: step.out.into_iter().map(Tile).collect(),
            text: step.text.into(),
        });
        steps.collect()
    }

    /// The level of the whole board, unless it cannot be finished, or that was too hard to tell.
    pub fn level(&self) -> Option<Level> {
        self.lesson()?.level
    }

    /// Whether the board has exactly one solution.
    pub fn is_unique(&self) -> bool {
        self.lesson().is_some_and(|lesson| lesson.only_solution.is_some())
    }

    /// If the board cannot be finished: the fewest givens to take back, each with its symbol as its color. Givens that form
    /// a tile come together. The list is empty if the board has no solution even without its givens.
    pub fn take_back(&self) -> Option<Vec<Tile>> {
        self.hint
            .keys(self.scene(Medium::Slide))
            .take_back
            .map(|marks| marks.into_iter().map(Tile).collect())
    }

    /// The hint as an SVG picture.
    pub fn svg(&self) -> String {
        svg(&self.picture("Hint".into(), Medium::Slide))
    }

    fn lesson(&self) -> Option<&tiling::Lesson> {
        if let tiling::Hint::Lesson(lesson) = &self.hint { Some(lesson) } else { None }
    }

    pub(crate) fn scene(&self, medium: Medium) -> Scene<'_> {
        Scene { rules: &self.rules, board: &self.board, medium }
    }

    pub(crate) fn picture(&self, title: String, medium: Medium) -> Picture {
        self.hint.picture(self.scene(medium), title, self.has_all)
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(without_color(&text(&self.picture(String::new(), Medium::Terminal))).trim_end())
    }
}

impl fmt::Debug for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Hint")
            .field("steps", &self.steps())
            .field("take_back", &self.take_back())
            .finish()
    }
}

impl Rules {
    /// Reasons from the givens of `board` as a person would, as `gridsolve hint` does: up to the next tile, or with `all` to the end.
    ///
    /// ```
    /// use gridsolve::{Options, Rules};
    ///
    /// let rules = Rules::builtin("star-battle")?;
    /// let hint = rules.hint(&rules.board(&["AABB", "ACCB", "ACCD", "CCDD"])?, false, &Options::default())?;
    /// let last = hint.steps().pop().unwrap();
    /// assert!(last.rule == "single" && last.text.contains("one place left for a star"));
    /// # Ok::<(), gridsolve::Error>(())
    /// ```
    pub fn hint(&self, board: &Board, all: bool, options: &Options) -> Result<Hint, Error> {
        let rules = self.family.tiling_for("a hint")?;
        let position = PartlyTiled { rules, board, laid: &Tiles::default() };
        let hint = self.call(board, options, |meter| position.hint(0, all, meter))?;
        Ok(Hint { hint, rules: rules.clone(), board: board.clone(), has_all: all })
    }
}
