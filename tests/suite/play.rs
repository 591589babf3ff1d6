//! `gridsolve play` through a pipe, and `explain --moves`.

use crate::support::{Run, Scratch, edited, gridsolve};

fn play(puzzle: &str, board: &str, flags: &[&str], lines: &str) -> Run {
    gridsolve(&[&["play", puzzle, &Scratch::new().file("board.txt", board)], flags].concat(), lines)
}

#[track_caller]
fn assert_in_order(text: &str, phrases: &[&str]) {
    let mut rest = text;
    for phrase in phrases {
        rest = rest.split_once(phrase).unwrap_or_else(|| panic!("no {phrase:?} in\n{text}")).1;
    }
}

#[test]
fn a_lost_game_ends_with_the_blunder_and_a_better_move() {
    // From the second of four cells in a row, only the step to the near end wins.
    let lines = "\u{feff}hint\r\nnonsense\n\nn\n1,4\nundo\nwhy\nE\nnever read\n";
    let text = play("trail", "1 4 ....  0 0", &["--at=1,2"], lines).ok();
    assert_in_order(
        &text,
        &[
            "You move first, and can win",
            "Only (1,1) wins",
            "nonsense\nType a column",
            "That way is closed",
            "(1,4) is not one move from (1,2)",
            "no move to take back",
            "you are to move and win, by 1 of 2 moves",
            "leaves out (1,1)",
            "Move 1: you play (1,3)",
            "Move 2: the engine plays (1,4)",
            "The engine wins.",
            "Move 1, (1,3) by you, threw the game away. (1,1) would have won.",
        ],
    );
    assert!(!text.contains("never read"));
}

#[test]
fn you_get_the_side_that_can_win_unless_you_choose() {
    let text = play("triviador", "OXOXO", &[], "2\nundo\n1,1\n(1, 1)\n").ok();
    assert_in_order(
        &text,
        &["You are O, move second, and can win", "the engine plays", "are taken back", "You win."],
    );
    let text = play("triviador", "OXO", &["--as=first"], "1\n").ok();
    assert_in_order(
        &text,
        &["will lose against best play", "The engine wins.", "No move of yours"],
    );
    assert_in_order(&play("triviador", "XX", &[], "").ok(), &["there is no move", "You win."]);
}

#[test]
fn every_game_makes_its_own_board_and_ends_with_the_input() {
    let (scratch, start) =
        (Scratch::new(), edited("trail", "[geography]", "[geography]\nstart = 'S'"));
    for puzzle in [
        "trail",
        "knight-trail",
        "king-trail",
        "triviador",
        "twokings",
        &scratch.file("start.toml", start),
    ] {
        let run =
            |flags: &[&str], lines| gridsolve(&[&["play", puzzle], flags].concat(), lines).ok();
        let text = run(&[], "");
        assert_in_order(&text, &["and can win", "Your move: \n", "You could still win"]);
        assert!(text == run(&["--seed=1"], "") && text != run(&["--seed=2"], ""), "{puzzle}");
        assert!(run(&["--size=9"], "quit\n").contains("  8  "), "{puzzle}");
    }
    assert!(
        gridsolve(&["play", "knight-trail"], "n\n")
            .ok()
            .contains("n\nType a cell as ROW,COL, hint")
    );
}

#[test]
fn what_cannot_be_played_is_refused() {
    gridsolve(&["play", "abcd"], "").ends(2, &["`play` is for games"]);
    gridsolve(&["play", "trail", "-"], "").ends(2, &["must be in a file"]);
    gridsolve(&["play", "trail", "--at=9,9"], "").ends(2, &["off the board"]);
    gridsolve(&["play", "twokings", "--at=1,1"], "").ends(2, &["no cell to start from"]);
    gridsolve(&["play", "trail"], ".".repeat(2 << 20)).ends(2, &["is no move"]);
    play("trail", "1 1 X 0 0", &[], "").ends(2, &["no open cell"]);
    play("triviador", "XO\nOX\n", &[], "").ends(2, &["--case N"]);
    let (scratch, rook) = (Scratch::new(), edited("twokings", ", [1, 1], [1, -1]]", "]"));
    let checkerboard = format!("1 10 10\n{}", "XOXOXOXOXO\nOXOXOXOXOX\n".repeat(5));
    let run = play(&scratch.file("rook.toml", rook), &checkerboard, &["--time-limit=0.2"], "");
    assert_eq!(run.ends(3, &["too hard to solve"]).out, "");
}

#[test]
fn explain_takes_moves_as_people_write_them() {
    let explain = |moves: &str| {
        gridsolve(
            &["explain", "trail", "--size=1x4", "--at=1,2", "--format=json", "--moves", moves],
            "",
        )
    };
    let position = r#""position":{"to_move":"second","winner":"second","moves":[[1,4]],"winning_moves":[[1,4]],"blunders":[1]}}"#;
    for moves in ["1,3", " (1, 3) "] {
        assert_in_order(&explain(moves).ok(), &[r#""at":{"#, position]);
    }
    assert!(explain("(1,3), (1,4)").ok().contains(r#""moves":[],"#));
    assert!(explain("").ok().contains(r#""winning_moves":[[1,1]],"blunders":[]"#));
    explain("1,3 1,2").ends(2, &["move 2 is illegal: (1,2) has been visited"]);
    explain("1,3 x").ends(2, &["`x`"]);
    gridsolve(&["explain", "trail", "--size=2", "--moves=1,2"], "").ends(2, &["needs --at"]);
    gridsolve(&["explain", "triviador", "--at=1,1", "--moves="], "XO")
        .ends(2, &["no cell to start"]);
    gridsolve(&["explain", "pentominoes", "--size=2", "--moves=1,2"], "").ends(2, &["for games"]);
}
