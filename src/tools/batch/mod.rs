//! The one loop from input to output: it runs a job on each case, and writes their texts in order.
//!
//! A worker reads a batch of cases, runs its job on each and submits their text. Workers run at most
//! a few batches ahead of the output, so memory is set by the largest case and not by the file. The
//! calling thread is the first worker, and starts the others once the input proves worth it.

mod ordered_output;
mod tolerance;

use std::io::{Read, Write};
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use ordered_output::{BatchText, Failure, OrderedOutput};
pub(crate) use tolerance::Tolerance;

use super::cases::{CURRENT_CASE, Case, Cases};
use crate::base::Instant;
use crate::base::error::{Error, Result};
use crate::base::threads;
use crate::base::work::{Budget, Meter, Stats, Tuning};
use crate::judge::CANNOT_GO_ON;

/// Batches grow or shrink to take about this long, so that easy cases share the cost of a lock
/// and a write, and hard ones spread over the workers.
const BATCH_TIME: Duration = Duration::from_micros(400);
const BATCH_CASES: usize = 1024;
const BATCH_CELLS: usize = 1 << 16;
/// More threads are started once this many cells have been read.
const SOLO_CELLS: usize = 1 << 14;
/// They are also started after this long, and then finished answers no longer wait for their batch.
const PATIENCE: Duration = Duration::from_millis(50);

/// How to spread cases over threads.
pub(crate) struct Workers<'a> {
    /// By default one for each core.
    pub most: Option<NonZeroUsize>,
    /// Whether every case is known to be slow, so that all workers start at once.
    pub eager: bool,
    /// A parallel run cancels it when it fails, to call off the later cases.
    pub budget: Budget,
    pub tuning: &'static Tuning,
    pub tolerance: Tolerance<'a>,
}

/// Appends the text of a case.
pub(crate) trait Job: FnMut(&Case, &mut Vec<u8>, &mut Meter) -> Result<()> {}
impl<J: FnMut(&Case, &mut Vec<u8>, &mut Meter) -> Result<()>> Job for J {}

pub(crate) struct Summary {
    pub stats: Stats,
    pub threads: usize,
    /// The text of all cases before an error has been written.
    pub outcome: Result<()>,
}

/// What the workers of one run share.
struct Run<'a, R, W> {
    /// The cases, and how many of them have been taken.
    cases: Mutex<(&'a mut Cases<R>, usize)>,
    output: OrderedOutput<'a, W>,
    /// What errors call the input. It is here because the reader may wait with `cases` locked.
    name: Option<String>,
    workers: &'a Workers<'a>,
    is_parallel: bool,
    stats: Mutex<Stats>,
    done: Arc<AtomicUsize>,
    /// No batch is worth starting: the input has ended, or a case has failed.
    closed: AtomicBool,
}

impl<R: Read> Cases<R> {
    /// Runs `job`, which appends a case's text, on this thread, and writes those texts. A job may be
    /// broken off and begun again. What it has appended when it fails is written too.
    pub(crate) fn in_turn(
        &mut self,
        workers: &Workers<'_>,
        job: impl Job,
        output: impl Write,
    ) -> Summary {
        let run = Run::new(self, workers, output);
        run.work(job, |_| false);
        run.summary(1)
    }

    /// The same with several threads, each of which has a job from `new_job`.
    pub(crate) fn in_parallel<J: Job>(
        &mut self,
        workers: &Workers<'_>,
        new_job: impl Fn() -> J + Sync,
        output: impl Write + Send,
    ) -> Summary
    where
        R: Send,
    {
        let run = Run { is_parallel: true, ..Run::new(self, workers, output) };
        let mut threads = 1;
        thread::scope(|scope| {
            let (start, mut cells, mut alone) = (Instant::now(), 0, true);
            run.work(new_job(), |more_cells| {
                cells += more_cells;
                if alone && (workers.eager || cells > SOLO_CELLS || start.elapsed() >= PATIENCE) {
                    alone = false;
                    let most = workers.most.or_else(|| thread::available_parallelism().ok());
                    // A thread that the system refuses only makes the run slower.
                    let spawn = |_| threads::start(scope, || run.work(new_job(), |_| false));
                    threads += (1..most.map_or(1, NonZeroUsize::get)).map_while(spawn).count();
                }
                alone
            });
        });
        run.summary(threads)
    }
}

impl<'a, R: Read, W: Write> Run<'a, R, W> {
    fn new(cases: &'a mut Cases<R>, workers: &'a Workers<'a>, output: W) -> Self {
        cases.keeps_going = workers.tolerance.keeps_going;
        Self {
            name: cases.name.clone(),
            done: Arc::clone(&cases.done),
            cases: Mutex::new((cases, 0)),
            output: OrderedOutput::new(output, workers.tolerance),
            workers,
            is_parallel: false,
            stats: Mutex::default(),
            closed: AtomicBool::new(false),
        }
    }

    fn summary(self, threads: usize) -> Summary {
        let outcome =
            self.output.outcome().map_err(|error| self.name.iter().fold(error, Error::in_file));
        Summary { stats: lock(&self.stats).clone(), threads, outcome }
    }

    fn is_closed(&self) -> bool {
        self.closed.load(Ordering::Relaxed)
    }

    /// Takes batches until there are none. While more input may follow, `recruit` is told the cells
    /// of each batch. It may start the other workers, and returns true if it has not yet.
    fn work(&self, mut job: impl Job, mut recruit: impl FnMut(usize) -> bool) {
        let Workers { budget, tuning, tolerance, .. } = self.workers;
        let meter = &mut Meter::tuned(budget.clone(), tuning);
        let (mut batch, mut finished) =
            (Batch { wanted: 1, ..Batch::default() }, BatchText::default());
        while let Some(first_case) = self.take(&mut batch) {
            finished.first_case = first_case;
            let mut recruit = |cells| !self.is_closed() && recruit(cells);
            // A hard case must not hold back the finished answers of its batch, or the start of the
            // other workers. So a batch first runs under the time limit `PATIENCE`. At the first case
            // that exceeds it, or is large, the text so far is written, the other workers are
            // started, and that case is run again without the limit.
            let case_limit = tolerance.case_time_limit;
            let mut hurried = recruit(batch.cells) && batch.more_is_buffered || batch.len > 1;
            hurried &= case_limit.is_none();
            let start = Instant::now();
            meter.budget = budget.clone().within(hurried.then_some(PATIENCE));
            for case in &batch.cases[..batch.len] {
                CURRENT_CASE.set(case.number);
                let (figures, length) = (*meter.figures(), finished.text.len());
                hurried = hurried
                    && case.board.size().area() <= BATCH_CELLS
                    && job(case, &mut finished.text, meter).is_ok();
                if !hurried {
                    finished.text.truncate(length);
                    self.submit(&mut finished);
                    recruit(0);
                    meter.budget = budget.clone().within(case_limit);
                    *meter.figures() = figures;
                    if let Err(error) = job(case, &mut finished.text, meter) {
                        let error = error.in_case(case.number);
                        if !tolerance.passes_over(&error, budget) {
                            batch.failure = Some(Failure::Fatal(error));
                            break;
                        }
                        finished.failure =
                            Some(Failure::PassedOver(self.name.iter().fold(error, Error::in_file)));
                        self.submit(&mut finished);
                        continue;
                    }
                }
                finished.cases += 1;
            }
            batch.resize_after(start.elapsed());
            finished.failure = batch.failure.take();
            self.submit(&mut finished);
        }
        *lock(&self.stats) += meter.stats();
    }

    /// Fills `batch`, and returns how many cases came before it, unless the run is over.
    fn take(&self, batch: &mut Batch) -> Option<usize> {
        let (cases, taken) = &mut *lock(&self.cases);
        let first_case = (!self.is_closed()).then_some(*taken)?;
        (batch.len, batch.cells) = (0, 0);
        // Cases that have arrived are answered before the reader waits for more.
        while batch.len < batch.wanted
            && batch.cells <= BATCH_CELLS
            && (batch.len == 0 || !cases.reader.is_drained())
        {
            if batch.len == batch.cases.len() {
                batch.cases.push(Case::unread());
            }
            match cases.read(&mut batch.cases[batch.len]) {
                Ok(true) => *taken += 1,
                Err(error) if cases.resumes(&error) => {
                    let error = cases.blame(error);
                    (batch.failure, *taken) = (Some(Failure::PassedOver(error)), *taken + 1);
                    break;
                }
                end => {
                    let is_bad_case =
                        |error: &Error| error.case().is_some() && error.position().is_some();
                    batch.failure =
                        end.err().map(|error| match cases.keeps_going && is_bad_case(&error) {
                            true => Failure::Fatal(error.with_advice(CANNOT_GO_ON)),
                            false => Failure::Fatal(error),
                        });
                    self.closed.store(true, Ordering::Relaxed);
                    break;
                }
            }
            batch.cells += batch.cases[batch.len].board.size().area();
            batch.len += 1;
        }
        batch.more_is_buffered = !cases.reader.is_drained();
        Some(first_case)
    }

    fn submit(&self, finished: &mut BatchText) {
        match finished.failure {
            Some(Failure::Fatal(_)) => self.closed.store(true, Ordering::Relaxed),
            Some(Failure::PassedOver(_)) => finished.cases += 1,
            None if finished.cases == 0 => return,
            None => {}
        }
        self.workers.budget.report(Some(0.0));
        self.done.fetch_add(finished.cases, Ordering::Relaxed);
        if !self.output.submit(finished) {
            self.closed.store(true, Ordering::Relaxed);
            self.workers.budget.cancel_flag().fetch_or(self.is_parallel, Ordering::Relaxed);
        }
    }
}

/// Cases that one worker has taken. It keeps the memory of their boards for the next ones.
#[derive(Default)]
struct Batch {
    /// The first `len` are in use.
    cases: Vec<Case>,
    len: usize,
    cells: usize,
    /// How many to take next time.
    wanted: usize,
    more_is_buffered: bool,
    /// The error that comes after these cases.
    failure: Option<Failure>,
}

impl Batch {
    fn resize_after(&mut self, time: Duration) {
        let each = time.as_nanos() / self.len.max(1) as u128;
        self.wanted = ((BATCH_TIME.as_nanos() / each.max(1)) as usize)
            .clamp(1, (4 * self.wanted).min(BATCH_CASES));
        if self.cells > BATCH_CELLS && self.len > 1 {
            // Otherwise every slot would in time keep the memory of a large board.
            self.cases.truncate(self.len - 1);
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
