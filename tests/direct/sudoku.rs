//! Sudoku by backtracking on bit masks, always at the cell with the fewest digits left. It prints the first solution.

/// The digits that each row, column and box has, as bits.
type Used = [[u16; 9]; 3];

fn groups(cell: usize) -> [usize; 3] {
    [cell / 9, cell % 9, cell / 27 * 3 + cell % 9 / 3]
}

fn free(used: &Used, cell: usize) -> u16 {
    let [row, col, square] = groups(cell);
    !(used[0][row] | used[1][col] | used[2][square]) & 0x1ff
}

fn toggle(used: &mut Used, cell: usize, bit: u16) {
    used.iter_mut().zip(groups(cell)).for_each(|(kind, group)| kind[group] ^= bit);
}

fn fill(grid: &mut [u8], used: &mut Used, empty: &mut [usize]) -> bool {
    let (mut best, mut fewest) = (0, 10);
    for (place, &cell) in empty.iter().enumerate() {
        let choices = free(used, cell).count_ones();
        if choices < fewest {
            (best, fewest) = (place, choices);
        }
        if fewest <= 1 {
            break;
        }
    }
    if empty.is_empty() {
        return true;
    }
    empty.swap(0, best);
    let (cell, mut digits) = (empty[0], free(used, empty[0]));
    while digits != 0 {
        let bit = digits & digits.wrapping_neg();
        digits ^= bit;
        toggle(used, cell, bit);
        if fill(grid, used, &mut empty[1..]) {
            grid[cell] = b'1' + bit.trailing_zeros() as u8;
            return true;
        }
        toggle(used, cell, bit);
    }
    false
}

pub fn solve(input: &str) -> Vec<u8> {
    let (mut cells, mut output) =
        (Vec::from_iter(input.bytes().filter(u8::is_ascii_graphic)), Vec::new());
    for grid in cells.chunks_mut(81) {
        let (mut used, mut empty, mut is_legal) = (Used::default(), Vec::with_capacity(81), true);
        for (cell, &symbol) in grid.iter().enumerate() {
            if symbol == b'.' {
                empty.push(cell);
            } else {
                is_legal &= free(&used, cell) >> (symbol - b'1') & 1 == 1;
                toggle(&mut used, cell, 1 << (symbol - b'1'));
            }
        }
        if is_legal && fill(grid, &mut used, &mut empty) {
            grid.chunks(9).for_each(|row| output.extend(row.iter().chain(b"\n")));
            output.push(b'\n');
        } else {
            output.extend(b"impossible\n\n");
        }
    }
    output
}
