//! Several tilings side by side.
