//! Minimal sets of demands on a board that cannot all be met, for rules that are a
//! [plain coloring](Tiling::is_plain_coloring).

use crate::base::error::Result;
use crate::base::work::Meter;
use crate::family::tiling::encode::{Demand, Variables, encode};
use crate::family::tiling::instance::{Instance, Places};
use crate::family::tiling::rules::Tiling;
use crate::grid::Cell;
use crate::model::sat::{Cnf, Engine, Naming};

/// The claims that the first formula has. Each later one has four times as many.
const FIRST_CLAIMS: usize = 16;

/// That a cell is covered, and perhaps in which color.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Claim {
    pub cell: Cell,
    pub color: Option<u8>,
}

/// A minimal subset of `claims` that cannot be met together with `given`, in row-major order, or
/// `None` if all can. Cells without a claim may be covered or not. Where places are forced, claims are
/// on anchors only.
///
/// Claims are taken in by their distance from `center`. That keeps the formulas small on a large
/// board, and the result close together.
pub(super) fn minimal(
    rules: &Tiling,
    places: Places<'_>,
    given: Option<Claim>,
    mut claims: Vec<Claim>,
    center: Cell,
    meter: &mut Meter,
) -> Result<Option<Vec<Claim>>> {
    let mut count = FIRST_CLAIMS;
    loop {
        count = count.min(claims.len());
        let nearness =
            |claim: &Claim| (places.board.layout().distance(claim.cell, center), claim.cell);
        if count < claims.len() {
            claims.select_nth_unstable_by_key(count, nearness);
        }
        claims[..count].sort_unstable_by_key(nearness);
        meter.tick(4 * claims.len())?;
        let near = &claims[..count];
        let instance = Instance::around(
            rules,
            places,
            near.iter().chain(&given).map(|claim| claim.cell).collect(),
            meter,
        )?;
        let literal = |variables: &Variables, claim: Claim| {
            let cell = claim.cell.rank(&instance.cells);
            claim.color.map_or(variables.covered[cell], |color| {
                variables.symbols.is(cell, rules.rank(color))
            })
        };
        let (cnf, variables) = Cnf::build(Naming::Anonymous, meter, |cnf| {
            let variables = encode(rules, &instance, Demand::Assumed, cnf)?;
            given.map_or(Ok(()), |claim| cnf.clause([literal(&variables, claim)]))?;
            Ok(variables)
        })?;
        let assumptions: Vec<_> = near.iter().map(|&claim| literal(&variables, claim)).collect();
        if let Some(core) = Engine::new(&cnf, meter)?.minimal_core(&assumptions, meter)? {
            let mut core: Vec<Claim> = core.into_iter().map(|index| near[index]).collect();
            core.sort_unstable_by_key(|claim| claim.cell);
            return Ok(Some(core));
        }
        if count == claims.len() {
            return Ok(None);
        }
        count *= 4;
    }
}
