//! Pictures of boards. A [`Picture`] says what to show; `text` and `svg` say how.

use crate::grid::{Cell, Offset, Size};

/// Where a picture will be shown, which limits how much of a board it holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Medium {
    Terminal,
    Slide,
}

#[derive(Default)]
pub(crate) struct Picture {
    pub title: String,
    /// What it shows, in sentences.
    pub story: Vec<String>,
    /// Those of one row stand side by side, as far as they fit.
    pub rows: Vec<Vec<Panel>>,
    /// The shapes of the pieces, for the legend.
    pub pieces: Vec<Panel>,
    pub legend: Vec<(Sign, String)>,
}

/// A board, or the part of it that is in a viewport.
pub(crate) struct Panel {
    pub caption: String,
    pub viewport: Viewport,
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
    /// One of a series.
    Thumbnail,
    /// A shape in the legend.
    Piece,
}

#[derive(Clone, Default)]
pub(crate) struct Square {
    /// One symbol, and then up to two more characters where there is room.
    pub text: String,
    pub paint: Paint,
    /// Squares of one region share an outline.
    pub region: Option<usize>,
    pub mark: Mark,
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
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Mark {
    #[default]
    None,
    /// Part of what is being shown.
    Pointed,
    /// The cell that was asked about.
    Asked,
    /// Its symbol is given in the input.
    Given,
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

    pub(crate) fn marked(self, mark: Mark) -> Self {
        Self { mark, ..self }
    }

    pub(crate) fn within(self, region: usize) -> Self {
        Self { region: Some(region), ..self }
    }
}

impl Picture {
    /// Whether some square of a board has `mark`.
    pub(super) fn has_mark(&self, mark: Mark) -> bool {
        self.rows
            .iter()
            .flatten()
            .flat_map(|panel| &panel.squares)
            .any(|square| square.mark == mark)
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

    pub(crate) fn cells(self) -> impl Iterator<Item = Cell> {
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
    pub(crate) fn room(self, board: Size, outlined: bool) -> Size {
        match self {
            Self::Slide => Size { rows: 100, cols: 100 },
            Self::Terminal if board.rows == 1 && outlined => Size { rows: 1, cols: 100 },
            Self::Terminal if outlined => Size { rows: 16, cols: 22 },
            Self::Terminal => Size { rows: 24, cols: 30 },
        }
    }
}

impl Panel {
    pub(crate) fn new(
        caption: impl Into<String>,
        viewport: Viewport,
        square: impl FnMut(Cell) -> Square,
    ) -> Self {
        Self {
            caption: caption.into(),
            viewport,
            squares: viewport.cells().map(square).collect(),
            links: Vec::new(),
            scale: Scale::Full,
        }
    }

    /// The square `offset` away from `local`, if the viewport has it.
    pub(super) fn square(&self, local: Cell, offset: Offset) -> Option<&Square> {
        let cell = local.step(offset);
        self.viewport.size.contains(cell).then(|| &self.squares[self.viewport.size.index(cell)])
    }

    /// Whether an outline runs along the side of `local` that faces `offset`. Either square may be
    /// outside the viewport, where a region may go on unless the board ends.
    pub(super) fn is_outlined(&self, local: Cell, offset: Offset) -> bool {
        let from_corner = Cell::default().offset_to(self.viewport.corner);
        let region = |offset: Offset| match self.square(local, offset) {
            Some(square) => Some(square.region),
            None => (!self.viewport.board.contains(local.step(offset).step(from_corner)))
                .then_some(None),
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
