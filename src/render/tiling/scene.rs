//! The squares and panels that all pictures of a tiling are made of.

use rustc_hash::FxHashMap;

use crate::base::error::counted;
use crate::family::tiling::{Placement, Tile, Tiles, Tiling, with_article};
use crate::grid::{Board, Cell, Point};
use crate::model::coloring::Color;
use crate::render::picture::{Mark, Medium, Paint, Panel, Picture, Scale, Square, Viewport};

pub(super) const CULPRIT: Paint = Paint::Tint(4);
/// The legend shows up to so many forms of one tile.
const FORMS_DRAWN: usize = 6;

/// Squares that differ from those of the bare board.
pub(crate) type Overlay = FxHashMap<Cell, Square>;

#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub rules: &'a Tiling,
    pub board: &'a Board,
    pub medium: Medium,
}

/// Whether each of the `weights` fits in a cell. If not, the story says so.
pub(super) fn can_draw(weights: &[(Cell, i64)], picture: &mut Picture) -> bool {
    let fit = weights.iter().all(|(_, weight)| (-99..=999).contains(weight));
    if !fit {
        picture.story.push("The weights are too long to draw.".into());
    }
    fit
}

impl Tiling {
    /// The paint of tile number `index`: its `fill`, or else the tint of its `color` or its own. A symbol that is written in has no tint.
    fn paint(&self, index: usize, color: Option<usize>) -> Paint {
        let tint = if self.is_pencil_puzzle() {
            Paint::Plain
        } else {
            Paint::Tint(color.unwrap_or(index))
        };
        self.tiles[index].fill.map_or(tint, Paint::Fill)
    }

    /// The tint of the color `symbol`, or the paint of the first tile that shows it.
    pub(in crate::render) fn paint_of(&self, symbol: u8) -> Paint {
        let shape = self.shapes.iter().find(|shape| shape.shown.contains(&symbol));
        let paint = shape.map(|shape| self.paint(shape.tile as usize, None));
        paint.unwrap_or(if self.is_pencil_puzzle() {
            Paint::Plain
        } else {
            Paint::Tint(self.rank(symbol))
        })
    }
}

impl Scene<'_> {
    pub(super) fn open(self) -> Square {
        Square::new(self.rules.open, Paint::Plain)
    }

    /// An open cell without a tile.
    pub(super) fn bare(self, cell: Cell) -> Square {
        let optional = self.rules.optional.filter(|_| self.board.is_optional(cell));
        Square::new(optional.unwrap_or(self.rules.open), Paint::Plain)
    }

    pub(super) fn showing(self, symbol: u8) -> Square {
        Square::new(symbol, self.rules.paint_of(symbol))
    }

    pub(crate) fn panel(
        self,
        caption: impl Into<String>,
        viewport: Viewport,
        overlay: &Overlay,
    ) -> Panel {
        Panel::new(caption, self.board, viewport, |cell| {
            let square = match (overlay.get(&cell), self.board.given(cell)) {
                (Some(square), Some(given))
                    if square.mark == Mark::None && square.text.as_bytes() == [given] =>
                {
                    square.clone().marked(Mark::Given)
                }
                (Some(square), _) => square.clone(),
                (None, Some(given)) => Square::new(given, Paint::Plain).marked(Mark::Given),
                _ if self.board.get(cell) => self.bare(cell),
                _ => Square::new(self.rules.blocked, Paint::Blocked),
            };
            self.with_label_and_groups(cell, square)
        })
    }

    /// `square` with what the rules add to every picture of `cell`: its label if no tile lies there, and its groups.
    pub(crate) fn with_label_and_groups(self, cell: Cell, mut square: Square) -> Square {
        if let [symbol] = square.text.as_bytes()
            && square.region.is_none()
            && (self.rules.is_bare(*symbol) || *symbol == self.rules.blocked)
        {
            square.label = self.rules.label(self.board, cell).map(String::from);
        }
        self.in_groups(cell, square)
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
            let steps = &self.rules.shape(placement).cells;
            let cells = self.rules.cells(placement, self.board.layout()).enumerate();
            for (index, cell) in cells.filter(|&(_, cell)| viewport.contains(cell)) {
                let above = Point { layer: steps[index].layer + 1, ..steps[index] };
                let goes_up = steps.binary_search(&above).is_ok();
                overlay.insert(cell, Square { goes_up, ..square(tile, index).within(tile) });
            }
        }
        overlay
    }

    pub(crate) fn laid(self, tiles: &Tiles, viewport: Viewport) -> Overlay {
        self.outlines(&tiles.placements, viewport, |tile, index| {
            let (shape, color) = (self.rules.shape(tiles.placements[tile]), tiles.colors[tile]);
            let paint = self
                .rules
                .paint(shape.tile as usize, shape.shown.is_empty().then_some(color.into()));
            Square::new(self.rules.shows(shape, index, color), paint)
        })
    }

    /// Draws a frame in each of `cells`, whether or not a tile lies there.
    pub(super) fn frame(self, cells: impl Iterator<Item = Cell>, overlay: &mut Overlay) {
        for cell in cells {
            let plain = || {
                self.board
                    .given(cell)
                    .map_or(self.bare(cell), |given| Square::new(given, Paint::Plain))
            };
            overlay.entry(cell).or_insert_with(plain).mark = Mark::Framed;
        }
    }

    /// The board with `tiles` on it, each outlined, as far as it fits.
    pub(crate) fn tiling(self, caption: impl Into<String>, tiles: &Tiles) -> Panel {
        let viewport = self.overview(None);
        self.panel(caption, viewport, &self.laid(tiles, viewport))
    }

    pub(super) fn viewport(self, focus: impl Iterator<Item = Cell> + Clone) -> Viewport {
        Viewport::around(self.board.size(), focus, self.medium.room(self.board, true))
    }

    /// As much as fits around `center`, or else the first open cell.
    pub(crate) fn overview(self, center: Option<Cell>) -> Viewport {
        let center = center.or_else(|| self.board.set_cells().next()).unwrap_or_default();
        Viewport::centered(self.board.size(), center, self.medium.room(self.board, true))
    }

    /// One `shape` of the tile with that `index`, by itself.
    pub(crate) fn piece(self, index: usize, shape: u32, color: Option<Color>) -> Panel {
        let (tile, color) = (
            &self.rules.tiles[index],
            color.filter(|_| !self.rules.colors.is_empty()).map(usize::from),
        );
        let has_paint = self.rules.colors.is_empty() || color.is_some() || tile.fill.is_some();
        let paint = if has_paint { self.rules.paint(index, color) } else { Paint::Plain };
        let plain = color.map(|color| self.rules.colors[color]).or(tile.name).unwrap_or(b'#');
        let shape = &self.rules.shapes[shape as usize];
        let (board, mut symbols) = (shape.picture(self.rules.grid), shape.shown.iter().copied());
        let panel =
            Panel::new("", &board, Viewport::whole(board.size()), |cell| match board.get(cell) {
                true => Square::new(symbols.next().unwrap_or(plain), paint).within(0),
                false => Square::gap(),
            });
        Panel { scale: Scale::Piece, ..panel }
    }

    /// The first forms of a tile for the legend, with its name and a `remark`.
    pub(super) fn pieces(self, index: usize, remark: impl Fn(&Tile) -> String) -> Vec<Panel> {
        let tile = &self.rules.tiles[index];
        let name = tile.name.map(|name| format!("{}: ", char::from(name))).unwrap_or_default();
        let caption = |number| match (number, tile.forms.len()) {
            (1, 1) => format!("{name}{}", remark(tile)),
            (1, forms) => format!("{name}{}, in {forms} forms", remark(tile)),
            _ => format!("{name}form {number}"),
        };
        tile.forms
            .iter()
            .take(FORMS_DRAWN)
            .map(|&form| self.piece(index, form, None))
            .zip(1..)
            .map(|(panel, number)| Panel { caption: caption(number), ..panel })
            .collect()
    }

    /// How many `tiles` there are, such as "12 tiles", or "Q in 8 cells" where they are written in.
    pub(crate) fn amount(self, tiles: &Tiles) -> String {
        let (count, givens) = (tiles.placements.len(), self.board.givens().len());
        let written = match self.rules.symbols[..] {
            _ if !self.rules.is_pencil_puzzle() => return counted(count, "tile"),
            [symbol] => format!("{} in {}", with_article(symbol), counted(count, "cell")),
            _ => counted(count, "symbol"),
        };
        if givens == 0 { written } else { format!("{written}, {givens} of them given") }
    }

    /// Adds the colors and the pieces of `tiles` to the legend. Returns each color with its uses.
    pub(super) fn key_the_tiles(self, tiles: &Tiles, picture: &mut Picture) -> Vec<(char, usize)> {
        let (rules, mut colors) = (self.rules, Vec::new());
        if rules.is_pencil_puzzle() {
            return colors;
        }
        let has_fill = rules.tiles.iter().any(|tile| tile.fill.is_some());
        for (&symbol, color) in rules.colors.iter().zip(0..) {
            if let count @ 1.. = tiles.colors.iter().filter(|&&used| used == color).count() {
                colors.push((symbol.into(), count));
                let square =
                    if has_fill { Square::new(symbol, Paint::Plain) } else { self.showing(symbol) };
                picture.key(square, counted(count, "tile"));
            }
        }
        for (index, uses) in rules.uses(&tiles.placements).into_iter().enumerate() {
            if uses > 0 && (rules.colors.is_empty() || rules.tiles[index].name.is_some()) {
                picture.pieces.extend(self.pieces(index, |_| counted(uses, "tile")));
            }
        }
        colors
    }

    /// Adds to the legend what the boards of `picture` show besides tiles.
    pub(crate) fn key_the_board(self, picture: &mut Picture) {
        let is_given = |square: &Square| square.mark == Mark::Given;
        if let Some(given) = self.board.givens().first().filter(|_| picture.squares().any(is_given))
        {
            let group = self.rules.is_pencil_puzzle().then_some(0);
            let square = Square { group, ..Square::new(given.symbol, Paint::Plain) };
            picture.key(square.marked(Mark::Given), "given");
        }
        if let Some(optional) = self.board.optional().first() {
            picture.key(self.bare(optional.cell), "optional");
        }
        if self.board.count() < self.board.cell_count() {
            picture.key(Square::new(self.rules.blocked, Paint::Blocked), "blocked");
        }
        Self::key_the_layers(picture);
    }

    pub(crate) fn key_the_layers(picture: &mut Picture) {
        if picture.squares().any(|square| square.goes_up) {
            let square = Square { goes_up: true, ..Square::new(b' ', Paint::Plain) };
            picture.key(square, "the tile goes on in the next layer; layer 1 is the bottom one");
        }
    }
}
