//! The squares and panels that all pictures of a tiling are made of.

use rustc_hash::FxHashMap;

use crate::family::tiling::{Placement, Tile, Tiles, Tiling};
use crate::grid::{Board, Cell};
use crate::render::picture::{Mark, Medium, Paint, Panel, Picture, Scale, Square, Viewport};

pub(super) const CULPRIT: Paint = Paint::Tint(4);

/// Squares that differ from those of the bare board.
pub(crate) type Overlay = FxHashMap<Cell, Square>;

#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub rules: &'a Tiling,
    pub board: &'a Board,
    pub medium: Medium,
}

/// Whether each of the `weights` fits in a cell. If not, the story says where to find them.
pub(super) fn can_draw(weights: &[(Cell, i64)], picture: &mut Picture) -> bool {
    let fit = weights.iter().all(|(_, weight)| (-99..=999).contains(weight));
    if !fit {
        picture.story.push("The weights are too long to draw; --format json lists them.".into());
    }
    fit
}

impl Scene<'_> {
    pub(super) fn open(self) -> Square {
        Square::new(self.rules.open, Paint::Plain)
    }

    /// A cell that shows `symbol`, in the tint of that color or of the first tile that shows it.
    pub(super) fn showing(self, symbol: u8) -> Square {
        let shape = self.rules.shapes.iter().find(|shape| shape.shown.contains(&symbol));
        Square::new(
            symbol,
            Paint::Tint(shape.map_or(self.rules.rank(symbol), |shape| shape.tile as usize)),
        )
    }

    pub(crate) fn panel(
        self,
        caption: impl Into<String>,
        viewport: Viewport,
        overlay: &Overlay,
    ) -> Panel {
        Panel::new(caption, viewport, |cell| match (overlay.get(&cell), self.board.given(cell)) {
            (Some(square), Some(given))
                if square.mark == Mark::None && square.text.as_bytes() == [given] =>
            {
                square.clone().marked(Mark::Given)
            }
            (Some(square), _) => square.clone(),
            (None, Some(given)) => Square::new(given, Paint::Plain).marked(Mark::Given),
            _ if self.board.get(cell) => self.open(),
            _ => Square::new(self.rules.blocked, Paint::Blocked),
        })
    }

    /// Outlines the tiles that show in `viewport`. `square` gets the number of a tile, and that of a
    /// cell within it.
    pub(super) fn outlines(
        self,
        placements: &[Placement],
        viewport: Viewport,
        square: impl Fn(usize, usize) -> Square,
    ) -> Overlay {
        let mut overlay = Overlay::default();
        for (tile, &placement) in placements.iter().enumerate() {
            let shown = self
                .rules
                .cells(placement)
                .enumerate()
                .filter(|&(_, cell)| viewport.contains(cell));
            overlay.extend(shown.map(|(index, cell)| (cell, square(tile, index).within(tile))));
        }
        overlay
    }

    pub(super) fn laid(self, tiles: &Tiles, viewport: Viewport) -> Overlay {
        self.outlines(&tiles.placements, viewport, |tile, index| {
            let (shape, color) = (self.rules.shape(tiles.placements[tile]), tiles.colors[tile]);
            let tint =
                if self.rules.colors.is_empty() { shape.tile as usize } else { color.into() };
            Square::new(self.rules.shows(shape, index, color), Paint::Tint(tint))
        })
    }

    /// The board with `tiles` on it, each outlined, as far as it fits.
    pub(crate) fn tiling(self, caption: impl Into<String>, tiles: &Tiles) -> Panel {
        let viewport = self.overview(None);
        self.panel(caption, viewport, &self.laid(tiles, viewport))
    }

    pub(super) fn viewport(self, focus: impl Iterator<Item = Cell> + Clone) -> Viewport {
        Viewport::around(self.board.size(), focus, self.medium.room(self.board.size(), true))
    }

    /// As much as fits around `center`, or else the first open cell.
    pub(crate) fn overview(self, center: Option<Cell>) -> Viewport {
        let center = center.or_else(|| self.board.set_cells().next()).unwrap_or_default();
        Viewport::centered(self.board.size(), center, self.medium.room(self.board.size(), true))
    }

    /// The shape of tile number `index`, for the legend.
    pub(super) fn piece(self, index: usize, remark: impl Fn(&Tile) -> String) -> Panel {
        let tile = &self.rules.tiles[index];
        let shapes = tile.shapes.iter().map(|&shape| &self.rules.shapes[shape as usize]);
        let shape =
            shapes.min_by_key(|shape| shape.outline().0.rows).unwrap_or(&self.rules.shapes[0]);
        let (size, anchor) = shape.outline();
        let name = tile.name.map(|name| format!("{}: ", char::from(name))).unwrap_or_default();
        let mut panel = Panel::new(name + &remark(tile), Viewport::whole(size), |cell| match shape
            .cells
            .binary_search(&anchor.offset_to(cell))
            .map(|place| shape.shown.get(place))
        {
            Ok(Some(&symbol)) => Square::new(symbol, Paint::Tint(index)).within(0),
            Ok(None) => Square::new(tile.name.unwrap_or(b'#'), Paint::Plain).within(0),
            Err(_) => Square::new(b' ', Paint::Gap),
        });
        panel.scale = Scale::Piece;
        panel
    }

    pub(crate) fn key_the_board(self, picture: &mut Picture) {
        if let Some(given) = self.board.givens().first() {
            picture.key(Square::new(given.symbol, Paint::Plain).marked(Mark::Given), "given");
        }
        if self.board.count() < self.board.size().area() {
            picture.key(Square::new(self.rules.blocked, Paint::Blocked), "blocked");
        }
    }
}
