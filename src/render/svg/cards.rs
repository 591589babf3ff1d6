//! Cards of one size in rows and columns, each in a dashed frame to cut along.

use super::{Document, FAINT, GAP, MARGIN, Shelf, height, length, shelves};
use crate::render::picture::Card;

/// Two cards with boards of this width fill that of a page.
pub(super) const CARD_WIDTH: usize = 330;
const PAGE_WIDTH: usize = 760;
const PADDING: usize = 16;

pub(super) struct Deck<'a> {
    cards: Vec<Vec<Shelf<'a>>>,
    /// Of one card with its frame.
    size: [usize; 2],
    columns: usize,
}

/// The board of `card`, and then its pieces.
pub(super) fn lay_out(card: &Card) -> Vec<Shelf<'_>> {
    let mut own = shelves(std::slice::from_ref(&card.board), None, 0);
    let (width, board) = (length(&own[0]).max(CARD_WIDTH), &own[0][0].1);
    own.extend(shelves(&card.pieces, Some(board), width));
    own
}

impl<'a> Deck<'a> {
    pub(super) fn of(cards: &'a [Card]) -> Self {
        let cards = Vec::from_iter(cards.iter().map(lay_out));
        let across = cards.iter().flatten().map(length).max().unwrap_or(0) + 2 * PADDING;
        let down =
            cards.iter().map(|card| card.iter().map(height).sum()).max().unwrap_or(0) + PADDING;
        // Very many cards grow in both directions, as other pictures do.
        let page = PAGE_WIDTH.max((cards.len() * across * down / 16).isqrt());
        Self {
            columns: ((page + GAP) / (across + GAP)).max(1).min(cards.len()),
            size: [across, down],
            cards,
        }
    }

    pub(super) fn width(&self) -> usize {
        (self.columns * (self.size[0] + GAP)).saturating_sub(GAP)
    }
}

impl Document {
    pub(super) fn deck(&mut self, deck: &Deck<'_>) {
        let [across, down] = deck.size;
        for row in deck.cards.chunks(deck.columns.max(1)) {
            let top = self.y + GAP;
            for (card, left) in row.iter().zip((MARGIN..).step_by(across + GAP)) {
                self.add(format!(r#"<rect x="{left}" y="{top}" width="{across}" height="{down}" rx="12" fill="none" stroke="{FAINT}" stroke-dasharray="6 5"/>"#));
                self.y = top;
                card.iter().for_each(|shelf| self.shelf(shelf, left + PADDING));
            }
            self.y = top + down;
        }
    }
}
