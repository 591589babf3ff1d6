//! The picture of an answer, without an explanation.

use super::scene::{Overlay, Scene};
use crate::family::Solution;
use crate::render::picture::{Medium, Picture};

pub(crate) const NO_TILING: &str = "There is no tiling.";
pub(super) const SEVERAL_TILINGS: &str = "Ambiguous: the board has more than one tiling.";

/// Why `solution` shows no tiling.
pub(crate) fn no_tiling(solution: &Solution) -> &'static str {
    if matches!(solution, Solution::Ambiguous) { SEVERAL_TILINGS } else { NO_TILING }
}

impl Scene<'_> {
    /// The tiling of `solution` with its tiles outlined, or the bare board if it has none.
    pub(crate) fn outlined(self, title: String, solution: &Solution) -> Picture {
        let mut picture = Picture { title, ..Picture::default() };
        let Solution::Tiled { tiles: Some(tiles), .. } = solution else {
            picture.story.push(no_tiling(solution).into());
            picture.rows.push(vec![self.panel("", self.overview(None), &Overlay::default())]);
            return picture;
        };
        picture.rows.push(vec![self.tiling("", tiles)]);
        // A listing has many tilings, and the same legend under each would drown them.
        if self.medium == Medium::Listing {
            Self::key_the_layers(&mut picture);
        } else {
            picture.solids = self.assembly(tiles);
            self.key_the_tiles(tiles, &mut picture);
            self.key_the_board(&mut picture);
        }
        picture
    }
}
