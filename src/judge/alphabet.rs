//! The symbols of an input board, and the ways in which people misspell them.

use crate::base::error::joined;
use crate::family::Family;

const ONES: u64 = u64::from_ne_bytes([1; 8]);

/// Tells a board's clear cells (`symbols[0]`) from its set cells (`symbols[1]`) and its givens.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Alphabet {
    pub symbols: [u8; 2],
    /// Whether a board may have clear cells.
    pub has_clear: bool,
    /// The symbol that every board has exactly once, if there is one.
    pub start: Option<u8>,
    /// That of a cell that may be covered or not, if there is one.
    pub optional: Option<u8>,
    /// A bit for each ASCII character that is skipped like a space.
    pub ignored: u128,
    /// For each ASCII character, the input symbol that it is read as, or 0.
    readings: [u8; 128],
    has_digit: bool,
}

impl Alphabet {
    /// `also_open` are read as the symbol of a set cell.
    pub(crate) fn of(family: &Family, also_open: &[u8], ignored: &[u8]) -> Self {
        let (symbols, mut readings) = (family.input_symbols(), [0; 128]);
        let all = [&family.symbols(), also_open, ignored].concat();
        let (optional, has_clear) = (family.optional(), family.has_clear_cells());
        let own = symbols[usize::from(!has_clear)..]
            .iter()
            .chain(family.given_symbols())
            .chain(&optional);
        let others = also_open.iter().map(|&other| (other, symbols[1]));
        for (typed, symbol) in own.map(|&symbol| (symbol, symbol)).chain(others) {
            readings[usize::from(typed)] = symbol;
            let recased = typed ^ (b'a' ^ b'A');
            if typed.is_ascii_alphabetic() && !all.contains(&recased) {
                readings[usize::from(recased)] = symbol;
            }
        }
        let ignored = ignored.iter().fold(0, |bits, &symbol| bits | 1 << symbol);
        let has_digit = readings.iter().any(u8::is_ascii_digit);
        Self { symbols, has_clear, start: family.start(), optional, ignored, readings, has_digit }
    }

    /// The input symbol that `character` is, in either letter case.
    #[inline]
    pub(crate) fn read(&self, character: char) -> Option<u8> {
        self.readings.get(character as usize).copied().filter(|&symbol| symbol != 0)
    }

    #[inline]
    pub(crate) fn is_cell(&self, character: char) -> bool {
        self.read(character).is_some()
    }

    pub(crate) fn has_digit(&self) -> bool {
        self.has_digit
    }

    /// Packs the first `cols` bytes of `text` into `words`, eight at a time. Returns false, with
    /// `words` spoiled, if one is not exactly a symbol. The length of `text` is `cols` rounded up to a multiple of 8.
    #[inline(always)]
    pub(crate) fn pack(&self, text: &[u8], cols: usize, words: &mut Vec<u64>) -> bool {
        let [clear, set] = self.symbols.map(u64::from);
        let difference = clear ^ set;
        let mut strays = 0;
        let mut eight = |chunk: [u8; 8], in_row: u64| {
            // Each byte becomes 0 for a clear cell and `difference` for a set one.
            let bytes = (u64::from_le_bytes(chunk) ^ (clear * ONES)) & in_row;
            let flags = (bytes >> difference.trailing_zeros()) & ONES;
            strays |= bytes ^ (flags * difference);
            flags.wrapping_mul(0x0102_0408_1020_4080) >> 56
        };
        let mut chunks = text.as_chunks().0;
        while chunks.len() > 8 {
            words.push(chunks[..8].iter().rfold(0, |word, &chunk| word << 8 | eight(chunk, !0)));
            chunks = &chunks[8..];
        }
        if let [whole @ .., last] = chunks {
            let end = eight(*last, u64::MAX >> (8 * (cols.wrapping_neg() % 8)));
            words.push(whole.iter().rfold(end, |word, &chunk| word << 8 | eight(chunk, !0)));
        }
        strays == 0 && (self.has_clear || !text[..cols].contains(&self.symbols[0]))
    }

    /// The message for a character that is not a symbol.
    pub(crate) fn unknown(&self, found: char) -> String {
        let [clear, set] = self.symbols.map(char::from);
        let name = match found {
            '!'..='~' => format!("`{found}`"),
            _ => format!("`{found}` (U+{:04X})", u32::from(found)),
        };
        let is_given = |&symbol: &u8| {
            self.read(symbol.into()) == Some(symbol) && !self.symbols.contains(&symbol)
        };
        let givens: String = (0..128).filter(is_given).map(char::from).collect();
        let givens = match givens.len() {
            0 => None,
            1 => Some(format!("`{givens}`")),
            _ => Some(format!("one of `{givens}`")),
        };
        let cells = [set, clear].into_iter().filter(|&symbol| self.is_cell(symbol));
        let expected = joined(cells.map(|symbol| format!("`{symbol}`")).chain(givens), "or");
        format!("unknown symbol {name}, expected {expected}{}", self.hint(found))
    }

    /// What a stray character may have been meant as: a clause to end a message with, or nothing.
    pub(crate) fn hint(&self, found: char) -> &'static str {
        let has = |symbol| self.is_cell(symbol);
        match found {
            '0' if has('O') => "; is the digit `0` meant to be the letter `O`?",
            'O' | 'o' if has('0') => "; is the letter meant to be the digit `0`?",
            '…' if has('.') => "; an editor may have turned `...` into `…`",
            '#' if !self.has_clear => "; these rules have no `blocked`",
            '\0' => "; the file may be UTF-16 without a byte-order mark, or not text",
            char::REPLACEMENT_CHARACTER => "; the file is not valid UTF-8 or UTF-16 here",
            _ => "",
        }
    }
}
