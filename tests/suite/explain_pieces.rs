//! What `explain` says about puzzles with pieces.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::direct::brute::pieces::Piece;
use crate::support::piece_sets::{file, free_piece, plain};
use crate::support::{Scratch, gridsolve};

/// The sentences of an explanation, on one line.
fn story(arguments: &[&str], input: &str) -> String {
    let text = gridsolve(&[&["explain"], arguments].concat(), input).ok();
    text.split("\n\n").next().unwrap().replace('\n', " ")
}

/// One of each class of polyominoes with six cells, as rows between slashes.
fn hexominoes() -> BTreeSet<String> {
    let draw = |cells: &BTreeSet<(i32, i32)>| {
        let row = |row| {
            String::from_iter((0..6).map(|col| if cells.contains(&(row, col)) { '#' } else { '.' }))
        };
        Vec::from_iter((0..6).map(row)).join("/")
    };
    let mut shapes = BTreeSet::from([BTreeSet::from([(0, 0)])]);
    for _ in 1..6 {
        let mut grown = BTreeSet::new();
        for shape in &shapes {
            let beside = shape.iter().flat_map(|&(row, col)| {
                [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
            });
            for cell in beside.filter(|cell| !shape.contains(cell)) {
                let image = |turn: usize| {
                    let cells = shape.iter().chain([&cell]).map(|&(row, col)| {
                        let (row, col) = if turn < 4 { (row, col) } else { (col, row) };
                        (row * [1, -1][turn % 2], col * [1, -1][turn / 2 % 2])
                    });
                    let (top, left) = cells
                        .clone()
                        .reduce(|one, other| (one.0.min(other.0), one.1.min(other.1)))
                        .unwrap();
                    BTreeSet::from_iter(cells.map(|(row, col)| (row - top, col - left)))
                };
                grown.extend((0..8).map(image).min());
            }
        }
        shapes = grown;
    }
    shapes.iter().map(draw).collect()
}

#[test]
fn pieces_of_equal_weight_are_counted_and_all_named() {
    let named = Vec::from_iter(('A'..='Z').chain('a'..='z').zip(hexominoes()));
    let once =
        |(name, shape): &(char, String)| Piece { count: Some((1, 1)), ..free_piece(*name, shape) };
    let rules = Scratch::new();
    let path = rules.file("rules.toml", file(&plain(named.iter().map(once).collect())));
    let story = story(&[&path, "--size=14x15"], "");
    // A row of the drawing and its slash have seven characters, so even places are one color of a checkerboard.
    let is_odd =
        |shape: &str| shape.match_indices('#').filter(|(at, _)| at % 2 == 0).count() % 2 == 1;
    let mut odd = Vec::from_iter(
        named.iter().filter(|piece| is_odd(&piece.1)).map(|piece| piece.0.to_string()),
    );
    let last = odd.pop().unwrap();
    let claim = format!(
        "24 pieces ({} and {last}) each weigh an odd number and the other 11 each weigh an even number",
        odd.join(", ")
    );
    assert!(story.contains(&claim), "{story}");
}

#[test]
fn a_symbol_is_ruled_out_by_its_cause_and_search_is_named_once() {
    let strip = story(&["pentominoes", "--size=3x20", "--at=1,1"], "");
    assert_eq!(strip.matches("only search shows").count(), 1, "{strip}");
    assert!(strip.contains("Not F: each tile that would show F there leaves cells"), "{strip}");
    assert!(!strip.contains("minimal"), "{strip}");
    let narrow = story(&["tetrominoes", "--size=2", "--at=1,1"], "");
    assert!(
        narrow.contains("Not I, J or L: no tile that would show any of these there fits."),
        "{narrow}"
    );
    let used = story(&["tetrominoes", "--pieces=IOO", "--at=3,1"], "I...\n####\n....\n....");
    assert!(used.contains("Not I: the one I piece cannot reach this cell too."), "{used}");
}

#[test]
fn any_tiling_is_not_called_the_smallest() {
    let text = gridsolve(&["explain", "pentominoes", "--size=6x10", "--any"], "").ok();
    assert!(text.contains("\nA tiling\n") && !text.contains("No other"), "{text}");
    let json = |command| {
        let run = gridsolve(&[command, "pentominoes", "--size=6x10", "--any", "--format=json"], "");
        run.ok().parse::<Value>().unwrap()["tiles"].clone()
    };
    assert_eq!(json("explain"), json("solve"));
    gridsolve(&["explain", "pentominoes", "--size=6x10", "--any", "--at=1,1"], "")
        .ends(2, &["--at"]);
}
