//! The graph of placements that conflict.

use crate::base::error::Result;
use crate::base::limits;
use crate::base::work::Meter;
use crate::family::tiling::instance::Instance;
use crate::family::tiling::rules::Tiling;
use crate::grid::Board;
use crate::model::graph_file::{Edge, GraphFile, Node};

impl Tiling {
    /// A node for each place where a tile fits, and an edge where two conflict without overlapping.
    pub(crate) fn graph(&self, board: &Board, meter: &mut Meter) -> Result<GraphFile<'_>> {
        let instance = Instance::usable(self, board, meter)?;
        let (mut edges, mut near) = (Vec::new(), Vec::new());
        // The first pass only counts, so that the limit refuses before the memory is taken.
        for storing in [false, true] {
            let mut count = 0;
            for index in 0..instance.placements.len() as u32 {
                meter.tick(instance.touching(self, index as usize, &mut near))?;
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
                let anchor = placements[index].anchor;
                let remark =
                    self.tile_of(placements[index]).name.map(char::from).into_iter().collect();
                Node {
                    name: placements[index].name().to_string(),
                    remark,
                    kind: None,
                    place: (anchor.col(), anchor.row()),
                }
            }),
            edges,
            is_pinned: false,
        })
    }
}
