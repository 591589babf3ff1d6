//! Lists the solutions of a depth-first search with several threads, in the order that one has.
//!
//! The subtrees are assigned to the threads in rotation, and their queues are read in that rotation.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;

use super::depth_first::{Assignment, DepthFirst, Event};
use crate::base::error::Result;
use crate::base::threads;
use crate::base::work::{Meter, Outcome, Steps};
use crate::model::cover::frontier::Sweep;

/// Each thread has a copy of the sweep, and one thread writes what all of them find.
const MOST_THREADS: usize = 32;
/// So many subtrees for each thread keep the threads about equally busy.
const SUBTREES_PER_THREAD: usize = 256;
/// The batches that wait in one thread's queue, and the work that goes into each.
const QUEUE: usize = 64;
const BATCH_STEPS: Steps = 1 << 18;

/// Takes a solution, and returns whether to go on.
pub(crate) type Visitor<'a> = &'a mut dyn FnMut(&[u32]) -> Result<bool>;

type Batch = Result<Vec<Event>>;

/// Visits the solutions of `sweep` after the first `seen`. Returns whether `visit` wants more, or
/// `None` if the threads cannot be started.
pub(crate) async fn list_in_parallel(
    sweep: &Sweep,
    jobs: usize,
    seen: u64,
    visit: Visitor<'_>,
    meter: &mut Meter,
) -> Result<Option<bool>> {
    let jobs = jobs.min(MOST_THREADS);
    let depth = DepthFirst::depth_with(sweep, SUBTREES_PER_THREAD * jobs, meter).await?;
    thread::scope(|scope| {
        let start = |index| {
            let ((sender, queue), new_meter) = (sync_channel(QUEUE), meter.for_thread());
            let assignment = Assignment { depth, index, of: jobs };
            let search = DepthFirst::assigned(sweep.clone(), assignment, meter.tuning);
            let work = move || {
                let mut meter = new_meter();
                send(search, &sender, &mut meter);
                meter.stats()
            };
            threads::start(scope, work).map(|thread| (queue, thread))
        };
        let Some((queues, threads)) = (0..jobs).map(start).collect::<Option<(_, Vec<_>)>>() else {
            return Ok(None);
        };
        let goes_on = receive(queues, seen, visit, meter)?;
        threads.into_iter().for_each(|thread| meter.absorb(threads::join(thread)));
        Ok(Some(goes_on))
    })
}

/// Sends what `search` finds, until it ends or the queue is dropped.
fn send(mut search: DepthFirst, queue: &SyncSender<Batch>, meter: &mut Meter) {
    loop {
        let mut batch = Vec::new();
        let fill = async |meter: &mut Meter| {
            while !matches!(batch.last(), Some(Event::End)) {
                if let Event::Solution(solution) = batch.push_mut(search.next_event(meter).await?) {
                    // Counting the solution's memory as work keeps a batch small.
                    meter.tick(8 * solution.len())?;
                }
            }
            Ok(Outcome::Found(()))
        };
        let ended = meter.run(async |meter| meter.within(BATCH_STEPS, fill).await);
        if queue.send(Ok(batch)).is_err() {
            return;
        }
        match ended {
            Ok(Outcome::GaveUp) => {}
            Ok(_) => return,
            Err(error) => return drop(queue.send(Err(error))),
        }
    }
}

fn receive(
    queues: Vec<Receiver<Batch>>,
    mut seen: u64,
    visit: Visitor,
    meter: &mut Meter,
) -> Result<bool> {
    let mut batches: Vec<_> = queues.iter().map(|_| Vec::new().into_iter()).collect();
    let mut thread = 0;
    loop {
        match batches[thread].next() {
            Some(Event::Solution(_)) if seen > 0 => seen -= 1,
            Some(Event::Solution(solution)) if visit(&solution)? => meter.tick(solution.len())?,
            Some(Event::Solution(_)) => return Ok(false),
            Some(Event::SubtreeDone) => thread = (thread + 1) % queues.len(),
            Some(Event::End) => return Ok(true),
            // A thread sends until its end or an error, and either ends this loop.
            None => {
                batches[thread] = queues[thread].recv().expect("a thread has died")?.into_iter()
            }
        }
    }
}
