//! Learns from a sample of frontiers what their dead ends look like.
//!
//! A frontier is dead if some primary item ahead is open, and every option for it is blocked. A few of the
//! frontier's bits are enough to block them all, such as the neighbors of an enclosed cell. Those
//! bits and the open primary item make a pattern that only dead frontiers match, whatever the sample was.

use super::patterns::BitPattern;
use super::sweep::Sweep;
use crate::base::bits::Ones;

/// How many levels ahead primary items are looked at.
const HORIZON: usize = 24;

/// An item that must be covered once, such as a primary item, in the bits of the current frontier.
struct Need {
    covered: u64,
    /// For each of its options, the bits that block it.
    blockers: Vec<u64>,
}

impl Need {
    fn is_stuck(&self, frontier: u64) -> bool {
        frontier & self.covered == 0
            && self.blockers.iter().all(|blockers| blockers & frontier != 0)
    }

    /// Picks bits of `frontier` until all options are blocked, always the one that blocks most.
    fn reason(&self, frontier: u64) -> BitPattern {
        let (mut set, mut left) = (0, self.blockers.clone());
        while !left.is_empty() {
            let blocked =
                |&bit: &usize| left.iter().map(|blockers| blockers >> bit & 1).sum::<u64>();
            let useful = left.iter().fold(0, |all, blockers| all | blockers) & frontier;
            let Some(bit) = Ones(useful).max_by_key(blocked) else { break };
            set |= 1 << bit;
            left.retain(|blockers| blockers & set == 0);
        }
        BitPattern { clear: self.covered, set }
    }
}

impl Sweep {
    /// The needs that end at level `first` or soon after. One whose bits have been given to other
    /// items since that level is left out.
    fn needs_ahead(&self, first: usize) -> Vec<Need> {
        let (mut needs, mut unchanged) = (Vec::new(), u64::MAX);
        let levels = &self.levels[first..self.levels.len().min(first + HORIZON)];
        let checks = levels.iter().flat_map(|level| self.checks(level));
        let required =
            checks.filter(|check| check.is_once()).fold(0, |all, check| all | check.mask);
        let wanted = levels.iter().fold(required, |all, level| all | level.covered.1);
        let mut by_bit = vec![Vec::new(); 64];
        for level in levels {
            let covered = level.covered.1 & unchanged;
            let patches = self.moves(level).iter().flat_map(|chosen| self.patches(chosen));
            for blockers in patches.map(|patch| patch.full & unchanged | covered) {
                Ones(blockers & wanted).for_each(|bit| by_bit[bit].push(blockers));
            }
            for check in self.checks(level) {
                if check.mask == covered || check.is_once() && check.mask & unchanged != 0 {
                    let blockers = std::mem::take(&mut by_bit[check.mask.ilog2() as usize]);
                    needs.push(Need { covered: check.mask, blockers });
                }
                unchanged &= !check.mask;
            }
        }
        needs
    }

    /// Up to 64 patterns of dead frontiers before `level`. Frontiers must be of one word. Those of
    /// `sample` that are found dead are removed.
    pub(crate) fn dead_ends(&self, level: usize, sample: &mut Vec<u64>) -> Vec<BitPattern> {
        let (needs, mut patterns) = (self.needs_ahead(level), Vec::<BitPattern>::new());
        sample.retain(|&frontier| {
            if patterns.iter().any(|pattern| pattern.matches(frontier)) {
                return false;
            }
            let stuck = needs.iter().filter(|need| patterns.len() < 64 && need.is_stuck(frontier));
            let reason = stuck
                .map(|need| need.reason(frontier))
                .min_by_key(|reason| reason.set.count_ones());
            patterns.extend(reason);
            reason.is_none()
        });
        patterns
    }
}
