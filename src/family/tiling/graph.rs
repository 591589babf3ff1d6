//! The graphs of placements and of cells that conflict: for a file, and for cliques in them.

use super::Tiling;
use super::instance::Instance;
use crate::base::error::Result;
use crate::base::limits;
use crate::base::work::Meter;
use crate::grid::Board;
use crate::model::coloring::oversized_clique;
use crate::model::graph_file::{Edge, GraphFile, Node};
use crate::model::lists::Lists;

impl Tiling {
    /// Puts the placements that conflict with number `index`, and do not overlap it, in `near`,
    /// ascending. Returns the work that took.
    pub(super) fn touching(&self, instance: &Instance, index: usize, near: &mut Vec<u32>) -> usize {
        let around =
            self.cells(instance.placements[index]).flat_map(|cell| cell.around(&self.conflicts));
        let mut halo: Vec<usize> = around.filter_map(|cell| instance.find(cell)).collect();
        let work = 64 + 8 * halo.len();
        halo.sort_unstable();
        halo.dedup();
        near.clear();
        near.extend(halo.into_iter().flat_map(|cell| &instance.covering[cell]));
        let work = work + 16 * near.len();
        near.sort_unstable();
        near.dedup();
        let own = &instance.members[index];
        near.retain(|&other| {
            instance.members[other as usize].iter().all(|cell| own.binary_search(cell).is_err())
        });
        work
    }

    /// Placements, by index, that every tiling has, that all conflict with each other, and that are one
    /// more than the colors.
    pub(super) fn forced_clique(
        &self,
        instance: &Instance,
        meter: &mut Meter,
    ) -> Result<Option<Vec<u32>>> {
        let needs_it = |&cell: &u32| {
            instance.covering[cell as usize].len() == 1
                && !instance.may_stay_uncovered(cell as usize)
        };
        let is_forced = |index: usize| instance.members[index].iter().any(needs_it);
        let (mut graph, mut near) = (Lists::default(), Vec::new());
        for index in 0..instance.placements.len() {
            if is_forced(index) {
                meter.tick(self.touching(instance, index, &mut near))?;
            }
            graph.push(near.drain(..).filter(|&other| is_forced(other as usize)));
        }
        oversized_clique(&graph, self.colors.len(), meter)
    }

    /// Whether more cells all conflict with each other than one tile of each color can cover.
    pub(super) fn has_crowded_cells(&self, instance: &Instance, meter: &mut Meter) -> Result<bool> {
        let (mut graph, is_needed) =
            (Lists::default(), |&cell: &usize| !instance.may_stay_uncovered(cell));
        for (index, cell) in instance.cells.iter().enumerate() {
            meter.tick(16 * self.conflicts.len())?;
            let near = cell.around(&self.conflicts).filter_map(|other| instance.find(other));
            graph.push(
                near.filter(|other| is_needed(other) && is_needed(&index))
                    .map(|other| other as u32),
            );
            limits::check(
                graph.total() / 2,
                limits::EDGES,
                "the graph of conflicting cells",
                "edges",
            )?;
        }
        Ok(oversized_clique(&graph, self.colors.len() * self.areas()[1], meter)?.is_some())
    }

    /// A node for each place where a tile fits, and an edge where two conflict without overlapping.
    pub(crate) fn graph(&self, board: &Board, meter: &mut Meter) -> Result<GraphFile<'_>> {
        let instance = Instance::usable(self, board, meter)?;
        let (mut edges, mut near) = (Vec::new(), Vec::new());
        // The first pass only counts, so that the limit refuses before the memory is taken.
        for storing in [false, true] {
            let mut count = 0;
            for index in 0..instance.placements.len() as u32 {
                meter.tick(self.touching(&instance, index as usize, &mut near))?;
                near.retain(|&other| other > index);
                count += near.len();
                limits::check(count, limits::EDGES, "the graph", "edges")?;
                edges.extend(
                    near.iter()
                        .filter(|_| storing)
                        .map(|&other| Edge { ends: [index, other], marked: false }),
                );
            }
        }
        let placements = instance.placements;
        let about = "Nodes are the places where a tile fits; edges join those that touch without overlapping.";
        Ok(GraphFile {
            comments: vec![about.into()],
            nodes: placements.len(),
            node: Box::new(move |index| {
                let remark =
                    self.tile_of(placements[index]).name.map(char::from).into_iter().collect();
                Node { name: placements[index].name().to_string(), remark, kind: None, place: None }
            }),
            edges,
        })
    }
}
