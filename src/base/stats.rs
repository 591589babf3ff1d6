//! What `--stats` reports.

use std::ops::AddAssign;

/// Totals over the cases solved.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stats {
    pub cases: usize,
    pub cells: usize,
    pub nodes: usize,
    pub edges: usize,
    pub augmentations: usize,
    pub blossoms: usize,
    pub variables: usize,
    pub clauses: usize,
    pub sat_queries: usize,
    pub positions: usize,
}

impl AddAssign for Stats {
    fn add_assign(&mut self, other: Self) {
        self.cases += other.cases;
        self.cells += other.cells;
        self.nodes += other.nodes;
        self.edges += other.edges;
        self.augmentations += other.augmentations;
        self.blossoms += other.blossoms;
        self.variables += other.variables;
        self.clauses += other.clauses;
        self.sat_queries += other.sat_queries;
        self.positions += other.positions;
    }
}
