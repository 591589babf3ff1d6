//! The two symbols of an input board, and the ways in which people misspell them.

const ONES: u64 = u64::from_ne_bytes([1; 8]);

/// Tells a board's clear cells (`symbols[0]`) from its set cells (`symbols[1]`).
#[derive(Clone, Copy, Debug)]
pub(crate) struct Alphabet {
    pub symbols: [u8; 2],
    /// Each symbol in the other letter case, or again as it is where that is not accepted.
    recased: [u8; 2],
}

impl Alphabet {
    /// `all` holds every symbol of the rules, those of the output included.
    pub(crate) fn new(symbols: [u8; 2], all: &[u8]) -> Self {
        let recased = symbols.map(|symbol| {
            let other = symbol ^ (b'a' ^ b'A');
            if symbol.is_ascii_alphabetic() && !all.contains(&other) { other } else { symbol }
        });
        Self { symbols, recased }
    }

    #[inline]
    pub(crate) fn bit(&self, character: char) -> Option<bool> {
        let is = |bit: usize| {
            character == self.symbols[bit].into() || character == self.recased[bit].into()
        };
        if is(1) { Some(true) } else { is(0).then_some(false) }
    }

    pub(crate) fn has_digit(&self) -> bool {
        self.symbols.iter().any(u8::is_ascii_digit)
    }

    /// Packs the first `cols` bytes of `text` into `words`, eight at a time. Returns false, with
    /// `words` spoiled, if one is not exactly a symbol. `text` must have 7 bytes to spare.
    #[inline]
    pub(crate) fn pack(&self, text: &[u8], cols: usize, words: &mut Vec<u64>) -> bool {
        let [clear, set] = self.symbols.map(u64::from);
        let difference = clear ^ set;
        let (mut word, mut strays) = (0, 0);
        for (at, &chunk) in text[..cols.next_multiple_of(8)].as_chunks().0.iter().enumerate() {
            let in_row = u64::MAX >> (8 * (8 * at + 8).saturating_sub(cols));
            // Each byte becomes 0 for a clear cell and `difference` for a set one.
            let bytes = (u64::from_le_bytes(chunk) ^ (clear * ONES)) & in_row;
            let flags = (bytes >> difference.trailing_zeros()) & ONES;
            strays |= bytes ^ (flags * difference);
            word |= (flags.wrapping_mul(0x0102_0408_1020_4080) >> 56) << (at % 8 * 8);
            if at % 8 == 7 {
                words.push(std::mem::take(&mut word));
            }
        }
        if !cols.div_ceil(8).is_multiple_of(8) {
            words.push(word);
        }
        strays == 0
    }

    /// The message for a character that is not a symbol.
    pub(crate) fn unknown(&self, found: char) -> String {
        let [clear, set] = self.symbols.map(char::from);
        let name = match found {
            '!'..='~' => format!("`{found}`"),
            _ => format!("`{found}` (U+{:04X})", u32::from(found)),
        };
        format!("unknown symbol {name}, expected `{set}` or `{clear}`{}", self.hint(found))
    }

    /// What a stray character may have been meant as: a clause to end a message with, or nothing.
    pub(crate) fn hint(&self, found: char) -> &'static str {
        let has = |symbol| self.bit(symbol).is_some();
        match found {
            '0' if has('O') => "; is the digit `0` meant to be the letter `O`?",
            'O' | 'o' if has('0') => "; is the letter meant to be the digit `0`?",
            '…' if has('.') => "; an editor may have turned `...` into `…`",
            '\0' => "; the file may be UTF-16 without a byte-order mark, or not text",
            char::REPLACEMENT_CHARACTER => "; the file is not valid UTF-8 or UTF-16 here",
            _ => "",
        }
    }
}
