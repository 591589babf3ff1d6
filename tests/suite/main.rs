//! The tests that use gridsolve from outside, through the binary and the library.

#[path = "../direct/mod.rs"]
mod direct;
#[path = "../programs/mock.rs"]
#[expect(dead_code, reason = "it runs as a program of its own, and is here to be linted")]
mod mock;
#[path = "../programs/slow.rs"]
#[expect(dead_code, reason = "it runs as a program of its own, and is here to be linted")]
mod slow;
mod support;

mod batches;
mod builtins;
mod challenges;
mod check;
mod cliffs;
mod count;
mod decode;
mod dlx;
#[cfg(unix)]
mod docs;
mod explain;
mod explain_pieces;
mod export;
mod games;
mod generate;
mod grade;
mod grid_input;
mod grid_pictures;
mod grids;
mod group_input;
mod groups;
mod hints;
mod input;
mod judge_forms;
mod large;
mod layers;
mod library;
mod library_counts;
mod limits;
mod methods;
mod mock_solvers;
mod notes;
mod out_dirs;
mod outside_programs;
mod packings;
mod pictures;
mod piece_sets;
mod play;
mod random_rules;
mod released;
mod rule_files;
mod stress;
mod system;
mod unblocked;
mod validate;
mod weights;
