//! The textbook's answer to each question. Tilings are listed by blocking one model after another, and counted by
//! listing them.

use std::sync::Arc;

use num_bigint::BigUint;

use super::solve;
use crate::base::error::Result;
use crate::base::limits;
use crate::base::work::{Meter, Method};
use crate::family::Pick;
use crate::family::tiling::advice::advising;
use crate::family::tiling::encode::{Form, formula};
use crate::family::tiling::instance::{Instance, Permutation, Sameness};
use crate::family::tiling::question::{BoardTask, Tiler, Visitor, Which};
use crate::family::tiling::rules::{Coverage, Tiling};
use crate::family::tiling::solution::{Tiles, Verdict};
use crate::grid::Board;
use crate::model::sat::{DimacsSolver, Engine, Lit, Oracle};

pub(crate) struct Textbook<'a> {
    pub rules: &'a Tiling,
    /// It takes the place of varisat in finding a tiling, but not in listing them.
    pub outside: Option<Arc<dyn DimacsSolver>>,
}

impl Tiler for Textbook<'_> {
    fn tile(&mut self, board: &Board, pick: Pick, meter: &mut Meter) -> Result<Verdict<Tiles>> {
        let (rules, outside) = (self.rules, self.outside.as_deref());
        advising(meter, |first, meter| {
            BoardTask { rules, board, pick, first }
                .by_bisection(&|task, most, meter| solve(task, most, outside, meter), meter)
        })
    }

    fn count(&mut self, board: &Board, which: Which, meter: &mut Meter) -> Result<BigUint> {
        let (mut found, most) = (0, which.at_most.unwrap_or(u64::MAX));
        let mut visit = |_| {
            found += 1;
            Ok(found < most.saturating_mul(which.share.of as u64))
        };
        self.list(board, which.sameness, &mut visit, meter)?;
        Ok(which.share.out_of(found.into()).min(most.into()))
    }

    /// Of each class, it visits the tiling that comes before its images.
    fn list(
        &self,
        board: &Board,
        sameness: Sameness,
        visit: Visitor,
        meter: &mut Meter,
    ) -> Result<()> {
        let (rules, mut fewest_uncovered) = (self.rules, None);
        if rules.cover == Coverage::Most {
            let fullest = Self { rules, outside: None }.tile(board, Pick::Any, meter)?;
            fewest_uncovered = fullest.ok().map(|tiles| tiles.uncovered(rules, board));
        }
        let instance = &Instance::whole(rules, board, meter)?;
        let symmetries = instance.symmetries(rules, sameness, meter)?;
        meter.begin(Method::Sat);
        let (cnf, variables) = formula(rules, instance, Form::Complete, fewest_uncovered, meter)?;
        let (mut solver, symbols, mut literals) = (Engine::new(&cnf, meter)?, variables.symbols, 0);
        while solver.solve(&[], meter)? {
            let model = solver.model();
            let tiles = variables.decode(rules, instance, &model);
            let is_earlier =
                |symmetry: &Permutation| instance.image(&tiles, symmetry).iter().lt(tiles.iter());
            if !symmetries.iter().any(is_earlier) && !visit(tiles)? {
                break;
            }
            // Any other tiling lacks one of these tiles, or shows another symbol in some cell.
            let laid = variables.tiles.iter().copied().filter(|&tile| model.holds(tile));
            let shown =
                (0..symbols.len).map(|cell| symbols.is(cell, symbols.read(&model, cell).into()));
            let clause: Vec<Lit> = laid.chain(shown).map(|literal| !literal).collect();
            literals += clause.len();
            let parts = "literals in blocking clauses";
            limits::check(literals, limits::LITERALS, "the textbook strategy", parts)?;
            solver.add_clause(&clause);
        }
        Ok(())
    }
}
