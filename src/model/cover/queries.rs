//! Makes the labels of a solution smallest, by asking place by place for a smaller one.
//!
//! Invariant: the labels before the current place are final, only options that show them are live
//! or taken, and the *witness* is a solution of such options. If no live option beats the witness at
//! the place, its label is final for free. Else a query asks for a solution with a smaller one, first
//! within growing windows, so that most queries cost little whatever the size of the cover.

use rustc_hash::{FxHashMap, FxHashSet};

use super::live::Live;
use super::parts::{Cutter, Part};
use super::{Bounds, Cover};
use crate::base::error::Result;
use crate::base::work::Meter;

/// What an option shows at one of its places.
pub(super) type Label<'a> = &'a dyn Fn(u32, u32) -> u8;
/// Whether it is sure that no solution has only these options.
pub(super) type Refuter<'a> = &'a mut dyn FnMut(&[u32], &mut Meter) -> Result<bool>;

/// The work, in checks, after which a query counts as hard.
pub(super) const HARD: usize = 192;
/// Places in the first window.
const FIRST_WINDOW: usize = 16;

pub(super) struct LabelQueries<'a> {
    pub live: Live<'a>,
    /// The mark of `live` up to which nothing is a guess.
    pub settled: usize,
    pub cutter: Cutter<'a>,
    witness: Witness<'a>,
    place: u32,
    label: Label<'a>,
    is_refuted: Refuter<'a>,
}

/// How a query ended.
enum Response {
    /// These options replace those of the witness on their places.
    Yes(Vec<u32>),
    No,
}

impl<'a> LabelQueries<'a> {
    /// `cover` has no costs, and `solution` is one of its solutions.
    pub(super) fn new(
        cover: &'a Cover,
        label: Label<'a>,
        is_refuted: Refuter<'a>,
        solution: &[u32],
    ) -> Self {
        let mut witness =
            Witness { cover, at: vec![0; cover.places], times: vec![0; cover.items()] };
        witness.replace(solution);
        let (live, cutter) = (Live::new(cover), Cutter::new(cover));
        let mut queries = Self { live, settled: 0, cutter, witness, place: 0, label, is_refuted };
        queries.settle();
        queries
    }

    pub(super) fn solution(&self) -> Vec<u32> {
        self.witness.options()
    }

    /// Makes all removals so far final. They must have spared the witness.
    fn settle(&mut self) {
        let outcome = self.live.propagate();
        debug_assert!(outcome.is_ok(), "the witness is a solution");
        self.settled = self.live.mark();
    }

    /// After an error from `meter`, another call goes on with the query at which this one stopped.
    pub(super) fn run(&mut self, meter: &mut Meter) -> Result<()> {
        self.live.undo(self.settled);
        while (self.place as usize) < self.live.cover.places {
            meter.tick(1 + self.live.work())?;
            let (place, label) = (self.place, self.label);
            let shown = label(self.witness.at[place as usize], place);
            let least = self.live.options(place).map(|option| label(option, place)).min();
            let Some(least) = least.filter(|&least| least < shown) else {
                self.live.remove_where(place, |option| label(option, place) != shown);
                self.settle();
                self.place += 1;
                continue;
            };
            self.live.remove_where(place, |option| label(option, place) != least);
            let (reply, is_far) = match self.ask_nearby(meter)? {
                Some(reply) => (reply, false),
                None => (self.ask_everywhere(meter)?, true),
            };
            self.live.undo(self.settled);
            match reply {
                Response::Yes(options) => self.witness.replace(&options),
                Response::No => {
                    self.live.remove_where(place, |option| label(option, place) == least)
                }
            }
            self.settle();
            if is_far {
                self.live.ration();
                self.settle();
            }
        }
        Ok(())
    }

    /// Looks at windows around the options that the query has taken from the witness.
    fn ask_nearby(&mut self, meter: &mut Meter) -> Result<Option<Response>> {
        if self.live.propagate().is_err() {
            return Ok(Some(Response::No));
        }
        let cover = self.live.cover;
        let forced: Vec<u32> = self.live.taken_since(self.settled).collect();
        let mut window = Window::default();
        let changed = forced.iter().flat_map(|&option| cover.places_of(option));
        changed.chain([&self.place]).for_each(|&place| window.add(&self.witness, place));
        for option in self.live.removed_since(self.settled) {
            let first = cover.options[option as usize][0];
            if self.witness.at[first as usize] == option {
                window.add(&self.witness, first);
            }
        }
        let mut size = FIRST_WINDOW;
        while 2 * size <= self.live.open_places() && window.grow(&self.witness, &self.live, size) {
            let checks = 2 + size / 8;
            let inside = self.inside(&window, &forced);
            meter.tick(4 * inside.cover.options.total())?;
            if let Some(Some(found)) =
                meter.attempt_checks(checks, |meter| inside.cover.any(meter))?
            {
                return Ok(Some(Response::Yes([forced, inside.lift(found)].concat())));
            }
            let relaxed = self.relaxed(inside.places);
            meter.tick(4 * relaxed.cover.options.total())?;
            if let Some(None) = meter.attempt_checks(checks, |meter| relaxed.cover.one(meter))? {
                return Ok(Some(Response::No));
            }
            size = 2 * window.places.len();
        }
        Ok(None)
    }

    /// The window's cover if the witness stays as it is outside, and `forced` is taken. A solution
    /// of it answers the query with yes.
    fn inside(&mut self, window: &Window, forced: &[u32]) -> Part {
        let (live, cover) = (&self.live, self.live.cover);
        // For each later item, how much less it is covered without the window's open places.
        let mut freed = FxHashMap::<u32, i64>::default();
        for (options, change) in [(&window.options[..], 1), (forced, -1)] {
            for &item in options.iter().flat_map(|&option| cover.split(option).1) {
                *freed.entry(item).or_default() += change;
            }
        }
        let bounds = |item: u32| {
            let outside =
                i64::from(self.witness.times[item as usize]) - freed.get(&item).unwrap_or(&0);
            let Bounds { least, most } = cover.bounds_of(item);
            match u32::try_from(i64::from(most) - outside) {
                Ok(most) => Bounds { least: least.saturating_sub(outside as u32), most },
                Err(_) => Bounds { least: 1, most: 0 },
            }
        };
        let mut places: Vec<u32> =
            window.places.iter().copied().filter(|&place| live.is_open(place)).collect();
        places.sort_unstable();
        let mut options = Vec::new();
        for &place in &places {
            options.extend(live.options(place).filter(|&option| {
                let places = cover.places_of(option);
                places[0] == place && places.iter().all(|place| window.members.contains(place))
            }));
        }
        self.cutter.cut(places, options, freed.keys().copied(), bounds)
    }

    /// The cover of `places` alone, by options that may reach beyond them. If it has no solution,
    /// the answer to the query is no.
    fn relaxed(&mut self, places: Vec<u32>) -> Part {
        let live = &self.live;
        let mut options: Vec<u32> = places.iter().flat_map(|&place| live.options(place)).collect();
        options.sort_unstable();
        options.dedup();
        let bounds = |item| Bounds { least: 0, ..live.bounds(item) };
        self.cutter.cut(places, options, std::iter::empty(), bounds)
    }

    fn ask_everywhere(&mut self, meter: &mut Meter) -> Result<Response> {
        meter.tick(self.live.cover.options.total())?;
        if !self.live.ration() {
            return Ok(Response::No);
        }
        let live = &self.live;
        let rest = self.cutter.rest(live, |item| live.bounds(item));
        let quick = HARD + rest.cover.options.total() / 1024;
        let found = match meter.attempt_checks(quick, |meter| rest.cover.any(meter))? {
            Some(found) => found,
            None => {
                let possible: Vec<u32> = live.taken().chain(rest.options.iter().copied()).collect();
                if (self.is_refuted)(&possible, meter)? { None } else { rest.cover.any(meter)? }
            }
        };
        let forced = live.taken_since(self.settled);
        Ok(found
            .map_or(Response::No, |found| Response::Yes(forced.chain(rest.lift(found)).collect())))
    }
}

/// Some options of the witness, and their places in the order of a breadth-first search.
#[derive(Default)]
struct Window {
    options: Vec<u32>,
    places: Vec<u32>,
    members: FxHashSet<u32>,
    /// The neighbors of so many places are members.
    searched: usize,
}

impl Window {
    fn add(&mut self, witness: &Witness, place: u32) {
        if !self.members.contains(&place) {
            let option = witness.at[place as usize];
            self.options.push(option);
            self.places.extend(witness.cover.places_of(option));
            self.members.extend(witness.cover.places_of(option));
        }
    }

    /// Adds places that share a live option with a member. Returns whether there are enough for
    /// `size`, or at least some that are new since the last call.
    fn grow(&mut self, witness: &Witness, live: &Live, size: usize) -> bool {
        let before = if self.searched == 0 { 0 } else { self.places.len() };
        while self.searched < self.places.len() && self.places.len() < size {
            for option in live.options(self.places[self.searched]) {
                witness.cover.places_of(option).iter().for_each(|&place| self.add(witness, place));
            }
            self.searched += 1;
        }
        self.places.len() > before
    }
}

/// A solution that can be changed a few options at a time.
struct Witness<'a> {
    cover: &'a Cover,
    /// For each place, the option that covers it.
    at: Vec<u32>,
    /// For each item, how often it is covered.
    times: Vec<u32>,
}

impl Witness<'_> {
    /// Puts in `new` options, in place of those that cover the same places.
    fn replace(&mut self, new: &[u32]) {
        for &option in new {
            for &place in self.cover.places_of(option) {
                let old = std::mem::replace(&mut self.at[place as usize], option);
                if self.times[place as usize] > 0 {
                    self.cover.options[old as usize]
                        .iter()
                        .for_each(|&item| self.times[item as usize] -= 1);
                }
            }
            self.cover.options[option as usize]
                .iter()
                .for_each(|&item| self.times[item as usize] += 1);
        }
    }

    fn options(&self) -> Vec<u32> {
        let firsts = self.at.iter().zip(0..);
        let firsts =
            firsts.filter(|&(&option, place)| self.cover.options[option as usize][0] == place);
        firsts.map(|(&option, _)| option).collect()
    }
}
