//! Groups: sets of cells in which each symbol must show a certain number of times.

use super::Tiling;
use crate::base::error::Result;
use crate::base::limits;
use crate::base::work::Meter;
use crate::grid::{Board, Cell, Map, Size};

/// One entry of `groups`: a way to split a board into groups, and what each of them must have.
#[derive(Clone, Debug)]
pub(crate) struct Grouping {
    pub split: Split,
    pub least: usize,
    pub most: usize,
    /// Those that are counted, each by itself. They are sorted.
    pub symbols: Vec<u8>,
    /// Whether the rule file leaves `symbols` out, so that they follow the tiles that may be used.
    pub(super) counts_all: bool,
    /// The [keys](Group::key) of groups that are left out, as an explanation tries which ones it needs.
    pub(super) lifted: Vec<usize>,
}

#[derive(Clone, Debug)]
pub(crate) enum Split {
    Rows,
    Columns,
    /// In both directions, so each cell is in two groups.
    Diagonals,
    /// Those of the board's own map.
    Regions,
    Picture {
        map: Map,
        /// Whether all its groups are rectangles.
        are_boxes: bool,
    },
}

/// One group on a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Group {
    /// An index into the rules' groupings.
    pub grouping: usize,
    /// Tells it from the other groups of its grouping: the number of its line, or its symbol on the map.
    key: usize,
    /// Its open cells, in row-major order. There is at least one.
    pub cells: Vec<Cell>,
}

impl Split {
    pub(super) fn picture(map: Map) -> Self {
        let is_box = |symbol: u8| {
            let cells = map.size().cells().filter(|&cell| map.get(cell) == Some(symbol));
            let span = |along: fn(Cell) -> usize| {
                let places = cells.clone().map(along);
                places.clone().max().zip(places.min()).map_or(0, |(last, first)| last - first + 1)
            };
            span(Cell::row) * span(Cell::col) == cells.clone().count()
        };
        let are_boxes = map.labels().all(is_box);
        Self::Picture { are_boxes, map }
    }

    /// What one of its groups is called. It is also the name of their clauses.
    pub(crate) fn noun(&self) -> &'static str {
        match self {
            Self::Rows => "row",
            Self::Columns => "column",
            Self::Diagonals => "diagonal",
            Self::Regions => "region",
            Self::Picture { are_boxes: true, .. } => "box",
            Self::Picture { .. } => "group",
        }
    }

    /// Its picture, or for regions the board's `own` map.
    pub(crate) fn map<'a>(&'a self, own: Option<&'a Map>) -> Option<&'a Map> {
        match self {
            Self::Picture { map, .. } => Some(map),
            Self::Regions => own,
            Self::Rows | Self::Columns | Self::Diagonals => None,
        }
    }

    /// The keys of the groups that `cell` is in.
    fn keys(&self, cell: Cell, own: Option<&Map>) -> impl Iterator<Item = usize> {
        let (row, col) = (cell.row(), cell.col());
        let keys = match self {
            Self::Rows => [Some(row), None],
            Self::Columns => [Some(col), None],
            // No row and column add up to more than a board has cells, so the two kinds of key differ.
            Self::Diagonals => [Some(row + col), Some(2 * limits::CELLS + col - row)],
            _ => [self.map(own).and_then(|map| map.get(cell)).map(usize::from), None],
        };
        keys.into_iter().flatten()
    }
}

impl Group {
    /// Such as "row 3", "region C" or "the diagonal from (1,2) to (3,4)".
    pub(crate) fn name(&self, rules: &Tiling) -> String {
        let split = &rules.groupings[self.grouping].split;
        match (split, &self.cells[..]) {
            (Split::Rows | Split::Columns, _) => format!("{} {}", split.noun(), self.key + 1),
            (Split::Diagonals, [first, .., last]) => format!("the diagonal from {first} to {last}"),
            (Split::Diagonals, cells) => format!("the diagonal that is only {}", cells[0]),
            _ => {
                let (noun, label) = (split.noun(), self.key as u8);
                let has_namesake = |other: &&Grouping| {
                    let picture = other.split.map(None).filter(|_| other.split.noun() == noun);
                    picture.is_some_and(|map| map.labels().any(|other| other == label))
                };
                match rules.groupings.iter().filter(has_namesake).count() {
                    0 | 1 => format!("{noun} {}", char::from(label)),
                    _ => format!("{noun} {} of entry {}", char::from(label), self.grouping + 1),
                }
            }
        }
    }
}

impl Tiling {
    /// Whether each case brings a map of its regions.
    pub(crate) fn has_regions(&self) -> bool {
        self.regions().is_some()
    }

    /// The first grouping by regions.
    pub(crate) fn regions(&self) -> Option<&Grouping> {
        self.groupings.iter().find(|grouping| matches!(grouping.split, Split::Regions))
    }

    /// The size of the pictures of groups, which every board must have.
    pub(crate) fn picture_size(&self) -> Option<Size> {
        self.groupings.iter().find_map(|grouping| grouping.split.map(None)).map(Map::size)
    }

    /// Whether this is a puzzle like Sudoku, in which a person writes symbols into cells and thinks of no tiles.
    pub(crate) fn is_pencil_puzzle(&self) -> bool {
        !self.groupings.is_empty() && self.shapes.iter().all(|shape| shape.cells.len() == 1)
    }

    /// Whether rows and columns ask for one and the same number of some symbol, so that they must be as many.
    pub(crate) fn needs_squares(&self) -> bool {
        let exact = || self.groupings.iter().filter(|one| one.least == one.most && one.least > 0);
        let mut rows = exact().filter(|one| matches!(one.split, Split::Rows));
        let columns = || exact().filter(|one| matches!(one.split, Split::Columns));
        rows.any(|one| {
            columns().any(|other| (one.least, &one.symbols) == (other.least, &other.symbols))
        })
    }

    /// The groups of `board`, grouping by grouping.
    pub(crate) fn groups(&self, board: &Board, meter: &mut Meter) -> Result<Vec<Group>> {
        let cells = board.set_cells().take_while(|_| !self.groupings.is_empty());
        self.groups_among(&Vec::from_iter(cells), board.map().map(AsRef::as_ref), meter)
    }

    /// The same for a board with these sorted open `cells` and this `map`.
    pub(crate) fn groups_among(
        &self,
        cells: &[Cell],
        map: Option<&Map>,
        meter: &mut Meter,
    ) -> Result<Vec<Group>> {
        let (mut groups, mut members) = (Vec::new(), 0);
        for (grouping, Grouping { split, lifted, .. }) in self.groupings.iter().enumerate() {
            members += cells.len();
            limits::check(
                members,
                limits::PLACEMENT_CELLS,
                "the board",
                "cells in all its groups",
            )?;
            meter.tick(16 * cells.len())?;
            let keyed = |&cell: &Cell| split.keys(cell, map).map(move |key| (key, cell));
            let mut keyed = Vec::from_iter(cells.iter().flat_map(keyed));
            keyed.sort_by_key(|&(key, _)| key);
            for run in keyed.chunk_by(|one, other| one.0 == other.0) {
                let (key, cells) = (run[0].0, run.iter().map(|&(_, cell)| cell).collect());
                groups.extend(lifted.binary_search(&key).is_err().then_some(Group {
                    grouping,
                    key,
                    cells,
                }));
            }
        }
        Ok(groups)
    }

    /// These rules without the `groups`, which are in the order of [`Self::groups`].
    pub(crate) fn without_groups<'a>(&self, groups: impl Iterator<Item = &'a Group>) -> Self {
        let mut rules = self.clone();
        groups.for_each(|group| rules.groupings[group.grouping].lifted.push(group.key));
        rules
    }
}
