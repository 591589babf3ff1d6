//! Union-find in which the smallest member names its set.
//!
//! petgraph's cannot be reused without allocating, and does not number its sets in order.

use super::lists::Lists;

/// The connected components of a hypergraph, each as its nodes and its edges.
pub(crate) struct Components {
    nodes: Lists,
    edges: Lists,
}

impl Components {
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&[u32], &[u32])> {
        self.nodes.iter().zip(self.edges.iter())
    }
}

#[derive(Default)]
pub(crate) struct Partition {
    /// Never larger than the member itself.
    parent: Vec<u32>,
}

impl Partition {
    pub(crate) fn new(members: usize) -> Self {
        Self { parent: (0..members as u32).collect() }
    }

    /// Amortized O(log n), by path halving.
    #[inline]
    pub(crate) fn find(&mut self, mut member: u32) -> u32 {
        while self.parent[member as usize] != member {
            let grandparent = self.parent[self.parent[member as usize] as usize];
            self.parent[member as usize] = grandparent;
            member = grandparent;
        }
        member
    }

    #[inline]
    pub(crate) fn join(&mut self, one: u32, other: u32) {
        let (one, other) = (self.find(one), self.find(other));
        self.parent[one.max(other) as usize] = one.min(other);
    }

    /// Numbers the sets in the order of their smallest members. Gives each member's number, and how
    /// many sets there are.
    pub(crate) fn into_numbers(self) -> (Vec<u32>, usize) {
        let (mut entries, mut sets) = (self.parent, 0);
        for member in 0..entries.len() {
            let parent = entries[member] as usize;
            entries[member] = if parent == member { sets } else { entries[parent] };
            sets += u32::from(parent == member);
        }
        (entries, sets as usize)
    }

    /// Groups the ascending `nodes` by their sets, and with them `edges`, each of which comes after one
    /// of its nodes. Sets without any of `nodes` are left out.
    pub(crate) fn into_components(
        self,
        nodes: impl Iterator<Item = u32> + Clone,
        edges: impl Iterator<Item = (u32, u32)> + Clone,
    ) -> Components {
        let (sets, set_count) = self.into_numbers();
        let (mut numbers, mut count) = (vec![u32::MAX; set_count], 0);
        for node in nodes.clone() {
            let number = &mut numbers[sets[node as usize] as usize];
            *number = count.min(*number);
            count = count.max(*number + 1);
        }
        let of = |node: u32| numbers[sets[node as usize] as usize];
        Components {
            nodes: Lists::grouped(count as usize, nodes.map(|node| (of(node), node))),
            edges: Lists::grouped(count as usize, edges.map(|(node, edge)| (of(node), edge))),
        }
    }
}
