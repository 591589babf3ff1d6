//! Every command with a closed pipe, a full disk or a signal, and the help that it comes with.

#[cfg(unix)]
use std::process::{Command, Stdio};

use crate::support::gridsolve;
#[cfg(unix)]
use crate::support::{BINARY, Scratch, feed, root};

const COMMANDS: [&str; 18] = [
    "solve",
    "count",
    "enumerate",
    "rules",
    "encode",
    "decode",
    "grade",
    "prove",
    "explain",
    "hint",
    "play",
    "challenge",
    "generate",
    "validate",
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
        format!("count {walls}"),
        format!("enumerate {walls}"),
        format!("validate {walls}"),
        format!("generate triviador --out-dir {folder}"),
        "rules".into(),
        format!("encode {walls} --case 3"),
        format!("decode {walls} {unsat} --case 2"),
        format!("prove {walls} --out-dir {folder}"),
        format!("explain {walls}"),
        format!("explain {walls} --format json"),
        format!("explain {walls} --format svg --case 1"),
        format!("hint {walls}"),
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
    let run = feed(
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
                && script.contains(&format!("gridsolve,{command})"))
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

#[test]
fn color_is_obeyed_by_help_and_usage_errors() {
    for (line, has_color) in [
        ("--color always --help", true),
        ("solve --help --color=always", true),
        ("solve --no-such-flag --color always", true),
        ("stress --no-such-flag -- a.out --color always", false),
        ("solve --help", false),
    ] {
        let run = gridsolve(&Vec::from_iter(line.split(' ')), "");
        assert_eq!((run.out + &run.err).contains('\x1b'), has_color, "{line}");
    }
    let mut forced = std::process::Command::new(crate::support::BINARY);
    forced.args(["--color", "never", "--help"]).env("CLICOLOR_FORCE", "1");
    assert!(!crate::support::feed(&mut forced, "").ok().contains('\x1b'));
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_works_while_nobody_reads_the_output() {
    use std::io::Write;

    use crate::support::programs::{press_ctrl_c, wait_until};

    let (mut full, _unread) = std::os::unix::net::UnixStream::pair().unwrap();
    full.set_nonblocking(true).unwrap();
    while full.write(&[0]).is_ok() {}
    full.set_nonblocking(false).unwrap();

    let scratch = Scratch::new();
    let mut command = Command::new(BINARY);
    command.args(["prove", "abcd", "tests/samples/abcd.in", "--out-dir", &scratch.path("")]);
    command.current_dir(root()).stdout(std::os::fd::OwnedFd::from(full));
    let mut child = command.spawn().unwrap();
    wait_until(&mut child, || scratch.list("").contains(&"case-1.out".into()));
    press_ctrl_c(&mut child);
    assert_eq!(scratch.list(""), ["case-1.cnf", "case-1.drat", "case-1.out"]);
}

#[test]
#[cfg(unix)]
fn signals_that_the_parent_ignores_do_no_harm() {
    use rustix::process::Signal;

    for (ignored, script, code) in [
        (Signal::CHILD, "true", 0),
        (Signal::HUP, "kill -HUP $PPID", 0),
        (Signal::HUP, "kill -TERM $PPID", -1),
    ] {
        let mut command = Command::new(crate::support::programs::mock());
        command.args(["ignore", &ignored.as_raw().to_string(), BINARY]);
        command.args(["stress", "triviador", "--rounds=3", "--", "sh", "-c"]);
        command.args([&format!(r#"{script}; exec "$0" solve triviador"#), BINARY]);
        feed(&mut command, "").ends(code, &[]);
    }
}

#[test]
#[cfg(unix)]
fn an_abort_does_not_pass_for_running_out_of_memory() {
    let script = r#"ulimit -c 0; exec "$0" stress triviador -- sh -c 'kill -ABRT $PPID'"#;
    assert_eq!(feed(Command::new("sh").args(["-c", script, BINARY]), "").code, -1);
}

#[test]
#[cfg(unix)]
fn a_script_that_cannot_start_has_its_cause_named() {
    let scratch = Scratch::new();
    for (text, mode, cause) in [
        ("#!/bin/sh\r\ncat\r\n", "755", "CRLF"),
        ("#!/usr/bin/env sh\r\ncat\r\n", "755", "CRLF"),
        ("#!/no/such/python\n", "755", "interpreter `/no/such/python`, which is missing"),
        ("#!/usr/bin/env no-such-python\n", "755", "interpreter `no-such-python`"),
        ("#!/bin/sh\ncat\n", "644", "chmod +x"),
        ("print(input())\n", "644", "put its interpreter before it"),
    ] {
        // A shell writes it, since a file that this process has had open may still be busy.
        let script = r#"cat > "$1" && chmod "$2" "$1" && exec "$0" stress trail -- "$1""#;
        feed(Command::new("sh").args(["-c", script, BINARY, &scratch.path("a.py"), mode]), text)
            .ends(2, &["cannot start", cause]);
    }
}
