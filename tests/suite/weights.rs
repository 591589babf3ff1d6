//! Counting arguments: every certificate is checked here from its definition, and against brute force.

use fastrand::Rng;
use gridsolve::{ExplainFormat, Options, Rules};
use serde_json::Value;

use crate::direct::brute::each;
use crate::direct::brute::pieces;
use crate::support::boards::{Rows, draw, noise};
use crate::support::piece_sets::{self, file, free_piece, plain};

fn explain(rules: &pieces::Rules, rows: &Rows, format: ExplainFormat) -> String {
    let rules = Rules::from_toml(&file(rules)).unwrap();
    rules.explain(&rules.board(rows).unwrap(), None, format, &Options::default()).unwrap()
}

/// The modulus of the certificate for a board, if there is one. Asserts that it holds.
fn certified(rules: &pieces::Rules, rows: &Rows) -> Option<i64> {
    let found: Value = serde_json::from_str(&explain(rules, rows, ExplainFormat::Json)).unwrap();
    let (certificate, number) =
        (found.get("weights")?, |value: &Value| value.as_i64().unwrap_or(0));
    let (modulus, mut cells) = (number(&certificate["modulus"]), vec![0; rows.concat().len()]);
    for entry in certificate["cells"].as_array().unwrap() {
        let index =
            (number(&entry["cell"][0]) - 1) * rows[0].len() as i64 + number(&entry["cell"][1]) - 1;
        cells[index as usize] = number(&entry["weight"]);
    }
    let of_tile =
        |name: Option<char>| name.map_or(0, |name| number(&certificate["tiles"][name.to_string()]));
    let is_regular = |weight: i64| if modulus > 0 { weight % modulus == 0 } else { weight >= 0 };

    let is_unused =
        |name| rules.pieces.iter().any(|piece| piece.name == name && piece.count == Some((0, 0)));
    let tiles = pieces::placements(rows, rules).into_iter().filter(|tile| !is_unused(tile.name));
    let tiles = tiles
        .map(|tile| each(tile.cells).map(|cell| cells[cell]).sum::<i64>() + of_tile(tile.name));
    let open = || each(pieces::open(rows)).map(|cell| cells[cell]);
    assert!(
        tiles.chain(open().filter(|_| rules.cover != "all")).all(is_regular),
        "{found} {rules:?} {rows:?}"
    );

    let mut board: i64 = open().sum();
    for piece in rules.pieces.iter().filter(|piece| of_tile(piece.name) != 0) {
        let ((least, most), weight) = (piece.count.unwrap(), of_tile(piece.name));
        assert!(modulus == 0 || least == most);
        board += (weight * least as i64).max(weight * most as i64);
    }
    assert!(!is_regular(board), "{found} {rules:?} {rows:?}");
    Some(modulus)
}

#[test]
fn certificates_hold_and_no_board_with_a_tiling_has_one() {
    let (mut rng, mut moduli) = (Rng::with_seed(80), Vec::new());
    let shapes = ["##", "###", "##/#.", "####", "##/##", "###/.#.", "###/#..", "##./.##", "#.#"];
    for round in 0..1200 {
        let mut rules = piece_sets::rules(&mut rng);
        let mut rows = piece_sets::board(&mut rng, &rules);
        if round % 2 == 0 {
            rules = plain(
                "AB".chars()
                    .take(rng.usize(1..=2))
                    .map(|name| free_piece(name, rng.choice(shapes).unwrap()))
                    .collect(),
            );
            rules.pieces[0].count =
                (rules.pieces.len() > 1).then(|| rng.usize(1..3)).map(|count| (count, count));
            let (height, width) = (rng.usize(3..=4), rng.usize(3..=6));
            rows = noise(&mut rng, height, width, ['.', '#'], 0.07);
        }
        if let Some(modulus) = certified(&rules, &rows) {
            assert!(pieces::tilings(&rows, &rules).is_empty(), "{rules:?} {rows:?}");
            moduli.push(modulus);
        }
    }
    for modulus in [0, 2, 3, 4, 8] {
        assert!(
            moduli.iter().filter(|&&met| met == modulus).count() >= 3,
            "too few with modulus {modulus}"
        );
    }
}

#[test]
fn the_classic_arguments_are_found_and_said_plainly() {
    let once = |name, shape| pieces::Piece { count: Some((1, 1)), ..free_piece(name, shape) };
    let five = "IOTLS"
        .chars()
        .zip(["####", "##/##", "###/.#.", "###/#..", "##./.##"])
        .map(|(name, shape)| once(name, shape));
    let fifteen = pieces::Piece { count: Some((15, 15)), ..free_piece('T', "###/.#.") };
    let one = |shape| vec![free_piece('A', shape)];
    let without = |side: usize, gone: &[(usize, usize)]| {
        draw(side, side, |row, col| if gone.contains(&(row, col)) { '#' } else { '.' })
    };
    let lines = |text: &str| text.split(' ').map(String::from).collect();
    for (pieces, rows, words) in [
        (one("##"), without(11, &[]), "the board has 121 cells, and every tile has 2"),
        (
            one("##"),
            without(8, &[(0, 0), (7, 7)]),
            "32 dark cells and 30 light, and every tile takes one of each",
        ),
        (
            one("###/#.."),
            without(10, &[]),
            "with these stripes every tile weighs a multiple of 8, and the board weighs 300",
        ),
        (one("####"), without(10, &[]), "with these stripes every tile weighs a multiple of 4"),
        (one("###"), without(8, &[(0, 0)]), "with these stripes every tile weighs a multiple of 3"),
        (one("###/.#."), without(10, &[]), "every tile weighs a multiple of 8"),
        (five.collect(), draw(4, 5, |_, _| '.'), "Impossible (counts): with these weights"),
        (
            vec![fifteen, once('O', "##/##")],
            without(8, &[]),
            "Impossible (counts): with these weights",
        ),
        (
            vec![once('I', "####"), once('O', "##/##")],
            without(4, &[]),
            "16 cells must be covered, and the pieces that can be used have only 8",
        ),
        // Together the two regions have an even number of cells.
        (one("##"), lines("...#... ...#... ...#..."), "the marked region has 9 cells"),
        (one("##"), lines("#.##.# ...... #.##.#"), "dark cells also takes a light one"),
    ] {
        let rules = plain(pieces);
        let text = explain(&rules, &rows, ExplainFormat::Text).replace('\n', " ");
        assert!(text.contains(words), "{text}");
        // On the larger boards, JSON's search for a minimal set takes its few seconds.
        assert!(
            rows.len() > 4 && rules.pieces[0].tile.shape != ["##"]
                || certified(&rules, &rows).is_some()
        );
    }
}

#[test]
fn a_set_that_is_not_known_to_be_minimal_says_so() {
    let (rules, rows) = (plain(vec![free_piece('L', "###/#..")]), draw(10, 10, |_, _| '.'));
    let found: Value = serde_json::from_str(&explain(&rules, &rows, ExplainFormat::Json)).unwrap();
    assert_eq!(
        (&found["minimal"], &found["reason"], &found["weights"]["modulus"]),
        (&false.into(), &"cover".into(), &8.into())
    );
    assert_eq!(found["cells"].as_array().unwrap().len(), 100);
}

#[test]
fn the_relaxation_gives_weights_where_no_periodic_ones_do() {
    let (mut rng, rules) = (Rng::with_seed(21), plain(vec![free_piece('L', "##/#.")]));
    let mut found = 0;
    for _ in 0..800 {
        let rows = noise(&mut rng, 5, 6, ['.', '#'], 0.15);
        let words = explain(&rules, &rows, ExplainFormat::Text);
        found +=
            usize::from(certified(&rules, &rows) == Some(0) && words.contains("these weights"));
    }
    assert!(found >= 3, "{found}");
}
