//! The tests that use gridsolve from outside, through the binary and the library.

#[path = "../direct/mod.rs"]
mod direct;
mod support;

mod builtins;
mod input;
mod large;
mod library;
mod limits;
mod random_rules;
mod rule_files;
