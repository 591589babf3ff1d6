//! Lists tilings as one would teach it: each model of the formula is blocked in turn.

use super::Visitor;
use crate::base::error::Result;
use crate::base::limits;
use crate::base::work::Meter;
use crate::family::Settings;
use crate::family::tiling::formula::BySat;
use crate::family::tiling::instance::Instance;
use crate::family::tiling::{Coverage, Tiling};
use crate::grid::Board;
use crate::model::sat::{Engine, Lit, Oracle};

impl Tiling {
    pub(super) fn each_model(
        &self,
        board: &Board,
        distinct: bool,
        settings: &Settings,
        visit: Visitor,
        meter: &mut Meter,
    ) -> Result<()> {
        let symmetries = if distinct { self.symmetries(board, meter)? } else { Vec::new() };
        let instance = &Instance::whole(self, board, meter)?;
        let by_sat = BySat { rules: self, instance, settings };
        let fullest = if self.cover == Coverage::Most { by_sat.fullest(meter)? } else { None };
        let (cnf, variables) = by_sat.build(fullest.map(|(uncovered, _)| uncovered), meter)?;
        let (mut engine, mut literals) = (Engine::new(&cnf, meter)?, 0);
        let symbols = &variables.symbols;
        while engine.solve(&[], meter)? {
            let model = engine.model();
            let tiles = variables.decode(self, instance, &model);
            if !symmetries.iter().any(|symmetry| symmetry.has_earlier_image(&tiles))
                && !visit(tiles)?
            {
                break;
            }
            // Any other tiling lacks one of these tiles, or shows another symbol in some cell.
            let laid = variables.tiles.iter().copied().filter(|&tile| model.holds(tile));
            let shown =
                (0..symbols.len).map(|cell| symbols.is(cell, symbols.read(&model, cell).into()));
            let clause: Vec<Lit> = laid.chain(shown).map(|literal| !literal).collect();
            literals += clause.len();
            limits::check(
                literals,
                limits::LITERALS,
                "the textbook strategy",
                "literals in blocking clauses",
            )?;
            engine.add_clause(&clause);
        }
        Ok(())
    }
}
