//! A cover compiled for deciding its primary items one after another.
//!
//! Level `i` belongs to the `i`-th primary item of an order. If that item is still open, one of the
//! options that begin there must be taken: these are the level's *moves*. All that later levels need
//! to know is the *frontier*: how often each item is covered that both earlier and later moves hold.
//! It is a few words, in which each such item has a field. After the last level that holds an item,
//! its field is checked and cleared, and may serve another item.
//!
//! A field starts at such a value that its top bit is set once the item is full. So a move fits if
//! one mask finds no bit, and is made by one addition. Compiling is linear in the cover's size.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::order::ranks;
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::model::cover::{Bounds, Cover};
use crate::model::lists::Lists;

/// What a move does to one word of the frontier.
#[derive(Clone, Copy, Default)]
pub(crate) struct Patch {
    pub word: u32,
    /// The move does not fit if one of these bits is set.
    pub full: u64,
    pub add: u64,
}

#[derive(Clone)]
pub(crate) struct Move {
    pub option: u32,
    /// The first patch is kept here, since it rules out most moves.
    first: Patch,
    others: Range<u32>,
}

/// Bits of one word that must read from `least` to `most` at the end of a level, and are cleared.
#[derive(Clone, Copy)]
pub(crate) struct FieldTest {
    pub word: u32,
    pub mask: u64,
    pub least: u64,
    pub most: u64,
}

impl FieldTest {
    /// Whether it asks for one bit to be set.
    pub(crate) fn is_once(&self) -> bool {
        self.mask.is_power_of_two() && self.least == self.mask
    }

    #[inline]
    pub(crate) fn holds(&self, word: u64) -> bool {
        (self.least..=self.most).contains(&(word & self.mask))
    }
}

#[derive(Clone)]
pub(crate) struct Level {
    /// The word and the bit that say whether the primary item is covered. No bit, if it cannot be.
    pub covered: (u32, u64),
    moves: Range<u32>,
    checks: Range<u32>,
}

impl Level {
    #[inline]
    pub(crate) fn is_covered(&self, frontier: &[u64]) -> bool {
        frontier[self.covered.0 as usize] & self.covered.1 != 0
    }
}

#[derive(Clone, Default)]
pub(crate) struct Sweep {
    /// The frontier before the first level. The one after the last level is all zeros.
    pub start: Vec<u64>,
    /// The bits of the fields that have more than one.
    counters: Vec<u64>,
    pub levels: Vec<Level>,
    moves: Vec<Move>,
    patches: Vec<Patch>,
    checks: Vec<FieldTest>,
}

/// The bits `lowest..=lowest + extra` of the frontier.
#[derive(Clone, Copy)]
struct Field {
    lowest: u32,
    extra: u8,
}

impl Field {
    fn word(self) -> u32 {
        self.lowest / 64
    }

    fn one(self) -> u64 {
        1 << (self.lowest % 64)
    }

    fn top(self) -> u64 {
        self.one() << self.extra
    }

    fn mask(self) -> u64 {
        self.top() | (self.top() - self.one())
    }

    /// What it reads when an item that may be covered `most` times is covered `times` times.
    fn reading(self, times: u32, most: u32) -> u64 {
        self.top() - self.one() * u64::from(most - times)
    }

    fn check(self, Bounds { least, most }: Bounds) -> FieldTest {
        let least = self.reading(least, most);
        FieldTest { word: self.word(), mask: self.mask(), least, most: self.top() }
    }
}

impl Sweep {
    /// An option of `cover` may hold a secondary item several times.
    pub(crate) fn new(cover: &Cover, order: &[u32], meter: &mut Meter) -> Result<Self> {
        let ranks = ranks(order);
        let fits = |&option: &u32| {
            let mut runs = cover.split(option).1.chunk_by(|one, other| one == other);
            runs.all(|run| run.len() <= cover.bounds_of(run[0]).most as usize)
        };
        let options = cover.all_options().filter(fits);
        let levels: Vec<_> =
            options.map(|option| (cover.level_of(option, &ranks), option)).collect();
        let moves = Lists::grouped(cover.primaries, levels.iter().copied());

        // For each secondary item: how often the moves hold it, and the last level that does.
        let mut uses = vec![(0, 0); cover.bounds.len()];
        for &(level, option) in &levels {
            for &item in cover.split(option).1 {
                let (times, last) = &mut uses[item as usize - cover.primaries];
                (*times, *last) = (*times + 1, level.max(*last));
            }
        }
        let mut sweep = Self::default();
        let mut fields = Fields { of: vec![None; cover.items()], ..Fields::default() };
        let mut is_tracked = vec![true; cover.items()];
        let mut endings = Vec::new();
        for (&(times, last), item) in uses.iter().zip(cover.secondaries()) {
            let Bounds { least, most } = cover.bounds_of(item);
            if least > most.min(times) {
                return Ok(Self::impossible());
            } else if least == 0 && most >= times {
                is_tracked[item as usize] = false;
                continue;
            } else if most > 1 {
                fields.reserve(item, most, &mut sweep);
            }
            endings.push((last, item));
        }
        let endings = Lists::grouped(cover.primaries, endings.into_iter());

        let mut patches = Vec::new();
        for (level, &primary) in order.iter().enumerate() {
            let (first_move, first_check) = (sweep.moves.len() as u32, sweep.checks.len() as u32);
            for &option in &moves[level] {
                let items = cover.options[option as usize].iter();
                for &item in items.filter(|&&item| item != primary && is_tracked[item as usize]) {
                    let field = fields.get(item);
                    patches.push(Patch { word: field.word(), full: field.top(), add: field.one() });
                }
                meter.tick(8 + 4 * patches.len())?;
                sweep.push_move(option, &mut patches);
            }
            let covered = fields.release(primary);
            let own = covered.map(|field| field.check(Bounds { least: 0, most: 1 }));
            let ended = endings[level].iter();
            let ended =
                ended.filter_map(|&item| Some(fields.release(item)?.check(cover.bounds_of(item))));
            sweep.checks.extend(own.into_iter().chain(ended));
            sweep.levels.push(Level {
                covered: covered.map_or((0, 0), |field| (field.word(), field.one())),
                moves: first_move..sweep.moves.len() as u32,
                checks: first_check..sweep.checks.len() as u32,
            });
        }
        sweep.start.resize(fields.bits.div_ceil(64).max(1) as usize, 0);
        Ok(sweep)
    }

    /// The sweep of a cover that has no solution: one level without a move.
    fn impossible() -> Self {
        let level = Level { covered: (0, 0), moves: 0..0, checks: 0..0 };
        Self { start: vec![0], levels: vec![level], ..Self::default() }
    }

    /// Adds a move, with one patch for each word. Leaves `patches` empty.
    fn push_move(&mut self, option: u32, patches: &mut Vec<Patch>) {
        patches.sort_unstable_by_key(|patch| patch.word);
        patches.dedup_by(|patch, kept| {
            let is_same_word = patch.word == kept.word;
            if is_same_word {
                (kept.full, kept.add) = (kept.full | patch.full, kept.add + patch.add);
            }
            is_same_word
        });
        let mut patches = patches.drain(..);
        let (first, start) = (patches.next().unwrap_or_default(), self.patches.len() as u32);
        self.patches.extend(patches);
        self.moves.push(Move { option, first, others: start..self.patches.len() as u32 });
    }

    #[inline]
    pub(crate) fn moves(&self, level: &Level) -> &[Move] {
        &self.moves[level.moves.start as usize..level.moves.end as usize]
    }

    #[inline]
    pub(crate) fn checks(&self, level: &Level) -> &[FieldTest] {
        &self.checks[level.checks.start as usize..level.checks.end as usize]
    }

    #[inline]
    pub(crate) fn patches<'a>(&'a self, of: &'a Move) -> impl Iterator<Item = &'a Patch> {
        let others = &self.patches[of.others.start as usize..of.others.end as usize];
        std::iter::once(&of.first).chain(others)
    }

    #[inline]
    pub(crate) fn fits(&self, candidate: &Move, frontier: &[u64]) -> bool {
        let has_room = |patch: &Patch| frontier[patch.word as usize] & patch.full == 0;
        has_room(&candidate.first) && self.patches(candidate).all(has_room)
    }

    /// Clears in `bits` those that `level` may change.
    pub(crate) fn clear_changing(&self, level: &Level, bits: &mut [u64]) {
        bits.iter_mut().zip(&self.counters).for_each(|(word, counters)| *word &= !counters);
        for patch in self.moves(level).iter().flat_map(|chosen| self.patches(chosen)) {
            bits[patch.word as usize] &= !patch.add;
        }
        self.checks(level).iter().for_each(|check| bits[check.word as usize] &= !check.mask);
    }

    /// Calls `visit` with each frontier that `level` leads to from `frontier`, and with the option that
    /// it takes, unless the level's item is covered already. `after` is scratch space for a frontier.
    #[inline]
    pub(crate) fn successors(
        &self,
        level: &Level,
        frontier: &[u64],
        after: &mut [u64],
        meter: &mut Meter,
        mut visit: impl FnMut(Option<u32>, &[u64]) -> Result<()>,
    ) -> Result<()> {
        let is_covered = level.is_covered(frontier);
        let moves = if is_covered { &[] } else { self.moves(level) };
        let mut steps = 2 + moves.len() / 4;
        let fitting = moves.iter().filter(|next| self.fits(next, frontier));
        for chosen in fitting.map(Some).chain(is_covered.then_some(None)) {
            steps += 4 + after.len();
            after.iter_mut().zip(frontier).for_each(|(word, before)| *word = *before);
            if self.advance(level, chosen, after) {
                visit(chosen.map(|chosen| chosen.option), after)?;
            }
        }
        meter.tick(steps)
    }

    /// Makes the `chosen` move, if any, and ends `level`. Returns whether the checks hold.
    #[inline]
    pub(crate) fn advance(
        &self,
        level: &Level,
        chosen: Option<&Move>,
        frontier: &mut [u64],
    ) -> bool {
        if let Some(chosen) = chosen {
            self.patches(chosen).for_each(|patch| frontier[patch.word as usize] += patch.add);
        }
        self.checks(level).iter().all(|check| {
            let word = &mut frontier[check.word as usize];
            let holds = check.holds(*word);
            *word &= !check.mask;
            holds
        })
    }
}

/// Assigns the bits of the frontier.
#[derive(Default)]
struct Fields {
    of: Vec<Option<Field>>,
    bits: u32,
    free: BinaryHeap<Reverse<u32>>,
}

impl Fields {
    /// Gives `item` a field within one word, which counts up to `most`, and sets it in `start`.
    fn reserve(&mut self, item: u32, most: u32, sweep: &mut Sweep) {
        let extra = u64::from(most).next_power_of_two().ilog2();
        if self.bits % 64 + extra >= 64 {
            self.bits = self.bits.next_multiple_of(64);
        }
        let field = Field { lowest: self.bits, extra: extra as u8 };
        self.bits += extra + 1;
        self.of[item as usize] = Some(field);
        let word = field.word() as usize;
        sweep.start.resize(word + 1, 0);
        sweep.start[word] |= field.reading(0, most);
        sweep.counters.resize(word + 1, 0);
        sweep.counters[word] |= field.mask();
    }

    /// The field of `item`, which gets a single bit if it has none yet.
    fn get(&mut self, item: u32) -> Field {
        *self.of[item as usize].get_or_insert_with(|| {
            let lowest = self.free.pop().map_or(self.bits, |Reverse(bit)| bit);
            self.bits = self.bits.max(lowest + 1);
            Field { lowest, extra: 0 }
        })
    }

    fn release(&mut self, item: u32) -> Option<Field> {
        let field = self.of[item as usize].take()?;
        self.free.push(Reverse(field.lowest));
        Some(field)
    }
}
