//! Holds an input to the exact format.
