//! Text as editors and shells save it, turned into UTF-8 with `\n` for each line end.

use std::io::{self, Read};

const UTF8_BOM: &[u8] = b"\xef\xbb\xbf";
const UTF16_LITTLE_BOM: &[u8] = b"\xff\xfe";
const UTF16_BIG_BOM: &[u8] = b"\xfe\xff";

enum Encoding {
    Unknown,
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

/// Drops a byte-order mark and, if it says UTF-16, transcodes what follows. Turns CRLF and CR into
/// `\n`, so that no other reader needs to know them.
pub(crate) struct Decoder<R> {
    source: R,
    encoding: Encoding,
    /// UTF-16 bytes that do not make a whole character yet.
    undecoded: Vec<u8>,
    decoded: io::Cursor<Vec<u8>>,
    after_return: bool,
}

impl<R: Read> Decoder<R> {
    pub(crate) fn new(source: R) -> Self {
        Self {
            source,
            encoding: Encoding::Unknown,
            undecoded: Vec::new(),
            decoded: io::Cursor::default(),
            after_return: false,
        }
    }

    /// Reads no further than it must, because the source may be a person typing.
    fn detect(&mut self) -> io::Result<()> {
        let marks = [UTF8_BOM, UTF16_LITTLE_BOM, UTF16_BIG_BOM];
        let mut start = Vec::new();
        while marks.iter().any(|mark| mark.len() > start.len() && mark.starts_with(&start)) {
            if self.source.by_ref().take(1).read_to_end(&mut start)? == 0 {
                break;
            }
        }
        self.encoding = match &start[..] {
            UTF16_LITTLE_BOM => Encoding::Utf16(u16::from_le_bytes),
            UTF16_BIG_BOM => Encoding::Utf16(u16::from_be_bytes),
            _ => Encoding::Utf8,
        };
        if !marks.contains(&&start[..]) {
            self.decoded = io::Cursor::new(start);
        }
        Ok(())
    }

    /// Transcodes one more read. Returns false when nothing is left.
    fn transcode(&mut self, unit: fn([u8; 2]) -> u16) -> io::Result<bool> {
        let mut chunk = [0; 8192];
        let read = self.source.read(&mut chunk)?;
        self.undecoded.extend_from_slice(&chunk[..read]);
        let mut units: Vec<u16> =
            self.undecoded.as_chunks().0.iter().map(|&pair| unit(pair)).collect();
        units.pop_if(|last| read > 0 && (0xd800..0xdc00).contains(last));
        self.undecoded.drain(..2 * units.len());
        let mut text = String::from_utf16_lossy(&units);
        if read == 0 && self.undecoded.pop().is_some() {
            text.push(char::REPLACEMENT_CHARACTER);
        }
        let more = read > 0 || !text.is_empty();
        self.decoded = io::Cursor::new(text.into_bytes());
        Ok(more)
    }

    /// Unifies the line ends of `text` in place, and returns its new length.
    fn unify_line_ends(&mut self, text: &mut [u8]) -> usize {
        if !self.after_return && !text.contains(&b'\r') {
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

    fn read_utf8(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let ready = self.decoded.read(buffer)?;
            if ready > 0 || buffer.is_empty() {
                return Ok(ready);
            }
            match self.encoding {
                Encoding::Unknown => self.detect()?,
                Encoding::Utf8 => return self.source.read(buffer),
                Encoding::Utf16(unit) => {
                    if !self.transcode(unit)? {
                        return Ok(0);
                    }
                }
            }
        }
    }
}

impl<R: Read> Read for Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let read = self.read_utf8(buffer)?;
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
