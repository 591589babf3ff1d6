//! The usual solvers that are right, but too slow, fail `stress` and the suite.

use crate::support::programs::{compile, plain_solver};
use crate::support::{Scratch, gridsolve, read, sample, side_by_side};

/// Each needs many times the time-out for its file, so the outcome does not depend on the machine.
#[test]
fn a_solver_that_is_right_but_too_slow_is_caught() {
    let (backtracking, slow) =
        (plain_solver("abcd", &[]), compile(include_str!("../../programs/slow.rs")));
    let cases = [
        ("abcd", &backtracking, "most-backtracking"),
        ("trail", &slow, "all-open"),
        ("triviador", &slow, "longest-defeat"),
        ("twokings", &slow, "longest-defeat"),
    ];
    side_by_side(cases, |(puzzle, program, extreme)| {
        let scratch = Scratch::new();
        let stress = |flag: &str, timeout: &str| {
            let flags = [
                "--shrink-time=0.001",
                "--program-timeout",
                timeout,
                "--out-dir",
                &scratch.path("found"),
            ];
            gridsolve(
                &[&["stress", puzzle, flag][..], &flags, &["--", program, puzzle]].concat(),
                "",
            )
        };
        assert!(stress("--size=4", "60").ok().starts_with("ok: no failure in 300 rounds"));
        gridsolve(&["generate", puzzle, "--out-dir", &scratch.path("suite")], "").ok();
        let name =
            scratch.list("suite").into_iter().find(|name| name.ends_with(&format!("{extreme}.in")));
        let file = scratch.path(&format!("suite/{}", name.unwrap()));
        for flag in [&format!("--input={file}"), "--seed=1"] {
            assert!(!stress(flag, "1").ends(1, &["(time-out)"]).out.contains("keeps state"));
        }
    });
}

#[test]
fn copies_of_one_slow_board_shrink_to_one_at_once() {
    let (scratch, wall) = (Scratch::new(), sample("abcd.backtracking.in"));
    let file = scratch
        .file("copies.in", format!("1000\n{}", wall.split_once('\n').unwrap().1.repeat(1000)));
    let flags = ["--program-timeout=0.05", "--shrink-time=1", "--out-dir", &scratch.path("found")];
    let program = plain_solver("abcd", &[]);
    gridsolve(
        &[&["stress", "abcd", "--input", &file][..], &flags, &["--", &program, "abcd"]].concat(),
        "",
    )
    .ends(1, &["(time-out)"]);
    assert!(read(scratch.path("found/input.txt")).starts_with("1\n"));
}
