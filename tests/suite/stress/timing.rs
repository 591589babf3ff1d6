//! Programs that are slow, flaky or interrupted.

use crate::support::programs::{direct_solver, mock};
use crate::support::{Run, Scratch, gridsolve, read, side_by_side};

/// Runs the mock with `behavior`, around a right solver.
fn stress(flags: &[&str], behavior: &[&str], scratch: &Scratch) -> Run {
    let (mock, solver, folder) = (mock(), direct_solver("triviador", &[]), scratch.path("found"));
    let start = ["stress", "triviador", "--rounds=3", "--out-dir", &folder];
    gridsolve(&[&start, flags, &["--", &mock], behavior, &[&solver]].concat(), "")
}

#[test]
fn a_right_program_that_is_slow_once_passes() {
    let scratch = Scratch::new();
    let run = stress(&[], &["once", &scratch.path("marker"), "hang"], &scratch);
    let out = run.ends(0, &["running it again for up to 6 s", "flaky"]).out;
    assert!(out.starts_with("ok: no failure in 3 rounds") && out.contains("the slowest run took"));
}

#[test]
fn a_failure_that_does_not_repeat_is_flaky() {
    let scratch = Scratch::new();
    let out = stress(&[], &["once", &scratch.path("marker"), "lie"], &scratch).ends(1, &[]).out;
    assert!(out.contains("The failure is flaky"), "{out}");
    assert_eq!(read(scratch.path("found/actual.txt")), "nobody\n");
    assert!(!stress(&[], &["say", "nobody"], &scratch).ends(1, &[]).out.contains("flaky"));
}

#[test]
fn a_time_out_gives_the_time_and_says_whether_the_output_was_right() {
    let cases = [
        (&["then-sleep", "1.1"][..], ["Its output was right.", "its limit is 1 s"]),
        (&["then-sleep", "100"], ["Its output was right.", "was stopped after"]),
        (&["say-and-hang", "nobody\n"], ["Its output was wrong.", "was stopped after"]),
        (&["hang"], ["It had printed no output.", "was stopped after"]),
    ];
    side_by_side(cases, |(behavior, phrases)| {
        let flags = ["--program-timeout=1", "--shrink-time=0.001"];
        let out = stress(&flags, behavior, &Scratch::new()).ends(1, &["(time-out)"]).out;
        assert!(phrases.iter().all(|phrase| out.contains(phrase)), "{out}");
    });
}

/// The program fails on the first input and on one smaller one, and then hangs.
#[test]
#[cfg(target_os = "linux")]
fn the_first_failure_is_saved_at_once_and_ctrl_c_keeps_the_smallest_so_far() {
    use std::process::{Command, Stdio};

    use crate::support::programs::{press_ctrl_c, wait_until};

    let (scratch, first) = (Scratch::new(), "3\n2\nXO\n2\nOX\n2\nOO\n");
    let script = r#"cat > in; cmp -s in first.in && exit 1
        [ -e second.in ] || { cp in second.in; exit 1; }; cp input.txt seen.txt; touch waiting; sleep 100"#;
    let mut command = Command::new(crate::support::BINARY);
    command.args([
        "stress",
        "triviador",
        "--input",
        &scratch.file("first.in", first),
        "--out-dir=.",
    ]);
    command.args(["--shrink-time=100", "--", "sh", "-c", script]).current_dir(scratch.path(""));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    wait_until(&mut child, || scratch.list("").contains(&"waiting".into()));
    press_ctrl_c(&mut child);

    let [seen, second, saved] =
        ["seen.txt", "second.in", "input.txt"].map(|name| read(scratch.path(name)));
    assert!(seen == first && saved == second && saved.len() < first.len());
    assert!(std::io::read_to_string(child.stdout.unwrap()).unwrap().contains(&saved));
}
