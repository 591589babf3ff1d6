//! What counting shows about groups. To a search, each of these is a pigeonhole problem.

use crate::base::error::{Result, counted};
use crate::base::work::Meter;
use crate::family::tiling::rules::{Coverage, Group, Grouping, Split, Tiling};
use crate::grid::{Board, Cell};

/// A group that shows a symbol too often or too seldom.
pub(crate) struct Miscount<'a> {
    pub group: &'a Group,
    pub symbol: u8,
    /// Those that show it.
    pub cells: Vec<Cell>,
}

impl<'a> Miscount<'a> {
    /// The first that has too many, or else the first that has too few. `shown` gives nothing for a cell that is undecided.
    pub(crate) fn find(
        rules: &Tiling,
        groups: &'a [Group],
        shown: impl Fn(Cell) -> Option<u8>,
        meter: &mut Meter,
    ) -> Result<Option<Self>> {
        let mut too_few = None;
        for group in groups {
            let Grouping { least, most, symbols, .. } = &rules.groupings[group.grouping];
            meter.tick(group.cells.len() * symbols.len())?;
            let undecided = group.cells.iter().filter(|&&cell| shown(cell).is_none()).count();
            for &symbol in symbols {
                let cells = group.cells.iter().copied().filter(|&cell| shown(cell) == Some(symbol));
                let miscount = Self { group, symbol, cells: cells.collect() };
                if miscount.cells.len() > *most {
                    return Ok(Some(miscount));
                } else if miscount.cells.len() + undecided < *least {
                    too_few.get_or_insert(miscount);
                }
            }
        }
        Ok(too_few)
    }

    pub(crate) fn is_too_many(&self, rules: &Tiling) -> bool {
        self.cells.len() > rules.groupings[self.group.grouping].most
    }
}

/// A clause that says why the groups of `board` cannot all be met, if their sizes or their numbers show that.
pub(crate) fn imbalance(
    rules: &Tiling,
    board: &Board,
    meter: &mut Meter,
) -> Result<Option<String>> {
    let groups = rules.groups(board, meter)?;
    if let Some(reason) = groups.iter().find_map(|group| misfit(rules, board, group)) {
        return Ok(Some(reason));
    }
    let is_disjoint =
        |run: &&[Group]| !matches!(rules.groupings[run[0].grouping].split, Split::Diagonals);
    let partitions =
        groups.chunk_by(|one, other| one.grouping == other.grouping).filter(is_disjoint);
    for hosts in partitions.clone() {
        let mut host_of = vec![None; board.size().area()];
        for (index, host) in hosts.iter().enumerate() {
            host.cells
                .iter()
                .for_each(|&cell| host_of[board.size().index(cell)] = Some(index as u32));
        }
        for guests in partitions.clone() {
            meter.tick(4 * host_of.len())?;
            let cells = guests.iter().flat_map(|group| &group.cells);
            let met: Option<Vec<u32>> =
                cells.map(|&cell| host_of[board.size().index(cell)]).collect();
            let Some(mut met) = met else { continue };
            met.sort_unstable();
            met.dedup();
            let [guest, host] = [guests, hosts].map(|run| &rules.groupings[run[0].grouping]);
            let (needed, allowed) =
                (guests.len().saturating_mul(guest.least), met.len().saturating_mul(host.most));
            let common = guest.symbols.iter().find(|symbol| host.symbols.contains(symbol));
            if let Some(&symbol) = common.filter(|_| needed > allowed) {
                let (guests, hosts) = (
                    counted(guests.len(), guest.split.noun()),
                    counted(met.len(), host.split.noun()),
                );
                let symbol = char::from(symbol);
                return Ok(Some(format!(
                    "{symbol} must show {} in {guests}, whose cells lie in {hosts}, where it may show only {}",
                    times(needed),
                    times(allowed)
                )));
            }
        }
    }
    Ok(None)
}

fn times(count: usize) -> String {
    if count == 1 { "once".into() } else { counted(count, "time") }
}

/// Says so if `group` has too few cells for its symbols, or too many.
fn misfit(rules: &Tiling, board: &Board, group: &Group) -> Option<String> {
    let Grouping { least, most, symbols, .. } = &rules.groupings[group.grouping];
    let [needed, allowed] = [least, most].map(|count| count.saturating_mul(symbols.len()));
    let is_filled = rules.cover == Coverage::All && *symbols == rules.symbols;
    let to_fill = group.cells.iter().filter(|&&cell| is_filled && !board.is_optional(cell)).count();
    let (cells, fault, bound) = match group.cells.len() {
        cells if cells < needed => (cells, "need", needed),
        _ if to_fill > allowed => (to_fill, "can fill only", allowed),
        _ => return None,
    };
    Some(format!(
        "{} has {}, and its symbols {fault} {bound}",
        group.name(rules),
        counted(cells, "cell")
    ))
}
