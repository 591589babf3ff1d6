//! The direct encoding of graph coloring as clauses, for what inference leaves open.
//!
//! Invariant: the models are exactly the proper colorings within the stock. The clauses for cliques
//! follow from the others, but a solver would have to count to find them.
//!
//! O(colors * edges + colors^2 * nodes) clauses, which can take exponential time to solve.

use super::clique::cliques;
use super::{Color, ColorSet, Palette};
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::model::lists::Lists;
use crate::model::sat::{Cnf, Digits, Engine, Lit, Model, Naming, Oracle};

pub(super) struct ColorFormula {
    engine: Engine<'static>,
    cnf: Cnf,
    digits: Digits,
}

impl ColorFormula {
    pub(super) fn new(graph: &Lists, palette: Palette, meter: &mut Meter) -> Result<Self> {
        let full = cliques(graph, palette.colors, usize::MAX, meter)?;
        let (cnf, digits) = Cnf::build(Naming::Anonymous, meter, |cnf| {
            let digits = Digits::new(cnf, graph.len(), palette.colors, |cnf, node, color| {
                cnf.variable(
                    format_args!("n{node}={color}"),
                    format_args!("node {node} has color {color}"),
                )
            })?;
            cnf.group("color", "every node has exactly one color");
            for node in 0..graph.len() {
                cnf.clause(digits.values(node))?;
                digits.at_most_one(cnf, node)?;
            }
            cnf.group("conflict", "neighbors differ in color");
            for (node, neighbors) in graph.iter().enumerate() {
                for &other in neighbors.iter().filter(|&&other| other as usize > node) {
                    for (mine, theirs) in digits.values(node).zip(digits.values(other as usize)) {
                        cnf.clause([!mine, !theirs])?;
                    }
                }
            }
            cnf.group("clique", "as many mutual neighbors as there are colors have every color");
            for clique in full.iter() {
                for color in 0..palette.colors {
                    cnf.clause(clique.iter().map(|&node| digits.is(node as usize, color)))?;
                }
            }
            if let Some(stock) = palette.stock {
                cnf.group("stock", "no color is used beyond its stock");
                for color in 0..palette.colors {
                    let uses: Vec<Lit> =
                        (0..graph.len()).map(|node| digits.is(node, color)).collect();
                    cnf.at_most(stock, &uses, "nodes")?;
                }
            }
            Ok(digits)
        })?;
        Ok(Self { engine: Engine::new(&cnf, meter)?, cnf, digits })
    }

    /// The smallest coloring of a graph that has nodes, if it has one with the `given` colors.
    pub(super) fn smallest(
        graph: &Lists,
        palette: Palette,
        given: &[(usize, Color)],
        meter: &mut Meter,
    ) -> Result<Option<Vec<Color>>> {
        let mut formula = Self::new(graph, palette, meter)?;
        // If none is given, colors are interchangeable, so the first node can have the first.
        for &(node, color) in if given.is_empty() { &[(0, 0)] } else { given } {
            formula.engine.commit(formula.digits.is(node, color.into()));
        }
        let model = formula.digits.minimize(&formula.cnf, &mut formula.engine, meter)?;
        Ok(model.map(|model| formula.read(&model)))
    }

    /// Some coloring in which node `i` has one of `lists[i]`.
    pub(super) fn any(
        &mut self,
        lists: &[ColorSet],
        meter: &mut Meter,
    ) -> Result<Option<Vec<Color>>> {
        let mut excluded = Vec::new();
        for (node, list) in lists.iter().enumerate() {
            let colors = self.digits.values(node).enumerate();
            excluded.extend(
                colors.filter(|(color, _)| list >> color & 1 == 0).map(|(_, literal)| !literal),
            );
        }
        Ok(self.engine.solve(&excluded, meter)?.then(|| self.read(&self.engine.model())))
    }

    fn read(&self, model: &Model) -> Vec<Color> {
        (0..self.digits.len).map(|node| self.digits.read(model, node)).collect()
    }
}
