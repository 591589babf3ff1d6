//! Boards that reach the extremes.
