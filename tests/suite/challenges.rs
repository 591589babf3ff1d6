//! Challenges against brute force, and their page.

use gridsolve::{ExplainFormat, Options, Rules};

use crate::direct::brute::grids::Puzzle;
use crate::grids::{Case, on_each_grid};
use crate::support::boards::Rows;
use crate::support::{Scratch, edited, gridsolve};

fn rows(board: &gridsolve::Board) -> Rows {
    board.to_string().lines().map(String::from).collect()
}

#[test]
fn a_challenge_has_one_tiling_and_no_spare_tile_and_exists_if_any_does() {
    on_each_grid(7, [150, 25], |Case { rules, board, theirs, grids, .. }| {
        let tilings = |picture: &Rows| Puzzle::new(theirs, picture).tilings().len();
        let Ok(challenge) = rules.challenge(board, grids.len() as u64, &Options::default()) else {
            assert!(grids.iter().all(|grid| tilings(grid) > 1));
            return false;
        };
        // A card with a pattern has its own test, since its board does not hold its tiles.
        let is_all_given = !board.to_string().contains(['.', '?']);
        if rules
            .source()
            .lines()
            .any(|line| line.contains("paint") && (line.contains("count") || is_all_given))
        {
            assert!(grids.contains(&challenge.solution().grid().unwrap()));
            return false;
        }
        let (before, after, solved) =
            (rows(board), rows(challenge.board()), challenge.solution().grid().unwrap());
        let showing_all_but = |left_out: usize| {
            let mut picture = before.clone();
            let tiles = challenge.shown().iter().enumerate().filter(|tile| tile.0 != left_out);
            for (row, col) in tiles.flat_map(|tile| tile.1.cells()) {
                picture[row].replace_range(col..=col, &solved[row][col..=col]);
            }
            picture
        };
        assert!(grids.contains(&solved) && showing_all_but(usize::MAX) == after);
        assert_eq!(tilings(&after), 1);
        assert!((0..challenge.shown().len()).all(|tile| tilings(&showing_all_but(tile)) > 1));
        for solved in [false, true] {
            roxmltree::Document::parse(
                &rules.draw_challenges(std::slice::from_ref(&challenge), solved).unwrap(),
            )
            .unwrap();
        }
        !challenge.shown().is_empty()
    });
}

#[test]
fn the_grid_is_input_for_the_same_rules_and_the_solution_is_its_output() {
    let make = |flags: &[&str]| {
        gridsolve(&[&["challenge", "tetrahexes", "--size=4x7", "--cases=3"], flags].concat(), "")
    };
    let run = make(&[]).ends(0, &["challenge 3 shows 1 of 7 tiles"]);
    assert_eq!(gridsolve(&["count", "tetrahexes"], &run.out).ok(), "1\n1\n1\n");
    assert_eq!(gridsolve(&["solve", "tetrahexes"], &run.out).ok(), make(&["--solution"]).ok());
    gridsolve(&["validate", "tetrahexes"], &run.out).ok();
    assert!(run.out == make(&["--seed=1"]).out && run.out != make(&["--seed=9"]).out);
}

#[test]
fn the_page_shows_each_piece_once_and_speaks_to_a_child() {
    let page = |flags: &[&str]| {
        let svg = gridsolve(
            &[&["challenge", "pentominoes", "--size=3x20", "--cases=2", "--format=svg"], flags]
                .concat(),
            "",
        )
        .ok();
        let document = roxmltree::Document::parse(&svg).unwrap();
        let texts = document.descendants().filter(|node| node.has_tag_name("text"));
        Vec::from_iter(texts.map(|node| node.text().unwrap().to_owned()))
    };
    for texts in [page(&[]), page(&["--solution"])] {
        assert!(
            "FILNPTUVWXYZ".chars().all(|name| texts
                .iter()
                .filter(|text| **text == name.to_string())
                .count()
                == 2 * 5)
        );
        let words = texts.join(" ").to_lowercase();
        assert!(
            words.contains("puzzle 2")
                && !["case", "order", "til"].iter().any(|word| words.contains(word)),
            "{words}"
        );
    }
    assert!(page(&[]).join(" ").contains("and flip them over"));
    let one_sided = gridsolve(&["challenge", "tetrominoes", "--size=4", "--format=svg"], "").ok();
    assert!(one_sided.contains("but not flip them over"));
}

#[test]
fn a_card_shows_each_way_in_which_a_piece_may_lie() {
    let card = |tiles: &str, board: &str| {
        let rules = format!(
            "schema = 1\n[tiling]\nopen = '.'\nblocked = '#'\ngivens = true\ntiles = [{tiles}]"
        );
        let rules = Rules::from_toml(&rules).unwrap();
        let board = rules.board(&Vec::from_iter(board.lines())).unwrap();
        let challenge = rules.challenge(&board, 1, &Options::default()).unwrap();
        let page = rules.draw_challenges(&[challenge], false).unwrap();
        let advice = ["Do not turn", "but not turn", "but not flip", "and flip"];
        (advice.into_iter().find(|words| page.contains(words)), page.matches("or this").count())
    };
    let bars = Vec::from_iter((1..=8).map(|length| format!("['{}']", "#".repeat(length))));
    let bars = format!("{{ name = 'A', count = 1, shapes = [{}] }}", bars.join(", "));
    assert_eq!(card(&bars, "........"), (Some("but not turn"), 7));
    let corner = "{ name = 'A', shape = ['##', '#.'], reflect = true }";
    assert_eq!(card(corner, "..\n#."), (Some("but not turn"), 0));
    let mixed =
        "{ name = 'A', shape = ['##'], rotate = true }, { name = 'B', shape = ['##', '#.'] }";
    assert_eq!(card(mixed, ".\n."), (Some("Do not turn"), 1));
}

#[test]
fn challenges_differ_for_as_long_as_they_can() {
    let run = gridsolve(&["challenge", "tetrominoes", "--size=2x4", "--cases=3"], "");
    assert!(!run.err.contains("repeats"), "{}", run.err);
    let boards = std::collections::HashSet::<&str>::from_iter(run.out.trim().split("\n\n"));
    assert_eq!(boards.len(), 3);
    gridsolve(&["challenge", "tetrominoes", "--size=1x4", "--cases=2"], "")
        .ends(0, &["challenge 2 shows 0 of 1 tile, at level easy, and repeats an earlier one"]);
}

#[test]
fn rules_and_boards_without_a_challenge_get_the_reason() {
    let (scratch, dominoes) =
        (Scratch::new(), edited("plain-dominoes", "[tiling]", "[tiling]\ngivens = true"));
    let dominoes = &scratch.file("dominoes.toml", dominoes);
    gridsolve(&["challenge", "plain-dominoes", "--size=2"], "").ends(2, &["`givens = true`"]);
    gridsolve(&["challenge", "trail", "--size=2"], "").ends(2, &["for tiling puzzles"]);
    gridsolve(&["challenge", dominoes, "--size=3"], "").ends(2, &["has no tiling"]);
    let run = gridsolve(&["challenge", dominoes], "..\n\n..\n..\n");
    assert_eq!(
        run.ends(2, &["case 2", "each tiling of this board has the same symbols as another"]).out,
        "..\n"
    );

    let (rules, options) = (Rules::builtin("tetrominoes").unwrap(), &Options::default());
    let challenge = rules.challenge(&rules.board(&["...."]).unwrap(), 1, options).unwrap();
    assert!(Rules::builtin("soma").unwrap().draw_challenges(&[challenge], false).is_err());
}

#[test]
fn explain_says_whether_a_piece_puzzle_is_unique() {
    let rules = Rules::builtin("tetrominoes").unwrap();
    for (pieces, board, phrase, key) in [
        ("OO", &["...."; 2][..], "It is unique", "true"),
        ("IIII", &["...."; 4], "apart from its own turns", "false"),
        ("IIOO", &["...."; 4], "It is not unique", "false"),
    ] {
        let rules = rules.with_pieces(pieces).unwrap();
        let explain = |format| {
            rules.explain(&rules.board(board).unwrap(), None, format, &Options::default()).unwrap()
        };
        assert!(explain(ExplainFormat::Text).contains(phrase), "{pieces}");
        assert!(explain(ExplainFormat::Json).contains(&format!("\"unique\":{key}")), "{pieces}");
    }
}
