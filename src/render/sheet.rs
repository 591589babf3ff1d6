//! Several tilings side by side.

use super::picture::{Medium, Panel, Picture, Scale};
use super::tiling::Scene;
use crate::base::error::counted;
use crate::family::tiling::{Tiles, Tiling};
use crate::grid::Board;

/// The tilings on a sheet, unless a number is asked for.
const USUAL: usize = 12;
/// The cells of all boards on a sheet. One board is always shown.
const CELLS: usize = 100_000;

pub(crate) struct Sheet<'a> {
    scene: Scene<'a>,
    panels: Vec<Panel>,
    room: usize,
}

impl<'a> Sheet<'a> {
    pub(crate) fn new(rules: &'a Tiling, board: &'a Board, limit: Option<usize>) -> Self {
        let room = limit.unwrap_or(USUAL).min(CELLS / board.size().area().clamp(1, CELLS));
        Self { scene: Scene { rules, board, medium: Medium::Slide }, panels: Vec::new(), room }
    }

    /// Returns whether there is room for another.
    pub(crate) fn add(&mut self, tiles: &Tiles) -> bool {
        let panel = self.scene.tiling((self.panels.len() + 1).to_string(), tiles);
        self.panels.push(Panel { scale: Scale::Thumbnail, ..panel });
        self.panels.len() < self.room
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.panels.is_empty()
    }

    /// `is_over` says that the search has ended by itself, and not at a limit of time.
    pub(crate) fn picture(self, title: String, distinct: bool, is_over: bool) -> Picture {
        let tilings =
            counted(self.panels.len(), if distinct { "distinct tiling" } else { "tiling" });
        let story = match self.panels.len() {
            0 => "There is no tiling.".into(),
            shown if is_over && shown < self.room => format!("The board has {tilings}."),
            1 => "The first tiling.".into(),
            _ => format!("The first {tilings}."),
        };
        let mut picture = Picture { title, story: vec![story], ..Picture::default() };
        picture.rows.extend(Some(self.panels).filter(|panels| !panels.is_empty()));
        self.scene.key_the_board(&mut picture);
        picture
    }
}

/// One tiling with its tiles outlined.
pub(crate) fn outlined(title: String, rules: &Tiling, board: &Board, tiles: &Tiles) -> Picture {
    let panel = Scene { rules, board, medium: Medium::Slide }.tiling("", tiles);
    Picture { title, rows: vec![vec![panel]], ..Picture::default() }
}
