//! The colors of pictures.

/// Each for SVG, and as the nearest of a terminal's 256. All are light enough for dark text. The
/// first seven are lightened from the palette of Okabe and Ito, which readers with any common color
/// blindness can tell apart.
const TINTS: [(&str, u8); 26] = [
    ("#8fcdf0", 117),
    ("#f2bb55", 215),
    ("#5cc4a6", 79),
    ("#e3b0cd", 218),
    ("#f5ee8a", 228),
    ("#ea9a66", 209),
    ("#9fa8e0", 147),
    ("#a8d96c", 149),
    ("#f57f7f", 210),
    ("#3fa9d6", 74),
    ("#d9c49a", 187),
    ("#c57fe8", 177),
    ("#b5f5d8", 158),
    ("#ff8fdc", 213),
    ("#b8b02e", 142),
    ("#6690f5", 69),
    ("#ffd0c0", 224),
    ("#45c45a", 77),
    ("#dcc8ff", 189),
    ("#d9688f", 168),
    ("#4fe8e8", 87),
    ("#b88a58", 137),
    ("#d8ff8a", 192),
    ("#ff7038", 202),
    ("#8aa888", 108),
    ("#ffdf1f", 220),
];

pub(super) const BLOCKED: &str = "#e4e6e9";

pub(super) fn svg(tint: usize) -> &'static str {
    TINTS[tint % TINTS.len()].0
}

pub(super) fn terminal(tint: usize) -> u8 {
    TINTS[tint % TINTS.len()].1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tints_differ_from_each_other_and_from_blocked_and_plain_cells() {
        let channels =
            |color: &str| [1, 3, 5].map(|at| i32::from_str_radix(&color[at..at + 2], 16).unwrap());
        let all: Vec<&str> = TINTS.iter().map(|tint| tint.0).chain([BLOCKED, "#ffffff"]).collect();
        for (index, (color, code)) in TINTS.iter().enumerate() {
            for other in &all[index + 1..] {
                let squares = channels(color)
                    .into_iter()
                    .zip(channels(other))
                    .map(|(one, other)| (one - other).pow(2));
                assert!(squares.sum::<i32>() > 30 * 30, "{color} is too like {other}");
            }
            assert!(TINTS[..index].iter().all(|earlier| earlier.1 != *code));
        }
    }
}
