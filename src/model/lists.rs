//! Many short lists of numbers in one allocation (compressed sparse rows).

use std::ops::{Index, Range};

#[derive(Clone, Debug, Default)]
pub(crate) struct Lists {
    items: Vec<u32>,
    ends: Vec<u32>,
}

impl Lists {
    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    /// The lengths of all lists, added up.
    pub(crate) fn total(&self) -> usize {
        self.items.len()
    }

    /// Where list `index` lies among the entries of all lists.
    #[inline]
    pub(crate) fn range(&self, index: usize) -> Range<usize> {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        start as usize..self.ends[index] as usize
    }

    pub(crate) fn clear(&mut self) {
        self.items.clear();
        self.ends.clear();
    }

    pub(crate) fn push(&mut self, list: impl IntoIterator<Item = u32>) {
        self.items.extend(list);
        self.ends.push(self.items.len() as u32);
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &[u32]> + Clone {
        (0..self.len()).map(|index| &self[index])
    }

    /// `len` lists, where each `(list, item)` of `pairs` adds an item. Keeps their order.
    pub(crate) fn grouped(len: usize, pairs: impl Iterator<Item = (u32, u32)> + Clone) -> Self {
        let mut ends = vec![0; len];
        pairs.clone().for_each(|(list, _)| ends[list as usize] += 1);
        let mut total = 0;
        for end in &mut ends {
            total += std::mem::replace(end, total);
        }
        let mut items = vec![0; total as usize];
        pairs.for_each(|(list, item)| {
            items[ends[list as usize] as usize] = item;
            ends[list as usize] += 1;
        });
        Self { items, ends }
    }

    /// For each number below `len`, the lists that hold it.
    pub(crate) fn inverse(&self, len: usize) -> Self {
        let lists = self.iter().zip(0..);
        Self::grouped(
            len,
            lists.flat_map(|(list, index)| list.iter().map(move |&item| (item, index))),
        )
    }
}

impl Index<usize> for Lists {
    type Output = [u32];

    #[inline]
    fn index(&self, index: usize) -> &[u32] {
        &self.items[self.range(index)]
    }
}
