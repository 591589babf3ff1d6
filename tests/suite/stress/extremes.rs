//! A solver with an array that is one short of an extreme fails the default run.

use std::process::Command;

use crate::support::programs::direct_solver;
use crate::support::{BINARY, Scratch, feed, gridsolve};

/// For a solver's source. The program's arguments name one array, and give its length.
const STORE: &str = "fn store(array: &str, items: usize) {
    static ARGS: std::sync::LazyLock<Vec<String>> = std::sync::LazyLock::new(|| std::env::args().collect());
    if ARGS[1] == array && items > 0 {
        vec![0_u8; ARGS[2].parse().unwrap()][items - 1] = 1;
    }
}";

/// Puts the code of each edit before its anchor, and makes each of `arrays` one short in turn.
fn finds(puzzle: &str, edits: &[(&str, &str)], arrays: &[(&str, usize)]) {
    let code =
        Vec::from_iter(edits.iter().map(|(anchor, code)| format!("{{ {STORE} {code} }} {anchor}")));
    let edits = Vec::from_iter(edits.iter().zip(&code).map(|(edit, code)| (edit.0, code.as_str())));
    let (program, scratch) = (direct_solver(puzzle, &edits), Scratch::new());
    for (array, extreme) in arrays {
        let (folder, length) = (scratch.path(array), (extreme - 1).to_string());
        let flags = ["--shrink-time=0.1", "--program-timeout=60", "--out-dir", &folder];
        let mut stress = Command::new(BINARY);
        stress.args(["stress", puzzle]).args(flags).args(["--", &program, array, &length]);
        // The backtrace must not push the cause out of the report.
        let run = feed(stress.env("RUST_BACKTRACE", "1"), "");
        assert!(run.code == 1 && run.out.contains("index out of bounds"), "{array}: {run:?}");
        gridsolve(&["validate", puzzle, &format!("{folder}/input.txt")], "").ok();
    }
}

#[test]
fn of_walls() {
    let cells = r#"let open = wall.iter().filter(|&&cell| cell == b'.').count();
        store("open", open); store("blocked", side * side - open); store("cases", case);"#;
    finds(
        "abcd",
        &[
            ("centers.clear();", cells),
            ("let mut classes = [0; 3];", r#"store("tiles", centers.len());"#),
        ],
        &[("tiles", 34), ("open", 225), ("blocked", 225), ("cases", 1000)],
    );
}

#[test]
fn of_fields() {
    let code = r#"let (mut left, mut open, mut regions, mut farthest) = (field.cells.clone(), 0, 0, 0);
        for first in 0..area {
            let mut queue = std::collections::VecDeque::from_iter((left[first] == b'.').then_some((first, 1)));
            regions += queue.len();
            while let Some((at, length)) = queue.pop_front() {
                if std::mem::replace(&mut left[at], b'X') == b'.' {
                    (open, farthest) = (open + 1, length.max(farthest));
                    queue.extend(field.around(at).map(|to| (to, length + 1)));
                }
            }
        }
        store("open", open); store("blocked", rows * cols - open);
        store("regions", regions); store("path", farthest);"#;
    // The path is a spiral. One to and fro has only 5,050 cells.
    let arrays = [("open", 10_000), ("blocked", 10_000), ("regions", 5000), ("path", 5099)];
    finds("trail", &[("let mut roots = Vec::new();", code)], &arrays);
}

#[test]
fn of_kingdoms() {
    let code = r#"store("territories", xs + os); store("x", xs); store("o", os);"#;
    finds(
        "twokings",
        &[("output.extend_from_slice(if", code)],
        &[("territories", 27), ("x", 25), ("o", 25)],
    );
    let code = r#"for row in input.split_ascii_whitespace().skip(2).step_by(2) {
        store("territories", row.as_bytes().chunk_by(|one, other| one == other).count());
    }"#;
    finds("triviador", &[("let rows = input", code)], &[("territories", 100)]);
}
