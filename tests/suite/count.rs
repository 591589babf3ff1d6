//! `count` and `enumerate`.

#[path = "../direct/cover.rs"]
#[expect(dead_code, reason = "the benchmark uses the rest")]
mod cover;

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use fastrand::Rng;
use serde_json::Value;

use crate::direct::brute::each;
use crate::direct::brute::groups::Demand;
use crate::direct::brute::pieces::{self, Piece, Rules, Tiling};
use crate::support::piece_sets::{self, file, free_piece, plain};
use crate::support::{BINARY, STRATEGIES, Scratch, gridsolve};

/// A tiling as its tiles' cells, names and colors. Paint is not part of it.
pub type Plain = Vec<(BTreeSet<(i32, i32)>, Option<char>, Option<char>)>;

fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.sort();
    items
}

pub fn plain_tiling(board: &[String], tiling: &Tiling) -> Plain {
    let cols = board[0].len();
    let place = |cell: usize| ((cell / cols) as i32, (cell % cols) as i32);
    sorted(tiling.iter().map(|tile| (each(tile.cells).map(place).collect(), tile.name, tile.color)))
}

/// The tilings that `enumerate --format json` has printed for `case`.
fn listed(json: &[Value], case: usize) -> Vec<Plain> {
    let number = |value: &Value| value.as_i64().unwrap() as i32 - 1;
    let symbol = |value: &Value| value.as_str()?.chars().next();
    let tile = |tile: &Value| {
        let cells = tile["cells"]
            .as_array()
            .unwrap()
            .iter()
            .map(|cell| (number(&cell[0]), number(&cell[1])));
        (cells.collect(), symbol(&tile["name"]), symbol(&tile["color"]))
    };
    let lines = json.iter().filter(|line| line["case"] == case);
    lines.map(|line| sorted(line["tiles"].as_array().unwrap().iter().map(tile))).collect()
}

type Turn = fn((i32, i32)) -> (i32, i32);

const TURNS: [Turn; 8] = [
    |(r, c)| (r, c),
    |(r, c)| (c, -r),
    |(r, c)| (-r, -c),
    |(r, c)| (-c, r),
    |(r, c)| (r, -c),
    |(r, c)| (c, r),
    |(r, c)| (-r, c),
    |(r, c)| (-c, -r),
];

fn corner(cells: impl Iterator<Item = (i32, i32)>) -> (i32, i32) {
    cells.reduce(|one, other| (one.0.min(other.0), one.1.min(other.1))).unwrap_or_default()
}

/// The smallest image of `tiling` under the symmetries of the case.
pub fn class(board: &[String], rules: &Rules, demands: &[Demand], tiling: &Plain) -> Plain {
    let symbols = board.iter().zip(0..).flat_map(|(line, row)| {
        line.chars().zip(0..).map(move |(symbol, col)| ((row, col), symbol))
    });
    let open: Vec<((i32, i32), char)> = symbols.filter(|&(_, symbol)| symbol != '#').collect();
    let shapes = |piece: &Piece, turn: Turn| -> BTreeSet<_> {
        let shape = |cells: Vec<(i32, i32)>| {
            let (top, left) = corner(cells.iter().copied().map(turn));
            sorted(cells.into_iter().map(turn).map(|(row, col)| (row - top, col - left)))
        };
        piece.tile.images().into_iter().map(|image| shape(image.into_iter().collect())).collect()
    };
    let conflicts = |turn: Turn| -> BTreeSet<_> {
        rules
            .conflicts
            .iter()
            .flat_map(|&(down, right)| [(down, right), (-down, -right)])
            .map(turn)
            .collect()
    };
    let used = || rules.pieces.iter().filter(|piece| piece.count != Some((0, 0)));
    let has_paint = used().any(|piece| piece.paint.is_some());
    let image = |&turn: &Turn| {
        let cells = || open.iter().map(|&(cell, _)| cell);
        let (home, away) = (corner(cells()), corner(cells().map(turn)));
        let map = |cell| (turn(cell).0 - away.0 + home.0, turn(cell).1 - away.1 + home.1);
        let cols = board[0].len();
        let moved = |cells| {
            let images = each(cells).map(|cell| map(((cell / cols) as i32, (cell % cols) as i32)));
            images.fold(0, |set, (row, col)| set | 1 << (row as usize * cols + col as usize))
        };
        let is_symmetry = sorted(open.iter().map(|&(cell, symbol)| (map(cell), symbol))) == open
            && demands
                .iter()
                .all(|&(cells, symbol, count)| demands.contains(&(moved(cells), symbol, count)))
            && conflicts(turn) == conflicts(TURNS[0])
            && used().all(|piece| shapes(piece, turn) == shapes(piece, TURNS[0]));
        let tiles = tiling
            .iter()
            .map(|(cells, name, color)| (cells.iter().copied().map(map).collect(), *name, *color));
        is_symmetry.then(|| sorted(tiles))
    };
    TURNS[..if has_paint { 1 } else { 8 }].iter().filter_map(image).min().unwrap()
}

#[test]
fn counts_shares_classes_and_lists_match_brute_force() {
    let (scratch, mut ambiguous, mut symmetric) = (Scratch::new(), 0, 0);
    for seed in 0..50 {
        let rng = &mut Rng::with_seed(seed);
        let rules = piece_sets::rules(rng);
        let mut boards: Vec<_> = (0..5).map(|_| piece_sets::board(rng, &rules)).collect();
        boards.extend([vec!["..".into(); 2], vec!["#...".into(); 1 + seed as usize % 2]]);
        let tilings = |board: &Vec<String>| {
            sorted(pieces::tilings(board, &rules).iter().map(|tiling| plain_tiling(board, tiling)))
        };
        let mut cases: Vec<_> = boards.iter().map(|board| (board, tilings(board))).collect();
        cases.retain(|(_, all)| all.len() < 300);
        let input: String = cases.iter().map(|(board, _)| board.join("\n") + "\n\n").collect();
        let path = scratch.file("rules.toml", file(&rules));
        let context = format!("seed {seed}\n{}{input}", file(&rules));
        for strategy in STRATEGIES {
            let run = |words: &[&str]| {
                gridsolve(&[words, &[&path, "--strategy", strategy]].concat(), &input).ok()
            };
            let numbers = |words: &[&str]| -> Vec<usize> {
                run(words).lines().map(|line| line.parse().unwrap()).collect()
            };
            let json = |words: &[&str]| -> Vec<Value> {
                run(words).lines().map(|line| line.parse().unwrap()).collect()
            };
            let (counts, distinct) = (numbers(&["count"]), numbers(&["count", "--distinct"]));
            let capped = numbers(&["count", "--at-most=2"]);
            let parts = ["--part=1/2", "--part=2/2"].map(|part| numbers(&["count", part]));
            let lines = json(&["enumerate", "--format=json"]);
            let leaders = json(&["enumerate", "--format=json", "--distinct"]);
            for (index, (board, all)) in cases.iter().enumerate() {
                assert_eq!(counts[index], all.len(), "{strategy}, {context}");
                assert_eq!(capped[index], all.len().min(2), "{strategy}, {context}");
                assert_eq!(parts[0][index] + parts[1][index], all.len(), "{strategy}, {context}");
                assert_eq!(&sorted(listed(&lines, index + 1)), all, "{strategy}, {context}");
                let classes = |tilings: &[Plain]| {
                    sorted(tilings.iter().map(|tiling| class(board, &rules, &[], tiling)))
                };
                let mut expected = classes(all);
                let is_unpainted =
                    |piece: &Piece| piece.paint.is_none() || piece.count == Some((0, 0));
                if rules.pieces.iter().all(is_unpainted) {
                    expected.dedup();
                }
                assert_eq!(distinct[index], expected.len(), "{strategy}, {context}");
                assert_eq!(
                    classes(&listed(&leaders, index + 1)),
                    expected,
                    "{strategy}, {context}"
                );
                ambiguous += usize::from(all.len() > 1);
                symmetric += usize::from(expected.len() < all.len());
            }
        }
    }
    assert!(ambiguous > 150 && symmetric > 30, "{ambiguous} ambiguous, {symmetric} symmetric");
}

/// The path of a rule file with any number of each of `shapes`.
fn rules_of(shapes: &str, scratch: &Scratch) -> String {
    let pieces = shapes.split(' ').zip('A'..).map(|(rows, name)| free_piece(name, rows));
    scratch.file("rules.toml", file(&plain(pieces.collect())))
}

fn count(puzzle: &str, flags: &str, input: &str) -> String {
    let words: Vec<&str> = ["count", puzzle].into_iter().chain(flags.split_whitespace()).collect();
    gridsolve(&words, input).ok().trim_end().to_owned()
}

#[test]
fn the_known_counts_are_reproduced() {
    let scratch = Scratch::new();
    let ring = "........\n".repeat(3);
    let ring = format!("{ring}...##...\n...##...\n{ring}");
    assert_eq!(count("pentominoes", "--size 6x10", ""), "9356");
    for (size, distinct) in [("5x12", "1010"), ("4x15", "368"), ("3x20", "2")] {
        assert_eq!(count("pentominoes", &format!("--size {size} --distinct"), ""), distinct);
    }
    assert_eq!(count("pentominoes", "--distinct", &ring), "65");
    let tetrominoes = rules_of("#### ##/## ###/.#. .##/##. ###/#..", &scratch);
    assert_eq!(count(&tetrominoes, "--size 4x5 --pieces ABCDE", ""), "0");
    assert_eq!(count(&rules_of("##", &scratch), "--size 8", ""), "12988816");
    assert_eq!(count(&rules_of("### ##/#.", &scratch), "--size 9x12", ""), "20574308184277971");
}

#[test]
fn a_count_beyond_64_bits_agrees_with_the_direct_counter_on_any_number_of_threads() {
    let (scratch, rows, cols) = (Scratch::new(), 14, 16);
    let mut matrix = String::new();
    for cell in 0..rows * cols {
        matrix.extend((cell % rows + 1 < rows).then(|| format!("0 {cell} {}\n", cell + 1)));
        matrix.extend((cell + rows < rows * cols).then(|| format!("0 {cell} {}\n", cell + rows)));
    }
    let expected = String::from_utf8(cover::sweep(&matrix)).unwrap();
    for jobs in [1, 3] {
        let exact: u128 =
            count(&rules_of("##", &scratch), &format!("--size {rows}x{cols} -j {jobs}"), "")
                .parse()
                .unwrap();
        assert!(exact > u64::MAX.into());
        assert_eq!(format!("{}\n", exact as u64), expected);
    }
}

#[test]
fn the_shares_of_a_large_count_are_about_even() {
    let share = |part| {
        count("pentominoes", &format!("--size 5x12 --part {part}/3 -j {part}"), "").parse().unwrap()
    };
    let shares: [usize; 3] = [1, 2, 3].map(share);
    assert_eq!(shares.iter().sum::<usize>(), 4040);
    assert!(shares.iter().all(|share| (1000..1700).contains(share)), "{shares:?}");
}

#[test]
fn boards_too_large_to_count_can_be_capped_or_refuted() {
    let scratch = Scratch::new();
    assert_eq!(count(&rules_of("##", &scratch), "--size 60 --at-most 2", ""), "2");
    assert_eq!(
        count(&rules_of("## ##/##", &scratch), "--size 20x50 --distinct --at-most 9", ""),
        "9"
    );
    let mutilated =
        format!("#{0}\n{1}{0}#\n", ".".repeat(39), format!("{}\n", ".".repeat(40)).repeat(38));
    assert_eq!(count(&rules_of("##", &scratch), "", &mutilated), "0");
    assert_eq!(count(&rules_of("###/#..", &scratch), "--size 18 --at-most 2", ""), "0");
    gridsolve(&["enumerate", &rules_of("###/#..", &scratch), "--size=18"], "")
        .ends(0, &["case 1 has no tiling"]);
}

#[test]
fn a_limit_gives_no_number_and_keeps_the_earlier_ones() {
    let scratch = Scratch::new();
    let input = format!("..\n..\n\n{}", format!("{}\n", ".".repeat(40)).repeat(40));
    let run = gridsolve(&["count", &rules_of("##", &scratch), "--time-limit=1"], input);
    assert_eq!(run.ends(3, &["case 2", "limit"]).out, "2\n");
}

#[test]
fn games_and_wrong_numbers_are_refused() {
    for command in ["count", "enumerate"] {
        for game in ["trail", "twokings"] {
            gridsolve(&[command, game], "").ends(2, &["a game with no tiles"]);
        }
    }
    for (flag, phrase) in [
        ("--part=4/3", "there is no part 4 of 3"),
        ("--part=0/3", "such as 3/8"),
        ("--part=1/999999999", "at most 100,000 parts"),
        ("--at-most=-1", "whole number"),
    ] {
        gridsolve(&["count", "tetrominoes", "--size=4", flag], "").ends(2, &[phrase]);
    }
    gridsolve(&["count", "tetrominoes", "--size=4", "--part=1/2", "--distinct"], "")
        .ends(2, &["cannot be used with"]);
}

#[test]
fn enumerate_has_four_formats() {
    let list = |flags: &[&str], input: &str| {
        gridsolve(&[&["enumerate", "tetrominoes"], flags].concat(), input).ok()
    };
    assert_eq!(list(&[], "....\n\n...\n\n..\n..\n"), "IIII\n\ncase 2\n\ncase 3\n\nOO\nOO\n\n");
    assert_eq!(list(&["--size=4", "--limit=5"], "").matches("\n\n").count(), 5);
    assert_eq!(list(&["--size=2x4", "--format=text"], "").matches(", tiling ").count(), 4);
    for (size, story) in
        [("--size=2x4", "The board has 4 tilings."), ("--size=4", "The first 12 tilings.")]
    {
        let svg = list(&[size, "--format=svg"], "");
        let sheet = roxmltree::Document::parse(&svg).unwrap();
        assert_eq!(
            sheet.descendants().find(|node| node.has_tag_name("desc")).unwrap().text(),
            Some(story)
        );
    }
}

#[test]
fn enumerate_has_one_order_for_any_number_of_threads() {
    let list = |jobs| {
        gridsolve(&["enumerate", "pentominoes", "--size=4x15", "--limit=150", jobs], "").ok()
    };
    assert!(list("-j1") == list("-j3"));
}

#[test]
fn an_endless_list_ends_quietly_when_its_reader_leaves() {
    let mut command = Command::new(BINARY);
    command.args(["enumerate", "tetrominoes", "--size=40"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().take(100).count(), 100);
    let end = child.wait_with_output().unwrap();
    assert_eq!((end.status.code(), &end.stderr[..]), (Some(0), &[][..]));
}

#[test]
fn a_tile_that_is_not_used_keeps_no_symmetry_away() {
    let scratch = Scratch::new();
    let unused = "tiles = [{ shape = ['##'], paint = ['<>'], name = 'P' },";
    let painted =
        scratch.file("rules.toml", crate::support::edited("tetrominoes", "tiles = [", unused));
    for (puzzle, strategy) in
        ["tetrominoes", &painted].into_iter().flat_map(|puzzle| STRATEGIES.map(|one| (puzzle, one)))
    {
        let run = |command| {
            gridsolve(
                &[
                    command,
                    puzzle,
                    "--size=4",
                    "--pieces=TTTT",
                    "--distinct",
                    "--strategy",
                    strategy,
                ],
                "",
            )
            .ok()
        };
        assert_eq!((run("count"), run("enumerate").matches("\n\n").count()), ("1\n".into(), 1));
    }
}

#[test]
#[cfg(unix)]
#[ignore = "needs GNU parallel and bc"]
fn the_manuals_sum_of_shares_is_exact_and_fails_with_a_share() {
    let (page, scratch) = (crate::support::read("docs/counting.md"), Scratch::new());
    let recipe = page.lines().skip_while(|line| !line.starts_with("$ parallel ")).take(2);
    let recipe = Vec::from_iter(recipe.map(|line| &line[2..])).join("\n");
    let sum = |from: &str, to: &str| {
        let mut shell = Command::new("sh");
        shell.args(["-c", &recipe.replace(from, to).replace("gridsolve", "\"$GRIDSOLVE\"")]);
        shell.env("GRIDSOLVE", BINARY).env("HOME", scratch.path("")).current_dir(scratch.path(""));
        crate::support::feed(&mut shell, "")
    };
    assert_eq!(sum("6x10", "6x10").ok(), "9356\n");
    let long = gridsolve(&["count", "plain-dominoes", "--size=8x100"], "").ok();
    assert!(long.len() > 80);
    assert_eq!(sum("pentominoes --size 6x10", "plain-dominoes --size 8x100").ok(), long);
    assert_eq!(sum("{}/8", "{}/7").ends(1, &["a share is missing"]).out, "");
}
