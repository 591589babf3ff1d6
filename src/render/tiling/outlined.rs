//! The picture of an answer, without an explanation.

use super::scene::{Overlay, Scene};
use crate::family::Solution;
use crate::family::tiling::Tiling;
use crate::render::picture::{Medium, Picture};

/// Why `solution` shows no tiling.
pub(crate) fn no_tiling(rules: &Tiling, solution: &Solution) -> String {
    match solution {
        Solution::Ambiguous => format!("Ambiguous: the board has more than one {}.", rules.noun()),
        _ => format!("There is no {}.", rules.noun()),
    }
}

impl Scene<'_> {
    /// The tiling of `solution` with its tiles outlined, or the bare board if it has none.
    pub(crate) fn outlined(self, title: String, solution: &Solution) -> Picture {
        let mut picture = Picture { title, ..Picture::default() };
        let Solution::Tiled { tiles: Some(tiles), .. } = solution else {
            picture.story.push(no_tiling(self.rules, solution));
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
