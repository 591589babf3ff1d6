//! Times `gridsolve count` against the direct counters, which get the placements ready made.

use std::collections::BTreeSet;

use fastrand::Rng;

use crate::direct::brute::pieces::Piece;
use crate::support::piece_sets::{file, free_piece, plain};
use crate::support::programs::compile;
use crate::support::{BINARY, Scratch};

const PENTOMINOES: &str = ".##/##./.#. ##### ####/#... ##../.### ##/##/#. ###/.#./.#. #.#/### \
                           #../#../### #../##./.## .#./###/.#. ####/.#.. ##./.#./.##";

/// A name, the shapes, whether each is used once, and the rows, columns and holes of the board.
pub const WORKLOADS: [(&str, &str, bool, [i32; 3]); 5] = [
    ("count-pentominoes", PENTOMINOES, true, [6, 10, 0]),
    ("count-pentominoes-holed", PENTOMINOES, true, [8, 8, 4]),
    ("count-dominoes", "##", false, [20, 21, 4]),
    ("count-trominoes", "### ##/#.", false, [12, 15, 3]),
    ("count-tetrominoes", "#### ##/## ###/.#. .##/##. ###/#..", false, [9, 16, 4]),
];

/// Holes away from the edges and each other, on alternating colors of a checkerboard.
fn holes(rng: &mut Rng, [rows, cols, count]: [i32; 3]) -> Vec<(i32, i32)> {
    let mut holes: Vec<(i32, i32)> = Vec::new();
    while holes.len() < count as usize {
        let (row, col) = (rng.i32(1..rows - 1), rng.i32(1..cols - 1));
        let is_apart = holes.iter().all(|hole| (hole.0 - row).abs().max((hole.1 - col).abs()) > 1);
        if is_apart && (row + col) as usize % 2 == holes.len() % 2 {
            holes.push((row, col));
        }
    }
    holes
}

/// The input of the direct counters, for the sorted `cells`.
fn placements(pieces: &[Piece], cells: &[(i32, i32)]) -> String {
    let mut lines = BTreeSet::new();
    for (number, piece) in pieces.iter().enumerate() {
        for image in piece.tile.images() {
            for cell in cells {
                let under = image.iter().map(|step| {
                    let moved = (cell.0 + step.0 - image[0].0, cell.1 + step.1 - image[0].1);
                    cells.binary_search(&moved).ok()
                });
                if let Some(under) = under.collect::<Option<BTreeSet<usize>>>() {
                    let under: Vec<String> = under.iter().map(usize::to_string).collect();
                    lines.insert(format!("{number} {}\n", under.join(" ")));
                }
            }
        }
    }
    lines.into_iter().collect()
}

pub fn compare((name, shapes, once, size): (&str, &str, bool, [i32; 3]), scratch: &Scratch) {
    let piece = |(rows, name)| Piece { count: once.then_some((1, 1)), ..free_piece(name, rows) };
    let rules = plain(shapes.split(' ').zip('A'..).map(piece).collect());
    let ([rows, cols, _], holes) = (size, holes(&mut Rng::with_seed(1), size));
    let symbol = |row, col| if holes.contains(&(row, col)) { '#' } else { '.' };
    let board: String = (0..rows)
        .flat_map(|row| (0..cols).map(move |col| symbol(row, col)).chain(['\n']))
        .collect();
    let by_columns = (0..cols).flat_map(|col| (0..rows).map(move |row| (col, row)));
    let cells: Vec<_> = by_columns.filter(|&(col, row)| symbol(row, col) == '.').collect();

    let direct = compile(&format!(
        "{}\nfn main() {{
            let input = std::io::read_to_string(std::io::stdin()).unwrap();
            std::io::Write::write_all(&mut std::io::stdout(), &{}(&input)).unwrap();
        }}",
        include_str!("../../tests/direct/cover.rs"),
        if once { "search" } else { "sweep" }
    ));
    let matrix = scratch.file("matrix.txt", placements(&rules.pieces, &cells));
    let (rules, board) =
        (scratch.file("rules.toml", file(&rules)), scratch.file("board.txt", board));
    let count = [BINARY, "count", &rules, "--jobs=1"];
    let low_bits = |command: &[&str], input: &str| {
        let digits = crate::time(command, input, scratch).1;
        let digits = digits.trim().bytes().map(|digit| u64::from(digit - b'0'));
        digits.fold(0u64, |low, digit| low.wrapping_mul(10).wrapping_add(digit))
    };
    let expected = low_bits(&[&direct], &matrix);
    assert!(
        [&count[..], &count[..3]].iter().all(|ours| low_bits(ours, &board) == expected),
        "{name}"
    );
    let [base, one, many] =
        crate::race([(&[&direct], &matrix), (&count, &board), (&count[..3], &board)], scratch);
    println!("| {name} | {:.1} | {:.3} | {:.3} | - | - |", base * 1e3, one / base, many / base);
}
