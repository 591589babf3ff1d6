//! ABCD Tiles within the judge's limits: the one tiling there can be, then backtracking on colors.

use std::io::Write;

/// A wall of 15 with a margin of 3 on each side.
const PITCH: usize = 21;
const MARGIN: usize = 3 * PITCH + 3;
/// The earlier centers from which a plus shares an edge with this one, and only a corner.
const BY_EDGE: [usize; 6] = [3, PITCH - 2, PITCH + 2, 2 * PITCH - 1, 2 * PITCH + 1, 3 * PITCH];
const BY_CORNER: [usize; 6] =
    [PITCH - 3, PITCH + 3, 2 * PITCH - 2, 2 * PITCH + 2, 3 * PITCH - 1, 3 * PITCH + 1];

fn plus(center: usize) -> [usize; 5] {
    [center - PITCH, center - 1, center, center + 1, center + PITCH]
}

/// `touching[tile]` has a bit for each earlier tile, and `classes[color]` one for each tile painted.
fn paint(tile: usize, touching: &[u64], classes: &mut [u64; 3]) -> bool {
    let Some(&earlier) = touching.get(tile) else { return true };
    for color in 0..3 {
        if classes[color] & earlier == 0 {
            classes[color] |= 1 << tile;
            if paint(tile + 1, touching, classes) {
                return true;
            }
            classes[color] &= !(1 << tile);
        }
    }
    false
}

pub fn solve(input: &str) -> Vec<u8> {
    let mut words = input.split_ascii_whitespace();
    let mut output = Vec::new();
    let (mut centers, mut touching) = (Vec::new(), Vec::new());
    'cases: for case in 1..=words.next().unwrap().parse::<usize>().unwrap() {
        let side: usize = words.next().unwrap().parse().unwrap();
        let mut wall = [b'A'; PITCH * PITCH];
        let mut tile_at = [63_u8; PITCH * PITCH];
        for row in 0..side {
            wall[MARGIN + row * PITCH..][..side].copy_from_slice(words.next().unwrap().as_bytes());
        }
        centers.clear();
        touching.clear();
        for top in MARGIN..MARGIN + side * PITCH {
            if wall[top] != b'.' {
                continue;
            }
            let center = top + PITCH;
            if plus(center).iter().any(|&at| wall[at] != b'.') {
                writeln!(output, "Case {case}: Not Possible!").unwrap();
                continue 'cases;
            }
            plus(center).iter().for_each(|&at| wall[at] = b'#');
            let near = BY_EDGE.iter().chain(&BY_CORNER);
            touching.push(near.fold(0, |tiles, back| tiles | 1 << tile_at[center - back]));
            tile_at[center] = centers.len() as u8;
            centers.push(center);
        }
        let mut classes = [0; 3];
        if !paint(0, &touching, &mut classes) {
            writeln!(output, "Case {case}: Not Possible!").unwrap();
            continue;
        }
        for (tile, &center) in centers.iter().enumerate() {
            let color = b'B' + (classes[1] >> tile & 1) as u8 + 2 * (classes[2] >> tile & 1) as u8;
            plus(center).iter().for_each(|&at| wall[at] = color);
        }
        writeln!(output, "Case {case}:").unwrap();
        for row in 0..side {
            output.extend_from_slice(&wall[MARGIN + row * PITCH..][..side]);
            output.push(b'\n');
        }
    }
    output
}
