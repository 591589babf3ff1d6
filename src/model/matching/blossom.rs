//! Odd cycles of an alternating tree, shrunk by union-find as in Gabow's implementation.

use super::{NONE, Node};

/// All vectors are empty until the first odd cycle, so a bipartite graph pays nothing.
#[derive(Default)]
pub(super) struct Blossoms {
    /// Leads to the base of the outermost blossom around a node; `NONE` at a base.
    toward_base: Vec<Node>,
    /// For a node that a blossom turned from odd to even: the edge that closed that blossom.
    bridges: Vec<[Node; 2]>,
    /// For such a node: the base that it was shrunk together with, which was its mate.
    partners: Vec<Node>,
    /// Marks the bases on the way up from an edge, while their meeting point is sought.
    on_path: Vec<bool>,
    path: Vec<Node>,
}

impl Blossoms {
    pub(super) fn clear(&mut self) {
        self.toward_base.clear();
        self.bridges.clear();
    }

    #[inline]
    pub(super) fn bridge(&self, node: Node) -> Option<[Node; 2]> {
        self.bridges.get(node as usize).copied().filter(|bridge| bridge[0] != NONE)
    }

    /// Undoes all shrinking in felled trees, given the nodes that joined them as odd.
    pub(super) fn release(&mut self, odd_nodes: &[Node]) {
        for &odd in odd_nodes {
            if self.bridge(odd).is_some() {
                self.bridges[odd as usize] = [NONE; 2];
                self.toward_base[odd as usize] = NONE;
                self.toward_base[self.partners[odd as usize] as usize] = NONE;
            }
        }
    }

    #[inline]
    fn base(&mut self, mut node: Node) -> Node {
        loop {
            let parent = self.toward_base[node as usize];
            if parent == NONE {
                return node;
            }
            let grandparent = self.toward_base[parent as usize];
            if grandparent == NONE {
                return parent;
            }
            self.toward_base[node as usize] = grandparent;
            node = grandparent;
        }
    }

    /// Shrinks the cycle that `edge` closes between two even nodes of one tree, and reports the
    /// odd nodes on it, which are even from now on. Returns false if it is shrunk already.
    /// `parents` gives the even node above each odd one.
    #[inline]
    pub(super) fn shrink(
        &mut self,
        edge: [Node; 2],
        mates: &[Node],
        parents: &[Node],
        mut now_even: impl FnMut(Node),
    ) -> bool {
        if self.toward_base.is_empty() {
            self.toward_base.resize(mates.len(), NONE);
            self.bridges.resize(mates.len(), [NONE; 2]);
            self.partners.resize(mates.len(), NONE);
            self.on_path.resize(mates.len(), false);
        }
        let bases = edge.map(|end| self.base(end));
        if bases[0] == bases[1] {
            return false;
        }
        let top = self.meeting_point(bases, mates, parents);
        for mut base in bases {
            while base != top {
                let odd = mates[base as usize];
                self.toward_base[base as usize] = top;
                self.toward_base[odd as usize] = top;
                self.bridges[odd as usize] = edge;
                self.partners[odd as usize] = base;
                now_even(odd);
                base = self.base(parents[odd as usize]);
            }
        }
        true
    }

    /// The lowest base above both. The two sides climb in turn, so the cost is that of the cycle.
    fn meeting_point(
        &mut self,
        [mut one, mut other]: [Node; 2],
        mates: &[Node],
        parents: &[Node],
    ) -> Node {
        while one == NONE || !self.on_path[one as usize] {
            if one != NONE {
                self.on_path[one as usize] = true;
                self.path.push(one);
                let odd = mates[one as usize];
                one = if odd == NONE { NONE } else { self.base(parents[odd as usize]) };
            }
            std::mem::swap(&mut one, &mut other);
        }
        self.path.drain(..).for_each(|base| self.on_path[base as usize] = false);
        one
    }
}
