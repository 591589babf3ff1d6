//! Solvers that share no code with `src/`.
//!
//! `trail`, `abcd` and `kings` are what a strong contestant would submit. Each is a whole program
//! but for `main`, from clean judge input to judge output. `brute` follows the rules alone.

pub mod abcd;
pub mod brute;
pub mod dpll;
pub mod kings;
pub mod trail;
