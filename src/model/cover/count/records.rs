//! A buffer of the records that [`super::layer`] describes.

use super::layer::MemoryPool;
use crate::base::error::Result;

/// `sum += term`, where the sum is known to fit.
#[inline(always)]
pub(super) fn add(sum: &mut [u64], term: &[u64]) {
    let mut carry = false;
    for (limb, &term) in sum.iter_mut().zip(term) {
        (*limb, carry) = limb.carrying_add(term, carry);
    }
    debug_assert!(!carry);
}

/// Records in a buffer that never shrinks. The first is a spare one, so that 0 can mean none.
#[derive(Default)]
pub(super) struct Records {
    pub words: Vec<u64>,
    /// The words of one record.
    pub width: usize,
    pub len: usize,
}

impl Records {
    pub(super) fn restart(&mut self, width: usize, memory: &MemoryPool) -> Result<()> {
        (self.width, self.len) = (width, 0);
        self.reserve(0, memory)
    }

    /// Makes room for so many `records`, and one more.
    pub(super) fn reserve(&mut self, records: usize, memory: &MemoryPool) -> Result<()> {
        let words = (records + 2) * self.width;
        if words > self.words.len() {
            let more = (words + words / 4) - self.words.len();
            // A record's part of a hash table takes at most twice as much again.
            memory.draw(more * 24)?;
            self.words.reserve_exact(more);
            self.words.resize(self.words.len() + more, 0);
        }
        Ok(())
    }

    pub(super) fn all(&self) -> &[u64] {
        &self.words[self.width..][..self.len * self.width]
    }
}
