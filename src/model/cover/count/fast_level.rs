//! The fast path of a count, for frontiers of one word without costs. Most counts spend their time here.
//!
//! The plain way would mostly wait for mispredicted branches and for memory. So a block of frontiers
//! goes through short loops that have neither: tables say which moves fit and which results are dead
//! ends, and a list is filtered by writing every entry and advancing past the good ones.

use std::hint::{black_box, select_unpredictable};

use super::layer::MemoryPool;
use super::records::{Records, add};
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::model::cover::frontier::{BitPattern, FieldTest, Level, PatternTable, Sweep, hash};

/// Frontiers that are expanded together, so that their lists stay in the nearest cache.
const BLOCK: usize = 256;
/// The entries of a list.
const ROOM: usize = 2 * BLOCK;

/// Up to 64 moves: when each fits, and what it adds. Passing a covered primary item is a move here.
struct Batch {
    fits: PatternTable,
    adds: [u64; 64],
}

pub(super) struct FastLevel {
    batches: Vec<Batch>,
    /// The checks that can fail.
    checks: Vec<FieldTest>,
    /// The bits that no check clears.
    kept: u64,
    pub dead_ends: Option<PatternTable>,
    /// If not, equal frontiers are left for the next stage to merge.
    merges: bool,
}

/// Words that each come from a record of the block.
struct List {
    words: [u64; ROOM],
    sources: [u8; ROOM],
    len: usize,
}

impl List {
    const EMPTY: Self = Self { words: [0; ROOM], sources: [0; ROOM], len: 0 };

    /// Writes an entry, which stays only if `is_kept`.
    #[inline(always)]
    fn put(&mut self, len: &mut usize, word: u64, source: u8, is_kept: bool) {
        (self.words[*len % ROOM], self.sources[*len % ROOM]) = (word, source);
        *len += usize::from(is_kept);
    }

    /// Keeps the entries that `is_kept` picks by their index and word.
    #[inline(always)]
    fn retain(&mut self, is_kept: impl Fn(usize, u64) -> bool) {
        let mut len = 0;
        for at in 0..self.len.min(ROOM) {
            self.put(&mut len, self.words[at], self.sources[at], is_kept(at, self.words[at]));
        }
        self.len = len;
    }
}

/// The buffers of a level.
pub(super) struct Scratch {
    frontiers: [u64; BLOCK],
    matched: [u64; ROOM],
    /// For the frontiers that have moves left, the set of those.
    moves: List,
    /// Frontiers after the level.
    results: List,
    index: Index,
}

impl Scratch {
    pub(super) fn new() -> Box<Self> {
        let index = Index { slots: Vec::new(), numbers: [0; ROOM] };
        let (moves, results) = (List::EMPTY, List::EMPTY);
        Box::new(Self { frontiers: [0; BLOCK], matched: [0; ROOM], moves, results, index })
    }

    /// Lists the moves of `batch` that fit the first `count` frontiers.
    fn find_moves(&mut self, batch: &Batch, count: usize) {
        batch.fits.look_up(&self.frontiers[..count], &mut self.matched);
        let mut len = 0;
        for (source, &moves) in self.matched[..count].iter().enumerate() {
            self.moves.put(&mut len, moves, source as u8, moves != 0);
        }
        self.moves.len = len;
    }

    /// Makes one move of each frontier that has one left.
    #[inline(never)]
    fn make_moves(&mut self, batch: &Batch) {
        let (mut len, mut made) = (0, self.results.len);
        for at in 0..self.moves.len.min(ROOM) {
            let (moves, source) = (self.moves.words[at], self.moves.sources[at]);
            let after = self.frontiers[usize::from(source)]
                + batch.adds[moves.trailing_zeros() as usize % 64];
            self.results.put(&mut made, after, source, true);
            let left = moves & moves.wrapping_sub(1);
            self.moves.put(&mut len, left, source, left != 0);
        }
        (self.moves.len, self.results.len) = (len, made);
    }
}

impl FastLevel {
    pub(super) fn new(sweep: &Sweep, level: &Level) -> Self {
        let covered = level.covered.1;
        let patches = sweep.moves(level).iter().flat_map(|chosen| sweep.patches(chosen));
        let moves =
            patches.map(|patch| (BitPattern { clear: patch.full | covered, set: 0 }, patch.add));
        let pass = (covered != 0).then_some((BitPattern { clear: 0, set: covered }, 0));
        Self::of(&pass.into_iter().chain(moves).collect::<Vec<_>>(), sweep.checks(level))
    }

    /// The level that only merges equal frontiers.
    pub(super) fn stay() -> Self {
        Self::of(&[(BitPattern::default(), 0)], &[])
    }

    fn of(moves: &[(BitPattern, u64)], checks: &[FieldTest]) -> Self {
        let batch = |moves: &[(BitPattern, u64)]| Batch {
            fits: PatternTable::new(moves.iter().map(|&(fits, _)| fits)),
            adds: std::array::from_fn(|index| moves.get(index).map_or(0, |&(_, add)| add)),
        };
        let can_fail = |check: &FieldTest| check.least > 0 || check.most < check.mask;
        Self {
            batches: moves.chunks(64).map(batch).collect(),
            checks: checks.iter().copied().filter(can_fail).collect(),
            kept: checks.iter().fold(u64::MAX, |kept, check| kept & !check.mask),
            dead_ends: None,
            merges: true,
        }
    }

    /// Leaves equal frontiers unmerged, unless that would multiply them: where moves have the same
    /// result, or are so few that frontiers must meet often.
    pub(super) fn put_off_merging(&mut self) {
        let adds = self.batches.iter().flat_map(|batch| batch.adds).map(|add| add & self.kept);
        let mut adds: Vec<u64> = adds.filter(|&add| add != 0).collect();
        let moves = adds.len();
        adds.sort_unstable();
        adds.dedup();
        self.merges = adds.len() < moves || moves < 8;
    }

    /// Makes `next` what follows from `now`.
    pub(super) fn take(
        &self,
        now: &Records,
        next: &mut Records,
        scratch: &mut Scratch,
        memory: &MemoryPool,
        meter: &mut Meter,
    ) -> Result<()> {
        next.restart(now.width, memory)?;
        scratch.index.rebuild(next, if self.merges { now.len } else { 0 });
        scratch.results.len = 0;
        for block in now.all().chunks(BLOCK * now.width) {
            let records = block.chunks_exact(now.width);
            scratch
                .frontiers
                .iter_mut()
                .zip(records.clone())
                .for_each(|(frontier, record)| *frontier = record[0]);
            for batch in &self.batches {
                scratch.find_moves(batch, records.len());
                meter.tick(records.len())?;
                while scratch.moves.len > 0 {
                    scratch.make_moves(batch);
                    if scratch.results.len > BLOCK || scratch.moves.len == 0 {
                        meter.tick(scratch.results.len * (1 + now.width / 8))?;
                        next.reserve(next.len + scratch.results.len, memory)?;
                        self.finish(block, next, scratch);
                    }
                }
            }
        }
        Ok(())
    }

    /// Ends the level for the results from `block`, and moves the live ones to `next`.
    #[inline(never)]
    fn finish(&self, block: &[u64], next: &mut Records, scratch: &mut Scratch) {
        let Scratch { results, matched, index, .. } = scratch;
        self.checks.iter().for_each(|check| results.retain(|_, word| check.holds(word)));
        results.words[..results.len].iter_mut().for_each(|word| *word &= self.kept);
        if let Some(dead_ends) = &self.dead_ends {
            dead_ends.look_up(&results.words[..results.len], matched);
            results.retain(|at, _| matched[at] == 0);
        }
        let index = Some(index).filter(|_| self.merges);
        match next.width {
            2 => store::<2>(results, block, next, index),
            3 => store::<3>(results, block, next, index),
            4 => store::<4>(results, block, next, index),
            5 => store::<5>(results, block, next, index),
            _ => store::<0>(results, block, next, index),
        }
        results.len = 0;
    }
}

/// Gives each frontier of `results` the ways of its source in `block`: in a new record of `next`,
/// or in the one that `index` knows. `WIDTH` is the length of a record, or 0 for any length.
#[inline(never)]
fn store<const WIDTH: usize>(
    results: &List,
    block: &[u64],
    next: &mut Records,
    index: Option<&mut Index>,
) {
    let width = if WIDTH == 0 { next.width } else { WIDTH };
    let (frontiers, mut unused) = (&results.words[..results.len], next.len + 1);
    let ways =
        results.sources.iter().map(|&source| &block[usize::from(source) * width..][1..width]);
    let Some(index) = index else {
        let records = next.words[unused * width..].chunks_exact_mut(width);
        for ((&frontier, ways), record) in frontiers.iter().zip(ways).zip(records) {
            record[0] = frontier;
            record[1..].copy_from_slice(ways);
        }
        next.len += frontiers.len();
        return;
    };
    if WIDTH != 0 {
        next.words[unused * width..][..frontiers.len() * width].fill(0);
    }
    let numbers = index.number(frontiers, next, width);
    for (&number, ways) in numbers.iter().zip(ways) {
        let sum = &mut next.words[number as usize * width..][1..width];
        if WIDTH == 0 && number as usize == unused {
            sum.copy_from_slice(ways);
            unused += 1;
        } else {
            add(sum, ways);
        }
    }
}

/// A hash table of the numbers of records, with linear probing.
struct Index {
    slots: Vec<u32>,
    numbers: [u32; ROOM],
}

/// The first slot to try for `frontier`.
#[inline(always)]
fn home(frontier: u64, slots: usize) -> usize {
    (hash([frontier]) >> (64 - slots.trailing_zeros())) as usize
}

impl Index {
    /// Makes the slots anew, with room for about `len` records.
    fn rebuild(&mut self, records: &Records, len: usize) {
        // A sparse table has few collisions, which are mispredicted. A large one must be dense.
        let slots = (len * 5).min(len * 3 + (1 << 16)).next_power_of_two().max(16);
        self.slots.clear();
        self.slots.resize(slots, 0);
        for (record, number) in records.all().chunks_exact(records.width).zip(1..) {
            let mut at = home(record[0], slots);
            while self.slots[at] != 0 {
                at = (at + 1) & (slots - 1);
            }
            self.slots[at] = number;
        }
    }

    /// The number of each frontier's record. A new record gets its frontier, but not its ways.
    #[inline(always)]
    fn number(&mut self, frontiers: &[u64], records: &mut Records, width: usize) -> &[u32] {
        if 2 * (records.len + frontiers.len()) > self.slots.len() {
            self.rebuild(records, records.len + frontiers.len());
        }
        let (words, slots) = (&mut records.words[..], &mut self.slots[..]);
        // Fetches the slots into the cache, all at once.
        let mut fetched = 0;
        for (number, &frontier) in self.numbers.iter_mut().zip(frontiers) {
            *number = home(frontier, slots.len()) as u32;
            fetched |= slots[*number as usize];
        }
        black_box(fetched);

        let mut unused = records.len + 1;
        for (number, &frontier) in self.numbers.iter_mut().zip(frontiers) {
            // An empty slot leads to the spare record, so one comparison ends the probe either way.
            (words[0], words[unused * width]) = (frontier, frontier);
            let mut at = *number as usize;
            while words[slots[at] as usize * width] != frontier {
                at = (at + 1) & (slots.len() - 1);
            }
            let is_new = slots[at] == 0;
            *number = select_unpredictable(is_new, unused as u32, slots[at]);
            slots[at] = *number;
            unused += usize::from(is_new);
        }
        records.len = unused - 1;
        &self.numbers[..frontiers.len()]
    }
}
