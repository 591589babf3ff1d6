//! Pictures of boards. A [`Picture`] says what to show; `text` and `svg` say how.

use crate::grid::{Board, Cell, Layout, Offset, Size};

/// Where a picture will be shown, which limits how much of a board it holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Medium {
    Terminal,
    /// Text with only the board in it. It shows as much of the board as a slide does.
    Listing,
    Slide,
    /// A figure on the web page. It shows a large board in part, which can be read, and is quick to lay out.
    #[cfg_attr(not(feature = "page"), expect(dead_code, reason = "only the page has it"))]
    Page,
}

#[derive(Default)]
pub(crate) struct Picture {
    pub title: String,
    /// What it shows, in sentences.
    pub story: Vec<String>,
    /// Those of one row stand side by side, as far as they fit.
    pub rows: Vec<Vec<Panel>>,
    /// Puzzles to cut out, which only SVG shows.
    pub cards: Vec<Card>,
    /// Views of cubes in space, which only SVG shows.
    pub solids: Vec<Panel>,
    /// The shapes of the pieces, for the legend.
    pub pieces: Vec<Panel>,
    pub legend: Vec<(Sign, String)>,
}

/// A board in a frame, with pieces below it.
pub(crate) struct Card {
    pub board: Panel,
    pub pieces: Vec<Panel>,
}

/// A board, or the part of it that is in a viewport.
pub(crate) struct Panel {
    pub caption: String,
    pub viewport: Viewport,
    pub(super) layout: Layout,
    /// In row-major order.
    pub(super) squares: Vec<Square>,
    /// Each starts inside the viewport.
    pub links: Vec<Link>,
    pub scale: Scale,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scale {
    /// With row and column numbers.
    Full,
    /// As large, without the numbers.
    Card,
    /// One of a series.
    Thumbnail,
    /// A shape in the legend.
    Piece,
    /// One of the picture's `solids`. Only the squares in regions are cubes.
    Solid,
}

/// What a cell shows, whatever shape its grid gives it.
#[derive(Clone, Default)]
pub(crate) struct Square {
    /// One symbol, and then up to two more characters where there is room.
    pub text: String,
    /// A word that stands in place of the text, where there is room for it.
    pub label: Option<String>,
    pub paint: Paint,
    /// Squares of one region share an outline.
    pub region: Option<usize>,
    /// Squares of one group share a border, which is heavier than the outline of a region within it.
    pub group: Option<u8>,
    pub mark: Mark,
    /// Whether its tile also has the cube above it.
    pub goes_up: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Paint {
    #[default]
    Plain,
    Blocked,
    /// Not there: the space around a shape.
    Gap,
    /// The first tints are the easiest to tell apart. Text always says the same as the tint.
    Tint(usize),
    /// The red, green and blue that the rules ask for.
    Fill([u8; 3]),
}

#[derive(Clone, Copy, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Mark {
    #[default]
    None,
    /// Part of what is being shown.
    Pointed,
    /// Like `Pointed`, but with a frame even within an outline.
    Framed,
    /// The cell that was asked about.
    Asked,
    /// Its symbol is given in the input.
    Given,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outlines {
    OfRegions,
    OfGroups,
}

#[derive(Clone, Copy)]
pub(crate) struct Link {
    pub from: Cell,
    pub to: Cell,
    pub kind: LinkKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LinkKind {
    /// Two cells that are matched. Each has a link of its own.
    Pair,
    WinnerMoves,
    LoserMoves,
}

pub(crate) enum Sign {
    Square(Square),
    Link(LinkKind),
}

impl Square {
    pub(crate) fn new(symbol: u8, paint: Paint) -> Self {
        Self { text: char::from(symbol).into(), paint, ..Self::default() }
    }

    pub(crate) fn winning_move() -> Self {
        Self::new(b'*', Paint::Tint(2)).marked(Mark::Pointed)
    }

    pub(crate) fn gap() -> Self {
        Self::new(b' ', Paint::Gap)
    }

    pub(crate) fn marked(self, mark: Mark) -> Self {
        Self { mark, ..self }
    }

    /// Whether it is drawn as in a newspaper, where givens are bold and other symbols are written in.
    pub(super) fn is_for_writing(&self) -> bool {
        self.group.is_some() && self.region.is_none()
    }

    pub(crate) fn within(self, region: usize) -> Self {
        Self { region: Some(region), ..self }
    }
}

impl Picture {
    /// The squares of all its boards.
    pub(super) fn squares(&self) -> impl Iterator<Item = &Square> {
        let cards = self.cards.iter().map(|card| &card.board);
        self.rows.iter().flatten().chain(cards).flat_map(|panel| &panel.squares)
    }

    pub(crate) fn key(&mut self, square: Square, meaning: impl Into<String>) {
        self.legend.push((Sign::Square(square), meaning.into()));
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Viewport {
    pub corner: Cell,
    pub size: Size,
    pub(super) board: Size,
}

impl Viewport {
    /// The whole board if that is at most `most`. Else the cells of `focus` with a margin, or as
    /// much around the first of them as fits.
    pub(crate) fn around(
        board: Size,
        focus: impl Iterator<Item = Cell> + Clone,
        most: Size,
    ) -> Self {
        const MARGIN: usize = 3;
        let span = |length: usize, most: usize, along: fn(Cell) -> usize| {
            let places = focus.clone().map(along);
            let (first, low, high) =
                match (places.clone().next(), places.clone().min(), places.max()) {
                    (Some(first), Some(low), Some(high)) if length > most => {
                        (first, low.saturating_sub(MARGIN), (high + MARGIN + 1).min(length))
                    }
                    _ => return (0, length.min(most)),
                };
            let extent = (high - low).min(most);
            (first.saturating_sub(extent / 2).clamp(low, high - extent), extent)
        };
        let ((top, rows), (left, cols)) =
            (span(board.rows, most.rows, Cell::row), span(board.cols, most.cols, Cell::col));
        Self { corner: Cell::new(top, left), size: Size { rows, cols }, board }
    }

    pub(crate) fn whole(board: Size) -> Self {
        Self { corner: Cell::default(), size: board, board }
    }

    /// As much of the board around `center` as `most` allows.
    pub(crate) fn centered(board: Size, center: Cell, most: Size) -> Self {
        Self::around(
            board,
            [center, Cell::default(), Cell::new(board.rows - 1, board.cols - 1)].into_iter(),
            most,
        )
    }

    pub(crate) fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        self.size.cells().map(move |cell| cell.step(Cell::default().offset_to(self.corner)))
    }

    /// Where `cell` is, seen from the corner.
    pub(super) fn local(self, cell: Cell) -> Cell {
        cell.step(self.corner.offset_to(Cell::default()))
    }

    pub(crate) fn contains(self, cell: Cell) -> bool {
        self.size.contains(self.local(cell))
    }

    pub(crate) fn is_whole(self) -> bool {
        self.size == self.board
    }
}

impl Medium {
    /// The largest viewport. Outlines take more room in a terminal.
    pub(crate) fn room(self, board: &Board, outlined: bool) -> Size {
        let Size { rows, cols } = match self {
            Self::Page if board.size().area() > 900 => Size { rows: 20, cols: 20 },
            Self::Slide | Self::Listing | Self::Page => Size { rows: 100, cols: 100 },
            Self::Terminal if board.rows() == 1 && outlined => Size { rows: 1, cols: 100 },
            Self::Terminal if outlined => Size { rows: 16, cols: 22 },
            Self::Terminal => Size { rows: 24, cols: 30 },
        };
        let layout = board.layout();
        let cols = match (layout.layer_cols(), layout.grid.polygons) {
            // Layers that fit one by one are drawn apart, so there is room for several.
            (Some(each), _) if each <= cols => 5 * cols / (each + 1) * (each + 1) - 1,
            (_, Some(polygons)) if self == Self::Terminal => {
                (88.0 / polygons.in_characters[0]) as usize
            }
            (_, Some(polygons)) => (cols as f64 / polygons.in_squares[0]) as usize,
            _ => cols,
        };
        Size { rows, cols }
    }
}

impl Panel {
    /// `square` is asked only for the cells that `board` has.
    pub(crate) fn new(
        caption: impl Into<String>,
        board: &Board,
        viewport: Viewport,
        mut square: impl FnMut(Cell) -> Square,
    ) -> Self {
        let squares =
            viewport.cells().map(|cell| if board.has(cell) { square(cell) } else { Square::gap() });
        Self {
            caption: caption.into(),
            viewport,
            layout: board.layout(),
            squares: squares.collect(),
            links: Vec::new(),
            scale: Scale::Full,
        }
    }

    /// Each square that is no gap, with its cell on the board.
    pub(super) fn drawn(&self) -> impl Iterator<Item = (Cell, &Square)> + Clone {
        let cells = self.viewport.cells().zip(&self.squares);
        cells.filter(|(_, square)| square.paint != Paint::Gap)
    }

    /// A panel for each layer that the viewport meets, with the layer's name. A flat grid has none.
    pub(super) fn layers(&self) -> Vec<Self> {
        let Some(each) = self.layout.layer_cols() else { return Vec::new() };
        let Viewport { corner, size, .. } = self.viewport;
        let (first, end) = (corner.col(), corner.col() + size.cols);
        let layer = |number: usize| {
            let cols = first.max(number * (each + 1))..end.min(number * (each + 1) + each);
            let size = Size { cols: cols.len(), ..size };
            let viewport =
                Viewport { corner: Cell::new(corner.row(), cols.start), size, ..self.viewport };
            let own = self
                .viewport
                .cells()
                .zip(&self.squares)
                .filter(|(cell, _)| cols.contains(&cell.col()));
            let squares = own.map(|(_, square)| square.clone()).collect();
            Self {
                caption: format!("layer {}", number + 1),
                viewport,
                squares,
                links: Vec::new(),
                ..*self
            }
        };
        ((first + 1) / (each + 1)..end.div_ceil(each + 1)).map(layer).collect()
    }

    /// The square `offset` away from `local`, if the viewport has it.
    pub(super) fn square(&self, local: Cell, offset: Offset) -> Option<&Square> {
        let cell = local.step(offset);
        self.viewport.size.contains(cell).then(|| &self.squares[self.viewport.size.index(cell)])
    }

    /// Its heaviest outlines, if it has any.
    pub(super) fn outlines(&self) -> Option<Outlines> {
        let has = |is_in: fn(&Square) -> bool| self.squares.iter().any(is_in);
        let groups = has(|square| square.group.is_some()).then_some(Outlines::OfGroups);
        groups.or_else(|| has(|square| square.region.is_some()).then_some(Outlines::OfRegions))
    }

    /// Whether an outline runs along the side of `local` that faces `offset`. Either square may be
    /// outside the viewport, where a region may go on unless the board or its layer ends.
    pub(super) fn is_outlined(&self, local: Cell, offset: Offset, outlines: Outlines) -> bool {
        let from_corner = Cell::default().offset_to(self.viewport.corner);
        let region = |offset: Offset| match self.square(local, offset) {
            Some(square) if outlines == Outlines::OfGroups => Some(square.group.map(usize::from)),
            Some(square) => Some(square.region),
            None => {
                let cell = local.step(offset).step(from_corner);
                (!self.viewport.board.contains(cell) || self.layout.point_at(cell).is_none())
                    .then_some(None)
            }
        };
        region(Offset::default()).zip(region(offset)).is_some_and(|(one, other)| one != other)
    }

    /// The caption, and which part of the board this is.
    pub(super) fn captions(&self) -> Vec<String> {
        let Viewport { corner, size, board } = self.viewport;
        let range = |first: usize, count: usize| format!("{}-{}", first + 1, first + count);
        let (rows, cols) = (range(corner.row(), size.rows), range(corner.col(), size.cols));
        let part = (!self.viewport.is_whole()).then(|| match self.scale != Scale::Full {
            true => format!("rows {rows}, cols {cols}"),
            false => format!("(rows {rows} and columns {cols} of {board})"),
        });
        [self.caption.clone()].into_iter().chain(part).filter(|line| !line.is_empty()).collect()
    }
}

/// Breaks `text` at spaces into lines of about `width` characters, fit to be shown.
pub(super) fn wrap(text: &str, width: usize) -> Vec<String> {
    let options = textwrap::Options::new(width)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(&crate::base::error::one_line(text), options)
        .into_iter()
        .map(String::from)
        .collect()
}

pub(super) const UP: Offset = Offset { down: -1, right: 0 };
pub(super) const LEFT: Offset = Offset { down: 0, right: -1 };
