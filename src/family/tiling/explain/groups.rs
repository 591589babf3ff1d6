//! Which groups and givens leave a board without a tiling.

use super::minimize;
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::family::Pick;
use crate::family::tiling::refute::{Miscount, imbalance};
use crate::family::tiling::rules::{Group, Tiling};
use crate::grid::{Board, Given};

/// Groups that cannot all be met together with some givens.
pub(crate) struct GroupsAtFault {
    pub groups: Vec<Group>,
    pub givens: Vec<Given>,
    /// A clause that shows it by counting, if one does.
    pub imbalance: Option<String>,
}

impl Tiling {
    /// For a `board` without a tiling. Also returns whether each of those groups and givens is known to be needed.
    pub(super) fn groups_at_fault(
        &self,
        board: &Board,
        meter: &mut Meter,
    ) -> Result<(GroupsAtFault, bool)> {
        let all = self.groups(board, meter)?;
        let (mut groups, mut givens) = (all.clone(), board.givens().to_vec());
        let with_only =
            |kept: &[Group]| self.without_groups(all.iter().filter(|group| !kept.contains(group)));
        let do_not_add_up = |groups: &[Group], meter: &mut Meter| {
            meter.tick(all.len() * groups.len())?;
            Ok(imbalance(&with_only(groups), board, meter)?.is_some())
        };
        // Of the many minimal sets, the plainest are one group with too many givens, and groups that counting refutes.
        let overfull = Miscount::find(self, &all, |cell| board.given(cell), meter)?;
        if let Some(overfull) = overfull.filter(|found| found.is_too_many(self)) {
            groups = vec![overfull.group.clone()];
            givens.retain(|given| overfull.cells.contains(&given.cell));
        } else if imbalance(self, board, meter)?.is_some() {
            meter.attempt(meter.tuning.optional_work, |meter| {
                minimize(&mut groups, do_not_add_up, meter)
            })?;
        }
        let fails = |groups: &[Group], givens: &[Given], meter: &mut Meter| {
            meter.tick(all.len() * groups.len())?;
            let board = board.clone().with_givens(givens.to_vec());
            Ok(with_only(groups).tile(&board, Pick::Any, meter)?.is_err())
        };
        let is_minimal = meter.attempt(meter.tuning.explain_work, |meter| {
            let few_groups =
                minimize(&mut groups, |kept, meter| fails(kept, &givens, meter), meter)?;
            Ok(minimize(&mut givens, |kept, meter| fails(&groups, kept, meter), meter)?
                && few_groups)
        })?;
        // A rule before the groups fails by itself, and was too hard to try. It is still true that they cannot be met.
        let is_minimal = is_minimal.filter(|_| groups.len() + givens.len() > 0);
        if groups.len() + givens.len() == 0 {
            groups.clone_from(&all);
        }
        let imbalance = imbalance(&with_only(&groups), board, meter)?;
        Ok((GroupsAtFault { groups, givens, imbalance }, is_minimal == Some(true)))
    }
}
