//! Keeps a matching maximum while single nodes leave and come back.
//!
//! When a node leaves, an augmenting path can only start at its former mate, and when one comes back, only
//! at that node. So one search is enough, and it ends at the nearest free node.

use super::forest::Label;
use super::{Graph, Matcher, NONE, Node};
use crate::base::error::Result;
use crate::base::work::Meter;

impl Matcher {
    /// Clears the search trees that finding the matching has left, and keeps the matching. This must be
    /// called once before [`Self::remove`] and [`Self::restore`], whose searches expect no trees.
    pub(crate) fn forget_labels(&mut self) {
        self.blossoms.clear();
        for (slot, &chosen) in self.slots.iter_mut().zip(&self.chosen) {
            slot.label = if chosen == 1 { Label::OUTSIDE } else { Label::ABSENT };
        }
    }

    /// Takes `node` out of the subset. If every maximum matching covered it, its mate is now free, and is
    /// returned. A caller who knows that the node `is_surely_covered` saves the search for another mate.
    /// After an error nothing has changed.
    pub(crate) fn remove(
        &mut self,
        graph: impl Graph,
        node: Node,
        is_surely_covered: bool,
        meter: &mut Meter,
    ) -> Result<Option<Node>> {
        let mate = self.mate(node);
        self.set_chosen(node, false);
        let Some(mate) = mate else { return Ok(None) };
        (self.slots[node as usize].mate, self.slots[mate as usize].mate) = (NONE, NONE);
        let is_repaired = if is_surely_covered {
            Ok(false)
        } else {
            self.augment_from(graph, [mate, NONE], meter)
        };
        is_repaired.map(|is_repaired| (!is_repaired).then_some(mate)).inspect_err(|_| {
            self.set_chosen(node, true);
            self.pair(node, mate);
        })
    }

    /// Undoes the last [`Self::remove`]. `was_covered` says whether that returned a mate.
    pub(crate) fn restore(&mut self, graph: impl Graph, node: Node, was_covered: bool) {
        self.set_chosen(node, true);
        if was_covered {
            let outcome = self.augment_from(graph, [node, NONE], &mut Meter::default());
            debug_assert!(matches!(outcome, Ok(true)));
        }
    }

    pub(super) fn set_chosen(&mut self, node: Node, is_chosen: bool) {
        self.chosen[node as usize] = is_chosen.into();
        self.slots[node as usize].label = if is_chosen { Label::OUTSIDE } else { Label::ABSENT };
    }
}
