//! The witness: a proper coloring of a large graph, which is changed by local repair.
//!
//! One solver for a large graph costs time in all its variables for every query. To ask whether a
//! node can take a color, it is mostly enough to look at the nodes around it. The
//! [plan](super::plan) says which repairs are tried, and how widely.
//!
//! Invariant: each colored node has a color that it is allowed, unlike its neighbors'.
//!
//! A question costs O(degree) if a wanted color is free, and else depends on how far its effects
//! reach. At worst the window is the whole graph.

use super::tabu::TabuSearch;
use super::window::{Whole, Window};
use super::{Color, ColorSet, Palette, UNCOLORED};
use crate::base::error::Result;
use crate::base::work::{Meter, Outcome};
use crate::model::lists::Lists;

pub(super) struct Witness<'a> {
    pub graph: &'a Lists,
    pub palette: Palette,
    pub colors: Vec<Color>,
    /// Excludes at least the colors of settled neighbors.
    pub allowed: Vec<ColorSet>,
    /// Nodes whose color is final.
    pub settled: Vec<bool>,
    window: Window,
    tabu: TabuSearch,
}

impl<'a> Witness<'a> {
    /// A witness that colors nothing yet.
    pub(super) fn new(graph: &'a Lists, colors: usize) -> Self {
        let palette = Palette { colors, stock: None };
        Self {
            graph,
            palette,
            colors: vec![UNCOLORED; graph.len()],
            allowed: vec![palette.all(); graph.len()],
            settled: vec![false; graph.len()],
            window: Window::default(),
            tabu: TabuSearch::new(),
        }
    }

    /// Before any node is colored: allows each node in `given` only its color, and its neighbors only
    /// the others, and so on from each that is left with one. Returns a node that is left with none.
    pub(super) fn restrict(
        &mut self,
        given: &[(usize, Color)],
        meter: &mut Meter,
    ) -> Result<Option<usize>> {
        let mut pending = Vec::from_iter(given.iter().map(|&(node, color)| (node, 1 << color)));
        while let Some((node, colors)) = pending.pop() {
            meter.tick(1)?;
            let left: ColorSet = self.allowed[node] & colors;
            if left == 0 {
                return Ok(Some(node));
            } else if std::mem::replace(&mut self.allowed[node], left) != left
                && left.is_power_of_two()
            {
                pending.extend(self.graph[node].iter().map(|&other| (other as usize, !left)));
            }
        }
        Ok(None)
    }

    /// Gives `node` the first of the `wanted` colors that no neighbor has, if there is one.
    pub(super) fn take_free_color(&mut self, node: usize, wanted: ColorSet) -> bool {
        let taken = self.graph[node].iter().map(|&other| self.colors[other as usize]);
        let free = taken.fold(wanted, |free, color| free & !(1 << color));
        if free != 0 {
            self.colors[node] = free.trailing_zeros() as Color;
        }
        free != 0
    }

    /// Gives `center` a color that it is allowed, if tabu search can within so many `moves`.
    pub(super) fn by_tabu_search(
        &mut self,
        center: usize,
        moves: usize,
        meter: &mut Meter,
    ) -> Result<Outcome<()>> {
        let Self { tabu, graph, allowed, colors, .. } = self;
        let is_proper = tabu.recolor(graph, allowed, colors, center, moves, meter)?;
        Ok(Outcome::of_heuristic(is_proper.then_some(())))
    }

    /// Gives `center` a color that it is allowed, if the window of `size` around it can.
    pub(super) fn ask_window(
        &mut self,
        center: usize,
        size: usize,
        meter: &mut Meter,
    ) -> Result<Outcome<()>> {
        let Self { graph, colors, allowed, settled, window, .. } = self;
        window.open(Whole { graph, colors, allowed, settled }, center, size);
        let verdict = self.window.verdict(size, self.palette, meter)?;
        if verdict == Outcome::Found(()) {
            for (&node, &color) in self.window.nodes.iter().zip(&self.window.found) {
                self.colors[node as usize] = color;
            }
        }
        Ok(verdict)
    }
}
