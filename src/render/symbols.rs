//! A grid of symbols in their tints, where no tiles are known.

use super::picture::{Paint, Square};
use crate::family::Family;

/// The square of any `symbol` that `family` reads or writes.
pub(crate) fn square_of(symbol: u8, family: &Family) -> Square {
    let place_among = |symbols: &[u8]| symbols.iter().position(|&known| known == symbol);
    let player = family.winner_symbols().and_then(|players| place_among(&players));
    let paint = match (player, place_among(&family.symbols())) {
        (Some(player), _) => Paint::Tint(player),
        _ if Some(symbol) == family.optional() => Paint::Plain,
        (_, Some(index @ 2..)) => {
            family.tiling().map_or(Paint::Tint(index - 2), |rules| rules.paint_of(symbol))
        }
        (_, Some(0)) => Paint::Blocked,
        _ => Paint::Plain,
    };
    Square::new(symbol, paint)
}
