//! How much room text needs in an SVG, whatever font the viewer picks.
//!
//! Characters are measured generously, by DejaVu Sans and Verdana. They are the widest of the common
//! sans-serif fonts, and a sixth wider than Helvetica.

use crate::base::error::one_line;

#[derive(Clone, Copy)]
pub(super) struct Font {
    pub size: usize,
    pub is_bold: bool,
}

impl Font {
    /// The width of `character` in hundredths of a pixel.
    fn advance(self, character: char) -> usize {
        let percent = match character {
            ' ' | 'i' | 'j' | 'l' | '.' | ',' | '\'' => 37,
            'f' | 'r' | 't' | 'I' | '(' | ')' | '[' | ']' | ':' | ';' | '!' | '/' | '-' => 46,
            'm' | 'w' | 'M' | 'W' | '%' | '@' => 100,
            'a'..='z' | '0'..='9' => 64,
            '!'..='~' => 85,
            _ => 125,
        };
        self.size * percent * if self.is_bold { 115 } else { 100 } / 100
    }

    pub(super) fn width(self, text: &str) -> usize {
        text.chars().map(|character| self.advance(character)).sum::<usize>().div_ceil(100)
    }

    /// Breaks `text` into lines of at most `width` pixels: at spaces, or within a word that is longer.
    pub(super) fn wrap(self, text: &str, width: usize) -> Vec<String> {
        let text = one_line(text);
        let (mut rest, mut lines) = (text.trim(), Vec::new());
        while !rest.is_empty() {
            let mut used = 0;
            let overflow = rest.char_indices().find(|&(at, character)| {
                used += self.advance(character);
                at > 0 && character != ' ' && used > 100 * width
            });
            let end = overflow.map_or(rest.len(), |(at, _)| rest[..at].rfind(' ').unwrap_or(at));
            lines.push(rest[..end].trim_end().to_owned());
            rest = rest[end..].trim_start();
        }
        lines
    }

    pub(super) fn attributes(self) -> String {
        let weight = if self.is_bold { r#" font-weight="bold""# } else { "" };
        format!(r#"font-size="{}"{weight}"#, self.size)
    }
}
