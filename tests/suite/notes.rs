//! Where an answer is right but likely to be misread, the words around it say so.

use gridsolve::Rules;

use crate::support::{Scratch, gridsolve};

fn tiling(more: &str, tiles: &str) -> String {
    format!("schema = 1\n[tiling]\nopen = '.'\nblocked = '#'\n{more}\ntiles = [{tiles}]")
}

#[test]
fn an_argument_speaks_only_of_the_tiles_that_fit() {
    let scratch = Scratch::new();
    let others = "{ name = 'D', shape = ['##'], rotate = true }, { name = 'B', shape = ['#####'], rotate = true }";
    let counted = format!("{{ name = 'A', count = 1, shape = ['###'], rotate = true }}, {others}");
    for (tiles, board, claim) in [
        (&*counted, "...\n...", "every other tile that fits there covers a multiple of 2"),
        (others, "#...\n....\n....\n...#", "every tile that fits there takes as many of each"),
        (others, "...", "every tile that fits there has a multiple of 2"),
    ] {
        let out =
            gridsolve(&["explain", &scratch.file("rules.toml", tiling("", tiles))], board).ok();
        assert!(out.replace('\n', " ").contains(claim), "{out}");
    }
}

#[test]
fn a_grid_that_repeats_its_input_points_to_the_outline() {
    let scratch = Scratch::new();
    let rules = tiling("givens = true", "{ shape = ['##'], paint = ['bw'], rotate = true }");
    let file = scratch.file("rules.toml", rules);
    for command in ["solve", "enumerate"] {
        let run = gridsolve(&[command, &file], "bw\nwb\n").ends(0, &["--format outline"]);
        assert!(run.out.starts_with("bw\nwb\n"));
        assert_eq!(gridsolve(&[command, &file, "--format=outline"], "bw\nwb\n").err, "");
        assert_eq!(gridsolve(&[command, &file], "bw\n..\n").err, "");
    }
    assert_eq!(gridsolve(&["solve", &file], "bb\n").err, "");
}

#[test]
fn one_board_that_empty_lines_cut_up_gets_a_note() {
    let layers = ["...\n...\n...\n"; 3].join("\n");
    for command in ["solve", "count"] {
        gridsolve(&[command, "soma"], &layers)
            .ends(0, &["make this several boards", "side by side"]);
    }
    gridsolve(&["solve", "pentominoes"], "..........\n\n".repeat(6))
        .ends(0, &["several boards", "rows of one"]);
    let flat = format!("{}\n", "..........\n".repeat(6));
    for (puzzle, input) in [
        ("soma", "...\n".into()),
        ("solid-pentominoes", flat.repeat(2)),
        ("tetrominoes", "....\n\n....".into()),
    ] {
        assert_eq!(gridsolve(&["solve", puzzle, "--any"], input).ends(0, &[]).err, "");
    }
    let error = Rules::builtin("soma").unwrap().parse_board(&layers).unwrap_err();
    assert!(error.to_string().contains("side by side"), "{error}");
}

#[test]
fn the_note_on_twins_says_what_differs() {
    let note = gridsolve(&["count", "soma", "--size=3", "--distinct"], "").err;
    assert!(note.contains("count as different; with --twins they count as one"), "{note}");
}

#[test]
fn a_board_in_one_string_is_read_rightly_or_refused() {
    let parse = |puzzle, text: &str| {
        Rules::builtin(puzzle).unwrap().parse_board(text).map(|board| board.to_string())
    };
    let picture = "  ..\n....\n .#";
    for end in ["\n", "\r\n", "\r", "\u{2028}"] {
        for margin in ["", "    ", "\t"] {
            let text = String::from_iter(picture.lines().map(|row| format!("{margin}{row} {end}")));
            assert_eq!(parse("calendar", &text).unwrap(), picture, "{text:?}");
        }
    }
    assert_eq!(parse("calendar", "\n....\n  ..").unwrap(), "....\n  ..");
    assert_eq!(parse("tetrahexes", ". .\n . .").unwrap(), ". .\n . .");
    assert_eq!(parse("tetrominoes", "..\n      .#\n   ").unwrap(), "..\n.#");
    assert_eq!(parse("soma", ".. ..\n      .# ..").unwrap(), ".. ..\n.# ..");
    for (puzzle, text) in [("calendar", "...\n    ...\n    .."), ("tetrahexes", ". .\n       . .")]
    {
        assert!(parse(puzzle, text).unwrap_err().to_string().contains("on the line of the quotes"));
    }
}
