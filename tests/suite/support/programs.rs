//! Builds programs from single source files with `rustc`, so that tests need nothing but Rust.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::process::Command;

/// The path of the program that `source` compiles to. It is kept for later runs. So is its source,
/// from which `.ci/wine` builds it for a system that has no `rustc`.
pub fn compile(source: &str) -> String {
    let mut hasher = DefaultHasher::new();
    source.hash(&mut hasher);
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let program = folder
        .join(format!("program-{:x}", hasher.finish()))
        .with_extension(std::env::consts::EXE_EXTENSION);
    if !program.exists() || !program.with_extension("rs").exists() {
        std::fs::create_dir_all(folder).unwrap();
        let workshop = tempfile::tempdir_in(folder).unwrap();
        let (file, built) =
            (workshop.path().join("program.rs"), workshop.path().join("program.exe"));
        std::fs::write(&file, source).unwrap();
        let rustc = |linking: &str| {
            Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()))
                .args(["--edition=2024", "-Copt-level=3", "-Ccodegen-units=1", "-Cpanic=abort"])
                .args(["-Awarnings", linking, "-o"])
                .args([&built, &file])
                .output()
                .unwrap()
        };
        // Only a static program starts as fast as one in C++, but not every system can link one.
        if !rustc("-Ctarget-feature=+crt-static").status.success() {
            let run = rustc("-Ctarget-feature=-crt-static");
            assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
        }
        // Another test may have built it meanwhile, and be running it.
        assert!(std::fs::hard_link(built, &program).is_ok() || program.exists());
        std::fs::rename(file, program.with_extension("rs")).unwrap();
    }
    program.to_str().unwrap().to_owned()
}

/// The direct ABCD solver colors all tiles in one search, which is exponential. This makes it search each
/// set of touching tiles by itself first, with the other tiles left out, so that it fails early.
const BY_COMPONENTS: (&str, &str) = (
    "if !paint(0, &touching, &mut classes) {",
    "let is_colorable = |last: usize| {
        let mut set = 1_u64 << last;
        for tile in (0..touching.len()).cycle().take(touching.len().pow(2)) {
            let near = touching[tile] & !(1 << 63) | 1 << tile;
            set |= if near & set == 0 { 0 } else { near };
        }
        let own = Vec::from_iter((0..touching.len()).filter(|&tile| set >> tile & 1 == 1));
        let renumbered = |tile: &usize| (0..own.len()).map(|at| (touching[*tile] >> own[at] & 1) << at).sum();
        paint(0, &Vec::from_iter(own.iter().map(renumbered)), &mut [0; 3])
    };
    if !(0..touching.len()).all(is_colorable) || !paint(0, &touching, &mut classes) {",
);

/// The direct solver of a puzzle as a program that is fast enough for any input of its judge, with each
/// `(from, to)` replaced in its source.
pub fn direct_solver(puzzle: &str, edits: &[(&str, &str)]) -> String {
    let first = if puzzle == "abcd" { &[BY_COMPONENTS][..] } else { &[] };
    plain_solver(puzzle, &[first, edits].concat())
}

/// The same with no edits but those.
pub fn plain_solver(puzzle: &str, edits: &[(&str, &str)]) -> String {
    let (source, function) = match puzzle {
        "trail" => (include_str!("../../direct/trail.rs"), "solve"),
        "abcd" => (include_str!("../../direct/abcd.rs"), "solve"),
        "sudoku" => (include_str!("../../direct/sudoku.rs"), "solve"),
        _ => (include_str!("../../direct/kings.rs"), puzzle),
    };
    let mut source = source.to_owned();
    for (from, to) in edits {
        assert_eq!(source.matches(from).count(), 1, "{from:?} must be in the {puzzle} solver once");
        source = source.replace(from, to);
    }
    compile(&format!(
        "{source}\nfn main() {{
            let input = std::io::read_to_string(std::io::stdin()).unwrap();
            std::io::Write::write_all(&mut std::io::stdout(), &{function}(&input)).unwrap();
        }}"
    ))
}

/// The program of `tests/programs/mock.rs`.
pub fn mock() -> String {
    let (dpll, mock) =
        (include_str!("../../direct/dpll.rs"), include_str!("../../programs/mock.rs"));
    compile(&format!("{mock}\nmod direct {{ pub mod dpll {{\n{dpll}\n}} }}"))
}

/// Asserts that the mock logged processes, and that none of them is left.
#[cfg(target_os = "linux")]
pub fn assert_all_gone(log: &str) {
    let log = std::fs::read_to_string(log).unwrap();
    let left: Vec<&str> =
        log.split_whitespace().filter(|pid| Path::new("/proc").join(pid).exists()).collect();
    assert!(!log.is_empty() && left.is_empty(), "still there: {left:?}");
}

/// Asserts that the mock's children are gone, or go soon: Windows ends a process at its leisure.
#[cfg(windows)]
pub fn assert_all_gone(log: &str) {
    let lock = std::fs::File::open(format!("{log}.lock")).unwrap();
    let is_free = |_| {
        std::thread::sleep(std::time::Duration::from_millis(50));
        lock.try_lock().is_ok()
    };
    assert!((0..600).any(is_free), "a child of the mock is still there");
}

/// Starts `command`, and stops it by a signal once the mock has written `log`. Asserts that it dies
/// of that signal and leaves no process.
#[cfg(target_os = "linux")]
pub fn interrupt(command: &mut Command, log: &str) {
    let mut child = command.spawn().unwrap();
    wait_until(&mut child, || std::fs::read_to_string(log).is_ok_and(|text| text.ends_with('\n')));
    press_ctrl_c(&mut child);
    assert_all_gone(log);
}

/// Asserts that `child` runs on until `is_ready`.
#[cfg(target_os = "linux")]
pub fn wait_until(child: &mut std::process::Child, mut is_ready: impl FnMut() -> bool) {
    while !is_ready() {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
}

/// Stops `child` by a signal, and asserts that it dies of it.
#[cfg(target_os = "linux")]
pub fn press_ctrl_c(child: &mut std::process::Child) {
    use std::os::unix::process::ExitStatusExt;

    use rustix::process::{Pid, Signal, kill_process};

    // A shell without job control has background commands, this one perhaps, ignore Ctrl-C.
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let ignored = status
        .lines()
        .find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    let signal = if ignored.unwrap() & 2 == 0 { Signal::INT } else { Signal::TERM };
    kill_process(Pid::from_child(child), signal).unwrap();
    assert_eq!(end_of(child).signal(), Some(signal.as_raw()));
}

/// Waits for `child` without reading its output or closing its input. Panics if it hangs.
pub fn end_of(child: &mut std::process::Child) -> std::process::ExitStatus {
    for _ in 0..6000 {
        if let Some(status) = child.try_wait().unwrap() {
            return status;
        }
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    child.kill().unwrap();
    panic!("it hangs");
}
