//! The number of tilings.

use std::io::Write;

use num_bigint::BigUint;

use super::encode::encode;
use super::formula::BySat;
use super::instance::Instance;
use super::matrix::{Matrix, Offered};
use super::variables::Demand;
use super::{Coverage, Tiling};
use crate::base::error::{Error, Result};
use crate::base::meter::Meter;
use crate::family::Method;
use crate::grid::Board;
use crate::model::sat::{Cnf, Engine, Lit, Naming, Oracle};

impl Tiling {
    /// Blocks each model of the formula in turn.
    pub(super) fn count(
        &self,
        board: &Board,
        method: &Method,
        meter: &mut Meter,
    ) -> Result<BigUint> {
        let instance = &Instance::whole(self, board, meter)?;
        let by_sat = BySat { rules: self, instance, method };
        let fewest = if self.cover == Coverage::Most { by_sat.fullest(meter)? } else { None };
        let mut blocked: Vec<Vec<Lit>> = Vec::new();
        loop {
            let (cnf, shown) = Cnf::build(Naming::Anonymous, meter, |cnf| {
                let variables = encode(self, instance, Demand::Rules, cnf)?;
                fewest.iter().try_for_each(|(most, _)| variables.most(self, *most, None, cnf))?;
                blocked.iter().try_for_each(|clause| cnf.clause(clause.iter().copied()))?;
                Ok(variables.symbols.len * variables.symbols.base + variables.tiles.len())
            })?;
            let mut engine = Engine::new(&cnf, meter)?;
            if !engine.solve(&[], meter)? {
                return Ok(blocked.len().into());
            }
            let (model, literals) =
                (engine.model(), (0..shown).map(|index| Lit::from_index(index, false)));
            blocked.push(literals.filter(|&literal| !model.holds(literal)).collect());
        }
    }

    pub(super) fn write_dlx(
        &self,
        board: &Board,
        _title: String,
        output: &mut dyn Write,
        meter: &mut Meter,
    ) -> Result<()> {
        let instance = Instance::usable(self, board, meter)?;
        let cover = Matrix::new(self, &instance, Offered::EveryColor, meter)?.cover;
        let bounded = cover
            .bounds
            .iter()
            .zip(cover.places..)
            .map(|(bounds, item)| format!("{}:{}|i{item}", bounds.least, bounds.most));
        let items: Vec<String> =
            (0..cover.places).map(|item| format!("i{item}")).chain(bounded).collect();
        let options =
            cover.options.iter().map(|items| items.iter().map(|item| format!("i{item}")).collect());
        [items]
            .into_iter()
            .chain(options)
            .try_for_each(|line| writeln!(output, "{}", line.join(" ")))
            .map_err(Error::writing)
    }
}
