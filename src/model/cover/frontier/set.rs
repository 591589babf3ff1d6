//! A set of frontiers, which are keys of a few words each, numbered in the order of their arrival.
//!
//! Open addressing with linear probing. The keys lie in one allocation, which a `HashMap` cannot
//! do for a width that is known only at run time.

pub(crate) struct FrontierSet {
    width: usize,
    keys: Vec<u64>,
    /// At most half of them are in use.
    slots: Vec<Slot>,
    len: usize,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    /// A key's number plus one, or 0.
    number: u32,
    /// The high bits of its hash. They spare most looks at a key, each of which would miss the cache.
    tag: u32,
}

/// A multiplicative hash, whose high bits are well mixed and whose low bits are not.
#[inline]
pub(crate) fn hash(key: impl IntoIterator<Item = u64>) -> u64 {
    let mix =
        |hash: u64, word: u64| (hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    key.into_iter().fold(0, mix)
}

impl FrontierSet {
    pub(crate) fn new(width: usize) -> Self {
        Self { width, keys: Vec::new(), slots: vec![Slot::default(); 16], len: 0 }
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// The most memory that its keys can take, with the room for growth.
    pub(crate) fn bytes(&self) -> usize {
        self.len * (16 * self.width + 32)
    }

    pub(crate) fn clear(&mut self) {
        self.slots.clear();
        self.slots.resize((self.len * 2).next_power_of_two().max(16), Slot::default());
        self.keys.clear();
        self.len = 0;
    }

    pub(crate) fn key(&self, number: usize) -> &[u64] {
        &self.keys[number * self.width..][..self.width]
    }

    /// The first slot from the home of `tag` on that is empty, or that `is_wanted`.
    #[inline]
    fn probe(&self, tag: u32, is_wanted: impl Fn(Slot) -> bool) -> usize {
        let mut at = (tag >> (32 - self.slots.len().ilog2())) as usize;
        while self.slots[at].number != 0 && !is_wanted(self.slots[at]) {
            at = (at + 1) & (self.slots.len() - 1);
        }
        at
    }

    /// The slot that holds `key`, or else the empty one where it belongs, and its tag.
    #[inline]
    fn find(&self, key: &[u64]) -> (usize, u32) {
        let tag = (hash(key.iter().copied()) >> 32) as u32;
        let is_same = |slot: Slot| {
            slot.tag == tag
                && self
                    .key(slot.number as usize - 1)
                    .iter()
                    .zip(key)
                    .all(|(one, other)| one == other)
        };
        (self.probe(tag, is_same), tag)
    }

    pub(crate) fn contains(&self, key: &[u64]) -> bool {
        self.slots[self.find(key).0].number != 0
    }

    /// The number of `key`, which is the former length if it is new.
    #[inline]
    pub(crate) fn insert(&mut self, key: &[u64]) -> usize {
        if self.len * 2 >= self.slots.len() {
            self.grow();
        }
        let (at, tag) = self.find(key);
        if self.slots[at].number == 0 {
            self.keys.extend(key.iter().copied());
            self.len += 1;
            self.slots[at] = Slot { number: self.len as u32, tag };
        }
        self.slots[at].number as usize - 1
    }

    #[cold]
    fn grow(&mut self) {
        let larger = vec![Slot::default(); self.slots.len() * 2];
        for slot in
            std::mem::replace(&mut self.slots, larger).into_iter().filter(|slot| slot.number != 0)
        {
            let at = self.probe(slot.tag, |_| false);
            self.slots[at] = slot;
        }
    }
}
