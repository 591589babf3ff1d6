//! A picture of several tilings side by side.

use super::picture::{Medium, Panel, Picture, Scale};
use super::tiling::{Scene, no_tiling};
use crate::base::error::{Result, counted};
use crate::base::limits;
use crate::family::Solution;
use crate::family::tiling::{Tiles, Tiling};
use crate::grid::Board;

/// The tilings on a sheet, unless a number is asked for.
const USUAL: usize = 12;

pub(crate) struct Sheet<'a> {
    scene: Scene<'a>,
    panels: Vec<Panel>,
    /// The cells that are shown of each board.
    cells: usize,
    wanted: usize,
}

impl<'a> Sheet<'a> {
    pub(crate) fn new(rules: &'a Tiling, board: &'a Board, wanted: Option<usize>) -> Self {
        let scene = Scene { rules, board, medium: Medium::Slide };
        let cells = scene.overview(None).size.area();
        let wanted = wanted.unwrap_or(USUAL);
        Self { scene, panels: Vec::new(), cells, wanted }
    }

    /// Returns whether another is wanted, and fails if there is no room for this one.
    pub(crate) fn add(&mut self, tiles: &Tiles) -> Result<bool> {
        let number = self.panels.len() + 1;
        let parts = format!("cells, so it shows the first {}", counted(number - 1, "tiling"));
        limits::check(number * self.cells, limits::SHEET_CELLS, "the sheet", &parts)?;
        let panel = self.scene.tiling(number.to_string(), tiles);
        self.panels.push(Panel { scale: Scale::Thumbnail, ..panel });
        Ok(number < self.wanted)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.panels.is_empty()
    }

    /// `is_over` says that the search has ended by itself, and not at a limit.
    pub(crate) fn picture(self, title: String, distinct: bool, is_over: bool) -> Picture {
        let (rules, distinct) = (self.scene.rules, if distinct { "distinct " } else { "" });
        let tilings = counted(self.panels.len(), &format!("{distinct}{}", rules.noun()));
        let story = match self.panels.len() {
            0 => no_tiling(rules, &Solution::Impossible),
            shown if is_over && shown < self.wanted => format!("The board has {tilings}."),
            1 => format!("The first {}.", rules.noun()),
            _ => format!("The first {tilings}."),
        };
        let mut picture = Picture { title, story: vec![story], ..Picture::default() };
        picture.rows.extend(Some(self.panels).filter(|panels| !panels.is_empty()));
        self.scene.key_the_board(&mut picture);
        picture
    }
}
