//! Rules without `blocked`: no board has a blocked cell, whether it is read or generated.

use gridsolve::{Options, Rules};

use crate::support::programs::mock;
use crate::support::{BINARY, Scratch, gridsolve, read};

/// A built-in rule file without its `blocked`, and that symbol.
fn unblocked(puzzle: &str) -> (String, char) {
    let text = read(format!("encodings/{puzzle}.toml"));
    let (before, after) = text.split_once("\nblocked = \"").unwrap();
    (format!("{before}\n{}", after.split_once('\n').unwrap().1), after.chars().next().unwrap())
}

#[test]
fn generated_boards_have_no_blocked_cell() {
    for puzzle in ["trail", "dominoes", "tetrominoes", "plain-dominoes", "calendar", "soma"] {
        let (scratch, (text, blocked)) = (Scratch::new(), unblocked(puzzle));
        let text = text.replace("max-size = ", "max-size = 4 #");
        let bounds = if text.contains("[judge]") { "" } else { "[judge]\nmax-size = 4\n" };
        let file = scratch.file("rules.toml", text + bounds);
        gridsolve(&["generate", &file, "--out-dir", &scratch.path("suite")], "").ok();
        for name in scratch.list("suite").iter().filter(|name| name.ends_with(".in")) {
            let input = read(scratch.path(&format!("suite/{name}")));
            assert!(!input.contains([blocked, '#']), "{puzzle}: {name}");
            assert_eq!(
                gridsolve(&["solve", puzzle], &input).ok(),
                gridsolve(&["solve", &file], &input).ok()
            );
        }
        // `solve` refuses a blocked cell, in a round or while a failure is shrunk.
        let (start, solver) =
            (["stress", &file, "--rounds=20", "--program-timeout=60"], [BINARY, "solve", &file]);
        gridsolve(&[&start[..], &["--"], &solver].concat(), "").ok();
        let (log, folder) = (scratch.path("log"), scratch.path("found"));
        let faulty = ["--out-dir", &folder, "--", &mock(), "log", &log, &mock(), "crash-on", ".."];
        gridsolve(&[&start[..], &faulty, &solver].concat(), "").ends(1, &["crash"]);
        assert!(!read(log).contains([blocked, '#']), "{puzzle}");
    }
}

#[test]
fn planted_boards_are_full_and_have_an_answer() {
    let scratch = Scratch::new();
    let file = scratch.file("rules.toml", unblocked("tetrominoes").0);
    let input = gridsolve(&["generate", &file, "--kind=planted", "--size=4x6"], "");
    assert!(input.err.is_empty() && input.out.contains(char::is_alphabetic), "{input:?}");
    assert!(!gridsolve(&["solve", &file], input.out).ok().contains("impossible"));
    gridsolve(&["generate", &file, "--kind=planted", "--size=3"], "")
        .ends(0, &["no board of this kind"]);
}

#[test]
fn a_blocked_cell_is_refused_wherever_it_comes_from() {
    let (scratch, (text, _)) = (Scratch::new(), unblocked("plain-dominoes"));
    let file = scratch.file("rules.toml", &text);
    let sized = scratch.file("sized.toml", format!("{text}[input]\nsize = 'side'\n"));
    let cause = "unknown symbol `#`, expected `.`; these rules have no `blocked`";
    gridsolve(&["solve", &file], "..\n.#\n").ends(2, &["2:2", cause]);
    gridsolve(&["solve", &sized], format!("2\n.#\n..\n{}", "1\n.\n".repeat(9)))
        .ends(2, &["2:2", cause]);
    gridsolve(&["validate", &file], "..\n.#\n").ends(1, &[cause]);
    assert!(gridsolve(&["check", &file, "--size=1x2", "-"], "D#\n\n").out.contains("malformed"));
    let foreign = Rules::builtin("plain-dominoes").unwrap().board(&["..#"]).unwrap();
    assert!(Rules::from_toml(&text).unwrap().solve(&foreign, &Options::default()).is_err());
    let listed = Rules::from_toml(&format!("{text}[input]\nsize = 'side'\nlisted = 'row-col'\n"));
    assert!(listed.unwrap_err().to_string().contains("no `blocked`"));
}

#[test]
fn the_number_sign_is_then_free_for_other_uses() {
    let text = "schema = 1\n[geography]\nopen = '#'\nfirst-wins = '$'\nsecond-wins = 'B'\nmoves = [[0, 1]]";
    let (rules, options) = (Rules::from_toml(text).unwrap(), Options::default());
    let board = rules.board(&["###"]).unwrap();
    assert_eq!(rules.solve(&board, &options).unwrap().to_string(), "B$B");
    let mut game = rules.game(&board, Some((0, 0)), &options).unwrap();
    game.play((0, 1)).unwrap();
    assert_eq!(game.board().to_string(), "%##");
}
