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
    text.fill(symbols[0]);
    respell_row(row, symbols, text);
}

/// Turns `symbols[0]` into `symbols[1]` where the row has a set bit, eight cells at a time.
#[inline]
pub(crate) fn respell_row(row: &[u64], symbols: [u8; 2], text: &mut [u8]) {
    const ONES: u64 = u64::from_ne_bytes([1; 8]);
    let change = |at: usize| {
        let bits = row[at / 8] >> (at % 8 * 8) & 0xff;
        // Byte i keeps bit i, which the addition carries to the top of that byte.
        let flags = ((((bits * ONES) & 0x8040_2010_0804_0201) + 0x7f * ONES) >> 7) & ONES;
        flags * u64::from(symbols[0] ^ symbols[1])
    };
    let (chunks, rest) = text.as_chunks_mut::<8>();
    for (at, chunk) in chunks.iter_mut().enumerate() {
        *chunk = (u64::from_le_bytes(*chunk) ^ change(at)).to_le_bytes();
    }
    if !rest.is_empty() {
        let changes = change(chunks.len()).to_le_bytes();
        rest.iter_mut().zip(changes).for_each(|(symbol, change)| *symbol ^= change);
    }
}
