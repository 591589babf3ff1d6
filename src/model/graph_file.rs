//! An undirected graph as a DIMACS `edge` file, or for Graphviz.

use std::io::{self, Write};

use super::comment::write_comment;
use crate::base::error::one_line;

pub(crate) struct Node {
    /// Unique, and without spaces.
    pub name: String,
    /// What else there is to say about it.
    pub remark: String,
    /// Which of two kinds it is, if there are kinds.
    pub kind: Option<bool>,
    /// Where to draw it, as x and y with y growing downward.
    pub place: (usize, usize),
}

pub(crate) struct Edge {
    pub ends: [u32; 2],
    pub marked: bool,
}

pub(crate) struct GraphFile<'a> {
    /// The first is the title.
    pub comments: Vec<String>,
    pub nodes: usize,
    pub node: Box<dyn Fn(usize) -> Node + 'a>,
    pub edges: Vec<Edge>,
    /// Whether Graphviz must keep the nodes in their places. Otherwise it finds better ones.
    pub is_pinned: bool,
}

impl GraphFile<'_> {
    pub(crate) fn write_dimacs(&self, output: &mut impl Write) -> io::Result<()> {
        self.comments.iter().try_for_each(|comment| write_comment(output, comment))?;
        for index in 0..self.nodes {
            let Node { name, remark, .. } = (self.node)(index);
            write_comment(output, &format!("node {} {name} {remark}", index + 1))?;
        }
        writeln!(output, "p edge {} {}", self.nodes, self.edges.len())?;
        self.edges.iter().try_for_each(|Edge { ends: [one, other], .. }| {
            writeln!(output, "e {} {}", one + 1, other + 1)
        })
    }

    pub(crate) fn write_dot(&self, output: &mut impl Write) -> io::Result<()> {
        writeln!(output, "graph model {{")?;
        let caption: Vec<String> = self.comments.iter().map(|line| escape(line)).collect();
        writeln!(
            output,
            "  graph [layout=neato, overlap=scale, fontname=Helvetica, label=\"{}\"];",
            caption.join("\\n")
        )?;
        writeln!(
            output,
            "  node [style=filled, fillcolor=white, fontname=Helvetica, fontsize=10, margin=0.03];"
        )?;
        writeln!(output, "  edge [color=\"#808080\"];")?;
        for index in 0..self.nodes {
            let Node { name, remark, kind, place: (x, y) } = (self.node)(index);
            let lines = [name, remark]
                .into_iter()
                .filter(|line| !line.is_empty())
                .map(|line| escape(&line));
            write!(
                output,
                "  n{} [label=\"{}\"",
                index + 1,
                lines.collect::<Vec<_>>().join("\\n")
            )?;
            match kind {
                Some(true) => write!(output, ", shape=box, fillcolor=\"#8fcdf0\"")?,
                Some(false) => write!(output, ", fillcolor=\"#f2c366\"")?,
                None => {}
            }
            if self.is_pinned {
                write!(output, ", pos=\"{x},{}!\"", -(y as i64))?;
            }
            writeln!(output, "];")?;
        }
        for Edge { ends: [one, other], marked } in &self.edges {
            let style = if *marked { " [color=black, penwidth=4]" } else { "" };
            writeln!(output, "  n{} -- n{}{style};", one + 1, other + 1)?;
        }
        writeln!(output, "}}")
    }
}

/// `text` for a quoted DOT label, where backslashes and HTML entities have meanings.
fn escape(text: &str) -> String {
    // Graphviz refuses very long strings.
    let shortened: String = text.chars().take(200).collect();
    one_line(&shortened).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}
