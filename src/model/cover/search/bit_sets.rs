//! [Branching](super::branching) for a small cover that is searched many times, each time with other labels given.
//!
//! The options that are still possible are one set of bits, and so are those that hold an item. Ruling out all rivals of
//! an option takes a few operations on words, and backtracking copies a few words. In return, each pass counts the options of
//! every open item anew, which is why the cover must be small. It ignores costs.

use crate::base::bits::Ones;
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::model::cover::{Bounds, Cover};
use crate::model::lists::Lists;

/// What an item still asks for.
#[derive(Clone, Copy)]
struct Item {
    /// How many more of its options must be taken, and how many more may be.
    need: i32,
    room: u32,
    /// One more than the failures at it.
    weight: u32,
    /// Where its options are in `chunks`.
    chunks: [u32; 2],
}

/// The point before an option was taken.
struct Decision {
    option: u32,
    taken: usize,
    open: usize,
}

/// What a node of the search has come to.
enum Node {
    Failed,
    Solved,
    Undecided { option: u32 },
}

#[derive(Default)]
pub(crate) struct BitSearch {
    options: Lists,
    holders: Lists,
    /// For each entry of `holders` that is of a primary item, the label that the option gives it.
    labels: Vec<u8>,
    /// The options of each item as sparse bits: the index of a word, and the bits in it.
    chunks: Vec<(usize, u64)>,
    /// `items` and `live` before a search.
    start: (Vec<Item>, Vec<u64>),

    items: Vec<Item>,
    live: Vec<u64>,
    /// `live` and `open` at each of the decisions.
    saved: (Vec<u64>, Vec<u32>),
    decisions: Vec<Decision>,
    taken: Vec<u32>,
    /// The items that may need more, ascending. Like items then follow each other, which the processor predicts better.
    open: Vec<u32>,
}

impl BitSearch {
    /// The options that `is_gap` picks hold only a primary item, and leave it out. They are never taken, and their items may stay
    /// uncovered instead. `label` takes an option and one of its primary items.
    pub(crate) fn new(
        cover: &Cover,
        is_gap: impl Fn(u32) -> bool,
        label: impl Fn(u32, u32) -> u8,
        meter: &mut Meter,
    ) -> Result<Self> {
        meter.tick(4 * cover.options.total())?;
        let holders = cover.options.inverse(cover.items());
        let (mut items, mut chunks, mut labels) = (Vec::new(), Vec::new(), Vec::new());
        let mut live = vec![0; cover.options.len().div_ceil(64)];
        for (own, item) in holders.iter().zip(0..) {
            let (first, Bounds { least, most }) = (chunks.len() as u32, cover.bounds_of(item));
            for run in own.chunk_by(|one, other| one / 64 == other / 64) {
                let bits = run
                    .iter()
                    .filter(|&&option| !is_gap(option))
                    .fold(0, |bits, option| bits | 1 << (option % 64));
                chunks.extend((bits != 0).then_some((run[0] as usize / 64, bits)));
                live[run[0] as usize / 64] |= bits;
            }
            let need = if own.iter().any(|&option| is_gap(option)) { 0 } else { least as i32 };
            items.push(Item { need, room: most, weight: 1, chunks: [first, chunks.len() as u32] });
            labels.extend(
                own.iter()
                    .filter(|_| (item as usize) < cover.primaries)
                    .map(|&option| label(option, item)),
            );
        }
        let mut search = Self {
            options: cover.options.clone(),
            holders,
            labels,
            chunks,
            items,
            live,
            ..Self::default()
        };
        (0..cover.items()).for_each(|item| search.clear_if_full(item));
        Ok(Self { start: (search.items.clone(), search.live.clone()), ..search })
    }

    /// Up to `most` solutions in which each of the `given` primary items is covered with its label. They lack their gaps.
    pub(crate) fn solutions(
        &mut self,
        given: impl Iterator<Item = (usize, u8)>,
        most: usize,
        meter: &mut Meter,
    ) -> Result<Vec<Vec<u32>>> {
        self.begin(given);
        let mut found = Vec::new();
        while found.len() < most {
            match self.propagate(meter)? {
                Node::Undecided { option } => {
                    self.decisions.push(Decision {
                        option,
                        taken: self.taken.len(),
                        open: self.open.len(),
                    });
                    self.saved.0.extend(&self.live);
                    self.saved.1.extend(&self.open);
                    self.take(option);
                    continue;
                }
                Node::Solved => found.push(self.taken.clone()),
                Node::Failed => {}
            }
            let Some(decision) = self.decisions.pop() else { break };
            self.take_back(decision);
        }
        Ok(found)
    }

    fn begin(&mut self, given: impl Iterator<Item = (usize, u8)>) {
        self.items.copy_from_slice(&self.start.0);
        self.live.copy_from_slice(&self.start.1);
        for (item, wanted) in given {
            self.items[item].need = 1;
            for (&option, &label) in
                self.holders[item].iter().zip(&self.labels[self.holders.range(item)])
            {
                self.live[option as usize / 64] &= !(u64::from(label != wanted) << (option % 64));
            }
        }
        self.open.clear();
        self.open.extend(0..self.items.len() as u32);
        self.saved.0.clear();
        self.saved.1.clear();
        self.decisions.clear();
        self.taken.clear();
    }

    /// The live options of `item`, word by word.
    #[inline]
    fn live_chunks(&self, item: Item) -> impl Iterator<Item = (usize, u64)> {
        let own = &self.chunks[item.chunks[0] as usize..item.chunks[1] as usize];
        own.iter().map(|&(word, bits)| (word, bits & self.live[word]))
    }

    /// Whether `item` has two live options or more. That is quicker than to count bits, for which not every processor has an instruction.
    #[inline]
    fn has_two(&self, item: Item) -> bool {
        let (words, twice) = self.live_chunks(item).fold((0, 0), |(words, twice), (_, bits)| {
            (words + u32::from(bits != 0), twice | bits & bits.wrapping_sub(1))
        });
        words > 1 || twice != 0
    }

    /// Takes every option that an item cannot do without. Then it picks an option of the item that has the fewest to spare for
    /// its weight, or if no item needs more, any that is left.
    fn propagate(&mut self, meter: &mut Meter) -> Result<Node> {
        loop {
            meter.tick(4 + 2 * self.open.len())?;
            let (mut best, mut best_spare, mut best_weight) = (None, 1, 0);
            let (before, mut kept) = (self.taken.len(), 0);
            for place in 0..self.open.len() {
                let index = self.open[place];
                self.open[kept] = index;
                kept += usize::from(self.items[index as usize].need > 0);
            }
            self.open.truncate(kept);
            for place in 0..kept {
                let index = self.open[place] as usize;
                let item = self.items[index];
                // Once this pass has taken an option it will not branch, so that most items need no exact count.
                if item.need <= 0
                    || item.need == 1 && self.taken.len() > before && self.has_two(item)
                {
                    continue;
                }
                let options: u32 = self.live_chunks(item).map(|chunk| chunk.1.count_ones()).sum();
                let spare = i64::from(options) - i64::from(item.need);
                if spare < 0 {
                    self.items[index].weight += 1;
                    return Ok(Node::Failed);
                } else if spare == 0 {
                    first(self.live_chunks(item)).inspect(|&option| self.take(option));
                } else if self.taken.len() == before
                    && (spare + 1) * best_weight < best_spare * i64::from(item.weight)
                {
                    (best, best_spare, best_weight) = (Some(item), spare + 1, item.weight.into());
                }
            }
            if self.taken.len() == before {
                let option = match best {
                    Some(item) => first(self.live_chunks(item)),
                    None => first(self.live.iter().copied().enumerate()),
                };
                return Ok(option.map_or(Node::Solved, |option| Node::Undecided { option }));
            }
        }
    }

    #[inline]
    fn take(&mut self, option: u32) {
        self.taken.push(option);
        for entry in 0..self.options[option as usize].len() {
            let item = self.options[option as usize][entry] as usize;
            self.items[item].need -= 1;
            self.items[item].room -= 1;
            self.clear_if_full(item);
        }
    }

    #[inline]
    fn clear_if_full(&mut self, item: usize) {
        if let Item { room: 0, chunks: [first, end], .. } = self.items[item] {
            self.chunks[first as usize..end as usize]
                .iter()
                .for_each(|&(word, bits)| self.live[word] &= !bits);
        }
    }

    /// Goes back to the point of `decision`, and rules its option out.
    fn take_back(&mut self, Decision { option, taken, open }: Decision) {
        for &item in self.taken.drain(taken..).flat_map(|option| &self.options[option as usize]) {
            self.items[item as usize].need += 1;
            self.items[item as usize].room += 1;
        }
        restore(&mut self.open, &mut self.saved.1, open);
        let words = self.live.len();
        restore(&mut self.live, &mut self.saved.0, words);
        self.live[option as usize / 64] &= !(1 << (option % 64));
    }
}

/// The first option among `chunks`.
#[inline]
fn first(mut chunks: impl Iterator<Item = (usize, u64)>) -> Option<u32> {
    chunks.find_map(|(word, bits)| Some((64 * word + Ones(bits).next()?) as u32))
}

/// Makes `list` the last `length` entries of `saved`, which loses them.
fn restore<T>(list: &mut Vec<T>, saved: &mut Vec<T>, length: usize) {
    list.clear();
    list.extend(saved.drain(saved.len() - length..));
}
