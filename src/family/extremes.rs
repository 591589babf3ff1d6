//! Boards that reach the extremes of each family.
