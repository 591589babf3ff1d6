//! Generated input is strict, repeatable, and of the kind asked for.

use fastrand::Rng;

use crate::direct::{self, brute};
use crate::support::boards::{Rows, input};
use crate::support::puzzles::{self, ROOK, conquest_file, geography_file, steps, tiling_file};
use crate::support::{Scratch, gridsolve};

fn generate(puzzle: &str, arguments: &str) -> String {
    gridsolve(
        &["generate", puzzle].into_iter().chain(arguments.split_whitespace()).collect::<Vec<_>>(),
        "",
    )
    .ok()
}

fn boards(text: &str) -> Vec<Rows> {
    let lines: Vec<&str> = text.lines().collect();
    let is_row = |line: &str| line.starts_with(|first: char| !first.is_ascii_digit());
    let runs =
        lines.chunk_by(|one, other| is_row(one) == is_row(other)).filter(|run| is_row(run[0]));
    runs.map(|run| run.iter().map(|&row| row.to_owned()).collect()).collect()
}

#[test]
fn the_mix_is_strictly_formatted_and_within_the_judges_bounds() {
    for (puzzle, most) in
        [("trail", 100), ("abcd", 15), ("triviador", 100), ("twokings", 10), ("dominoes", 8)]
    {
        let text = generate(puzzle, "--seed 3");
        let boards = boards(&text);
        let blank_lines = if matches!(puzzle, "abcd" | "dominoes") { 20 } else { 0 };
        assert_eq!(
            (text.replace("\n\n", "\n"), text.matches("\n\n").count()),
            (input(puzzle, &boards), blank_lines)
        );
        assert_eq!(boards.iter().map(|board| board.len().max(board[0].len())).max(), Some(most));
        assert!(text == generate(puzzle, "--seed 3") && text != generate(puzzle, "--seed 4"));
    }
}

/// Fails on a platform where the stream differs. Which input a seed gives may change with a release.
#[test]
fn a_seed_gives_the_same_bytes_everywhere() {
    assert_eq!(
        generate("trail", "--seed 7 --cases 1 --size 3x12 --kind maze"),
        "3 12\n.......X....\n..XX.XX..XX.\nX.......X...\n0 0\n"
    );
}

#[test]
fn any_rule_file_gets_input_that_solves() {
    let (mut rng, scratch) = (Rng::with_seed(60), Scratch::new());
    for round in 0..24 {
        let rules = match round % 3 {
            0 => geography_file(&steps(&mut rng, 4)),
            1 => tiling_file(&puzzles::tiling(&mut rng)),
            _ => conquest_file(
                &[steps(&mut rng, 3), ROOK[..round % 4 / 2 + round % 2].to_vec()].concat(),
            ),
        };
        let file = scratch.file("rules.toml", rules + "[judge]\nmax-size = 6\nmax-cases = 8\n");
        let run = gridsolve(&["solve", &file, "--stats"], generate(&file, "")).ends(0, &[]);
        assert!(run.stat("cases") == 8 && !run.err.contains("note"));
    }
}

#[test]
fn walls_are_of_their_kind() {
    let walls = |kind: &str| generate("abcd", &format!("--cases 12 --size 11 --kind {kind}"));
    let reasons = |kind| gridsolve(&["explain", "abcd", "--format", "json"], walls(kind)).ok();
    assert_eq!(reasons("planted").matches("\"solved\":true").count(), 12);
    assert_eq!(reasons("packed").matches("cover").count(), 0);
    assert_eq!(reasons("one-off").matches("cover").count(), 12);
    assert_eq!(reasons("uncolorable").matches("colors").count(), 12);
    assert!(
        !String::from_utf8(direct::abcd::solve(&walls("first-fit-trap"))).unwrap().contains("Not")
    );
    for board in boards(&walls("first-fit-trap")) {
        let (wall, mut laid) = (brute::tiling::Wall::new(&board, &puzzles::abcd()), Vec::new());
        let mut bare = wall.open;
        while let Some(&cells) = wall
            .placements
            .iter()
            .find(|&&cells| cells & !bare == 0 && cells.trailing_zeros() == bare.trailing_zeros())
            && let Some(color) = "BCD".chars().find(|&color| wall.allows(&laid, cells, color))
        {
            laid.push((cells, color));
            bare &= !cells;
        }
        assert_ne!(bare, 0, "first-fit colors {board:?}");
    }
    assert_eq!(
        generate("dominoes", "--cases 1 --size 2x4 --kind mutilated"),
        "1\n\n2 4\nA...\n...A\n"
    );
}

#[test]
fn fields_and_kingdoms_are_of_their_kind() {
    let graph = |puzzle, kind: &str, seed: usize| {
        gridsolve(
            &["encode", puzzle],
            generate(puzzle, &format!("--cases 1 --size 9x10 --seed {seed} --kind {kind}")),
        )
        .ok()
    };
    for seed in 0..6 {
        let corridor = graph("knight-trail", "corridor", seed);
        let ends: Vec<&str> = corridor
            .lines()
            .filter_map(|line| line.strip_prefix("e "))
            .flat_map(|edge| edge.split(' '))
            .collect();
        let nodes = corridor.matches("c node").count();
        assert!(
            nodes > 8
                && ends.len() == 2 * (nodes - 1)
                && ends.iter().all(|end| ends.iter().filter(|other| *other == end).count() <= 2)
        );
        let tie = graph("twokings", "tie", seed);
        assert_eq!(tie.matches(" X\n").count(), tie.matches(" O\n").count());
        assert!(graph("twokings", "one-owner", seed).matches("c node").count() <= 2);
    }
    for field in boards(&generate("trail", "--size 6 --kind greedy-trap")) {
        let (open, reach) = (brute::holding(&field, '.'), brute::Rect::of(&field).reach(&ROOK));
        let left_by_greedy = brute::each(open).fold(open, |free, cell| {
            match brute::each(reach[cell] & free).next() {
                Some(partner) if free >> cell & 1 == 1 => free & !(1 << cell | 1 << partner),
                _ => free,
            }
        });
        let dot = gridsolve(&["encode", "trail", "--format", "dot"], input("trail", &[field])).ok();
        assert!(2 * dot.matches("penwidth").count() > brute::each(open & !left_by_greedy).count());
    }
}

#[test]
fn impossible_requests_are_refused() {
    gridsolve(&["generate", "abcd", "--kind", "maze"], "").ends(2, &["no kind `maze`", "planted"]);
    gridsolve(&["generate", "abcd", "--size", "3x4"], "").ends(2, &["square"]);
    gridsolve(&["generate", "triviador", "--size", "3x4"], "").ends(2, &["one row"]);
    gridsolve(&["generate", "trail", "--size", "0"], "").ends(2, &["from 1"]);
    gridsolve(&["generate", "trail", "--size", "6000"], "").ends(3, &["25,000,000"]);
    let scratch = Scratch::new();
    gridsolve(
        &["generate", &scratch.file("rows.toml", conquest_file(&[(0, 1)])), "--size", "3"],
        "",
    )
    .ends(2, &["do not connect"]);
}

#[test]
fn falling_short_comes_with_a_note() {
    gridsolve(&["generate", "abcd", "--kind", "uncolorable", "--size", "5"], "")
        .ends(0, &["for 20 cases, no board of this kind"]);
    assert_eq!(
        gridsolve(&["generate", "abcd", "--kind", "uncolorable", "--size", "12"], "").err,
        ""
    );
    let scratch = Scratch::new();
    gridsolve(&["generate", &scratch.file("bishop.toml", conquest_file(&[(1, 1), (1, -1)]))], "")
        .ends(0, &["all boards are 1x1"]);
}

#[test]
fn the_backtracking_trap_has_its_contradiction_last() {
    let scratch = Scratch::new();
    let on_grid = |grid: &str, shape: &str| {
        let tiles = format!("tiles = [{{ shape = ['{shape}'], rotate = true }}]");
        let keys = format!(
            "grid = '{grid}'\nopen = '.'\nblocked = 'A'\ncolors = 'BC'\nconflicts = 'edge'"
        );
        scratch.file(&format!("{grid}.toml"), format!("schema = 1\n[tiling]\n{keys}\n{tiles}"))
    };
    let (hex, triangle, cube) =
        (on_grid("hex", "#"), on_grid("triangle", "##"), on_grid("cube", "##"));
    for (puzzle, size, cause) in [
        ("abcd", 15, "colors"),
        ("dominoes", 8, "co"),
        (&hex, 8, "colors"),
        (&triangle, 8, "co"),
        (&cube, 6, "co"),
    ] {
        let size = format!("--size={size}");
        let made =
            gridsolve(&["generate", puzzle, "--kind=backtracking-trap", "--cases=1", &size], "");
        let why = gridsolve(&["explain", puzzle], &made.out).ok();
        assert!(
            made.err.is_empty() && why.contains(&format!("Impossible ({cause}")),
            "{made:?}{why}"
        );
        // The first cell that the reason names lies in the lower half.
        let rules =
            gridsolve::Rules::load(puzzle).or_else(|_| gridsolve::Rules::builtin(puzzle)).unwrap();
        let rows = rules.read(made.out.as_bytes()).next().unwrap().unwrap().rows();
        let first = why.split_once("Impossible").unwrap().1.split('(').nth(2).unwrap();
        assert!(first.split(',').next().unwrap().parse::<usize>().unwrap() > rows / 2, "{why}");
    }
}
