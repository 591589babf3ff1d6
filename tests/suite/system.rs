//! Every command with a closed pipe or a full disk, and the help that it comes with.

use std::process::{Command, Stdio};

use crate::support::{BINARY, Scratch, gridsolve, root};

const COMMANDS: [&str; 11] = [
    "solve",
    "rules",
    "encode",
    "decode",
    "prove",
    "explain",
    "generate",
    "check",
    "stress",
    "completions",
    "man",
];

/// Runs each command, and `--help`, with standard output at `target`. Gives exit codes and errors.
#[cfg(unix)]
fn run_all(target: impl Fn() -> Stdio) -> Vec<(String, Option<i32>, String)> {
    let scratch = Scratch::new();
    let (unsat, folder) = (scratch.file("unsat.txt", "UNSAT\n"), scratch.path("out"));
    let walls = "abcd tests/samples/abcd.in";
    let lines = [
        format!("solve {walls}"),
        "rules".into(),
        format!("encode {walls} --case 3"),
        format!("decode {walls} {unsat} --case 2"),
        format!("prove {walls} --out-dir {folder}"),
        format!("explain {walls}"),
        format!("explain {walls} --format json"),
        format!("explain {walls} --format svg --case 1"),
        "generate trail".into(),
        format!("check {walls} tests/samples/abcd.out"),
        format!("stress triviador --rounds 2 -- {BINARY} solve triviador"),
        "completions bash".into(),
        "man".into(),
        "--help".into(),
    ];
    lines.map(|line| run(line, target())).into()
}

#[cfg(unix)]
fn run(line: String, target: Stdio) -> (String, Option<i32>, String) {
    let output = Command::new(BINARY)
        .args(line.split(' '))
        .current_dir(root())
        .stdout(target)
        .output()
        .unwrap();
    (line, output.status.code(), String::from_utf8(output.stderr).unwrap())
}

/// Unlike a pipe, a socket stays shut while another test's child holds a copy of its other end.
#[cfg(unix)]
fn closed() -> Stdio {
    let (ours, _theirs) = std::os::unix::net::UnixStream::pair().unwrap();
    ours.shutdown(std::net::Shutdown::Write).unwrap();
    std::os::fd::OwnedFd::from(ours).into()
}

#[test]
#[cfg(unix)]
fn a_closed_pipe_ends_every_command_quietly() {
    for (line, code, errors) in run_all(closed) {
        assert!(
            code == Some(0) && errors.lines().all(|error| error.starts_with("stress: round")),
            "{line}: {code:?} {errors}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_exit_3_for_every_command() {
    for (line, code, errors) in run_all(|| std::fs::File::create("/dev/full").unwrap().into()) {
        assert!(code == Some(3) && errors.contains("cannot write"), "{line}: {code:?} {errors}");
    }
}

#[test]
#[cfg(unix)]
fn a_file_that_cannot_be_finished_is_absent() {
    let scratch = Scratch::new();
    // The limit lets the formulas of the first two walls through, and cuts off that of the third.
    let script = r#"ulimit -f 16 && exec "$0" encode abcd tests/samples/abcd.in --out-dir "$1""#;
    let run = crate::support::feed(
        Command::new("sh").args(["-c", script, BINARY, &scratch.path("")]).current_dir(root()),
        "",
    );
    run.ends(3, &["case-3.cnf", "cannot write"]);
    assert_eq!(scratch.list(""), ["case-1.cnf", "case-2.cnf"]);
}

#[test]
fn every_command_has_examples_completions_and_a_section_of_the_man_page() {
    let (help, page, script) = (
        gridsolve(&["--help"], "").ok(),
        gridsolve(&["man"], "").ok(),
        gridsolve(&["completions", "bash"], "").ok(),
    );
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .map_while(|line| line.split_whitespace().next());
    assert!(listed.eq(COMMANDS.into_iter().chain(["help"])));
    for command in COMMANDS {
        let help = gridsolve(&[command, "--help"], "").ok();
        assert!(help.split_once("Examples:").unwrap().1.contains(&format!("gridsolve {command}")));
        assert!(
            page.contains(&format!(".SH \"GRIDSOLVE {}\"", command.to_uppercase()))
                && script.contains(command)
        );
    }
    assert!(script.contains("king-trail") && page.contains("program\\-timeout"));
}

#[test]
#[cfg(unix)]
fn a_closed_pipe_does_not_turn_a_finding_into_a_pass() {
    let scratch = Scratch::new();
    let (check, stress) = (
        "check abcd tests/samples/abcd.in /dev/null".into(),
        format!("stress abcd --out-dir {} -- true", scratch.path("")),
    );
    for line in [check, stress] {
        let (_, code, errors) = run(line, closed());
        assert!(code == Some(1) && !errors.contains("error"), "{code:?} {errors}");
    }
}
