//! Comparing text while looking past its spaces and line breaks.

/// Matches the visible characters of `wanted` in `text` from `at` on. Returns where the last ends.
pub(super) fn skip_alike(
    text: &[u8],
    mut at: usize,
    wanted: &[u8],
    ignore_case: bool,
) -> Option<usize> {
    for byte in wanted.iter().filter(|byte| !byte.is_ascii_whitespace()) {
        at += leading_blanks(&text[at..]) + 1;
        text.get(at - 1)
            .filter(|&found| found == byte || ignore_case && found.eq_ignore_ascii_case(byte))?;
    }
    Some(at)
}

pub(super) fn leading_blanks(text: &[u8]) -> usize {
    text.len() - text.trim_ascii_start().len()
}

pub(super) fn is_blank(text: &[u8]) -> bool {
    leading_blanks(text) == text.len()
}

pub(super) fn is_one_line(text: &[u8]) -> bool {
    !text.trim_ascii().contains(&b'\n')
}

pub(super) fn newlines(text: &[u8]) -> usize {
    text.iter().filter(|&&byte| byte == b'\n').count()
}
