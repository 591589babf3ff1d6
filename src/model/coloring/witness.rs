//! The witness: a proper coloring of a large graph, which is changed by local repair.
//!
//! One solver for a large graph costs time in all its variables for every query. To ask whether a
//! node can take a color, it is mostly enough to look at the nodes around it. So ever wider
//! surroundings are tried: by tabu search, by coloring them afresh, and as a window.
//!
//! Invariant: each colored node has a color that it is allowed, unlike its neighbors'.
//!
//! A question costs O(degree) if a wanted color is free, and else depends on how far its effects
//! reach. At worst the window is the whole graph.

use super::tabu::TabuSearch;
use super::window::{Whole, Window};
use super::{Color, ColorSet, Palette, UNCOLORED};
use crate::base::error::Result;
use crate::base::work::{Meter, Method};
use crate::model::lists::Lists;

pub(super) struct Witness<'a> {
    pub graph: &'a Lists,
    palette: Palette,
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

    /// Changes the witness so that `node` has one of the `wanted` colors, which it must be
    /// allowed. Returns false, and changes nothing, if no coloring of the colored nodes does that.
    pub(super) fn recolor(
        &mut self,
        node: usize,
        wanted: ColorSet,
        meter: &mut Meter,
    ) -> Result<bool> {
        // A formula for a window that leaves no node out always gives a verdict.
        Ok(self.recolor_within(node, wanted, usize::MAX, meter)? == Some(true))
    }

    /// [`Self::recolor`], with windows of at most `widest` nodes. `None` if those do not tell.
    pub(super) fn recolor_within(
        &mut self,
        node: usize,
        wanted: ColorSet,
        widest: usize,
        meter: &mut Meter,
    ) -> Result<Option<bool>> {
        meter.tick(1 + self.graph[node].len())?;
        let free = self.graph[node]
            .iter()
            .fold(wanted, |free, &other| free & !(1 << self.colors[other as usize]));
        if free != 0 {
            self.colors[node] = free.trailing_zeros() as Color;
            return Ok(Some(true));
        }
        let allowed = std::mem::replace(&mut self.allowed[node], wanted);
        let tuning = meter.tuning;
        let (mut size, mut verdict) = (tuning.first_color_window, None);
        while verdict.is_none() && size <= widest {
            let is_wide = size > tuning.inference_nodes;
            if is_wide || (size > tuning.first_color_window && self.palette.colors > 3) {
                let Self { tabu, graph, allowed, colors, .. } = self;
                let moves = tuning.tabu_moves_per_node * size;
                verdict = meter.try_method(Method::TabuSearch, |meter| {
                    Ok(tabu.recolor(graph, allowed, colors, node, moves, meter)?.then_some(true))
                })?;
            }
            if verdict.is_none() && is_wide && widest == usize::MAX {
                let afresh = |meter: &mut Meter| self.color_afresh(node, size, meter);
                verdict = meter.try_method(Method::ColoringAfresh, afresh)?;
            }
            if verdict.is_none() {
                verdict = self.ask_window(node, size, meter)?;
            }
            size *= if size < tuning.inference_nodes { 4 } else { 2 };
        }
        self.allowed[node] = allowed;
        Ok(verdict)
    }

    /// Gives `center` a color that it is allowed, if the window of `size` around it can.
    pub(super) fn ask_window(
        &mut self,
        center: usize,
        size: usize,
        meter: &mut Meter,
    ) -> Result<Option<bool>> {
        self.open_window(center, size);
        let verdict = self.window.verdict(size, self.palette, meter)?;
        if verdict == Some(true) {
            for (&node, &color) in self.window.nodes.iter().zip(&self.window.found) {
                self.colors[node as usize] = color;
            }
        }
        Ok(verdict)
    }

    /// Wipes the colors far around `center`, and gives them again in order, with windows of at most
    /// `size`. A node that is being colored then has open space behind it, so small repairs do.
    ///
    /// It is for rigid graphs, in which a window that is fixed on all sides seldom has a coloring.
    pub(super) fn color_afresh(
        &mut self,
        center: usize,
        size: usize,
        meter: &mut Meter,
    ) -> Result<Option<bool>> {
        self.open_window(center, meter.tuning.afresh_per_node * size);
        let mut wiped = self.window.nodes.clone();
        wiped[1..].sort_unstable();
        // Repairs can reach past the wiped nodes. A byte a node is quickly copied.
        let kept = self.colors.clone();
        wiped.iter().for_each(|&node| self.colors[node as usize] = UNCOLORED);
        for node in wiped.into_iter().map(|node| node as usize) {
            let verdict = self.recolor_within(node, self.allowed[node], size, meter)?;
            if verdict != Some(true) {
                self.colors = kept;
                return Ok(verdict);
            }
        }
        Ok(Some(true))
    }

    fn open_window(&mut self, center: usize, size: usize) {
        let Self { graph, colors, allowed, settled, window, .. } = self;
        window.open(Whole { graph, colors, allowed, settled }, center, size);
    }
}
