//! Solvers that share no code with `src/`.
//!
//! `trail`, `abcd`, `kings` and `sudoku` are what a strong contestant would submit. Each is a whole program
//! but for `main`, from clean judge input to judge output. `brute` follows the rules alone.

pub mod abcd;
pub mod brute;
pub mod dpll;
pub mod kings;
pub mod sudoku;
pub mod trail;
