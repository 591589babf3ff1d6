//! Union-find in which the smallest member names its set.
//!
//! petgraph's cannot be reused without allocating, and does not number its sets in order.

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

    /// [`Self::number`] in the memory of this partition: each member's number, and how many sets
    /// there are.
    pub(crate) fn into_numbers(self) -> (Vec<u32>, usize) {
        let (mut entries, mut sets) = (self.parent, 0);
        for member in 0..entries.len() {
            let parent = entries[member] as usize;
            entries[member] = if parent == member { sets } else { entries[parent] };
            sets += u32::from(parent == member);
        }
        (entries, sets as usize)
    }

    /// Numbers the sets in the order of their smallest members, and puts each member's number in
    /// `numbers`. Calls `found` with the smallest member of each set, and returns how many there are.
    #[inline]
    pub(crate) fn number(&self, numbers: &mut Vec<u32>, mut found: impl FnMut(usize)) -> usize {
        numbers.clear();
        let mut sets = 0;
        for (member, &parent) in self.parent.iter().enumerate() {
            if parent as usize == member {
                found(member);
                numbers.push(sets);
                sets += 1;
            } else {
                numbers.push(numbers[parent as usize]);
            }
        }
        sets as usize
    }
}
