//! Counting and browsing tilings, and making a challenge.

use serde_json::{Value, json};

use super::{Page, rows};
use crate::api::CountOptions;
use crate::base::error::Result;
use crate::render::parts::Parts;
use crate::render::picture::{Medium, Picture, Scale};
use crate::render::tiling::Scene;

/// The tilings that are shown together, unless their cells are more than a browser draws in a moment.
const AT_ONCE: usize = 12;
const CELLS_AT_ONCE: usize = 5000;

impl Page {
    /// The number of tilings, as a string of digits.
    pub(super) fn count(&self, distinct: bool) -> Result<Value> {
        let which = CountOptions::default().distinct(distinct);
        Ok(self.rules.count_with(&self.board()?, &which, &self.options)?.into())
    }

    /// A picture of the tilings after the first `skip`, and where the next ones start, if there are more.
    pub(super) fn tilings(&self, distinct: bool, skip: usize) -> Result<Value> {
        let (board, which) = (&self.board()?, CountOptions::default().distinct(distinct));
        let scene = Scene {
            rules: self.rules.family.tiling_for("browsing")?,
            board,
            medium: Medium::Slide,
        };
        let at_once = (CELLS_AT_ONCE / board.size().area()).clamp(1, AT_ONCE);
        let (mut panels, mut number, end) = (Vec::new(), 0, skip.saturating_add(at_once));
        self.rules.list_tiles(board, &which, &self.options, |tiles| {
            number += 1;
            if number > skip && number <= end {
                let mut panel = scene.tiling(format!("Tiling {number}"), &tiles);
                panel.scale = Scale::Thumbnail;
                panels.push(panel);
            }
            Ok(number <= end)
        })?;
        let picture = Picture { rows: vec![panels], ..Picture::default() };
        Ok(json!({ "picture": Parts::of(&picture), "next": (number > end).then_some(end) }))
    }

    /// A challenge's rows, and its card as two SVG files: unsolved and solved.
    pub(super) fn challenge(&self, seed: u64) -> Result<Value> {
        let challenge = [self.rules.challenge(&self.board()?, seed, &self.options)?];
        Ok(json!({
            "rows": rows(challenge[0].board(), &self.rules),
            "card": self.rules.draw_challenges(&challenge, false)?,
            "solution": self.rules.draw_challenges(&challenge, true)?,
        }))
    }
}
