//! Lists tilings as one would teach it: each model of the formula is blocked in turn.

use super::BySat;
use crate::base::error::Result;
use crate::base::limits;
use crate::base::work::Meter;
use crate::family::tiling::instance::Permutation;
use crate::family::tiling::rules::Coverage;
use crate::family::tiling::solution::Tiles;
use crate::model::sat::{Engine, Lit, Oracle};

impl BySat<'_> {
    /// Hands `visit` each tiling that comes before its images under `symmetries`, for as long as it
    /// returns true.
    pub(crate) fn each(
        self,
        symmetries: &[Permutation],
        visit: &mut dyn FnMut(Tiles) -> Result<bool>,
        meter: &mut Meter,
    ) -> Result<()> {
        let Self { rules, instance, .. } = self;
        let has_earlier_image = |tiles: &Tiles, symmetry: &Permutation| {
            instance.image(tiles, symmetry).iter().lt(tiles.iter())
        };
        let fullest = if rules.cover == Coverage::Most { self.fullest(meter)? } else { None };
        let (cnf, variables) = self.build(fullest.map(|(uncovered, _)| uncovered), meter)?;
        let (mut engine, mut literals) = (Engine::new(&cnf, meter)?, 0);
        let symbols = &variables.symbols;
        while engine.solve(&[], meter)? {
            let model = engine.model();
            let tiles = variables.decode(rules, instance, &model);
            if !symmetries.iter().any(|symmetry| has_earlier_image(&tiles, symmetry))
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
