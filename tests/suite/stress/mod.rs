//! `stress` on the direct solvers, as they are and with typical bugs planted in their source.

mod extremes;
mod slow;
mod steering;
mod timing;

use std::process::Command;

use crate::support::programs::{direct_solver, mock};
use crate::support::{BINARY, Scratch, feed, gridsolve, read};

struct Finding {
    report: String,
    /// The rows and columns of each case of the saved input.
    sizes: Vec<(usize, usize)>,
}

/// Runs `stress` with default settings on a solver with `edits`, and expects it to find a failure.
fn hunt(puzzle: &str, edits: &[(&str, &str)]) -> Finding {
    hunt_with(&[], puzzle, edits)
}

fn hunt_with(settings: &[&str], puzzle: &str, edits: &[(&str, &str)]) -> Finding {
    let (scratch, program) = (Scratch::new(), direct_solver(puzzle, edits));
    // How far it gets must not depend on the speed of the machine.
    let flags = ["--shrink-time=600", "--out-dir", &scratch.path(""), "--", &program];
    let report = gridsolve(&[&["stress", puzzle], settings, &flags].concat(), "")
        .ends(1, &["shrinking"])
        .out;
    let [input, expected, actual] =
        ["input.txt", "expected.txt", "actual.txt"].map(|name| read(scratch.path(name)));
    assert!(gridsolve(&["solve", puzzle], &input).ok() == expected && expected != actual);
    assert!(!report.contains("keeps state") || edits.len() > 1, "{report}");
    assert!(report.contains(&format!("Repeat: gridsolve stress {puzzle} --seed 1 ")));
    let rules = gridsolve::Rules::builtin(puzzle).unwrap();
    let sizes = rules
        .read(input.as_bytes())
        .map(Result::unwrap)
        .map(|board| (board.rows(), board.cols()))
        .collect();
    Finding { report, sizes }
}

impl Finding {
    #[track_caller]
    fn is(&self, verdict: &str, cases: usize, most_cells: usize) {
        let is_small = self.sizes.len() == cases
            && self.sizes.iter().all(|(rows, cols)| rows * cols <= most_cells);
        assert!(is_small && self.report.contains(verdict), "{}", self.report);
    }
}

#[test]
fn finds_coloring_without_backtracking() {
    hunt("abcd", &[("classes[color] &= !(1 << tile);", "return false;")]).is(
        "case 1: false impossible",
        1,
        64,
    );
}

#[test]
fn finds_a_missed_corner_contact() {
    hunt("abcd", &[(".chain(&BY_CORNER)", "")]).is("case 1: color clash", 1, 64);
}

#[test]
fn finds_a_greedy_matching() {
    hunt("trail", &[("field.maximize(roots);", "")]).is("case 1: wrong cell", 1, 12);
}

#[test]
fn keeps_two_cases_for_stale_state() {
    let edits = [
        ("let (mut xs, mut os) = (0, 0);", ""),
        ("let mut words = input", "let (mut xs, mut os) = (0, 0); let mut words = input"),
    ];
    let finding = hunt("twokings", &edits);
    finding.is("case 2: wrong winner", 2, 2);
    finding.is("Each case passes alone, so the program keeps state between cases", 2, 2);
    assert!(finding.report.ends_with(" --case 2\n"), "{}", finding.report);
}

#[test]
fn keeps_only_the_dimension_that_overflows_an_array() {
    let finding = hunt(
        "trail",
        &[("let width = cols + 1;", "let width = cols + 1; [0_u8; 100][rows] += 1;")],
    );
    finding.is("crash", 1, 100);
    assert_eq!(finding.sizes, [(100, 1)]);
}

#[test]
fn finds_a_bug_that_only_a_thin_field_at_the_limit_shows() {
    let edit =
        ("let width = cols + 1;", "let width = cols + 1; assert!((rows, cols) != (1, 100));");
    assert_eq!(hunt("trail", &[edit]).sizes, [(1, 100)]);
}

#[test]
fn finds_a_wrong_tie() {
    hunt("triviador", &[("|| row.ends_with", "&& row.ends_with")]).is("case 1: wrong winner", 1, 2);
    hunt("twokings", &[("xs >= os", "xs > os")]).is("case 1: wrong winner", 1, 2);
}

#[test]
fn finds_an_endless_loop() {
    let edit = (
        "let deeper =",
        "while self.cells[at + 1] == b'.' { std::thread::yield_now() } let deeper =",
    );
    hunt_with(&["--program-timeout=1"], "trail", &[edit]).is("time-out", 1, 12);
}

/// The program echoes its input. Without an `X` it is slow enough to mislead the shrinking at first.
#[test]
#[cfg(unix)]
fn the_saved_output_is_that_of_the_saved_input() {
    let scratch = Scratch::new();
    let script = r#"x=$(cat); echo "$x"; case $x in *X*) sleep 100;; *) sleep 0.5;; esac"#;
    let folder = scratch.path("");
    gridsolve(
        &[
            "stress",
            "triviador",
            "--seed=2",
            "--program-timeout=1",
            "--out-dir",
            &folder,
            "--",
            "sh",
            "-c",
            script,
        ],
        "",
    )
    .ends(1, &["(time-out)"]);
    assert_eq!(read(scratch.path("actual.txt")), read(scratch.path("input.txt")));
}

#[test]
fn passes_the_correct_solvers() {
    for puzzle in ["trail", "abcd", "triviador", "twokings"] {
        let run = gridsolve(
            &["stress", puzzle, "--program-timeout", "60", "--", &direct_solver(puzzle, &[])],
            "",
        );
        assert!(
            run.ends(0, &["several cases", "largest sizes", "extremes"])
                .out
                .starts_with("ok: no failure in 300 rounds")
        );
    }
}

#[test]
fn whitespace_is_a_failure_unless_ignored() {
    let program = direct_solver("trail", &[("output.push(b'\\n');", "")]);
    let temporary = Scratch::new();
    let run = feed(
        Command::new(BINARY)
            .args(["stress", "trail", "--", &program])
            .env("TMPDIR", temporary.path(""))
            .env("TMP", temporary.path("")),
        "",
    );
    let folder = run.out.lines().find_map(|line| line.split_once("actual.txt in ")).unwrap().1;
    assert!(
        run.code == 1
            && run.out.contains("case 1: whitespace")
            && read(format!("{folder}/input.txt")) == "1 1\nX\n0 0\n"
    );
    std::fs::remove_dir_all(folder).unwrap();
    gridsolve(&["stress", "trail", "--rounds", "10", "--ignore-whitespace", "--", &program], "")
        .ok();
}

#[test]
fn no_program_can_hang_the_run() {
    let scratch = Scratch::new();
    let stress = |words: &[&str]| {
        gridsolve(
            &[&["stress", "trail", "--out-dir", &scratch.path("found"), "--"], words].concat(),
            "",
        )
    };
    assert!(stress(&[&mock(), "flood"]).ends(1, &[]).out.contains("prints without end"));
    let quoted = if cfg!(windows) { " say \"$(oops); `x`\"\n" } else { " say '$(oops); `x`'\n" };
    assert!(stress(&[&mock(), "say", "$(oops); `x`"]).ends(1, &[]).out.contains(quoted));
    stress(&["no-such-program"]).ends(2, &["cannot start `no-such-program`"]);
    stress(&["python3 a.py"]).ends(2, &["without quotes"]);
    stress(&["Cargo.toml"]).ends(2, &[&format!("`.{}Cargo.toml`", std::path::MAIN_SEPARATOR)]);
}

#[test]
#[cfg(any(target_os = "linux", windows))]
fn no_process_is_left_behind() {
    use crate::support::programs::assert_all_gone;

    let scratch = Scratch::new();
    let command = |behavior: &str, timeout: &str| {
        let mut command = Command::new(BINARY);
        command.args([
            "stress",
            "triviador",
            "--program-timeout",
            timeout,
            "--out-dir",
            &scratch.path("found"),
            "--",
            &mock(),
        ]);
        command.args([behavior, &scratch.path(&format!("{timeout}.log"))]);
        command
    };
    for (behavior, timeout, verdict) in
        [("breed-and-hang", "1", "time-out"), ("breed-and-exit", "60", "case 1: missing")]
    {
        assert!(feed(&mut command(behavior, timeout), "").ends(1, &[]).out.contains(verdict));
        assert_all_gone(&scratch.path(&format!("{timeout}.log")));
    }
    #[cfg(target_os = "linux")]
    crate::support::programs::interrupt(
        &mut command("breed-and-hang", "100"),
        &scratch.path("100.log"),
    );
}
