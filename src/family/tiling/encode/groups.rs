//! The clauses of groups: for each group and symbol, a count over the variables "this cell shows it".

use super::clauses::Encoder;
use crate::base::error::Result;
use crate::family::tiling::rules::Grouping;

/// Up to so many cells exclude each other pair by pair, as textbooks have it, and more through a counter.
const MOST_PAIRWISE: usize = 32;

impl Encoder<'_, '_> {
    pub(super) fn groups(&mut self) -> Result<()> {
        let (rules, shows) = (self.rules, self.variables.symbols);
        let groups = self.instance.groups(rules, self.cnf.meter())?;
        for (index, grouping) in rules.groupings.iter().enumerate() {
            let (&Grouping { least, most, .. }, noun) = (grouping, grouping.split.noun());
            self.cnf.group(noun, format!("each {noun} has {}", grouping.demand()));
            for group in groups.iter().filter(|group| group.grouping == index) {
                let (name, cells) =
                    (group.name(rules), Vec::from_iter(self.instance.members_of(group)));
                let is_pairwise = most == 1 && cells.len() <= MOST_PAIRWISE;
                for (rank, symbol) in
                    grouping.symbols.iter().map(|&one| (rules.rank(one), char::from(one)))
                {
                    let literals =
                        Vec::from_iter(cells.iter().map(|&cell| shows.is(cell as usize, rank)));
                    let thing = format!("{symbol}-in-{}", name.replace(' ', "-"));
                    if least == 1 {
                        self.cnf.purpose(format_args!("so that {name} has a {symbol}"));
                    }
                    self.cnf.between(
                        least,
                        if is_pairwise { cells.len() } else { most },
                        &literals,
                        &thing,
                    )?;
                    for (count, &later) in literals.iter().enumerate().filter(|_| is_pairwise) {
                        for &earlier in &literals[..count] {
                            self.cnf.purpose(format_args!("so that {name} has no second {symbol}"));
                            self.cnf.clause([!earlier, !later])?;
                        }
                    }
                }
            }
        }
        Ok(())
    }
}
