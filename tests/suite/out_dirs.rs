//! No output folder loses a file that a command reads, or passes an earlier run's files off as new.

use std::fs::File;
use std::process::Command;

use crate::support::programs::mock;
use crate::support::{BINARY, Run, Scratch, gridsolve, read, sample};

const ROWS: &str = "3\n2\nXO\n1\nX\n2\nOX\n";
const REFUSAL: &str = "the command reads this file, and would write over it";

/// Stresses a program that always says `O`.
fn stress(puzzle: &str, input: &str, folder: &str) -> Run {
    gridsolve(
        &["stress", puzzle, "--input", input, "--out-dir", folder, "--", &mock(), "say", "O\n"],
        "",
    )
}

#[test]
fn no_command_writes_over_a_file_that_it_reads() {
    let scratch = Scratch::new();
    let (folder, rules) = (scratch.path(""), read("encodings/triviador.toml"));
    let input = scratch.file("input.txt", ROWS);
    std::fs::create_dir(scratch.path("sub")).unwrap();
    std::fs::hard_link(&input, scratch.path("sub/hard")).unwrap();
    let mut paths = vec![input.clone(), scratch.path("sub/../input.txt"), scratch.path("sub/hard")];
    #[cfg(unix)]
    std::os::unix::fs::symlink(&input, scratch.path("sub/soft")).unwrap();
    paths.extend(cfg!(unix).then(|| scratch.path("sub/soft")));
    for path in paths {
        stress("triviador", &path, &folder).ends(2, &["input.txt", REFUSAL]);
    }
    let mut redirected = Command::new(BINARY);
    redirected.args([
        "stress",
        "triviador",
        "--input=-",
        "--out-dir",
        &folder,
        "--",
        &mock(),
        "crash",
    ]);
    assert_eq!(
        redirected.stdin(File::open(&input).unwrap()).output().unwrap().status.code(),
        Some(2)
    );
    stress(&scratch.file("actual.txt", &rules), "-", &folder).ends(2, &["actual.txt", REFUSAL]);
    assert_eq!([read(&input), read(scratch.path("actual.txt"))], [ROWS, &rules]);

    let walls = sample("abcd.in");
    for (command, name) in [("encode", "case-2.cnf"), ("prove", "case-1.out")] {
        let file = scratch.file(name, &walls);
        let before = scratch.list("");
        let run = gridsolve(&[command, "abcd", &file, "--out-dir", &folder], "");
        assert!(!run.ends(2, &[name, REFUSAL]).err.contains("note:") && scratch.list("") == before);
        assert_eq!(read(file), walls);
    }
    let file = scratch.file("01-tiny.in", &rules);
    gridsolve(&["generate", &file, "--out-dir", &folder], "").ends(2, &[REFUSAL]);
    assert_eq!(read(file), rules);
}

#[test]
fn stress_keeps_the_files_that_have_its_names() {
    let scratch = Scratch::new();
    let (input, folder) = (scratch.file("rows.in", ROWS), scratch.path(""));
    scratch.file("expected.txt", "mine");
    stress("triviador", &input, &folder).ends(1, &["expected.txt is now expected-1.txt"]);
    stress("triviador", &input, &folder).ends(1, &["input.txt is now input-2.txt"]);
    let kept =
        ["expected-1.txt", "expected-2.txt", "expected.txt"].map(|name| read(scratch.path(name)));
    assert_eq!(kept, ["mine", "X\n", "X\n"]);
    stress("triviador", &scratch.file("won.in", "1\n1\nO\n"), &folder)
        .ends(0, &["not from this run: actual.txt, expected.txt and input.txt"]);
}

#[test]
fn the_files_of_an_earlier_run_are_named() {
    let scratch = Scratch::new();
    let run = |words: &[&str], input: &str| {
        gridsolve(&[words, &["--out-dir", &scratch.path("")]].concat(), input)
    };
    let (two, one) = ("2 1 A 1 .", "1 1 .");
    assert_eq!(run(&["prove", "abcd"], two).ends(0, &[]).err, "");
    assert_eq!(run(&["prove", "abcd"], two).ends(0, &[]).err, "");
    run(&["prove", "abcd"], one)
        .ends(0, &["not from this run: case-2.cnf, case-2.drat and case-2.out\n"]);
    run(&["encode", "abcd"], two)
        .ends(0, &["run: case-1.drat, case-1.out, case-2.drat and case-2.out\n"]);
    run(&["encode", "abcd"], "2 1 A 1 ?").ends(2, &["case-2.cnf"]);
    scratch.file("99-mine.in", "");
    run(&["generate", "triviador"], "").ends(0, &["not from this run: 99-mine.in\n"]);
}
