//! Runs in scripts and sandboxes: cases that fail, a writer that waits, and forbidden system calls.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use fastrand::Rng;
use serde_json::{Value, json};

use crate::support::boards::{draw, input, noise};
use crate::support::{BINARY, Run, Scratch, edited, gridsolve};

/// For each line of JSON, its case, and `!` after it if that has an error.
fn cases(run: &Run) -> String {
    let case = |line: &str| {
        let object: Value = line.parse().unwrap();
        format!("{}{}", object["case"], if object["error"].is_string() { "!" } else { "" })
    };
    Vec::from_iter(run.out.lines().map(case)).join(" ")
}

#[test]
fn a_bad_case_is_passed_over_where_the_next_one_can_be_found() {
    let scratch = Scratch::new();
    let with_start = scratch.file("start.toml", edited("trail", "open =", "start = 'K'\nopen ="));
    let digits = scratch.file("digits.toml", edited("trail", "open = \".\"", "open = '1'"));
    let doubt = "not clear where the next case begins";
    for (puzzle, text, code, expected, cause) in [
        ("tetrominoes", "....\n\n..?.\n....\n\n....\n", 2, "1 2! 3", "3:3: case 2: unknown symbol"),
        ("tetrominoes", "....\n..\n....\n \n\n.?\n\n....", 2, "1! 2! 3", "no answer for 2 cases"),
        ("abcd", "..\n\n.\n\n...\n\nA\n", 2, "1! 2 3! 4", "is 1x3"),
        ("triviador", "XO\nX0X\nOXO\n", 2, "1 2! 3", "digit `0`"),
        ("triviador", "3 3 XOX 4 XX00 3 OXO", 2, "1 2! 3", "digit `0`"),
        ("triviador", "3\n3\n000\n0\n3\nOXO\n", 2, "1! 2! 3", "cannot be 0"),
        (
            "trail",
            "2 2\n.?\n..\n2 2\n...\n..\n2 2\n.\n..\n1 1\n.\n0 0\n",
            2,
            "1! 2! 3! 4",
            "too short",
        ),
        ("trail", "3 3\n...\n...\n1 1\n.\n0 0\n", 2, "1! 2", "a number stands"),
        ("trail", "2 2\n. ?\n. .\n1 1\n.\n0 0\n", 2, "1! 2", "unknown symbol"),
        ("trail", "9999 9999\n..\n1 1\n.\n0 0\n", 3, "1! 2", "exceeds the limit"),
        (&with_start, "1 2\n..\n1 2\nKK\n1 2\nK.\n0 0", 2, "1! 2! 3", "no start"),
        ("trail", "2 2\n.?\n..\n10 1\n. . . . . . . . . .\n0 0\n", 2, "1! 2", "unknown symbol"),
        // In these, a guess could give the later answers the wrong numbers.
        ("twokings", "2\n2 2\nX O\n0 0\n1 2\nXO\n", 2, "1!", doubt),
        ("triviador", "2\n1\n0\n3\nXOX\n", 2, "1!", doubt),
        ("trail", "2 2\n.. 1 1\n..\n1 1\n.\n0 0\n", 2, "1!", doubt),
        ("trail", "2 2 .? .. .. .. 1 1 . 0 0", 2, "1!", doubt),
        ("trail", "2 -2\n..\n..\n1 1\n.\n0 0\n", 2, "1!", doubt),
        ("trail", "1 3\n. 1 .\n1 1\n.\n0 0\n", 2, "1!", doubt),
        ("trail", "1 1\n?\n1x1\n.\n1 1\n.\n0 0\n", 2, "1!", doubt),
        ("triviador", "2\n3\n101\n3\nOXO\n", 2, "1!", doubt),
        ("trail", "1 1\n.\n.\n1 1\n.\n0 0\n", 2, "1 2!", "too many rows"),
        (&digits, "1 1\n1\n2 1\n?\n1\n1 1\n1\n0 0\n", 2, "1 2!", "unknown symbol"),
    ] {
        let run = gridsolve(&["solve", puzzle, "--keep-going", "--format=json"], text);
        assert_eq!(cases(&run.ends(code, &[cause])), expected, "{text:?}");
    }
}

#[test]
fn the_other_answers_stay_as_they_are_and_in_order() {
    let rng = &mut Rng::with_seed(90);
    let mut boards = Vec::from_iter((0..3000).map(|_| noise(rng, 6, 6, ['.', 'X'], 0.2)));
    let solve = |boards: &[_], jobs| {
        gridsolve(
            &["solve", "trail", "--keep-going", "--format=json", jobs],
            input("trail", boards),
        )
    };
    let clean = solve(&boards, "-j1").ok();
    let bad = Vec::from_iter((0..boards.len()).map(|_| rng.usize(..20) == 0));
    for (board, _) in boards.iter_mut().zip(&bad).filter(|(_, is_bad)| **is_bad) {
        board[rng.usize(..6)].replace_range(2..3, ["?", "", "..", "0"][rng.usize(..4)]);
    }
    for jobs in ["-j1", "-j3"] {
        let run = solve(&boards, jobs).ends(2, &[]);
        assert_eq!(run.out.lines().count(), boards.len());
        for (index, (line, right)) in run.out.lines().zip(clean.lines()).enumerate() {
            let error = format!("{{\"case\":{},\"error\":\"<stdin>:", index + 1);
            assert!(if bad[index] { line.starts_with(&error) } else { line == right }, "{line}");
        }
    }
}

#[test]
fn a_hard_case_ends_at_its_own_limit() {
    let boards = [draw(2, 2, |_, _| '.'), draw(40, 40, |_, _| '.'), draw(2, 3, |_, _| '.')];
    let text = boards.map(|rows| rows.join("\n")).join("\n\n");
    let count = |flags: &[&str]| gridsolve(&[&["count", "plain-dominoes"], flags].concat(), &text);
    let run = count(&["--case-time-limit=0.5"]).ends(3, &["case 2: the time limit of 0.5 s"]);
    assert_eq!(run.out, "2\n3\n");
    let run = count(&["--case-time-limit=0.5", "--format=json"]).ends(3, &["no answer for 1 case"]);
    assert_eq!(cases(&run), "1 2! 3");
    // The limit of the whole run still ends it.
    assert_eq!(count(&["--keep-going", "--time-limit=1"]).ends(3, &["case 2"]).out, "2\n");

    let hard = input("dominoes", &[draw(21, 21, |_, _| '.'), draw(1, 2, |_, _| '.')]);
    let run =
        gridsolve(&["solve", "dominoes", "--strategy=textbook", "--case-time-limit=0.5"], hard);
    assert_eq!(run.ends(3, &["case 1: the time limit"]).out, "Case 2:\nBB\n");
}

#[test]
fn without_the_flag_a_bad_case_ends_the_run_and_counts_are_strings() {
    let run = gridsolve(&["count", "plain-dominoes", "--format=json"], "..\n..\n\n.?\n\n..\n");
    let only: Value = run.ends(2, &["case 2"]).out.parse().unwrap();
    assert_eq!(only, json!({"case": 1, "count": "2"}));
    let run =
        gridsolve(&["count", "plain-dominoes", "--keep-going", "--case=3"], "..\n\n?\n\n..\n..\n");
    assert_eq!(run.ok(), "2\n");
}

#[test]
fn a_script_can_write_a_board_and_wait_for_its_answer() {
    for (arguments, board, answer) in [
        (&["count", "tetrominoes"][..], "....\n....\n\n", "4"),
        (&["count", "tetrominoes"], "....\r\n....\r\n \r\n", "4"),
        (&["solve", "tetrominoes"], "....\n\n", "IIII"),
        (&["enumerate", "tetrominoes"], "....\n\n", "IIII"),
        (&["explain", "tetrominoes", "--format=json"], "....\n\n", "\"solved\":true"),
        (&["solve", "trail"], "..\n\n", "AA"),
        (&["solve", "trail"], "1 2\n..\n", "AA"),
        (&["solve", "triviador"], "XOX\n", "X"),
        (&["solve", "trail", "--keep-going", "--format=json"], "1 2\n.?\n", "error"),
    ] {
        let mut command = Command::new(BINARY);
        // An answer that waits for more input never comes: the time limit ends the run without it.
        command.args(arguments).arg("--time-limit=20").stderr(Stdio::null());
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        for _ in 0..2 {
            child.stdin.as_mut().unwrap().write_all(board.as_bytes()).unwrap();
            assert!(lines.any(|line| line.unwrap().contains(answer)), "{arguments:?} {board:?}");
        }
        assert_eq!(child.wait().unwrap().code(), Some(if answer == "error" { 2 } else { 0 }));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn threads_need_none_of_the_calls_that_systemd_forbids_as_resources() {
    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

    let forbidden = [
        libc::SYS_sched_setaffinity,
        libc::SYS_sched_setattr,
        libc::SYS_sched_setparam,
        libc::SYS_sched_setscheduler,
        libc::SYS_setpriority,
        libc::SYS_ioprio_set,
        libc::SYS_mbind,
        libc::SYS_set_mempolicy,
    ];
    let (calls, machine) = (forbidden.map(|call| (call, Vec::new())), std::env::consts::ARCH);
    let (allow, kill) = (SeccompAction::Allow, SeccompAction::KillProcess);
    let filter = SeccompFilter::new(calls.into(), allow, kill, machine.try_into().unwrap());
    let filter = BpfProgram::try_from(filter.unwrap()).unwrap();
    let walls = gridsolve(&["generate", "abcd", "--cases=1000"], "").ok();
    // A filter holds for the thread that sets it, and for the programs which that starts.
    let confined = std::thread::spawn(move || {
        seccompiler::apply_filter(&filter).unwrap();
        assert_eq!(
            gridsolve(&["solve", "abcd", "-j2", "--stats"], walls).ends(0, &[]).stat("threads"),
            2
        );
        assert_eq!(gridsolve(&["count", "pentominoes", "--size=6x10", "-j2"], "").ok(), "9356\n");
    });
    confined.join().unwrap();
}
