//! `count` and `enumerate`.
