//! The capacity argument: the room of secondary items, set against what must still be covered with it.

use super::Live;
use crate::base::error::Result;
use crate::base::work::Meter;

impl Live<'_> {
    /// Removes the options that would waste room, propagates, and returns whether a solution is still possible.
    pub(crate) fn enforce_capacities(&mut self, meter: &mut Meter) -> Result<bool> {
        Ok(self.reserve_for_primaries(meter)?
            && self.reserve_for_secondaries(meter)?
            && self.propagate(meter)?.is_none())
    }

    /// Say that 12 cells can only be covered in color B, and B has 3 tiles of 4 cells left. Then a tile of
    /// B that covers any other cell can be removed. This does so for every secondary item.
    fn reserve_for_primaries(&mut self, meter: &mut Meter) -> Result<bool> {
        let cover = self.cover;
        let mut holding = vec![0; cover.primaries];
        for item in cover.secondaries() {
            let room = self.bounds(item).most as usize;
            if room < 2 {
                continue;
            }
            let options: Vec<u32> = self.options(item).collect();
            let primaries = || options.iter().flat_map(|&option| cover.primaries_of(option));
            meter.tick(4 * primaries().count())?;
            let mut dependent = 0;
            for &primary in primaries() {
                holding[primary as usize] += 1;
                dependent +=
                    usize::from(holding[primary as usize] == self.states[primary as usize].options);
            }
            let sizes = options.iter().map(|&option| cover.primaries_of(option).len());
            let largest = sizes.max().unwrap_or(0);
            let Some(spare) = room.saturating_mul(largest).checked_sub(dependent) else {
                return Ok(false);
            };
            let is_dependent = |&&primary: &&u32| {
                holding[primary as usize] == self.states[primary as usize].options
            };
            let waste =
                |option| largest - cover.primaries_of(option).iter().filter(is_dependent).count();
            let wasteful: Vec<u32> =
                options.iter().copied().filter(|&option| waste(option) > spare).collect();
            primaries().for_each(|&primary| holding[primary as usize] = 0);
            wasteful.into_iter().for_each(|option| self.remove(option));
        }
        Ok(true)
    }

    /// Say that 4 pieces must still be placed, and 4 colors have one tile left each. Then every other
    /// tile in those colors can be removed. The items that the pieces *draw* on, here the colors, are
    /// chosen greedily: those first that serve the most options for their room.
    fn reserve_for_secondaries(&mut self, meter: &mut Meter) -> Result<bool> {
        let cover = self.cover;
        let required = Vec::from_iter(cover.secondaries().filter(|&item| self.is_open(item)));
        let need: i64 =
            required.iter().map(|&item| i64::from(self.states[item as usize].need)).sum();
        let mut unserved = Vec::from_iter(required.iter().flat_map(|&item| self.options(item)));
        let secondaries = |option| cover.split(option).1.iter().copied();
        let demands =
            |live: &Self, option| secondaries(option).filter(|&item| live.is_open(item)).count();
        // An option that meets two demands would be counted twice.
        if unserved.is_empty() || unserved.iter().any(|&option| demands(self, option) > 1) {
            return Ok(true);
        }
        let (mut drawn, mut room) = (Vec::new(), 0);
        while !unserved.is_empty() {
            let mut served = vec![0_i64; cover.items()];
            meter.tick(served.len() + 4 * unserved.len())?;
            let items = unserved.iter().flat_map(|&option| secondaries(option));
            items.filter(|&item| !self.is_open(item)).for_each(|item| served[item as usize] += 1);
            let room_of = |item: u32| i64::from(self.bounds(item).most).max(1);
            let rate = |&item: &u32| (served[item as usize] << 32) / room_of(item);
            let Some(best) = cover.secondaries().max_by_key(rate) else { break };
            room += room_of(best);
            // Give up if, at this rate, the drawn items would have more room than `need`.
            let is_hopeless = served[best as usize] * (need - room + room_of(best))
                < unserved.len() as i64 * room_of(best);
            if room > need || is_hopeless {
                return Ok(true);
            }
            drawn.push(best);
            unserved.retain(|&option| secondaries(option).all(|item| item != best));
        }
        let drawing = drawn.iter().flat_map(|&item| self.options(item));
        for option in Vec::from_iter(drawing.filter(|&option| demands(self, option) == 0)) {
            if self.is_live(option) {
                self.remove(option);
            }
        }
        Ok(room == need)
    }
}
