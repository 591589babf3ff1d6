//! `--input` and `--size`, and `stress` under every kind of rule file.

use crate::support::programs::{direct_solver, mock};
use crate::support::{BINARY, Scratch, gridsolve, read, sample, utf16};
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
    let run = |line: &str| {
        let line = line.split_once(" gridsolve ").unwrap().1;
        let words =
            shlex::split(&if cfg!(windows) { line.replace('\\', "/") } else { line.into() });
        gridsolve(&Vec::from_iter(words.iter().flatten().map(String::as_str)), "")
    };
    let [.., rerun, why] = Vec::from_iter(out.lines())[..] else { panic!("{out}") };
    let again = format!(" '--out-dir={}' -- ", scratch.path("again"));
    run(&rerun.replacen(" -- ", &again, 1)).ends(1, &["color clash"]);
    assert!(
        why.contains("gridsolve explain abcd") && run(why).ok().starts_with("ABCD Tiles, case 1")
    );

    gridsolve(&["stress", "abcd", "--input", "-", "--", &right], "1\n2\nA?")
        .ends(2, &["<stdin>:3:2"]);
    gridsolve(&["stress", "abcd", "--input", walls, "--size=3", "--", &right], "")
        .ends(2, &["--size"]);
}

#[test]
fn a_file_that_had_to_be_repaired_convicts_no_program() {
    let (right, clean) = (direct_solver("trail", &[]), sample("trail.in"));
    let stress = |input: &[u8]| gridsolve(&["stress", "trail", "--input=-", "--", &right], input);
    for untidy in [
        sample("trail.pasted.in").into_bytes(),
        clean.to_lowercase().into_bytes(),
        clean.replace("0 0\n", "").into_bytes(),
        clean.replace('.', ". ").into_bytes(),
        utf16(&clean.replace('\n', "\r\n"), u16::to_le_bytes),
    ] {
        let run = stress(&untidy).ends(0, &["not strictly formatted", "in the judge's format"]);
        assert!(run.out.contains("with 5 cases"), "{run:?}");
    }
    assert_eq!(stress(clean.as_bytes()).ends(0, &[]).err, "");
}

#[test]
fn a_failure_beyond_the_judges_bounds_is_said_to_be_so() {
    let (scratch, edit) = (Scratch::new(), "let width = cols + 1; assert!(cols <= 100);");
    let program = direct_solver("trail", &[("let width = cols + 1;", edit)]);
    let flags = ["stress", "trail", "--input=-", "--out-dir", &scratch.path(""), "--", &program];
    let out = gridsolve(&flags, format!("1 101\n{}\n0 0\n", ".".repeat(101))).ends(1, &[]).out;
    assert!(out.contains("allows at most 100), so the program may be right"), "{out}");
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
    assert_eq!((out.matches(" --pieces TT ").count(), out.matches(" --any -- ").count()), (3, 2));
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
