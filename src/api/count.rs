//! Counting and listing tilings.
