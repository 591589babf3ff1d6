//! A test suite for a judge.
