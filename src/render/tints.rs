//! The colors of pictures.

use super::picture::Paint;

/// Each for SVG, and as the nearest of a terminal's 256. All are light enough for dark text. The
/// first seven are lightened from the palette of Okabe and Ito, which readers with any common color
/// blindness can tell apart.
const TINTS: [(u32, u8); 26] = [
    (0x8fcdf0, 117),
    (0xf2bb55, 215),
    (0x5cc4a6, 79),
    (0xe3b0cd, 218),
    (0xf5ee8a, 228),
    (0xea9a66, 209),
    (0x9fa8e0, 147),
    (0xa8d96c, 149),
    (0xf57f7f, 210),
    (0x3fa9d6, 74),
    (0xd9c49a, 187),
    (0xc57fe8, 177),
    (0xb5f5d8, 158),
    (0xff8fdc, 213),
    (0xb8b02e, 142),
    (0x6690f5, 69),
    (0xffd0c0, 224),
    (0x45c45a, 77),
    (0xdcc8ff, 189),
    (0xd9688f, 168),
    (0x4fe8e8, 87),
    (0xb88a58, 137),
    (0xd8ff8a, 192),
    (0xff7038, 202),
    (0x8aa888, 108),
    (0xffdf1f, 220),
];

const BLOCKED: u32 = 0xe4e6e9;

/// Red, green and blue. A gap has none.
pub(super) fn channels(paint: Paint) -> Option<[u8; 3]> {
    let [_, channels @ ..] = match paint {
        Paint::Plain => 0xffffff_u32,
        Paint::Blocked => BLOCKED,
        Paint::Gap => return None,
        Paint::Tint(tint) => TINTS[tint % TINTS.len()].0,
        Paint::Fill(channels) => return Some(channels),
    }
    .to_be_bytes();
    Some(channels)
}

/// Whether text on `paint` must be white to be read.
pub(super) fn is_dark(paint: Paint) -> bool {
    let Paint::Fill(channels) = paint else { return false };
    let [red, green, blue] = channels.map(u32::from);
    // The luma of ITU-R BT.601, in thousandths.
    299 * red + 587 * green + 114 * blue < 120_000
}

/// The nearest of a terminal's 256 colors, for paint that has a color.
pub(super) fn terminal(paint: Paint) -> Option<u8> {
    // The six levels of a channel are 0, and then 95 to 255 in steps of 40.
    let level = |channel: u8| if channel < 48 { 0 } else { (channel.max(75) - 35) / 40 };
    match paint {
        Paint::Tint(tint) => Some(TINTS[tint % TINTS.len()].1),
        Paint::Fill(channels) => {
            Some(16 + channels.map(level).iter().fold(0, |code, level| 6 * code + level))
        }
        Paint::Plain | Paint::Blocked | Paint::Gap => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tints_differ_from_each_other_and_from_blocked_and_plain_cells() {
        let channels = |color: &u32| color.to_be_bytes().map(i32::from);
        let all = Vec::from_iter(TINTS.iter().map(|tint| tint.0).chain([BLOCKED, 0xffffff]));
        for (index, (color, code)) in TINTS.iter().enumerate() {
            for other in &all[index + 1..] {
                let squares = channels(color)
                    .into_iter()
                    .zip(channels(other))
                    .map(|(one, other)| (one - other).pow(2));
                assert!(squares.sum::<i32>() > 30 * 30, "{color:x} is too like {other:x}");
            }
            assert!(TINTS[..index].iter().all(|earlier| earlier.1 != *code));
        }
    }
}
