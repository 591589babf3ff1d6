//! Odd cycles of an alternating tree, shrunk by union-find as in Gabow's implementation.
//!
//! Invariant: `toward_base` leads from each node of a blossom to its base, the one node that is not
//! matched inside it. Shrinking takes amortized O(log nodes) for each node that it makes even.

use super::{NONE, Node, Slot};

/// How a blossom turned a node from odd to even.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    /// The edge that closed the blossom.
    pub bridge: [Node; 2],
    /// The node's parent and its mate while it was odd.
    pub parent: Node,
    partner: Node,
}

#[derive(Clone, Copy)]
struct Member {
    /// Leads to the base of the outermost blossom around the node; `NONE` at a base.
    toward_base: Node,
    /// An index into `turns`, `NONE`, or `ON_PATH` for a base while a meeting point is sought.
    turn: u32,
}

const ALONE: Member = Member { toward_base: NONE, turn: NONE };
const ON_PATH: u32 = NONE - 1;

/// All is empty until the first odd cycle, so a bipartite graph pays nothing.
#[derive(Clone, Default)]
pub(super) struct Blossoms {
    members: Vec<Member>,
    turns: Vec<Turn>,
    /// Entries of `turns` that felled trees have left.
    spare: Vec<u32>,
    path: Vec<Node>,
}

impl Blossoms {
    pub(super) fn clear(&mut self) {
        self.members.clear();
        self.turns.clear();
        self.spare.clear();
    }

    #[inline]
    pub(super) fn turn(&self, node: Node) -> Option<Turn> {
        self.turns.get(self.members.get(node as usize)?.turn as usize).copied()
    }

    /// Undoes all shrinking in felled trees, given the nodes that joined them as odd.
    pub(super) fn release(&mut self, odd_nodes: &[Node]) {
        if self.members.is_empty() {
            return;
        }
        for &odd in odd_nodes {
            if let Some(turn) = self.turn(odd) {
                self.spare.push(self.members[odd as usize].turn);
                self.members[odd as usize] = ALONE;
                self.members[turn.partner as usize] = ALONE;
            }
        }
    }

    #[inline]
    fn base(&mut self, mut node: Node) -> Node {
        loop {
            let parent = self.members[node as usize].toward_base;
            if parent == NONE {
                return node;
            }
            let grandparent = self.members[parent as usize].toward_base;
            if grandparent == NONE {
                return parent;
            }
            self.members[node as usize].toward_base = grandparent;
            node = grandparent;
        }
    }

    /// Shrinks the cycle that `edge` closes between two even nodes of one tree, and reports the
    /// odd nodes on it, which are even from now on. Returns false if it is shrunk already.
    #[inline]
    pub(super) fn shrink(
        &mut self,
        edge: [Node; 2],
        slots: &mut [Slot],
        mut now_even: impl FnMut(Node, &mut Slot),
    ) -> bool {
        if self.members.is_empty() {
            self.members.resize(slots.len(), ALONE);
        }
        let bases = edge.map(|end| self.base(end));
        if bases[0] == bases[1] {
            return false;
        }
        let top = self.meeting_point(bases, slots);
        for mut base in bases {
            while base != top {
                let odd = slots[base as usize].mate;
                let turn = Turn {
                    bridge: edge,
                    parent: slots[odd as usize].label.parent(),
                    partner: base,
                };
                let index = self.spare.pop().unwrap_or_else(|| {
                    self.turns.push(turn);
                    self.turns.len() as u32 - 1
                });
                self.turns[index as usize] = turn;
                self.members[base as usize].toward_base = top;
                self.members[odd as usize] = Member { toward_base: top, turn: index };
                now_even(odd, &mut slots[odd as usize]);
                base = self.base(turn.parent);
            }
        }
        true
    }

    /// The lowest base above both. The two sides climb in turn, so the cost is that of the cycle.
    fn meeting_point(&mut self, [mut one, mut other]: [Node; 2], slots: &[Slot]) -> Node {
        while one == NONE || self.members[one as usize].turn != ON_PATH {
            if one != NONE {
                self.members[one as usize].turn = ON_PATH;
                self.path.push(one);
                let odd = slots[one as usize].mate;
                one =
                    if odd == NONE { NONE } else { self.base(slots[odd as usize].label.parent()) };
            }
            std::mem::swap(&mut one, &mut other);
        }
        self.path.drain(..).for_each(|base| self.members[base as usize].turn = NONE);
        one
    }
}
