//! Makes a cover smaller before any search: takes forced options, splits off independent parts, and
//! tightens bounds by adding up sizes. It is linear in the size of the cover.

mod area;
mod capacity;
mod live;
mod needs;
mod parts;

pub(super) use live::Live;
pub(super) use parts::{Cutter, Part};

use super::Cover;
use crate::base::error::Result;
use crate::base::work::Meter;
use crate::model::partition::{Components, Partition};

impl Cover {
    /// The options that propagation leaves, ascending. If that or the area of a component shows that
    /// there is no solution, it gives an item at which that shows.
    pub(crate) fn possible_options(&self, meter: &mut Meter) -> Result<Result<Vec<u32>, u32>> {
        let mut live = Live::new(self, meter)?;
        Ok(self.components(&mut live, meter)?.map(|_| live.possible()))
    }

    /// The forced options, and the independent parts that are left after them. The smallest part comes
    /// first, since it is the quickest to fail. Gives `None` if it shows that there is no solution.
    pub(super) fn parts(&self, meter: &mut Meter) -> Result<Option<(Vec<u32>, Vec<Part>)>> {
        let mut live = Live::new(self, meter)?;
        let Ok(components) = self.components(&mut live, meter)? else { return Ok(None) };
        let (mut cutter, mut parts) = (Cutter::new(self), Vec::new());
        for (primaries, options) in components.iter() {
            let (required, bounds) = (std::iter::empty(), |item| live.bounds(item));
            let part = cutter.cut(primaries.to_vec(), options.to_vec(), required, bounds, meter)?;
            meter.tick(4 * part.cover.options.total())?;
            let Some(cover) = part.cover.bounded_by_area() else { return Ok(None) };
            parts.push(Part { cover, ..part });
        }
        parts.sort_by_key(|part| part.options.len());
        Ok(Some((live.taken().collect(), parts)))
    }

    /// Propagates, and groups the open primary items and the live options. A secondary item joins its
    /// options only if some choice of them would break its bounds.
    fn components(&self, live: &mut Live, meter: &mut Meter) -> Result<Result<Components, u32>> {
        if let Some(item) = live.propagate(meter)? {
            return Ok(Err(item));
        }
        let binds = |&item: &u32| live.binds(item);
        let options = self.all_options().filter(|&option| live.is_live(option));
        let mut partition = Partition::new(self.items());
        for items in options.clone().map(|option| &self.options[option as usize]) {
            meter.tick(items.len())?;
            items[1..]
                .iter()
                .copied()
                .filter(binds)
                .for_each(|item| partition.join(items[0], item));
        }
        let components = partition.into_components(
            (0..self.primaries as u32).filter(|&primary| live.is_open(primary)),
            options.map(|option| (self.options[option as usize][0], option)),
        );
        for (primaries, options) in components.iter() {
            meter.tick(4 * options.len())?;
            if !self.can_add_up(options, primaries.len()) {
                return Ok(Err(primaries[0]));
            }
        }
        Ok(Ok(components))
    }
}
