//! Boards beyond the judges' sizes, where the tuned path takes other ways than on small ones.

use std::collections::BTreeSet;

use fastrand::Rng;

use crate::direct::{self, brute};
use crate::support::boards::{Pluses, Rows, draw, input, mutilated, noise, wall};
use crate::support::puzzles::{
    self, KING, ROOK, conquest_file, geography_file, steps, tiling_file,
};
use crate::support::{STRATEGIES, Scratch, edited, gridsolve};

/// The output, on which both strategies must agree.
#[track_caller]
fn agreed(rules: &str, input: &str) -> String {
    let scratch = Scratch::new();
    let file = scratch.file("rules.toml", rules);
    let [tuned, textbook] =
        STRATEGIES.map(|strategy| gridsolve(&["solve", &file, "--strategy", strategy], input).ok());
    assert!(tuned == textbook, "the strategies differ on\n{rules}\n{input}");
    tuned
}

/// A 220x220 wall with separate plus-shaped holes.
fn holes(count: usize) -> Rows {
    draw(220, 220, |row, col| {
        let in_plus = (row % 4).abs_diff(1) + (col % 4).abs_diff(1) <= 1;
        if in_plus && row / 4 * 55 + col / 4 < count { '.' } else { 'A' }
    })
}

fn tiles_of_each_color(output: &str) -> [usize; 3] {
    ['B', 'C', 'D'].map(|color| output.split_once('\n').unwrap().1.matches(color).count() / 5)
}

#[test]
fn the_stock_runs_out_by_counting_alone() {
    let run = gridsolve(&["solve", "abcd", "--stats"], input("abcd", &[holes(2003)]));
    assert_eq!(run.stat("SAT queries"), 0);
    let output = run.ok();
    assert_eq!(tiles_of_each_color(&output), [1000, 1000, 3]);
    let tops: String = output
        .lines()
        .skip(1)
        .step_by(4)
        .flat_map(str::chars)
        .filter(|&symbol| symbol != 'A')
        .collect();
    assert!(tops.as_bytes().is_sorted());

    let run = gridsolve(&["solve", "abcd", "--stats"], input("abcd", &[holes(3001)]));
    assert_eq!((run.stat("SAT queries"), run.ok().as_str()), (0, "Case 1: Not Possible!\n"));
}

#[test]
fn early_tiles_leave_stock_for_three_that_touch_at_the_end() {
    let mut board = holes(2003);
    for (row, cells) in ["A.AA.A", "......", "A..A.A", "A...AA", "AA.AAA"].into_iter().enumerate() {
        board[210 + row].replace_range(..6, cells);
    }
    let output = gridsolve(&["solve", "abcd"], input("abcd", &[board])).ok();
    assert_eq!(tiles_of_each_color(&output), [1000, 1000, 6]);
    assert_eq!(output.lines().nth(212).map(|row| &row[..6]), Some("BBBCCC"));
}

#[test]
fn walls_of_many_tiles_agree_with_textbook() {
    let mut rng = Rng::with_seed(20);
    let kinds = [Pluses::Planted, Pluses::Lattice, Pluses::Planted, Pluses::Packed];
    let boards: Vec<Rows> =
        (0..12).map(|round| wall(&mut rng, 26 + round, kinds[round % 4], 1.0)).collect();
    let output = agreed(&edited("abcd", "stock-per-color = 1000", ""), &input("abcd", &boards));
    assert!((1..=3).contains(&output.matches("Not Possible!").count()));
}

#[test]
fn forced_tiles_with_any_conflicts_and_stock_agree_with_textbook() {
    let mut rng = Rng::with_seed(21);
    let mut solved = 0;
    for round in 0..60 {
        let (colors, conflicts, density) = match round % 4 {
            0 => ("BC", ROOK.to_vec(), 0.35),
            1 => ("BCD", vec![(0, 1), (1, 0), (1, 1)], 0.35),
            2 => ("BCDE", KING.to_vec(), 0.25),
            _ => ("BCD", steps(&mut rng, 4), 0.3),
        };
        let side = if round % 3 == 0 { 5 } else { 12 };
        let board = noise(&mut rng, side, side, ['.', 'A'], density);
        let stock = (side == 5).then(|| board.concat().matches('.').count() / colors.len() + 1);
        let rules = brute::tiling::Rules {
            colors: colors.into(),
            stock,
            ..puzzles::one_tile(&["#"], false, &conflicts)
        };
        solved += usize::from(
            !agreed(&tiling_file(&rules), &input("dominoes", &[board])).contains("Not"),
        );
    }
    assert!(solved > 40, "{solved}");
}

#[test]
fn an_open_domino_board_agrees_with_textbook() {
    let output =
        agreed(&tiling_file(&puzzles::dominoes()), &input("dominoes", &[draw(12, 12, |_, _| '.')]));
    assert!(output.starts_with("Case 1:\nBBC"), "{output}");
}

#[test]
fn a_mutilated_board_is_refuted_by_counting() {
    let board = mutilated(40);
    let run = gridsolve(
        &["solve", "dominoes", "--stats"],
        input("dominoes", &[board, draw(31, 31, |_, _| '.')]),
    );
    assert_eq!((run.stat("SAT queries"), run.ok().matches("Not Possible!").count()), (0, 2));
}

#[test]
fn wide_boards_with_any_moves_agree_with_textbook() {
    let mut rng = Rng::with_seed(22);
    for round in 0..40 {
        let moves =
            [steps(&mut rng, 8), vec![(round % 3, [1, 63, 64, 70][round as usize % 4])]].concat();
        let (rows, cols, density) = (rng.usize(1..12), rng.usize(60..140), 0.6 * rng.f64());
        let board = noise(&mut rng, rows, cols, ['.', 'X'], density);
        let output = agreed(&geography_file(&moves), &input("twokings", &[board]));
        assert_eq!(output.len(), rows * (cols + 1) + 1);
    }
}

#[test]
fn large_fields_and_kingdoms_match_the_direct_solvers() {
    let mut rng = Rng::with_seed(23);
    let fields =
        input("trail", &[0.1, 0.25].map(|density| noise(&mut rng, 400, 350, ['.', 'X'], density)));
    for jobs in ["1", "3"] {
        assert!(
            gridsolve(&["solve", "trail", "--jobs", jobs], &fields).ok().as_bytes()
                == direct::trail::solve(&fields)
        );
    }
    let kingdoms =
        [0.3, 0.49, 0.5, 0.51, 0.7].map(|density| noise(&mut rng, 150, 200, ['X', 'O'], density));
    let kingdoms = input("twokings", &kingdoms);
    assert!(
        gridsolve(&["solve", "twokings"], &kingdoms).ok().as_bytes()
            == direct::kings::twokings(&kingdoms)
    );
}

#[test]
fn a_long_odd_corridor_overflows_no_stack() {
    let output =
        gridsolve(&["solve", "king-trail"], format!("1 300001\n{}\n0 0\n", ".".repeat(300_001)))
            .ok();
    assert!(output == "BA".repeat(150_000) + "B\n\n");
}

#[test]
fn four_connected_kingdoms_agree_with_textbook() {
    let mut rng = Rng::with_seed(24);
    let boards: Vec<Rows> = (0..30).map(|_| noise(&mut rng, 6, 7, ['X', 'O'], 0.5)).collect();
    let output = agreed(&conquest_file(&ROOK), &input("twokings", &boards));
    assert!(output.contains('X') && output.contains('O'));
}

/// Boards of more than 128 cells find their territories in another way than small ones.
#[test]
fn territories_under_any_links_are_those_of_a_plain_flood() {
    let (mut rng, scratch) = (Rng::with_seed(25), Scratch::new());
    for round in 0..60 {
        let links = [
            steps(&mut rng, 4),
            [ROOK.to_vec(), vec![(1, 0), (1, 1), (0, 2), (1, -2)]][round % 2].clone(),
        ]
        .concat();
        let (rows, cols) = [(2, 64), (64, 2), (3, 70), (13, 12), (11, 11)][round % 5];
        let density = 0.5 * rng.f64();
        let board = noise(&mut rng, rows, cols, ['X', 'O'], density);
        let owners: Vec<char> = board.concat().chars().collect();
        let rect = brute::Rect { rows, cols };
        let pairs: Vec<(usize, usize)> = (0..rows * cols)
            .flat_map(|cell| {
                links.iter().filter_map(move |&link| Some((cell, rect.step(cell, link)?)))
            })
            .collect();
        // Each cell takes the least index that it is linked to, until nothing changes.
        let mut least: Vec<usize> = (0..rows * cols).collect();
        while let Some(&(one, other)) = pairs
            .iter()
            .find(|&&(one, other)| owners[one] == owners[other] && least[one] != least[other])
        {
            let (low, high) = (least[one].min(least[other]), least[one].max(least[other]));
            least.iter_mut().filter(|label| **label == high).for_each(|label| *label = low);
        }
        let firsts: Vec<usize> = (0..rows * cols).filter(|&cell| least[cell] == cell).collect();
        let node = |cell: usize| firsts.binary_search(&least[cell]).unwrap() + 1;
        let edges: BTreeSet<_> = pairs
            .iter()
            .map(|&(one, other)| (node(one).min(node(other)), node(one).max(node(other))))
            .filter(|edge| edge.0 < edge.1)
            .collect();
        let expected: String =
            edges.iter().map(|(one, other)| format!("e {one} {other}\n")).collect();
        let graph = gridsolve(
            &["encode", &scratch.file("rules.toml", conquest_file(&links))],
            input("twokings", &[board]),
        )
        .ok();
        assert!(
            graph.ends_with(&format!("p edge {} {}\n{expected}", firsts.len(), edges.len())),
            "{links:?}"
        );
    }
}

#[test]
fn a_wall_too_large_for_textbook_meets_the_rules() {
    const SIDE: usize = 250;
    let (board, scratch) =
        (wall(&mut Rng::with_seed(26), SIDE, Pluses::Planted, 1.0), Scratch::new());
    let rules = scratch.file("rules.toml", edited("abcd", "stock-per-color = 1000", ""));
    let output = gridsolve(&["solve", &rules], input("abcd", std::slice::from_ref(&board))).ok();
    let grid: Vec<u8> = output.lines().skip(1).flat_map(str::bytes).collect();
    assert!(
        grid.iter()
            .zip(board.concat().bytes())
            .all(|(&ours, given)| (ours == b'A') == (given == b'A'))
    );

    let (rect, mut tops) = (brute::Rect { rows: SIDE, cols: SIDE }, vec![None; SIDE * SIDE]);
    let plus = |top: usize| [top, top + SIDE - 1, top + SIDE, top + SIDE + 1, top + 2 * SIDE];
    for top in (0..SIDE * SIDE).filter(|&cell| grid[cell] != b'A') {
        if tops[top].is_none() {
            assert!(
                plus(top)
                    .iter()
                    .all(|&cell| grid[cell] == grid[top] && tops[cell].replace(top).is_none())
            );
        }
    }
    for top in (0..SIDE * SIDE).filter(|&cell| tops[cell] == Some(cell)) {
        let near = plus(top).into_iter().flat_map(|cell| {
            (0..9).filter_map(move |way| rect.step(cell, (way / 3 - 1, way % 3 - 1)))
        });
        let taken: Vec<u8> =
            near.filter(|&cell| tops[cell] != Some(top)).map(|cell| grid[cell]).collect();
        // In the smallest wall, no tile can have a smaller color with all the others as they are.
        assert_eq!(b"BCD".iter().find(|color| !taken.contains(color)), Some(&grid[top]));
    }
}
