//! Words as sets of bits.

/// The positions of a word's set bits, lowest first.
#[derive(Clone, Copy)]
pub(crate) struct Ones(pub u64);

impl Iterator for Ones {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let lowest = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}

/// Fills `text` from the bits of a row: `symbols[1]` for a set bit, else `symbols[0]`.
#[inline]
pub(crate) fn spell_row(row: &[u64], symbols: [u8; 2], text: &mut [u8]) {
    const ONES: u64 = u64::from_ne_bytes([1; 8]);
    let eight = |at: usize| {
        let bits = row[at / 8] >> (at % 8 * 8) & 0xff;
        // Byte i keeps bit i, which the addition carries to the top of that byte.
        let flags = ((((bits * ONES) & 0x8040_2010_0804_0201) + 0x7f * ONES) >> 7) & ONES;
        ((u64::from(symbols[0]) * ONES) ^ (flags * u64::from(symbols[0] ^ symbols[1])))
            .to_le_bytes()
    };
    let (chunks, rest) = text.as_chunks_mut::<8>();
    for (at, chunk) in chunks.iter_mut().enumerate() {
        *chunk = eight(at);
    }
    if !rest.is_empty() {
        rest.iter_mut().zip(eight(chunks.len())).for_each(|(slot, symbol)| *slot = symbol);
    }
}
