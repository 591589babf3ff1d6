//! Text as editors and shells save it, turned into UTF-8 with `\n` for each line end.

use std::io::{self, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// Drops a byte-order mark and, if it says UTF-16, transcodes what follows. Turns CRLF and CR into
/// `\n`, so that no other reader needs to know them.
pub(crate) struct Decoder<R> {
    source: DecodeReaderBytes<ShortStart<R>, Vec<u8>>,
    after_return: bool,
}

/// `encoding_rs_io` reads until it has three bytes to look for a mark in, or a read gives none. That
/// would hold up the answer to a typed `4\n`, so a short first read of ASCII is followed by an empty
/// one. The crate reads on afterward.
struct ShortStart<R> {
    source: R,
    has_started: bool,
    is_empty_read_due: bool,
}

impl<R: Read> Read for ShortStart<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if std::mem::take(&mut self.is_empty_read_due) {
            return Ok(0);
        }
        let read = self.source.read(buffer)?;
        self.is_empty_read_due = !self.has_started && matches!(read, 1 | 2) && buffer[0].is_ascii();
        self.has_started = true;
        Ok(read)
    }
}

impl<R: Read> Decoder<R> {
    pub(crate) fn new(source: R) -> Self {
        let source = ShortStart { source, has_started: false, is_empty_read_due: false };
        let source =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        Self { source, after_return: false }
    }

    /// Unifies the line ends of `text` in place, and returns its new length.
    fn unify_line_ends(&mut self, text: &mut [u8]) -> usize {
        // Unlike `contains`, a search that never ends early is vectorized.
        if !text.iter().fold(self.after_return, |found, &byte| found | (byte == b'\r')) {
            return text.len();
        }
        let mut kept = 0;
        for at in 0..text.len() {
            let byte = text[at];
            text[kept] = if byte == b'\r' { b'\n' } else { byte };
            kept += usize::from(!(self.after_return && byte == b'\n'));
            self.after_return = byte == b'\r';
        }
        kept
    }
}

impl<R: Read> Read for Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let read = self.source.read(buffer)?;
            let kept = self.unify_line_ends(&mut buffer[..read]);
            if kept > 0 || read == 0 {
                return Ok(kept);
            }
        }
    }
}

/// The decoded text of `source`, cut off after `limit` bytes.
pub(crate) fn read_text(source: impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut text = Vec::new();
    Decoder::new(source).take(limit as u64).read_to_end(&mut text)?;
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_first_line_is_passed_on_before_more_is_read() {
        let mut later = &b"56\n"[..];
        let read = Decoder::new(b"4\n".chain(&mut later)).read(&mut [0; 8]).unwrap();
        assert_eq!((read, later.len()), (2, 3));
    }

    #[test]
    fn text_is_the_same_wherever_the_first_read_ends() {
        for bytes in [
            &b"4\r\n5"[..],
            b"\xef\xbb\xbf4\r5",
            b"\xff\xfe4\0\n\x005\0",
            b"\xfe\xff\x004\0\n\x005",
        ] {
            for (first, rest) in (0..=bytes.len()).map(|cut| bytes.split_at(cut)) {
                assert_eq!(read_text(first.chain(rest), 99).unwrap(), b"4\n5", "{first:?}");
            }
        }
    }
}
