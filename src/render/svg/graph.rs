//! The graph of a game for a web page, with each node where its cell lies on the board.

use super::cells::color;
use super::{Document, INK, escape};
use crate::model::graph_file::{Edge, GraphFile, Node};
use crate::render::picture::Paint;
use crate::render::tints;

/// From one cell to the next.
const PITCH: usize = 44;
const RADIUS: usize = 13;
/// The graph of a board with so few rows winds from side to side, in lines of so many columns.
const FLAT: usize = 3;
const LINE: usize = 12;

/// Each node has its index in `data-node`. Boxes are the cells where the first player wins, or the
/// territories that the first player owns.
pub(crate) fn svg(graph: &GraphFile<'_>) -> String {
    let (mut document, nodes) =
        (Document::blank(), Vec::from_iter((0..graph.nodes).map(&graph.node)));
    let rows = nodes.iter().map(|node| node.place.1 + 1).max().unwrap_or(0);
    let cols = nodes.iter().map(|node| node.place.0 + 1).max().unwrap_or(0);
    let center = |node: &Node| {
        let (mut col, mut row) = node.place;
        if rows == 1 && !graph.is_pinned {
            col = nodes.partition_point(|other| other.place.0 < col);
        }
        if rows <= FLAT && cols > LINE * rows {
            let (line, along) = (col / LINE, col % LINE);
            (col, row) = (if line % 2 == 0 { along } else { LINE - 1 - along }, line * rows + row);
        }
        [col, row].map(|place| place * PITCH + PITCH / 2)
    };
    for &Edge { ends, marked } in &graph.edges {
        let [[x, y], [to_x, to_y]] =
            ends.map(|end| center(&nodes[end as usize]).map(|place| place as f64));
        let (right, down) = (to_x - x, to_y - y);
        // A long edge bends, so that it does not run through the nodes between its ends.
        let bend = if right.abs().max(down.abs()) > PITCH as f64 {
            PITCH as f64 / right.hypot(down) * 0.8
        } else {
            0.0
        };
        let (via_x, via_y) = (x.midpoint(to_x) + bend * down, y.midpoint(to_y) - bend * right);
        let style = if marked { r#"stroke-width="5""# } else { r#"opacity="0.6""# };
        document.add(format!(
            r#"<path d="M{x} {y}Q{via_x:.1} {via_y:.1} {to_x} {to_y}" fill="none" stroke="currentColor" {style}/>"#
        ));
    }
    for (index, node) in nodes.iter().enumerate() {
        let ([x, y], is_box) = (center(node), node.kind == Some(true));
        let fill = color(tints::channels(Paint::Tint(usize::from(!is_box))).unwrap_or_default());
        let (left, top, side, rounding) =
            (x - RADIUS, y - RADIUS, 2 * RADIUS, if is_box { 3 } else { RADIUS });
        document.add(format!(r#"<g data-node="{index}"><title>{}</title>"#, escape(&node.name)));
        document.add(format!(r#"<rect x="{left}" y="{top}" width="{side}" height="{side}" rx="{rounding}" fill="{fill}" stroke="{INK}"/>"#));
        document.text(
            x,
            y + 5,
            r#"font-size="14" font-weight="bold" text-anchor="middle""#,
            &node.remark,
        );
        document.add("</g>");
    }
    let size = [0, 1]
        .map(|axis| nodes.iter().map(|node| center(node)[axis] + PITCH / 2).max().unwrap_or(0));
    document.inline(
        size,
        &format!(
            r#"role="img" aria-label="A graph with {} nodes and {} edges""#,
            nodes.len(),
            graph.edges.len()
        ),
    )
}
