//! The graph of territories, for a file.

use petgraph::visit::EdgeRef;

use super::Conquest;
use super::territories::Territories;
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::grid::Board;
use crate::model::game::{Player, Territory};
use crate::model::graph_file::{Edge, GraphFile, Node};

impl Conquest {
    pub(crate) fn graph(&self, board: &Board, meter: &mut Meter) -> Result<GraphFile<'_>> {
        let mut territories = Territories::new(self);
        let position = territories.encode(board, meter)?;
        let ends = position
            .edge_references()
            .map(|edge| [edge.source(), edge.target()].map(|node| node.index() as u32));
        let mut edges: Vec<Edge> = ends.map(|ends| Edge { ends, marked: false }).collect();
        edges.sort_unstable_by_key(|edge| edge.ends);
        let (territories, size): (Vec<Territory>, _) =
            (position.node_weights().copied().collect(), board.size());
        Ok(GraphFile {
            comments: vec!["Nodes are the territories, each with its first cell and its owner; edges join linked ones.".into()],
            nodes: territories.len(),
            node: Box::new(move |index| {
                let Territory { owner, label } = territories[index];
                let cell = size.cell(label as usize);
                let (name, remark) = (cell.name().to_string(), char::from(self.symbol(owner)).into());
                Node { name, remark, kind: Some(owner == Player::First), place: (cell.col(), cell.row()) }
            }),
            edges,
            is_pinned: false,
        })
    }
}
