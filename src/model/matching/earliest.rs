//! The maximum matching whose covered nodes come first: the greedy basis of the matching matroid.
//!
//! By Gallai and Edmonds, the avoidable nodes fall into connected *groups*. In a maximum matching
//! each group either has a *holder*, an outside node that is matched into it, or has one free
//! node, which may be any: best its last. So what is left to choose is which groups go without.
//!
//! Going backward through the groups, each is given up if its holder can move to another group,
//! that one's holder to a third, and so on to a group without one.
//!
//! Invariant: the groups that a failed search has met lead to no group without a holder, and never
//! will. So all failures together cost O(edges). A success costs that much at worst, but far less
//! when a free node is near, so the free nodes are first sunk toward the end.

use std::collections::BinaryHeap;

use super::forest::Label;
use super::{Graph, Matcher, NONE, Node};
use crate::base::error::Result;
use crate::base::work::Meter;

/// Sinking takes about so many steps for each avoidable node.
const SINKING_EFFORT: usize = 4;

/// A group is named by its last node, and only that node's entry has a holder and a suitor.
#[derive(Clone, Copy)]
struct Entry {
    /// `NONE` for a node that is not avoidable.
    group: Node,
    holder: Node,
    /// The node that would move to this group. It stays set where no search need go again.
    suitor: Node,
}

impl Matcher {
    /// After [`Self::complete`]: changes to a maximum matching whose set of covered nodes is
    /// lexicographically first. [`Self::avoidable`] means nothing afterward.
    pub(crate) fn prefer_earlier(&mut self, graph: impl Graph, meter: &mut Meter) -> Result<()> {
        self.sink_free_nodes(graph, meter)?;
        let mut entries = self.groups(graph, meter)?;
        let mut met = Vec::new();
        for last in (0..entries.len() as Node).rev() {
            meter.tick(1)?;
            let Entry { group, suitor, .. } = entries[last as usize];
            if group == last
                && suitor == NONE
                && self.move_holder(graph, last, &mut entries, &mut met, meter)?
            {
                self.unpair(last);
                self.slots[last as usize].label = Label::ABSENT;
            }
        }
        // A group that has changed hands is yet to be matched anew inside.
        for slot in self.slots.iter_mut().filter(|slot| slot.label != Label::ABSENT) {
            slot.label = Label::OUTSIDE;
        }
        self.complete(graph, meter)
    }

    /// Moves each free node to the latest node that a short search finds, along an alternating
    /// path. No answer depends on this.
    fn sink_free_nodes(&mut self, graph: impl Graph, meter: &mut Meter) -> Result<()> {
        let avoidable = (0..).zip(&self.slots).filter(|(_, slot)| slot.label.is_even());
        let effort = SINKING_EFFORT * avoidable.clone().count();
        let free: Vec<Node> =
            avoidable.filter(|(_, slot)| slot.mate == NONE).map(|(node, _)| node).collect();
        let mut before = vec![NONE; self.slots.len()];
        let (mut met, mut latest_first) = (Vec::new(), BinaryHeap::new());
        for &root in free.iter().rev() {
            let mut latest = root;
            latest_first.push(root);
            while met.len() <= effort / free.len()
                && let Some(node) = latest_first.pop()
            {
                for other in graph.around(node) {
                    meter.tick(2)?;
                    let (label, next) =
                        (self.slots[other as usize].label, self.slots[other as usize].mate);
                    if !label.is_even() && next != NONE && before[next as usize] == NONE {
                        before[next as usize] = node;
                        latest = latest.max(next);
                        latest_first.push(next);
                        met.push(next);
                    }
                }
            }
            let mut moving = std::mem::replace(&mut self.slots[latest as usize].mate, NONE);
            while latest != root {
                latest = before[latest as usize];
                let next = self.slots[latest as usize].mate;
                self.pair(latest, moving);
                moving = next;
            }
            latest_first.clear();
            met.drain(..).for_each(|node| before[node as usize] = NONE);
        }
        Ok(())
    }

    fn groups(&self, graph: impl Graph, meter: &mut Meter) -> Result<Vec<Entry>> {
        let is_avoidable = |node: Node| self.slots[node as usize].label.is_even();
        let mut entries = vec![Entry { group: NONE, holder: NONE, suitor: NONE }; self.slots.len()];
        let mut waiting = Vec::new();
        for last in (0..entries.len() as Node).rev().filter(|&node| is_avoidable(node)) {
            if entries[last as usize].group == NONE {
                entries[last as usize].group = last;
                waiting.push(last);
            }
            while let Some(node) = waiting.pop() {
                if let Some(holder) = self.mate(node).filter(|&mate| !is_avoidable(mate)) {
                    entries[last as usize].holder = holder;
                }
                for other in graph.around(node) {
                    meter.tick(1)?;
                    if is_avoidable(other) && entries[other as usize].group == NONE {
                        entries[other as usize].group = last;
                        waiting.push(other);
                    }
                }
            }
        }
        Ok(entries)
    }

    /// Leaves the group `start` without a holder if that can be done, by breadth-first search.
    /// Either way, later searches pass it over. `met` is scratch space.
    fn move_holder(
        &mut self,
        graph: impl Graph,
        start: Node,
        entries: &mut [Entry],
        met: &mut Vec<Node>,
        meter: &mut Meter,
    ) -> Result<bool> {
        entries[start as usize].suitor = start;
        met.clear();
        met.push(start);
        let mut next = 0;
        let mut group = loop {
            let Some(&group) = met.get(next) else { return Ok(false) };
            next += 1;
            let holder = entries[group as usize].holder;
            if holder == NONE {
                break group;
            }
            for other in graph.around(holder) {
                meter.tick(1)?;
                let group = entries[other as usize].group;
                if group != NONE && entries[group as usize].suitor == NONE {
                    entries[group as usize].suitor = holder;
                    met.push(group);
                }
            }
        };
        while group != start {
            let suitor = entries[group as usize].suitor;
            let left = entries[self.slots[suitor as usize].mate as usize].group;
            let door = graph.around(suitor).find(|&other| entries[other as usize].group == group);
            let door = door.expect("a suitor has a neighbor in its group");
            self.unpair(suitor);
            self.unpair(door);
            self.pair(suitor, door);
            entries[group as usize].holder = suitor;
            group = left;
        }
        met[1..].iter().for_each(|&group| entries[group as usize].suitor = NONE);
        Ok(true)
    }

    fn unpair(&mut self, node: Node) {
        if let Some(mate) = self.mate(node) {
            (self.slots[node as usize].mate, self.slots[mate as usize].mate) = (NONE, NONE);
        }
    }
}
