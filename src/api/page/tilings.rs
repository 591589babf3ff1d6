//! Counting and browsing tilings.

use serde_json::{Value, json};

use super::Page;
use crate::api::CountOptions;
use crate::base::error::Result;
use crate::render::canvas::coloring;
use crate::render::picture::Medium;
use crate::render::tiling::Scene;

/// The tilings that are shown together, unless their cells are more than a browser draws in a moment.
const AT_ONCE: usize = 12;
const CELLS_AT_ONCE: usize = 5000;

/// Mirror images count as one even where they exchange two tiles, as Soma's do.
fn which(distinct: bool) -> CountOptions {
    CountOptions::default().distinct(distinct).twins(true)
}

impl Page {
    /// The number of tilings as a string of digits, and for `distinct` ones, which have counted as one.
    pub(super) fn count(&self, distinct: bool) -> Result<Value> {
        let (tiling, board) = (self.rules.family.tiling_for("counting")?, &self.board()?);
        let count = self.rules.count_with(board, &which(distinct), &self.options)?;
        if !distinct {
            return Ok(json!({ "count": count, "sameness": null }));
        }
        let found = tiling.symmetries(board, which(true).sameness(), &mut self.options.meter()?)?;
        let has = |is_mirrored| found.iter().any(|one| one.is_mirrored == is_mirrored);
        let sameness = match (has(false), has(true)) {
            (true, true) => "Turns and mirror images count as one.",
            (true, false) => "Turns count as one. No mirror image fits this board and its pieces.",
            (false, true) => "Mirror images count as one. No turn fits this board and its pieces.",
            (false, false) => {
                "No turn or mirror image fits this board and its pieces, so each tiling counts."
            }
        };
        Ok(json!({ "count": count, "sameness": sameness }))
    }

    /// One `page` of tilings, from 0, the number that a full page has, and whether more follow.
    pub(super) fn tilings(&self, distinct: bool, page: usize) -> Result<Value> {
        let board = &self.board()?;
        let scene = Scene {
            rules: self.rules.family.tiling_for("browsing")?,
            board,
            medium: Medium::Slide,
        };
        let at_once = (CELLS_AT_ONCE / board.size().area()).clamp(1, AT_ONCE);
        let (mut shown, mut number, skip) = (Vec::new(), 0, page.saturating_mul(at_once));
        let end = skip.saturating_add(at_once);
        self.rules.list_tiles(board, &which(distinct), &self.options, |tiles| {
            number += 1;
            if number > skip && number <= end {
                shown.push(coloring(&scene.tiling("", &tiles)));
            }
            Ok(number <= end)
        })?;
        Ok(json!({ "tilings": shown, "perPage": at_once, "hasMore": number > end }))
    }
}
