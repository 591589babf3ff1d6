//! What `--stats` reports.

use std::ops::AddAssign;

use super::method::Method;

/// Totals over the cases solved.
#[derive(Clone, Debug)]
pub(crate) struct Stats {
    pub figures: Figures,
    methods: [Record; Method::ALL.len()],
}

/// Declares each figure with its name in the report.
macro_rules! figures {
    ($($field:ident = $name:literal,)*) => {
        /// The sizes of the models, and how much was asked of them.
        #[derive(Clone, Copy, Debug, Default)]
        pub(crate) struct Figures {
            $(pub $field: usize,)*
        }

        impl Figures {
            fn named(&mut self) -> impl Iterator<Item = (&'static str, &mut usize)> {
                [$(($name, &mut self.$field),)*].into_iter()
            }
        }
    };
}

figures! {
    cases = "cases",
    cells = "cells",
    nodes = "graph nodes",
    edges = "graph edges",
    augmentations = "augmenting paths",
    blossoms = "blossoms",
    variables = "variables",
    clauses = "clauses",
    sat_queries = "SAT queries",
    positions = "positions searched",
}

/// What one method has done.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Record {
    pub steps: u64,
    /// The questions that it has answered, about whole boards or parts of them.
    pub wins: usize,
}

impl Stats {
    #[inline]
    pub(crate) fn of(&mut self, method: Method) -> &mut Record {
        &mut self.methods[method as usize]
    }

    /// A name and a value for each figure that is not 0, and for each method that has worked.
    pub(crate) fn lines(mut self) -> Vec<(&'static str, String)> {
        let figures = self.figures.named().filter(|(_, figure)| **figure > 0);
        let mut lines: Vec<_> = figures.map(|(name, figure)| (name, figure.to_string())).collect();
        for (method, Record { steps, wins }) in Method::ALL.iter().zip(self.methods) {
            if steps > 0 || wins > 0 {
                let wins = crate::base::error::counted(wins, "win");
                lines.push((method.name(), format!("{steps} steps, {wins}")));
            }
        }
        lines
    }
}

impl Default for Stats {
    fn default() -> Self {
        Self { figures: Figures::default(), methods: [Record::default(); _] }
    }
}

impl AddAssign for Stats {
    fn add_assign(&mut self, mut other: Self) {
        for ((_, own), (_, more)) in self.figures.named().zip(other.figures.named()) {
            *own += *more;
        }
        for (own, more) in self.methods.iter_mut().zip(other.methods) {
            (own.steps, own.wins) = (own.steps + more.steps, own.wins + more.wins);
        }
    }
}
