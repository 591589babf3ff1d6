//! Limits end a run with exit 3, name the case and the limit, and keep earlier answers.

use std::io::{self, BufRead, Read, Write};
use std::process::{Command, Stdio};

use fastrand::Rng;
use gridsolve::{ErrorKind, Rules};

use crate::support::boards::{checkerboard, draw, input, mutilated, noise};
use crate::support::programs::end_of;
use crate::support::puzzles::{ROOK, conquest_file};
use crate::support::{BINARY, STRATEGIES, Scratch, gridsolve, side_by_side};

#[test]
fn a_huge_header_is_refused_before_its_rows() {
    for header in ["5001 5000", "1 25000001", "99999999999999999999999 1", "4294967296 4294967296"]
    {
        let run = gridsolve(&["solve", "trail"], format!("1 1\n.\n{header}\n"))
            .ends(3, &["case 2", "25,000,000 cells"]);
        assert_eq!(run.out, "B\n\n");
    }
    gridsolve(&["solve", "trail"], "5000 5000\n").ends(2, &["ends after 0"]);
}

#[test]
fn endless_input_ends() {
    let rules = Rules::builtin("trail").unwrap();
    for (start, endless, kind) in [
        ("", b'7', ErrorKind::SizeLimit),
        ("", b'0', ErrorKind::Input),
        ("", 0, ErrorKind::Input),
        ("", b'\x1a', ErrorKind::Input),
        ("2 2\n", b'.', ErrorKind::Input),
        ("22\n", b'.', ErrorKind::Input),
        ("2 2\n", b' ', ErrorKind::SizeLimit),
    ] {
        let error =
            rules.read(start.as_bytes().chain(io::repeat(endless))).next().unwrap().unwrap_err();
        assert_eq!(error.kind(), kind, "{error}");
    }
}

#[test]
fn the_time_limit_stops_each_model() {
    let scratch = Scratch::new();
    let rules = scratch.file("rook.toml", conquest_file(&ROOK));
    for strategy in STRATEGIES {
        let boards = input("twokings", &[vec!["XO".into()], checkerboard(12), vec!["O".into()]]);
        let run =
            gridsolve(&["solve", &rules, "--strategy", strategy, "--time-limit", "1"], boards);
        assert_eq!(run.ends(3, &["case 2", "time limit of 1 s"]).out, "X\n");
    }
    let twice = input("twokings", &[checkerboard(12), checkerboard(12)]);
    let run = gridsolve(&["solve", &rules, "--jobs", "2", "--stats", "--time-limit", "1"], twice);
    assert_eq!(
        run.ends(3, &["case 1"]).stat("threads"),
        2,
        "a hard first case must not keep the others waiting"
    );
    let boards = input("dominoes", &[vec!["..".into()], mutilated(20)]);
    let run =
        gridsolve(&["solve", "dominoes", "--strategy", "textbook", "--time-limit", "1"], boards);
    assert_eq!(run.ends(3, &["case 2", "time limit"]).out, "Case 1:\nBB\n");

    let field = input("trail", &[noise(&mut Rng::with_seed(1), 300, 300, ['.', 'X'], 0.1)]);
    for strategy in STRATEGIES {
        gridsolve(&["solve", "king-trail", "--strategy", strategy, "--time-limit", "1e-4"], &field)
            .ends(3, &["time limit"]);
    }
    for bad in ["0", "-1", "soon", "nan"] {
        gridsolve(&["solve", "trail", "--time-limit", bad], "").ends(2, &["seconds above 0"]);
    }
}

#[test]
fn answers_come_and_the_time_limit_holds_while_the_input_stalls() {
    let mut command = Command::new(BINARY);
    command
        .args(["solve", "trail", "--time-limit", "1"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(b"1 1\n.\n1 1\nX\n").unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(3), &b"B\n\nX\n\n"[..]));
}

#[test]
fn the_time_limit_holds_while_nobody_reads_the_output() {
    let scratch = Scratch::new();
    let fields = scratch.file("fields.in", input("trail", &vec![vec!["X".repeat(100); 100]; 200]));
    for arguments in [["solve", "trail", &fields], ["generate", "trail", "--cases=100000"]] {
        side_by_side([false, true], |shares_the_pipe| {
            let (_unread, pipe) = io::pipe().unwrap();
            let errors =
                if shares_the_pipe { pipe.try_clone().unwrap().into() } else { Stdio::piped() };
            let mut command = Command::new(BINARY);
            command.args(arguments).args(["--time-limit", "0.5"]).stdout(pipe).stderr(errors);
            let mut child = command.spawn().unwrap();
            assert_eq!(end_of(&mut child).code(), Some(3));
            if let Some(errors) = child.stderr {
                assert!(io::read_to_string(errors).unwrap().contains("time limit of 0.5 s"));
            }
        });
    }
}

#[test]
#[cfg(unix)]
fn the_time_limit_holds_while_a_fifo_has_no_writer() {
    let scratch = Scratch::new();
    let fifo = scratch.path("fifo");
    assert!(Command::new("mkfifo").arg(&fifo).status().unwrap().success());
    for arguments in [&["solve", "trail", &fifo][..], &["check", "trail", "/dev/null", &fifo]] {
        let mut command = Command::new(BINARY);
        command.args(arguments).args(["--time-limit", "0.1"]).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        assert_eq!(end_of(&mut child).code(), Some(3));
        assert!(io::read_to_string(child.stderr.unwrap()).unwrap().contains("waiting for input"));
    }
}

#[test]
fn model_sizes_have_caps() {
    let open = |side| draw(side, side, |_, _| '.');
    let run = gridsolve(
        &["solve", "trail", "--strategy", "textbook"],
        input("trail", &[open(1), open(400)]),
    );
    assert_eq!(run.ends(3, &["case 2", "100,000 open cells"]).out, "B\n\n");

    let scratch = Scratch::new();
    let colorful = crate::support::edited(
        "dominoes",
        "\"BCD\"",
        &format!("\"{}\"", String::from_iter('a'..='z')),
    );
    let run = gridsolve(
        &["solve", &scratch.file("colorful.toml", colorful)],
        input("dominoes", &[open(130)]),
    );
    run.ends(3, &["case 1", "5,000,000 clauses"]);

    let run = gridsolve(
        &["solve", &scratch.file("rook.toml", conquest_file(&ROOK))],
        input("twokings", &[checkerboard(300)]),
    );
    run.ends(3, &["case 1", "stored positions"]);
}

#[test]
fn a_board_that_its_links_do_not_connect_is_refused() {
    let scratch = Scratch::new();
    let run = gridsolve(
        &["solve", &scratch.file("rows.toml", conquest_file(&[(0, 1)]))],
        "2\n1 2 XO\n2 2 XO OX",
    );
    assert_eq!(run.ends(2, &["case 2", "do not connect", "(2,1)", "for ever"]).out, "X\n");
}

#[test]
fn answers_do_not_wait_for_a_hard_case_after_them() {
    let boards = [vec![vec!["A".to_owned()]; 20], vec![mutilated(30)]].concat();
    let scratch = Scratch::new();
    let mut command = Command::new(BINARY);
    command.args(["solve", "dominoes", &scratch.file("boards.in", input("dominoes", &boards))]);
    command.args(["--strategy", "textbook", "--time-limit", "100"]);
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = io::BufReader::new(child.stdout.take().unwrap()).lines();
    assert_eq!(lines.nth(38).unwrap().unwrap(), "Case 20:");
    child.kill().unwrap();
    assert_ne!(child.wait().unwrap().code(), Some(3), "the answers came only at the time limit");
}

#[test]
#[cfg(target_os = "linux")]
fn running_out_of_memory_is_exit_3() {
    let boards = input(
        "trail",
        &[draw(1, 1, |_, _| '.'), draw(1, 2, |_, _| '.'), vec![".".repeat(4000); 4000]],
    );
    let script = r#"ulimit -v 60000 && exec "$0" solve king-trail --jobs 1"#;
    let mut shell = Command::new("sh");
    let run = crate::support::feed(shell.args(["-c", script, BINARY]), boards);
    assert!(run.err.starts_with("error: ") && run.err.lines().count() == 1, "{run:?}");
    assert_eq!(run.ends(3, &["case 3: out of memory"]).out, "B\n\nAA\n\n");
}

#[test]
#[cfg(target_os = "linux")]
fn running_out_of_memory_leaves_no_temporary_file() {
    let scratch = Scratch::new();
    // The graph is built while its file is being written.
    let boards = input("trail", &[draw(1, 1, |_, _| '.'), vec![".".repeat(3800); 3800]]);
    let script = r#"ulimit -v 100000 && exec "$0" encode trail --format dot --out-dir "$1""#;
    let mut shell = Command::new("sh");
    crate::support::feed(shell.args(["-c", script, BINARY, &scratch.path("")]), boards)
        .ends(3, &["case 2: out of memory"]);
    assert_eq!(scratch.list(""), ["case-1.dot"]);
}
