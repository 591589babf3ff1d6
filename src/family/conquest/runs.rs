//! The territories of a board of any size, by union-find.
//!
//! Rows are first cut into segments that are sure to lie in one territory: runs of one owner where
//! neighbors in a row are linked, and else single cells.

use rustc_hash::FxHashSet;

use super::Conquest;
use crate::base::bits::Ones;
use crate::base::error::Result;
use crate::base::limits;
use crate::base::meter::Meter;
use crate::grid::{Board, Offset, Size};
use crate::model::game::{GameGraph, Player, Territory};
use crate::model::partition::Partition;

const NEXT_IN_ROW: Offset = Offset { down: 0, right: 1 };
const NONE: u32 = u32::MAX;

/// Links that go equally far down, to consecutive columns.
#[derive(Clone, Copy)]
struct Fan {
    down: usize,
    leftmost: isize,
    rightmost: isize,
}

#[derive(Clone, Copy)]
struct Segment {
    /// The row-major index of its first cell.
    start: u32,
    owner: Player,
}

impl Segment {
    /// The node of the territory that begins with this segment.
    fn territory(self) -> Territory {
        Territory { owner: self.owner, label: self.start }
    }
}

/// A board cut into segments.
#[derive(Default)]
struct Segments {
    size: Size,
    /// Whether segments are runs.
    runs: bool,
    /// The links other than `NEXT_IN_ROW`.
    fans: Vec<Fan>,
    /// In row-major order, and then one that starts after the board.
    list: Vec<Segment>,
    /// The segment of each cell. Only fans need it.
    of_cell: Vec<u32>,
}

impl Segments {
    fn cut(&mut self, board: &Board) {
        self.size = board.size();
        self.list.clear();
        for row in 0..board.rows() {
            let words = board.row(row);
            let mut carry = !words[0] & 1;
            for (at, &word) in words.iter().enumerate() {
                let in_row = u64::MAX >> (64 * at + 64).saturating_sub(board.cols());
                let starts = if self.runs { word ^ (word << 1 | carry) } else { u64::MAX };
                carry = word >> 63;
                self.list.extend(Ones(starts & in_row).map(|bit| Segment {
                    start: (row * board.cols() + 64 * at + bit) as u32,
                    owner: if word >> bit & 1 == 1 { Player::First } else { Player::Second },
                }));
            }
        }
        if !self.fans.is_empty() {
            self.of_cell.clear();
            self.of_cell.resize(self.size.area(), 0);
            self.list[1..].iter().for_each(|segment| self.of_cell[segment.start as usize] = 1);
            let mut sum = 0;
            for entry in &mut self.of_cell {
                sum += *entry;
                *entry = sum;
            }
        }
        self.list.push(Segment { start: self.size.area() as u32, owner: Player::First });
    }

    fn len(&self) -> usize {
        self.list.len() - 1
    }

    /// Whether each segment is a territory, linked only to the one before and the one after.
    fn is_chain(&self) -> bool {
        self.size.rows == 1 && self.runs && self.fans.is_empty()
    }

    fn encode_chain(&self, position: &mut GameGraph, meter: &mut Meter) -> Result<()> {
        let mut previous = position.add_node(self.list[0].territory());
        for segment in &self.list[1..self.len()] {
            meter.tick(1)?;
            let node = position.add_node(segment.territory());
            position.add_edge(previous, node, ());
            previous = node;
        }
        Ok(())
    }

    /// Calls `linked` for every two segments that a link joins, and that have the same owner or
    /// different ones, as `SAME_OWNER` says.
    #[inline]
    fn each_link<const SAME_OWNER: bool>(
        &self,
        meter: &mut Meter,
        mut linked: impl FnMut(usize, usize) -> Result<()>,
    ) -> Result<()> {
        let Size { rows, cols } = self.size;
        let (mut row, mut row_start) = (0, 0);
        for (index, pair) in self.list.windows(2).enumerate() {
            meter.tick(1 + self.fans.len())?;
            let (first, end) =
                (pair[0].start as usize - row_start, pair[1].start as usize - row_start);
            if !SAME_OWNER && self.runs && end < cols {
                linked(index, index + 1)?;
            }
            for fan in self.fans.iter().filter(|fan| row + fan.down < rows) {
                let left = first.saturating_add_signed(fan.leftmost);
                let right = end.saturating_add_signed(fan.rightmost).min(cols);
                if left < right {
                    let below = &self.of_cell[row_start + fan.down * cols..];
                    for other in below[left] as usize..below[right - 1] as usize + 1 {
                        if (self.list[other].owner == pair[0].owner) == SAME_OWNER {
                            linked(index, other)?;
                        }
                    }
                }
            }
            if end == cols {
                (row, row_start) = (row + 1, row_start + cols);
            }
        }
        Ok(())
    }
}

#[derive(Default)]
pub(super) struct Runs {
    segments: Segments,
    partition: Partition,
    of_segment: Vec<u32>,
    /// For each territory, one earlier territory that it has an edge to. Most have no second.
    first_edge: Vec<u32>,
    other_edges: FxHashSet<(u32, u32)>,
}

impl Runs {
    pub(super) fn new(rules: &Conquest) -> Self {
        let mut fans: Vec<Fan> = Vec::new();
        for link in rules.links.iter().filter(|&&link| link != NEXT_IN_ROW) {
            let (down, right) = (link.down as usize, link.right as isize);
            match fans.last_mut() {
                Some(fan) if fan.down == down && fan.rightmost + 1 == right => {
                    fan.rightmost = right
                }
                _ => fans.push(Fan { down, leftmost: right, rightmost: right }),
            }
        }
        let segments =
            Segments { runs: rules.links.contains(&NEXT_IN_ROW), fans, ..Segments::default() };
        Self { segments, ..Self::default() }
    }

    /// Adds the territories and their edges to the empty `position`. Returns whether each
    /// territory but the first has an edge to an earlier one.
    pub(super) fn encode(
        &mut self,
        board: &Board,
        position: &mut GameGraph,
        meter: &mut Meter,
    ) -> Result<bool> {
        let Self { segments, partition, of_segment, first_edge, other_edges } = self;
        segments.cut(board);
        if segments.is_chain() {
            return segments.encode_chain(position, meter).map(|()| true);
        }
        partition.reset(segments.len());
        segments.each_link::<true>(meter, |one, other| {
            partition.join(one as u32, other as u32);
            Ok(())
        })?;
        let territories = partition.number(of_segment, |first| {
            position.add_node(segments.list[first].territory());
        });

        first_edge.clear();
        first_edge.resize(territories, NONE);
        other_edges.clear();
        segments.each_link::<false>(
            meter,
            #[inline(always)]
            |one, other| {
                let (one, other) = (of_segment[one], of_segment[other]);
                let (earlier, later) = (one.min(other), one.max(other));
                match first_edge[later as usize] {
                    known if known == earlier => return Ok(()),
                    NONE => first_edge[later as usize] = earlier,
                    _ if !is_new(other_edges, (earlier, later))? => return Ok(()),
                    _ => {}
                }
                position.add_edge(earlier.into(), later.into(), ());
                Ok(())
            },
        )?;
        Ok(!first_edge[1..].contains(&NONE))
    }

    /// The node of the territory that holds the cell with this row-major index.
    pub(super) fn of_cell(&self, index: usize) -> usize {
        let segment =
            self.segments.list.partition_point(|segment| segment.start as usize <= index) - 1;
        if self.segments.is_chain() { segment } else { self.of_segment[segment] as usize }
    }
}

#[inline(never)]
fn is_new(edges: &mut FxHashSet<(u32, u32)>, edge: (u32, u32)) -> Result<bool> {
    limits::check(edges.len(), limits::CYCLES, "the graph of territories", "independent cycles")?;
    Ok(edges.insert(edge))
}
