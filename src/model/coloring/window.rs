//! A proper coloring of a large graph that is changed one small window at a time.
//!
//! One solver for a large graph costs time in all its variables for every query. To ask whether a
//! node can take a color, it is enough to look at the nodes around it. If they can be recolored
//! with the rest of the witness as it is, it can. If they cannot be even with that rest ignored,
//! it cannot. Otherwise the window widens.

use super::formula::ColorFormula;
use super::inference::Domains;
use super::{Color, ColorSet, Palette, SmallGraph};
use crate::base::error::Result;
use crate::base::limits;
use crate::base::meter::Meter;
use crate::model::lists::Lists;

/// A node that the witness leaves out for now. As a bit it is no color of any set.
pub(super) const UNCOLORED: Color = 31;
const OUTSIDE: u32 = u32::MAX;
const FIRST_WINDOW: usize = 16;

/// Invariant: each colored node has a color that it is allowed, unlike its neighbors'.
pub(super) struct Witness<'a> {
    pub graph: &'a Lists,
    palette: Palette,
    pub colors: Vec<Color>,
    /// Excludes at least the colors of settled neighbors.
    pub allowed: Vec<ColorSet>,
    /// Nodes whose color is final.
    pub settled: Vec<bool>,
    window: Window,
}

#[derive(Default)]
struct Window {
    nodes: Vec<u32>,
    /// Each node's place in `nodes`.
    places: Vec<u32>,
    graph: Lists,
    /// The colors that each node is allowed.
    allowed: Vec<ColorSet>,
    /// The same, less those of its neighbors outside.
    fitting: Vec<ColorSet>,
    small: SmallGraph,
    found: Vec<Color>,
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
            window: Window { places: vec![OUTSIDE; graph.len()], ..Window::default() },
        }
    }

    /// Changes the witness so that `node` has one of the `wanted` colors, which it must be
    /// allowed. Returns false, and changes nothing, if no coloring of the colored nodes does that.
    pub(super) fn recolor(
        &mut self,
        node: usize,
        wanted: ColorSet,
        meter: &mut Meter,
    ) -> Result<bool> {
        meter.tick(1 + self.graph[node].len())?;
        let free = self.graph[node]
            .iter()
            .fold(wanted, |free, &other| free & !(1 << self.colors[other as usize]));
        if free != 0 {
            self.colors[node] = free.trailing_zeros() as Color;
            return Ok(true);
        }
        let mut size = FIRST_WINDOW;
        loop {
            self.open_window(node, wanted, size);
            meter.tick(4 * (self.window.graph.total() + size))?;
            let verdict = match self.palette.colors {
                _ if size > SmallGraph::CAPACITY => self.window.solve(self.palette, meter)?,
                ..=3 => self.window.infer::<3>(),
                _ => self.window.infer::<{ limits::COLORS }>(),
            };
            if verdict == Some(true) {
                for (&node, &color) in self.window.nodes.iter().zip(&self.window.found) {
                    self.colors[node as usize] = color;
                }
            }
            if let Some(possible) = verdict {
                return Ok(possible);
            }
            size *= if size < SmallGraph::CAPACITY { 4 } else { 2 };
        }
    }

    /// Takes up to `size` unsettled, colored nodes into the window, breadth first from `center`.
    fn open_window(&mut self, center: usize, wanted: ColorSet, size: usize) {
        let window = &mut self.window;
        window.nodes.drain(..).for_each(|node| window.places[node as usize] = OUTSIDE);
        window.graph.clear();
        window.allowed.clear();
        window.fitting.clear();
        window.places[center] = 0;
        window.nodes.push(center as u32);
        while let Some(&node) = window.nodes.get(window.graph.len()) {
            let allowed =
                if node as usize == center { wanted } else { self.allowed[node as usize] };
            let mut fitting = allowed;
            window.graph.push(self.graph[node as usize].iter().filter_map(|&other| {
                let (color, place) =
                    (self.colors[other as usize], &mut window.places[other as usize]);
                if *place == OUTSIDE {
                    if color == UNCOLORED
                        || self.settled[other as usize]
                        || window.nodes.len() == size
                    {
                        fitting &= !(1 << color);
                        return None;
                    }
                    *place = window.nodes.len() as u32;
                    window.nodes.push(other);
                }
                Some(*place)
            }));
            window.allowed.push(allowed);
            window.fitting.push(fitting);
        }
    }
}

// Both methods say whether the center can be recolored, or `None` if this window does not tell.
impl Window {
    fn infer<const K: usize>(&mut self) -> Option<bool> {
        self.small.clear();
        for list in self.graph.iter() {
            self.small.push(list.iter().fold(0, |nodes, other| nodes | 1 << other));
        }
        let graph = self.small.neighbors();
        let fitting = Domains::<K>::listed(graph, &self.fitting);
        let mut done = fitting.and_then(|start| start.pass(graph, Some).ok());
        if done.is_none() {
            if Domains::<K>::listed(graph, &self.allowed)
                .and_then(|start| start.probed(graph))
                .is_none()
            {
                return Some(false);
            }
            done = fitting?.pass(graph, |domains| domains.probed(graph)).ok();
        }
        self.found.resize(self.nodes.len(), 0);
        done?.read(self.small.nodes(), &mut self.found);
        Some(true)
    }

    fn solve(&mut self, palette: Palette, meter: &mut Meter) -> Result<Option<bool>> {
        let mut formula = ColorFormula::new(&self.graph, palette, meter)?;
        if let Some(found) = formula.any(&self.fitting, meter)? {
            self.found = found;
            return Ok(Some(true));
        }
        Ok(formula.any(&self.allowed, meter)?.is_none().then_some(false))
    }
}
