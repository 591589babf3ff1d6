//! `--input` and `--size`, and `stress` under every kind of rule file.

use crate::support::programs::{direct_solver, mock};
use crate::support::{BINARY, Scratch, gridsolve, read};
use crate::validate::formats;

#[test]
fn a_given_file_is_run_and_shrunk_and_the_result_can_be_rerun() {
    let (scratch, walls) = (Scratch::new(), "tests/samples/abcd.traps.in");
    let right = direct_solver("abcd", &[]);
    let passed = gridsolve(&["stress", "abcd", "--input", walls, "--", &right], "").ok();
    assert!(passed.starts_with(&format!("ok: no failure in {walls} with 5 cases")));

    let wrong = direct_solver("abcd", &[(".chain(&BY_CORNER)", "")]);
    let flags = ["--input", "-", "--out-dir", &scratch.path("a b"), "--", &wrong];
    let out = gridsolve(&[&["stress", "abcd"][..], &flags].concat(), read(walls)).ends(1, &[]).out;
    assert!(read(scratch.path("a b/input.txt")).starts_with("1\n"));
    let rerun = out.lines().find_map(|line| line.strip_prefix("Rerun:  gridsolve ")).unwrap();
    let rerun = if cfg!(windows) { rerun.replace('\\', "/") } else { rerun.into() };
    let mut words = shlex::split(&rerun).unwrap();
    words.insert(2, format!("--out-dir={}", scratch.path("again")));
    gridsolve(&Vec::from_iter(words.iter().map(String::as_str)), "").ends(1, &["color clash"]);

    gridsolve(&["stress", "abcd", "--input", "-", "--", &right], "1\n2\nA?")
        .ends(2, &["<stdin>:3:2"]);
    gridsolve(&["stress", "abcd", "--input", walls, "--size=3", "--", &right], "")
        .ends(2, &["--size"]);
}

#[test]
fn a_given_file_reaches_the_program_as_it_is() {
    let (scratch, untidy) = (Scratch::new(), "2\r\n2\r\nXO\r\n1\r\nO\r\n");
    let (mock, folder) = (mock(), scratch.path(""));
    let flags = ["--input", "-", "--out-dir", &folder, "--", &mock, "crash-on", "\r", BINARY];
    gridsolve(&[&["stress", "triviador"][..], &flags, &["solve", "triviador"]].concat(), untidy)
        .ends(1, &["`validate` refuses <stdin>, at line 1", "CRLF"]);
    assert_eq!(read(scratch.path("input.txt")), untidy);
}

#[test]
fn size_bounds_every_board_and_is_reached() {
    let scratch = Scratch::new();
    let stress = |condition: &str| {
        let code = format!("let width = cols + 1; assert!({condition});");
        let program = direct_solver("trail", &[("let width = cols + 1;", &code)]);
        let flags = ["--size=3x4", "--rounds=60", "--out-dir", &scratch.path(""), "--", &program];
        gridsolve(&[&["stress", "trail"][..], &flags].concat(), "")
    };
    stress("rows <= 3 && cols <= 4").ok();
    assert!(stress("rows * cols < 12").ends(1, &[]).out.contains("--rounds 60 --size 3x4 "));
    gridsolve(&["stress", "abcd", "--size=3x4", "--", BINARY], "").ends(2, &["square"]);
}

#[test]
fn every_input_is_legal_under_any_rules_while_hunting_and_shrinking() {
    let (scratch, mock) = (Scratch::new(), mock());
    for (index, (rules, trigger)) in formats().into_iter().enumerate() {
        let (file, log) =
            (scratch.file("rules.toml", &rules), scratch.path(&format!("{index}.log")));
        let folder = scratch.path("found");
        let start =
            ["stress", &file, "--rounds=40", "--program-timeout=60", "--out-dir", &folder, "--"];
        let solver = ["log", &log, BINARY, "solve", &file];
        gridsolve(&[&start[..], &[&mock], &solver].concat(), "").ok();
        let faulty = [&mock, "log", &log, &mock, "crash-on", trigger, BINARY, "solve", &file];
        let flags = ["--shrink-time=2"];
        gridsolve(&[&start[..2], &flags, &start[2..], &faulty].concat(), "").ends(1, &["crash"]);
        assert!(read(scratch.path("found/input.txt")).contains(trigger));

        let log = read(&log);
        // The last run may have been stopped while it wrote the log.
        let inputs = std::collections::BTreeSet::from_iter(log.rsplit('\0').skip(1));
        for input in inputs {
            let run = gridsolve(&["validate", &file], input);
            assert_eq!(run.code, 0, "{rules}\n{input}\n{run:?}");
        }
    }
}

#[test]
fn any_accepts_other_tilings_and_the_commands_keep_the_flags() {
    let scratch = Scratch::new();
    let swapped = [("b'B' + (classes[1]", "b'D' - (classes[1]"), ("as u8 + 2 *", "as u8 - 2 *")];
    let (program, folder) = (direct_solver("abcd", &swapped), scratch.path(""));
    let start = ["stress", "abcd", "--rounds=40", "--out-dir", &folder];
    gridsolve(&[&start[..], &["--any", "--", &program]].concat(), "").ok();
    gridsolve(&[&start[..], &["--", &program]].concat(), "").ends(1, &["not smallest"]);

    let flags = ["--any", "--pieces=TT", "--out-dir", &folder, "--", &mock(), "crash"];
    let out = gridsolve(&[&["stress", "tetrominoes"][..], &flags].concat(), "").ends(1, &[]).out;
    assert_eq!((out.matches(" --pieces TT ").count(), out.matches(" --any -- ").count()), (2, 2));
}

#[test]
fn a_crash_on_a_deep_input_mentions_the_stack() {
    let scratch = Scratch::new();
    let mentions_the_stack = |least_cells: usize| {
        let code = format!(
            "let width = cols + 1;
             if rows * cols >= {least_cells} {{ unsafe {{ (8 as *mut u8).write_volatile(0) }} }}"
        );
        let program = direct_solver("trail", &[("let width = cols + 1;", &code)]);
        let flags = ["--shrink-time=1", "--out-dir", &scratch.path(""), "--", &program];
        let run = gridsolve(&[&["stress", "trail"][..], &flags].concat(), "");
        run.ends(1, &["crash"]).out.contains("stack limit")
    };
    assert!(mentions_the_stack(200) && !mentions_the_stack(1));
}
