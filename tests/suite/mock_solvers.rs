//! `--sat-solver` with solvers that behave, and solvers that do not.

use std::process::Command;

use crate::support::programs::mock;
use crate::support::{BINARY, Run, STRATEGIES, Scratch, feed, gridsolve, sample};

const WALLS: &str = "2\n3\nA.A\n...\nA.A\n1\nA\n";

/// Runs the mock with `behavior`, and asserts that no temporary file is left.
fn solve_with(behavior: &str, extra: &[&str], input: &str) -> Run {
    let temporary = Scratch::new();
    std::fs::create_dir(temporary.path("a 'b' $c")).unwrap();
    let mut command = Command::new(BINARY);
    command
        .args(["solve", "abcd", "--sat-solver", &format!("'{}' {behavior}", mock())])
        .args(extra);
    let folder = temporary.path("a 'b' $c");
    let run = feed(command.env("TMPDIR", &folder).env("TMP", &folder), input);
    assert_eq!(temporary.list("a 'b' $c"), [""; 0]);
    run
}

#[test]
fn any_honest_solver_gives_the_smallest_answer() {
    for behavior in ["honest", "to-file {cnf} --out={result}", "to-file-bare {cnf} {result}"] {
        let queries = STRATEGIES.map(|strategy| {
            let run = solve_with(
                behavior,
                &["--strategy", strategy, "--stats"],
                &sample("abcd.traps.in"),
            );
            assert_eq!(run.out, sample("abcd.traps.out"), "{run:?}");
            run.stat("SAT queries")
        });
        assert!(5 < queries[0] && queries[0] < queries[1], "{queries:?}");
    }
}

#[test]
fn a_solver_that_misbehaves_gives_exit_3_and_no_answer() {
    for (behavior, cause) in [
        ("say ''", "empty"),
        ("say 's UNKNOWN'", "gave up"),
        ("say 's SATISFIABLE'", "no model"),
        ("say 's SATISFIABLE\nv 0'", "false model"),
        ("say 's UNSATISFIABLE' {result}", "no result file"),
        ("say '$(echo s UNSATISFIABLE)'", "not a solver's result"),
        ("flood", "floods"),
        ("flood-errors", "floods"),
        ("flood-file {result}", "floods"),
        ("crash", "out of luck"),
        ("exit 139", "crashed"),
        #[cfg(windows)]
        ("exit 3", "crashed"),
        #[cfg(windows)]
        ("exit -1073741819", "0xc0000005"),
    ] {
        assert_eq!(
            solve_with(behavior, &[], WALLS).ends(3, &["case 1", cause]).out,
            "",
            "{behavior}"
        );
    }
    // A true model of the formula, but always the same one, whatever the query.
    solve_with("say 'SAT\n3 6 9 12 15 16 0'", &[], WALLS).ends(3, &["unit clause of the query"]);
    gridsolve(&["solve", "abcd", "--sat-solver", "no-such-solver"], WALLS)
        .ends(3, &["cannot start `no-such-solver`"]);
    gridsolve(&["solve", "abcd", "--sat-solver", "'open"], WALLS).ends(2, &["quote"]);
    gridsolve(&["solve", "abcd", "--sat-solver", " "], WALLS).ends(2, &["empty"]);
    gridsolve(&["solve", "trail", "--sat-solver", "cadical"], "").ends(2, &["for tiling"]);
}

#[test]
fn a_path_may_be_written_as_the_system_writes_it() {
    let mock = std::path::PathBuf::from(mock());
    let solver =
        format!(".{}{} honest", std::path::MAIN_SEPARATOR, mock.file_name().unwrap().display());
    let mut command = Command::new(BINARY);
    command.args(["solve", "abcd", "--sat-solver", &solver]).current_dir(mock.parent().unwrap());
    assert_eq!(feed(&mut command, WALLS).ok(), gridsolve(&["solve", "abcd"], WALLS).ok());
}

#[test]
#[cfg(any(target_os = "linux", windows))]
fn a_time_limit_leaves_no_process() {
    let scratch = Scratch::new();
    let log = scratch.path("timed.log");
    solve_with(&format!("breed-and-hang '{log}'"), &["--time-limit", "3"], WALLS)
        .ends(3, &["case 1", "time limit"]);
    crate::support::programs::assert_all_gone(&log);
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_leaves_no_process() {
    use crate::support::programs::interrupt;

    let scratch = Scratch::new();
    let (log, temporary) = (scratch.path("interrupted.log"), Scratch::new());
    let mut command = Command::new(BINARY);
    command.args([
        "solve",
        "abcd",
        &scratch.file("walls.in", WALLS),
        "--sat-solver",
        &format!("'{}' breed-and-hang '{log}'", mock()),
    ]);
    interrupt(command.env("TMPDIR", temporary.path("")), &log);
    assert_eq!(temporary.list(""), [""; 0]);
}
