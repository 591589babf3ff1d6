//! Counts exact covers the two ways that a strong contestant would, in 64 bits.
//!
//! The input has a line for each placement: its piece, and then its cells in ascending order. Cells
//! are numbered along the short side of the board.

/// For each cell and each piece, the placements that begin there, as bits from that cell on.
fn placements(input: &str) -> Vec<Vec<Vec<u64>>> {
    let numbers = |line: &str| line.split(' ').map(|word| word.parse().unwrap()).collect();
    let lines: Vec<Vec<usize>> = input.lines().map(numbers).collect();
    let pieces = lines.iter().map(|line| line[0] + 1).max().unwrap();
    let cells = lines.iter().map(|line| line[line.len() - 1] + 1).max().unwrap();
    let mut starting = vec![vec![Vec::new(); pieces]; cells];
    for line in lines {
        starting[line[1]][line[0]].push(line[1..].iter().map(|cell| 1 << (cell - line[1])).sum());
    }
    starting
}

/// Each piece once, on at most 64 cells: backtracking at the first empty cell.
pub fn search(input: &str) -> Vec<u8> {
    fn count(starting: &[Vec<Vec<u64>>], filled: u64, unused: u32) -> u64 {
        if unused == 0 {
            return 1;
        }
        let cell = filled.trailing_ones();
        let (mut total, mut left) = (0, unused);
        while left != 0 {
            let piece = left.trailing_zeros();
            left &= left - 1;
            for &placement in &starting[cell as usize][piece as usize] {
                if filled >> cell & placement == 0 {
                    total += count(starting, filled | placement << cell, unused ^ 1 << piece);
                }
            }
        }
        total
    }
    let starting = placements(input);
    format!("{}\n", count(&starting, 0, (1 << starting[0].len()) - 1)).into()
}

/// Profiles with their ways in the order of arrival, behind an open-addressing index.
#[derive(Default)]
struct Profiles {
    entries: Vec<(u64, u64)>,
    slots: Vec<u32>,
}

impl Profiles {
    fn reset(&mut self, expected: usize) {
        self.entries.clear();
        self.slots.clear();
        self.slots.resize((2 * expected).next_power_of_two().max(16), 0);
    }

    fn add(&mut self, profile: u64, ways: u64) {
        if self.entries.len() * 4 >= self.slots.len() * 3 {
            let old = self.entries.clone();
            self.reset(2 * old.len());
            old.into_iter().for_each(|(profile, ways)| self.add(profile, ways));
        }
        let hash = profile.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mut at = (hash >> (64 - self.slots.len().trailing_zeros())) as usize;
        while self.slots[at] != 0 {
            let entry = &mut self.entries[self.slots[at] as usize - 1];
            if entry.0 == profile {
                entry.1 = entry.1.wrapping_add(ways);
                return;
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
        self.entries.push((profile, ways));
        self.slots[at] = self.entries.len() as u32;
    }
}

/// Any number of each piece: dynamic programming on a broken profile, modulo 2^64.
pub fn sweep(input: &str) -> Vec<u8> {
    let (mut now, mut next) = (Profiles::default(), Profiles::default());
    now.entries.push((0, 1));
    for here in placements(input).iter().map(|pieces| pieces.concat()) {
        next.reset(now.entries.len());
        for &(profile, ways) in &now.entries {
            if profile & 1 == 1 {
                next.add(profile >> 1, ways);
            } else {
                let fitting = here.iter().filter(|&placement| profile & placement == 0);
                fitting.for_each(|placement| next.add((profile | placement) >> 1, ways));
            }
        }
        std::mem::swap(&mut now, &mut next);
    }
    format!("{}\n", now.entries.first().map_or(0, |entry| entry.1)).into()
}
