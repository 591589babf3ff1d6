//! Tests a word against up to 64 patterns at once, with one table lookup for each of its bytes.

use crate::base::bits::Ones;

/// A word matches if it has none of the bits in `clear`, and all of those in `set`.
#[derive(Clone, Copy, Default)]
pub(crate) struct BitPattern {
    pub clear: u64,
    pub set: u64,
}

impl BitPattern {
    pub(crate) fn matches(self, word: u64) -> bool {
        word & (self.clear | self.set) == self.set
    }
}

pub(crate) struct PatternTable {
    all: u64,
    /// For each byte up to the last that matters, and each of its values: the patterns it allows.
    allowed: Vec<[u64; 256]>,
}

impl PatternTable {
    /// There must be from 1 to 64.
    pub(crate) fn new(patterns: impl Iterator<Item = BitPattern>) -> Self {
        // For each bit and each of its values, the patterns that it rules out.
        let (mut barred, mut all, mut read) = ([[0u64; 2]; 64], 0u64, 1u64);
        for (index, BitPattern { clear, set }) in patterns.enumerate() {
            Ones(set).for_each(|bit| barred[bit][0] |= 1 << index);
            Ones(clear).for_each(|bit| barred[bit][1] |= 1 << index);
            (all, read) = (all | 1 << index, read | clear | set);
        }
        let mut allowed = vec![[all; 256]; read.ilog2() as usize / 8 + 1];
        for (allowed, barred) in allowed.iter_mut().zip(barred.chunks(8)) {
            for (bit, [if_clear, if_set]) in barred.iter().enumerate() {
                let (low, high) = allowed.split_at_mut(1 << bit);
                for (low, high) in low.iter_mut().zip(high) {
                    (*low, *high) = (*low & !if_clear, *low & !if_set);
                }
            }
        }
        Self { all, allowed }
    }

    /// The set of the patterns that `word` matches.
    #[inline]
    pub(crate) fn matched(&self, word: u64) -> u64 {
        let mut matched = [0];
        self.look_up_bytes(&[word], &mut matched, self.allowed.len());
        matched[0]
    }

    /// Writes for each of `words` the set of the patterns that it matches.
    pub(crate) fn look_up(&self, words: &[u64], matched: &mut [u64]) {
        // A number of bytes that is known here unrolls the inner loop.
        match self.allowed.len() {
            1 => self.look_up_bytes(words, matched, 1),
            2 => self.look_up_bytes(words, matched, 2),
            3 => self.look_up_bytes(words, matched, 3),
            4 => self.look_up_bytes(words, matched, 4),
            5 => self.look_up_bytes(words, matched, 5),
            6 => self.look_up_bytes(words, matched, 6),
            bytes => self.look_up_bytes(words, matched, bytes),
        }
    }

    #[inline(always)]
    fn look_up_bytes(&self, words: &[u64], matched: &mut [u64], bytes: usize) {
        let tables = &self.allowed[..bytes];
        for (word, matched) in words.iter().zip(matched) {
            let allowed =
                tables.iter().zip(word.to_le_bytes()).map(|(table, byte)| table[usize::from(byte)]);
            *matched = allowed.fold(self.all, |matched, allowed| matched & allowed);
        }
    }
}
