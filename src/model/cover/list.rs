//! Streams the cheapest solutions, in memory that does not grow with their number.
//!
//! The solutions of the independent parts turn like the wheels of an odometer. The largest part is
//! the fastest wheel, and a long search of it is shared among threads.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;

use super::descent::{Descent, Event, Turns};
use super::diagram::{Diagram, Paths};
use super::find::{Cheapest, Race};
use super::sweep::Sweep;
use super::symmetry::Sieve;
use super::{Cover, Symmetry};
use crate::base::error::Result;
use crate::base::threads;
use crate::base::work::Meter;

/// Takes a solution, and returns whether to go on.
pub(crate) type Visitor<'a> = &'a mut dyn FnMut(&[u32]) -> Result<bool>;

/// The checks of work for which the sweep runs alone. It lists much faster than its rivals.
const HEAD_START: usize = 256;
/// Each thread has a sweep of its own, and one thread writes what all of them find.
const MOST_THREADS: usize = 32;
/// The memory for classes that have been listed.
const SIEVE_BYTES: usize = 16 << 20;
/// The batches that wait in one thread's queue.
const QUEUE: usize = 64;

type Batch = Result<Vec<Event>>;

/// The cheapest solutions of a part.
enum Source {
    /// It has no costs.
    Cover(Cover),
    Diagram(Diagram),
}

enum Wheel<'a> {
    Race(Race<'a>),
    Paths(Paths<'a>),
}

impl Source {
    /// Gives `None` if there is no solution.
    fn new(cover: Cover, meter: &mut Meter) -> Result<Option<Self>> {
        if !cover.has_costs() {
            return Ok(Some(Self::Cover(cover)));
        }
        Ok(match cover.cheapest(meter)? {
            Cheapest::All(diagram) => Some(Self::Diagram(diagram)),
            Cheapest::One(best) => best.and_then(|best| {
                let cost = cover.cost(&best);
                cover.costing(cost, cost).bounded_by_area().map(Self::Cover)
            }),
        })
    }

    fn start(&self) -> Wheel<'_> {
        match self {
            Self::Cover(cover) => Wheel::Race(Race::new(cover, HEAD_START)),
            Self::Diagram(diagram) => Wheel::Paths(Paths::new(diagram)),
        }
    }

    /// Visits all solutions. Returns whether there are some, and `visit` wants more.
    fn stream(&self, jobs: usize, visit: Visitor, meter: &mut Meter) -> Result<bool> {
        let (mut wheel, mut seen) = (self.start(), 0);
        while let Some(solution) = wheel.next(meter)? {
            meter.tick(solution.len())?;
            seen += 1;
            if !visit(&solution)? {
                return Ok(false);
            }
            if let Wheel::Race(race) = &wheel
                && let Some(descent) = race.winning_descent().filter(|_| jobs > 1)
                && descent.is_mostly_searching(seen)
                && let Some(goes_on) =
                    relay(descent.sweep(), jobs.min(MOST_THREADS), seen, visit, meter)?
            {
                return Ok(goes_on);
            }
        }
        Ok(seen > 0)
    }
}

impl Wheel<'_> {
    fn next(&mut self, meter: &mut Meter) -> Result<Option<Vec<u32>>> {
        match self {
            Self::Race(race) => race.next(meter),
            Self::Paths(paths) => Ok(paths.next()),
        }
    }
}

/// Visits the solutions of a descent after the first `seen`, in their order. Threads take turns at
/// the subtrees, and their queues are read in turn. Returns whether `visit` wants more, or `None` if
/// the threads cannot be started.
pub(super) fn relay(
    sweep: &Sweep,
    jobs: usize,
    mut seen: u64,
    visit: Visitor,
    meter: &mut Meter,
) -> Result<Option<bool>> {
    let depth = Descent::depth_with(sweep, 256 * jobs, meter)?;
    thread::scope(|scope| {
        let start = |index| {
            let (sender, queue) = sync_channel(QUEUE);
            let (budget, tuning) = (meter.budget.clone(), meter.tuning);
            let descent = Descent::taking_turns(sweep.clone(), Turns { depth, index, of: jobs });
            let work = move || feed(descent, &sender, Meter::tuned(budget, tuning));
            threads::start(scope, work).map(|_| queue)
        };
        let queues: Option<Vec<_>> = (0..jobs).map(start).collect();
        let read = |queues: Vec<Receiver<Batch>>| {
            let mut batches: Vec<_> = queues.iter().map(|_| Vec::new().into_iter()).collect();
            let mut turn = 0;
            loop {
                match batches[turn].next() {
                    Some(Event::Solution(_)) if seen > 0 => seen -= 1,
                    Some(Event::Solution(solution)) if visit(&solution)? => {
                        meter.tick(solution.len())?
                    }
                    Some(Event::Solution(_)) => return Ok(false),
                    Some(Event::TurnOver) => turn = (turn + 1) % jobs,
                    Some(Event::End) => return Ok(true),
                    // A thread sends until its end or an error, and either ends this loop.
                    None => {
                        batches[turn] = queues[turn].recv().expect("a thread has died")?.into_iter()
                    }
                }
            }
        };
        queues.map(read).transpose()
    })
}

/// Sends what `descent` finds in each stretch of work, until it ends or nobody listens.
fn feed(mut descent: Descent, queue: &SyncSender<Batch>, mut meter: Meter) {
    loop {
        let mut batch = Vec::new();
        let stretch = meter.attempt_checks(16, |meter| {
            while !matches!(batch.last(), Some(Event::End)) {
                batch.push(descent.next_event(meter)?);
                if let Some(Event::Solution(solution)) = batch.last() {
                    // This keeps a batch small.
                    (0..8).try_for_each(|_| meter.tick(solution.len()))?;
                }
            }
            Ok(())
        });
        if queue.send(Ok(batch)).is_err() {
            return;
        }
        match stretch {
            Ok(None) => {}
            Ok(Some(())) => return,
            Err(error) => return drop(queue.send(Err(error))),
        }
    }
}

impl Cover {
    /// Hands `visit` one cheapest solution of each class under `symmetries`. Their order does not
    /// depend on `jobs`.
    pub(crate) fn each(
        &self,
        symmetries: &[Symmetry],
        jobs: usize,
        visit: Visitor,
        meter: &mut Meter,
    ) -> Result<()> {
        let Some(mut whole) = self.parts() else { return Ok(()) };
        let mut sources = Vec::new();
        for part in &mut whole.parts {
            let Some(source) = Source::new(std::mem::take(&mut part.cover), meter)? else {
                return Ok(());
            };
            sources.push(source);
        }
        let (Some((fastest, slow)), Some(largest)) = (sources.split_last(), whole.parts.last())
        else {
            return visit(&whole.forced).map(drop);
        };
        // The wheels that are set, each with where its options begin in `solution`.
        let (mut wheels, mut solution) = (Vec::<(Wheel, usize)>::new(), whole.forced);
        let mut sieve = Sieve::new(symmetries, SIEVE_BYTES);
        loop {
            let is_new = wheels.len() < slow.len();
            if is_new {
                wheels.push((slow[wheels.len()].start(), solution.len()));
            } else {
                let fixed = solution.len();
                let mut complete = |found: &[u32]| {
                    solution.truncate(fixed);
                    solution.extend(found.iter().map(|&option| largest.options[option as usize]));
                    if sieve.picks(&solution) { visit(&solution) } else { Ok(true) }
                };
                if !fastest.stream(jobs, &mut complete, meter)? {
                    return Ok(());
                }
                meter.tick(solution.len() * (1 + symmetries.len()))?;
            }
            // Turns the last wheel that can. A new one that cannot has no solution at all.
            loop {
                let Some((wheel, start)) = wheels.last_mut() else { return Ok(()) };
                solution.truncate(*start);
                match wheel.next(meter)? {
                    Some(found) => {
                        break solution.extend(whole.parts[wheels.len() - 1].lift(found));
                    }
                    None if is_new => return Ok(()),
                    None => _ = wheels.pop(),
                }
            }
        }
    }
}
