//! A window: the nodes around a center, cut out of a large graph to be recolored by themselves.
//!
//! Invariant: a verdict on the window holds for the whole graph. If the window can be colored with
//! the nodes outside as they are, so can the graph. If it cannot be even with those ignored, neither
//! can the graph. In between there is no verdict.
//!
//! Opening costs O(edges of the window). Up to 64 nodes get inference, and more get a formula.

use super::formula::ColorFormula;
use super::inference::Domains;
use super::{Color, ColorSet, Palette, SmallGraph, UNCOLORED};
use crate::base::error::Result;
use crate::base::limits;
use crate::base::work::{Meter, Outcome};
use crate::model::lists::Lists;

const OUTSIDE: u32 = u32::MAX;

/// What a window is cut from. The slices have an entry for each node.
pub(super) struct Whole<'a> {
    pub graph: &'a Lists,
    pub colors: &'a [Color],
    pub allowed: &'a [ColorSet],
    pub settled: &'a [bool],
}

#[derive(Default)]
pub(super) struct Window {
    /// The center comes first.
    pub nodes: Vec<u32>,
    /// Each node's place in `nodes`.
    places: Vec<u32>,
    graph: Lists,
    /// The colors that each node is allowed.
    allowed: Vec<ColorSet>,
    /// The same, less those of its neighbors outside.
    fitting: Vec<ColorSet>,
    small: SmallGraph,
    /// After the verdict that it can be colored: a color for each of `nodes`.
    pub found: Vec<Color>,
}

impl Window {
    /// Takes in up to `size` unsettled, colored nodes, breadth first from `center`.
    pub(super) fn open(&mut self, whole: Whole<'_>, center: usize, size: usize) {
        self.places.resize(whole.graph.len(), OUTSIDE);
        self.nodes.drain(..).for_each(|node| self.places[node as usize] = OUTSIDE);
        self.graph.clear();
        self.allowed.clear();
        self.fitting.clear();
        self.places[center] = 0;
        self.nodes.push(center as u32);
        while let Some(&node) = self.nodes.get(self.graph.len()) {
            let allowed = whole.allowed[node as usize];
            let mut fitting = allowed;
            self.graph.push(whole.graph[node as usize].iter().filter_map(|&other| {
                let (color, place) =
                    (whole.colors[other as usize], &mut self.places[other as usize]);
                if *place == OUTSIDE {
                    if color == UNCOLORED
                        || whole.settled[other as usize]
                        || self.nodes.len() == size
                    {
                        fitting &= !(1 << color);
                        return None;
                    }
                    *place = self.nodes.len() as u32;
                    self.nodes.push(other);
                }
                Some(*place)
            }));
            self.allowed.push(allowed);
            self.fitting.push(fitting);
        }
    }

    /// Whether the graph can be colored with the center, as far as this window tells.
    /// It was opened with `size`.
    pub(super) fn verdict(
        &mut self,
        size: usize,
        palette: Palette,
        meter: &mut Meter,
    ) -> Result<Outcome<()>> {
        meter.tick(4 * (self.graph.total() + self.nodes.len()))?;
        Ok(match palette.colors {
            _ if size > meter.tuning.inference_nodes => self.solve(palette, meter)?,
            ..=3 => self.infer::<3>(),
            _ => self.infer::<{ limits::COLORS }>(),
        })
    }

    fn infer<const K: usize>(&mut self) -> Outcome<()> {
        self.small.set(&self.graph);
        let graph = self.small.neighbors();
        let fitting = Domains::<K>::listed(graph, &self.fitting);
        let mut done = fitting.and_then(|start| start.search(graph, &Some, &mut 0));
        if done.is_none() {
            if Domains::<K>::listed(graph, &self.allowed)
                .and_then(|start| start.probed(graph))
                .is_none()
            {
                return Outcome::Impossible(());
            }
            done = fitting
                .and_then(|start| start.search(graph, &|domains| domains.probed(graph), &mut 0));
        }
        self.found.resize(self.nodes.len(), 0);
        Outcome::of_heuristic(done.map(|done| done.read(self.small.nodes(), &mut self.found)))
    }

    fn solve(&mut self, palette: Palette, meter: &mut Meter) -> Result<Outcome<()>> {
        let mut formula = ColorFormula::new(&self.graph, palette, meter)?;
        if let Some(found) = formula.any(&self.fitting, meter)? {
            self.found = found;
            return Ok(Outcome::Found(()));
        }
        Ok(Outcome::of_refuter(formula.any(&self.allowed, meter)?.is_none()))
    }
}
