//! The built-in puzzles against the samples, the direct solvers and brute force.

use fastrand::Rng;

use crate::direct::{self, brute};
use crate::support::boards::{Pluses, Rows, draw, input, mixed_wall, noise, wall};
use crate::support::puzzles::{self, KING, KNIGHT, ROOK};
use crate::support::{STRATEGIES, gridsolve, sample};

#[track_caller]
fn assert_both(puzzle: &str, input: &str, expected: impl Into<Vec<u8>>) {
    let expected = String::from_utf8(expected.into()).unwrap();
    for strategy in STRATEGIES {
        let output = gridsolve(&["solve", puzzle, "--strategy", strategy], input).ok();
        let difference =
            output.lines().zip(expected.lines()).position(|(ours, theirs)| ours != theirs);
        assert!(
            output == expected,
            "{puzzle}, {strategy}: output differs at line index {difference:?}"
        );
    }
}

/// Every board of each size.
fn every_board(sizes: &[(usize, usize)], symbols: [char; 2]) -> Vec<Rows> {
    let of_size = |&(rows, cols): &(usize, usize)| {
        (0..1_usize << (rows * cols))
            .map(move |bits| draw(rows, cols, |row, col| symbols[bits >> (row * cols + col) & 1]))
    };
    sizes.iter().flat_map(of_size).collect()
}

fn tiling_output(boards: &[Rows], rules: &brute::tiling::Rules) -> String {
    let answer = |(board, case): (&Rows, usize)| match brute::tiling::solve(board, rules) {
        Some(grid) => format!("Case {case}:\n{}\n", grid.join("\n")),
        None => format!("Case {case}: Not Possible!\n"),
    };
    boards.iter().zip(1..).map(answer).collect()
}

#[test]
fn samples_give_their_answers() {
    for name in [
        "trail",
        "trail.pasted",
        "abcd",
        "abcd.pasted",
        "abcd.traps",
        "abcd.hard",
        "triviador",
        "triviador.pasted",
        "twokings",
    ] {
        let expected = sample(&format!("{}.out", name.trim_end_matches(".pasted")));
        assert_both(name.split('.').next().unwrap(), &sample(&format!("{name}.in")), expected);
    }
}

#[test]
fn every_small_field_matches_brute_force() {
    let boards =
        every_board(&[(1, 1), (1, 7), (6, 1), (2, 2), (2, 5), (3, 3), (3, 4), (4, 3)], ['.', 'X']);
    for (puzzle, moves) in [("trail", &ROOK[..]), ("king-trail", &KING), ("knight-trail", &KNIGHT)]
    {
        let expected: String = boards
            .iter()
            .map(|board| brute::geography::solve(board, moves).join("\n") + "\n\n")
            .collect();
        let input = input(puzzle, &boards);
        assert!(puzzle != "trail" || direct::trail::solve(&input) == expected.as_bytes());
        assert_both(puzzle, &input, expected);
    }
}

#[test]
fn every_small_wall_matches_brute_force() {
    let mut rng = Rng::with_seed(1);
    let mut boards = every_board(&[(1, 1), (2, 2), (3, 3)], ['.', 'A']);
    // Every 4x4 wall with filled corners: no plus reaches a corner.
    let corners_filled = |board: &Rows| {
        [0, 3].iter().all(|&row| board[row].starts_with('A') && board[row].ends_with('A'))
    };
    boards.extend(every_board(&[(4, 4)], ['.', 'A']).into_iter().filter(corners_filled));
    boards.extend((0..300).map(|round| wall(&mut rng, 5 + round % 5, Pluses::Packed, 1.0)));
    let (input, expected) = (input("abcd", &boards), tiling_output(&boards, &puzzles::abcd()));
    assert!(direct::abcd::solve(&input) == expected.as_bytes());
    assert_both("abcd", &input, expected);
}

#[test]
fn every_small_domino_board_matches_brute_force() {
    let boards = every_board(&[(1, 6), (2, 4), (3, 3), (3, 4)], ['.', 'A']);
    assert_both(
        "dominoes",
        &input("dominoes", &boards),
        tiling_output(&boards, &puzzles::dominoes()),
    );
}

#[test]
fn every_small_kingdom_matches_brute_force() {
    let rows: Vec<(usize, usize)> = (1..=11).map(|cols| (1, cols)).collect();
    for (puzzle, sizes) in
        [("triviador", &rows[..]), ("twokings", &[(1, 4), (5, 1), (2, 5), (3, 3), (3, 4)])]
    {
        let boards = every_board(sizes, ['X', 'O']);
        let expected: String = boards
            .iter()
            .flat_map(|board| [brute::conquest::solve(board, &KING).unwrap(), '\n'])
            .collect();
        let input = input(puzzle, &boards);
        let direct =
            if puzzle == "triviador" { direct::kings::triviador } else { direct::kings::twokings };
        assert!(direct(&input) == expected.as_bytes());
        assert_both(puzzle, &input, expected);
    }
}

#[test]
fn fields_at_the_judges_limit_match_the_direct_solver() {
    let mut rng = Rng::with_seed(2);
    let serpentine =
        draw(
            100,
            100,
            |row, col| if row % 2 == 0 || col == [99, 0][row / 2 % 2] { '.' } else { 'X' },
        );
    let mut boards = vec![draw(100, 100, |_, _| '.'), draw(99, 99, |_, _| '.'), serpentine];
    boards.extend(
        (1..=10).map(|step| noise(&mut rng, 100, 90 + step, ['.', 'X'], step as f64 * 0.04)),
    );
    let input = input("trail", &boards);
    // The direct solver recurses along the serpentine.
    let direct = std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(64 << 20);
        thread.spawn_scoped(scope, || direct::trail::solve(&input)).unwrap().join().unwrap()
    });
    assert_both("trail", &input, direct);
}

#[test]
fn walls_at_the_judges_limit_match_the_direct_solver() {
    let mut rng = Rng::with_seed(3);
    let mut boards: Vec<Rows> = (0..600).map(|_| mixed_wall(&mut rng)).collect();
    for pluses in [Pluses::Planted, Pluses::Packed, Pluses::Lattice] {
        boards.extend((0..600).map(|_| wall(&mut rng, 15, pluses, 1.0)));
    }
    // Probing does not settle about one wall in a few thousand, such as this one.
    let hard = "A.AAAAAA.AAA.AA ...A.AA...A...A A.A...A..AAA..A AA.A.A...A.A... A...AA..A...A.A \
                AA.AA....A.AAAA AAA.AA....AA.AA AA...AA..AA...A A.A..A...AAA.AA ......A.AAA.AAA \
                A.A..A.AAA...AA AA.......AA.A.A A.A.A.....AA... ...A...A.AAAA.A A.AAA.AAAAAAAAA";
    boards.push(hard.split(' ').map(String::from).collect());
    let all = input("abcd", &boards);
    assert!(gridsolve(&["solve", "abcd"], &all).ok().as_bytes() == direct::abcd::solve(&all));

    let some: Vec<Rows> = boards.into_iter().step_by(12).collect();
    let expected = String::from_utf8(direct::abcd::solve(&input("abcd", &some))).unwrap();
    let (mut colorable, mut uncolorable, mut untileable) = (0, 0, 0);
    for (board, answer) in some.iter().zip(expected.split("Case").skip(1)) {
        // These walls are tileable unless a cell was changed, which leaves no multiple of five.
        match (answer.contains("Not Possible!"), board.concat().matches('.').count() % 5) {
            (false, _) => colorable += 1,
            (true, 0) => uncolorable += 1,
            (true, _) => untileable += 1,
        }
    }
    assert!(
        colorable > 50 && uncolorable > 20 && untileable > 3,
        "{colorable} {uncolorable} {untileable}"
    );
    assert_both("abcd", &input("abcd", &some), expected);
}

#[test]
fn kingdoms_at_the_judges_limit_match_the_direct_solvers() {
    let mut rng = Rng::with_seed(4);
    let king = |second: bool| if second { 'O' } else { 'X' };
    let mut rows: Vec<Rows> = [(100, 0), (100, 1), (99, 1)]
        .map(|(cols, odd)| draw(1, cols, |_, col| king(col % 2 != odd)))
        .into();
    rows.extend((0..20).map(|step| noise(&mut rng, 1, 100, ['X', 'O'], f64::from(step) / 20.0)));
    let rows = input("triviador", &rows);
    assert_both("triviador", &rows, direct::kings::triviador(&rows));

    let mut grids = vec![
        draw(10, 10, |row, col| king(row % 2 + col % 2 == 0)),
        draw(10, 10, |row, col| king(row.min(col) % 2 == 0)),
    ];
    grids.extend((0..100).map(|step| noise(&mut rng, 10, 10, ['X', 'O'], f64::from(step) / 100.0)));
    let grids = input("twokings", &grids);
    assert_both("twokings", &grids, direct::kings::twokings(&grids));
}

#[test]
fn threads_keep_the_order_and_start_only_for_large_inputs() {
    let mut rng = Rng::with_seed(5);
    let boards: Vec<Rows> = (0..3000).map(|_| mixed_wall(&mut rng)).collect();
    let input = input("abcd", &boards);
    let expected = direct::abcd::solve(&input);
    for jobs in [1, 2, 7] {
        let run = gridsolve(&["solve", "abcd", "--stats", "--jobs", &jobs.to_string()], &input);
        assert_eq!((run.stat("threads"), run.stat("cases")), (jobs, 3000));
        assert!(run.ok().as_bytes() == expected);
    }
    assert_eq!(
        gridsolve(&["solve", "triviador", "--stats", "--jobs", "4"], "1\n2\nXO\n").stat("threads"),
        1
    );
}
