//! A declarative engine for grid puzzles.
//!
//! A rule file, in TOML, describes a puzzle of one of three families. The engine encodes each
//! board into that family's general model, solves it, and decodes the solution into the judge's
//! exact output:
//!
//! | Family | Model | Built-in puzzles |
//! |---|---|---|
//! | geography | maximum matching | `trail`, `knight-trail`, `king-trail` |
//! | tiling | incremental SAT, or exact cover | `abcd`, `dominoes`, `pentominoes`, `sudoku` |
//! | conquest | a game on a graph | `triviador`, `twokings` |
//!
//! Everything starts from [`Rules`], whose methods do what the commands do. The command line is the
//! default feature `cli`. It enables the feature `process`, for running an outside SAT solver. With
//! `default-features = false`, the library starts no program and creates no file.
//!
//! ```
//! use std::time::Duration;
//!
//! use gridsolve::{ErrorKind, Options, Rules};
//!
//! let rules = Rules::builtin("abcd")?;
//! let options = Options::default().time_limit(Duration::from_secs(10));
//!
//! // One board, built from its rows.
//! let board = rules.board(&["A.A", "...", "A.A"])?;
//! let answer = rules.solve(&board, &options)?;
//! assert_eq!(answer.grid().unwrap(), ["ABA", "BBB", "ABA"]);
//!
//! // A judge's input, turned into the judge's output.
//! let mut output = Vec::new();
//! for (board, case) in rules.read("2\n\n1\nA\n\n1\n.\n".as_bytes()).zip(1..) {
//!     rules.write(case, &rules.solve(&board?, &options)?, &mut output)?;
//! }
//! assert_eq!(output, b"Case 1:\nA\nCase 2: Not Possible!\n");
//!
//! // Errors have a kind and a place.
//! let error = rules.read("1\n\n2\nAA\nA?\n".as_bytes()).next().unwrap().unwrap_err();
//! assert_eq!(error.kind(), ErrorKind::Input);
//! assert_eq!(error.position().map(|at| (at.line, at.column)), Some((5, 2)));
//! # Ok::<(), gridsolve::Error>(())
//! ```

// Some of the engine serves only the command. The default build checks that it is all used.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

/// Runs the example in the manual.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;

mod api;
mod base;
#[cfg(feature = "cli")]
mod cli;
mod family;
#[cfg(any(feature = "fuzzing", test))]
pub mod fuzzing;
mod grid;
mod judge;
mod model;
mod render;
mod rules;
mod tools;

#[cfg(feature = "page")]
#[doc(hidden)]
pub use api::page::answer_page;
pub use api::{
    Answer, Cancel, Challenge, ChallengeOptions, CountOptions, Decoded, Formula, Game, Grade, Hint,
    Mistake, Options, OwnedSolver, Proof, Solver, Step, Tile, Tilings,
};
pub use base::error::{Error, ErrorKind, Position};
pub use base::work::Progress;
#[doc(hidden)]
pub use base::work::{Method, Tuning};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::memory::{ObservedAllocator, exit_out_of_memory};
pub use family::tiling::Level;
pub use family::{ModelFormat, Player, Strategy};
pub use grid::Board;
pub use render::ExplainFormat;
pub use rules::Rules;

/// The binary's way in. It is not part of the library's interface.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub fn run_command_line() -> std::process::ExitCode {
    run_command(&Vec::from_iter(std::env::args_os())).into()
}

/// The same for the Python package: runs the command with these `words`, its name first, and gives the exit code.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub fn run_command(words: &[std::ffi::OsString]) -> u8 {
    cli::main(words)
}
