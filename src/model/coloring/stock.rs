//! What counting says about a limited stock of each color.
//!
//! A clique with as many nodes as there are colors uses each color once, however it is colored. So
//! disjoint cliques get their share up front, and the other nodes compete for the rest.
//!
//! Invariant: `left` is the stock less the cliques' share and what the other settled nodes have.
//!
//! Finding the cliques takes O(colors * degree^2) for each node. A color that runs out costs one
//! walk over the nodes, and a recoloring of each that had it.

use super::witness::Witness;
use super::{Color, ColorSet, Palette, UNCOLORED};
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::model::lists::Lists;

pub(super) struct Stock {
    /// Of each color, for the nodes outside the cliques.
    left: Vec<usize>,
    in_clique: Vec<bool>,
    /// Colors that have run out, but are still allowed to some nodes.
    spent: ColorSet,
}

impl Stock {
    /// `None` if counting shows that the stock cannot suffice.
    pub(super) fn new(graph: &Lists, palette: Palette, meter: &mut Meter) -> Result<Option<Self>> {
        if palette.is_short_of(graph.len()) {
            return Ok(None);
        }
        let mut in_clique = vec![false; graph.len()];
        let mut left = usize::MAX;
        if let Some(stock) = palette.stock.filter(|&stock| stock < graph.len()) {
            // There are at most `nodes / colors` cliques, which the stock was just found to cover.
            left = stock - mark_cliques(graph, palette.colors, &mut in_clique, meter)?;
        }
        let spent = if left == 0 { palette.all() } else { 0 };
        Ok(Some(Self { left: vec![left; palette.colors], in_clique, spent }))
    }

    /// Books `color` for `node`. Returns false if there is none left.
    pub(super) fn take(&mut self, node: usize, color: Color) -> bool {
        if self.in_clique[node] {
            return true;
        }
        let Some(left) = self.left[usize::from(color)].checked_sub(1) else { return false };
        self.left[usize::from(color)] = left;
        self.spent |= ColorSet::from(left == 0) << color;
        true
    }

    /// Forbids the colors that have run out, and mends the witness. Returns false if it cannot be.
    pub(super) fn withdraw_spent_colors(
        &mut self,
        witness: &mut Witness<'_>,
        meter: &mut Meter,
    ) -> Result<bool> {
        let spent = std::mem::take(&mut self.spent);
        if spent == 0 {
            return Ok(true);
        }
        for node in
            (0..witness.graph.len()).filter(|&node| !witness.settled[node] && !self.in_clique[node])
        {
            witness.allowed[node] &= !spent;
            if spent >> witness.colors[node] & 1 == 1 {
                witness.colors[node] = UNCOLORED;
            }
        }
        for node in 0..witness.graph.len() {
            if witness.colors[node] == UNCOLORED
                && !witness.recolor(node, witness.allowed[node], meter)?
            {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// Greedily marks disjoint cliques of `size` nodes, and counts them.
fn mark_cliques(
    graph: &Lists,
    size: usize,
    marked: &mut [bool],
    meter: &mut Meter,
) -> Result<usize> {
    let (mut cliques, mut clique) = (0, Vec::new());
    for node in 0..graph.len() {
        if marked[node] {
            continue;
        }
        clique.clear();
        clique.push(node as u32);
        for &other in graph[node].iter().filter(|&&other| !marked[other as usize]) {
            meter.tick(graph[other as usize].len())?;
            if clique.len() < size
                && clique.iter().all(|member| graph[other as usize].contains(member))
            {
                clique.push(other);
            }
        }
        if clique.len() == size {
            clique.iter().for_each(|&member| marked[member as usize] = true);
            cliques += 1;
        }
    }
    Ok(cliques)
}
