//! A set of frontiers, which are keys of a few words each, numbered in the order of their arrival.
//!
//! Open addressing with linear probing. The keys lie in one allocation, which a `HashMap` cannot
//! do for a width that is known only at run time.

pub(crate) struct FrontierSet {
    width: usize,
    keys: Vec<u64>,
    /// A key's number plus one, or 0. At most half of them are in use.
    slots: Vec<u32>,
    len: usize,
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
        Self { width, keys: Vec::new(), slots: vec![0; 16], len: 0 }
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// The most memory that its keys can take, with the room for growth.
    pub(crate) fn bytes(&self) -> usize {
        self.len * (16 * self.width + 16)
    }

    pub(crate) fn clear(&mut self) {
        self.slots.clear();
        self.slots.resize((self.len * 2).next_power_of_two().max(16), 0);
        self.keys.clear();
        self.len = 0;
    }

    pub(crate) fn key(&self, number: usize) -> &[u64] {
        &self.keys[number * self.width..][..self.width]
    }

    /// The slot that holds `key`, or else the empty one where it belongs.
    #[inline]
    fn slot(&self, key: &[u64]) -> usize {
        let mut at = (hash(key.iter().copied()) >> (64 - self.slots.len().ilog2())) as usize;
        while self.slots[at] != 0 && !self.key(self.slots[at] as usize - 1).iter().eq(key) {
            at = (at + 1) & (self.slots.len() - 1);
        }
        at
    }

    pub(crate) fn contains(&self, key: &[u64]) -> bool {
        self.slots[self.slot(key)] != 0
    }

    /// The number of `key`, which is the former length if it is new.
    #[inline]
    pub(crate) fn insert(&mut self, key: &[u64]) -> usize {
        if self.len * 2 >= self.slots.len() {
            self.grow();
        }
        let at = self.slot(key);
        if self.slots[at] == 0 {
            self.keys.extend(key.iter().copied());
            self.len += 1;
            self.slots[at] = self.len as u32;
        }
        self.slots[at] as usize - 1
    }

    #[cold]
    fn grow(&mut self) {
        self.slots = vec![0; self.slots.len() * 2];
        for number in 0..self.len {
            let at = self.slot(self.key(number));
            self.slots[at] = number as u32 + 1;
        }
    }
}
