//! A leaner formula for colored tiles that hang together by conflicts, as polyominoes do.
//!
//! A *joint* is a variable for two conflicting cells: they lie under one tile. A tile sets the joints
//! inside it and clears those on its border, which says that tiles do not overlap. Two such cells have
//! one color exactly if they are joined. That takes a third of the clauses, and unit propagation sees
//! at once when a patch of one color is part of no tile.

use rustc_hash::FxHashSet;

use super::clauses::Encoder;
use super::variables::{Demand, Variables, are_tiles_implied};
use crate::base::error::Result;
use crate::family::tiling::instance::Instance;
use crate::family::tiling::rules::{InForce, Tiling};
use crate::model::sat::Builder;

/// With more conflicts than a king has moves, the borders of tiles take more room than they save.
const MOST_CONFLICTS: usize = 4;

/// Whether joints can tell every tile from every other one that overlaps it.
pub(crate) fn suits_joints(rules: &Tiling, instance: &Instance) -> bool {
    let InForce {
        cover: _,
        optional: _,
        colors,
        conflicts,
        stock: _,
        counts: _,
        groups: _,
        givens: _,
    } = instance.in_force(rules);
    let mut seen = FxHashSet::default();
    colors
        && conflicts
        && !are_tiles_implied(rules)
        && rules.conflicts.len() <= MOST_CONFLICTS
        && rules.shapes.iter().all(|shape| {
            shape.is_connected_by(&rules.conflicts) && seen.insert((shape.kind, &shape.cells))
        })
}

/// The rules must [suit joints](suits_joints).
pub(crate) fn encode_by_joints(
    rules: &Tiling,
    instance: &Instance,
    cnf: &mut Builder<'_>,
) -> Result<Variables> {
    let variables = Variables::new(rules, instance, Demand::Rules, cnf)?;
    let mut encoder = Encoder { rules, instance, variables, cnf };
    encoder.cover()?;
    encoder.one_symbol()?;
    encoder
        .cnf
        .group("joint", "conflicting cells have one color exactly if they lie under one tile");
    for cell in 0..instance.cells.len() {
        instance.conflicts_of(rules, cell).try_for_each(|other| encoder.joint([cell, other]))?;
    }
    encoder.further_rules()
}

impl Encoder<'_, '_> {
    fn joint(&mut self, ends: [usize; 2]) -> Result<()> {
        let [one, other] = ends.map(|cell| self.instance.cells[cell]);
        let joined = self.cnf.variable(
            format_args!("joint({},{})", one.name(), other.name()),
            format_args!("{one} and {other} lie under one tile"),
        )?;
        let ([mine, theirs], mut on_both) =
            (ends.map(|cell| &self.instance.covering[cell]), Vec::new());
        let only_theirs = theirs
            .iter()
            .filter(|tile| mine.binary_search(tile).is_err())
            .map(|tile| (tile, false));
        for (&tile, is_inside) in
            mine.iter().map(|tile| (tile, theirs.binary_search(tile).is_ok())).chain(only_theirs)
        {
            let tile = self.variables.tiles[tile as usize];
            self.cnf.clause([!tile, joined ^ !is_inside])?;
            on_both.extend(is_inside.then_some(tile));
        }
        self.cnf.clause([!joined].into_iter().chain(on_both))?;
        let [mine, theirs] = ends.map(|cell| self.variables.symbols.values(cell));
        for (mine, theirs) in mine.zip(theirs).take(self.rules.colors.len()) {
            self.cnf.clause([!joined, !mine, theirs])?;
            self.cnf.clause([!joined, mine, !theirs])?;
            self.cnf.clause([joined, !mine, !theirs])?;
        }
        Ok(())
    }
}
