//! The files that a board's model can be written as.

/// A kind of file for [`Rules::encode`](crate::Rules::encode).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ModelFormat {
    /// A tiling's complete formula, as DIMACS CNF.
    Cnf,
    /// The same, with each clause put into words.
    AnnotatedCnf,
    /// A tiling's formula and the textbook strategy's queries, as incremental CNF.
    Icnf,
    /// A tiling's exact cover matrix, as Knuth's DLX programs read it.
    Dlx,
    /// A DIMACS graph of the open cells, the territories, or the placements that touch.
    Edge,
    /// The same graph for Graphviz.
    Dot,
}

impl ModelFormat {
    pub(crate) fn extension(self) -> &'static str {
        match self {
            Self::Cnf | Self::AnnotatedCnf => "cnf",
            Self::Icnf => "icnf",
            Self::Dlx => "dlx",
            Self::Edge => "edge",
            Self::Dot => "dot",
        }
    }

    pub(crate) fn is_graph(self) -> bool {
        matches!(self, Self::Edge | Self::Dot)
    }
}
