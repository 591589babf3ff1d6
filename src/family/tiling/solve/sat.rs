//! Solves an instance by SAT: the fewest uncovered cells by bisection, and then cell by cell.

use super::OnTiling;
use crate::base::error::Result;
use crate::base::work::{Meter, Method};
use crate::family::tiling::encode::{Demand, Variables, encode, encode_by_joints, suits_joints};
use crate::family::tiling::instance::Instance;
use crate::family::tiling::rules::{Coverage, Tiling};
use crate::family::tiling::solution::Tiles;
use crate::family::{Pick, Settings, Strategy};
use crate::model::sat::{
    Builder, Cnf, Digits, Engine, External, Model, Naming, Oracle, Queries, Windowed,
};

#[derive(Clone, Copy)]
pub(crate) struct BySat<'a> {
    pub rules: &'a Tiling,
    pub instance: &'a Instance,
    pub settings: &'a Settings,
    pub on_tiling: OnTiling<'a>,
}

impl BySat<'_> {
    pub(crate) fn solve(self, pick: Pick, meter: &mut Meter) -> Result<Option<Tiles>> {
        if self.rules.cover != Coverage::Most {
            return self.within(None, pick, meter);
        }
        match self.fullest(meter)? {
            Some((fewest, _)) if pick == Pick::Smallest => self.within(Some(fewest), pick, meter),
            found => Ok(found.map(|(_, tiles)| tiles)),
        }
    }

    /// The fewest cells that a tiling leaves uncovered, and one that does.
    pub(super) fn fullest(self, meter: &mut Meter) -> Result<Option<(usize, Tiles)>> {
        let uncovered = |tiles: &Tiles| {
            let cells = tiles
                .placements
                .iter()
                .flat_map(|&tile| &self.instance.members[self.instance.index_of(tile)]);
            let is_required = |&cell: &usize| !self.instance.is_optional(cell);
            (0..self.instance.cells.len()).filter(is_required).count()
                - cells.map(|&cell| cell as usize).filter(is_required).count()
        };
        let Some(mut best) = self.within(None, Pick::Any, meter)? else { return Ok(None) };
        let mut least = 0;
        while least < uncovered(&best) {
            let middle = least.midpoint(uncovered(&best));
            match self.within(Some(middle), Pick::Any, meter)? {
                Some(fuller) => best = fuller,
                None => least = middle + 1,
            }
        }
        Ok(Some((least, best)))
    }

    /// The formula for tilings that leave at most `uncovered` cells uncovered.
    pub(super) fn build(
        self,
        uncovered: Option<usize>,
        meter: &mut Meter,
    ) -> Result<(Cnf, Variables)> {
        let by_joints = self.settings.is_tuned()
            && meter.tuning.uses(Method::Joints)
            && suits_joints(self.rules);
        let clauses = |cnf: &mut Builder<'_>| {
            let variables = match by_joints {
                true => encode_by_joints(self.rules, self.instance, cnf)?,
                false => encode(self.rules, self.instance, Demand::Rules, cnf)?,
            };
            uncovered.map_or(Ok(()), |most| variables.most(self.instance, most, None, cnf))?;
            Ok(variables)
        };
        let method = if by_joints { Method::Joints } else { Method::Sat };
        let (mut cnf, variables) =
            meter.credit(method, |meter| Cnf::build(Naming::Anonymous, meter, clauses))?;
        if self.settings.strategy == Strategy::Textbook {
            // It then is the very formula that `encode` writes.
            cnf.drop_repeats(meter)?;
        }
        Ok((cnf, variables))
    }

    fn within(
        self,
        uncovered: Option<usize>,
        pick: Pick,
        meter: &mut Meter,
    ) -> Result<Option<Tiles>> {
        let (cnf, variables) = self.build(uncovered, meter)?;
        let model = match &self.settings.sat_solver {
            Some(command) => {
                self.ask(&cnf, &variables, &mut External::new(command, &cnf), pick, meter)?
            }
            None if self.settings.strategy == Strategy::Textbook => {
                self.ask(&cnf, &variables, &mut Engine::new(&cnf, meter)?, pick, meter)?
            }
            None => self.tuned(&cnf, &variables, pick, meter)?,
        };
        Ok(model.map(|model| variables.decode(self.rules, self.instance, &model)))
    }

    fn tuned(
        self,
        cnf: &Cnf,
        variables: &Variables,
        pick: Pick,
        meter: &mut Meter,
    ) -> Result<Option<Model>> {
        let (symbols, mut beginning) = (variables.symbols, Vec::new());
        let by_windows = |meter: &mut Meter| {
            Ok(match symbols.by_windows(cnf, pick == Pick::Any, meter)? {
                Windowed::Model(model) => Some(model),
                Windowed::Beginning(digits) => {
                    beginning = digits;
                    None
                }
            })
        };
        // Windows go by the symbols. If all tiles show the same, these say little about where the tiles lie.
        if self.rules.symbols.len() > 1
            && let Some(model) = meter.try_method(Method::SatWindows, by_windows)?
        {
            return Ok(Some(model));
        }
        let mut engine = Engine::new(cnf, meter)?;
        let Self { rules, instance, .. } = self;
        let are_interchangeable = !rules.colors.is_empty() && !instance.has_givens();
        if are_interchangeable && instance.is_all_covered() && !instance.cells.is_empty() {
            // The first cell then gets the first color if there is any tiling.
            engine.commit(symbols.is(0, 0));
        }
        let settled = symbols.solve_from(&beginning, &mut engine, meter)?;
        settled
            .map(|settled| self.lower((symbols, settled), cnf, &mut engine, pick, meter))
            .transpose()
    }

    fn ask(
        self,
        cnf: &Cnf,
        variables: &Variables,
        oracle: &mut impl Oracle,
        pick: Pick,
        meter: &mut Meter,
    ) -> Result<Option<Model>> {
        let has_model = oracle.solve(&[], meter)?;
        has_model.then(|| self.lower((variables.symbols, 0), cnf, oracle, pick, meter)).transpose()
    }

    /// Goes on from the model that `oracle` has found, of whose `symbols` the first `settled` are the smallest.
    fn lower(
        self,
        (symbols, settled): (Digits, usize),
        cnf: &Cnf,
        oracle: &mut impl Oracle,
        pick: Pick,
        meter: &mut Meter,
    ) -> Result<Model> {
        if pick == Pick::Any {
            return Ok(oracle.model());
        }
        (self.on_tiling)();
        let is_textbook = self.settings.strategy == Strategy::Textbook;
        let queries = if is_textbook { Queries::All } else { Queries::Fewest };
        symbols.lower(settled, cnf, oracle, queries, meter)
    }
}
