//! Streams cases through the workers, and writes the answers in order.
//!
//! Each worker reads a batch of cases, solves it and hands in its text. Workers run at most a few
//! batches ahead of the output, so memory is set by the largest case and not by the file. The
//! calling thread is the first worker, and starts the others once the input proves worth it.

use std::collections::BTreeMap;
use std::io::{Read, Write};
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::answer::Answer;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::meter::Meter;
use crate::base::stats::Stats;
use crate::family::{Method, Solver};
use crate::grid::Board;
use crate::judge::Reader;
use crate::rules::Rules;

/// Batches grow or shrink to take about this long, so that easy cases share the cost of a lock
/// and a write, and hard ones spread over the workers.
const BATCH_TIME: Duration = Duration::from_micros(400);
const BATCH_CASES: usize = 1024;
const BATCH_CELLS: usize = 1 << 16;
/// Answers that wait for an earlier batch hold up the workers when they exceed this.
const WAITING_BYTES: usize = 4 << 20;
/// An input is worth threads once it has had this many cells.
const SOLO_CELLS: usize = 1 << 14;
/// After this long an input is worth threads too, and answers no longer wait for their batch.
const PATIENCE: Duration = Duration::from_millis(50);

pub(crate) struct Job<'a> {
    pub rules: &'a Rules,
    pub method: &'a Method,
    /// The most workers; by default one for each core.
    pub workers: Option<NonZeroUsize>,
    /// Its stop flag is set when the run fails, to call off the later cases.
    pub budget: &'a Budget,
    /// Counts the cases answered.
    pub answered: &'a AtomicUsize,
}

pub(crate) struct Summary {
    pub stats: Stats,
    pub threads: usize,
    /// The answers to all cases before an error have been written.
    pub outcome: Result<()>,
}

/// The answers to consecutive cases, and the error that follows them.
#[derive(Default)]
struct Solved {
    text: Vec<u8>,
    first_case: usize,
    cases: usize,
    error: Option<Error>,
}

struct Outlet<W> {
    output: W,
    /// The case whose turn it is.
    turn: usize,
    /// By their first case.
    waiting: BTreeMap<usize, Solved>,
    waiting_bytes: usize,
    error: Option<Error>,
    stats: Stats,
}

struct Shared<'a, R, W> {
    job: &'a Job<'a>,
    reader: Mutex<&'a mut Reader<R>>,
    outlet: Mutex<Outlet<W>>,
    room: Condvar,
    /// No batch is worth starting: the input has ended, or a case has failed.
    closed: AtomicBool,
}

impl Job<'_> {
    pub(crate) fn run<R: Read + Send>(
        &self,
        reader: &mut Reader<R>,
        output: impl Write + Send,
    ) -> Summary {
        let outlet = Outlet {
            output,
            turn: 1,
            waiting: BTreeMap::new(),
            waiting_bytes: 0,
            error: None,
            stats: Stats::default(),
        };
        let shared = Shared {
            job: self,
            reader: Mutex::new(reader),
            outlet: Mutex::new(outlet),
            room: Condvar::new(),
            closed: AtomicBool::new(false),
        };
        let mut threads = 1;
        thread::scope(|scope| {
            let (start, mut cells, mut alone) = (Instant::now(), 0, true);
            shared.work(|batch_cells| {
                cells += batch_cells;
                let is_slow = self.method.sat_solver.is_some() || start.elapsed() >= PATIENCE;
                if alone && (cells > SOLO_CELLS || is_slow) {
                    alone = false;
                    let workers = self.workers.or_else(|| thread::available_parallelism().ok());
                    // A thread that the system refuses only makes the run slower.
                    let started = (1..workers.map_or(1, NonZeroUsize::get)).map_while(|_| {
                        thread::Builder::new().spawn_scoped(scope, || shared.work(|_| false)).ok()
                    });
                    threads += started.count();
                }
                alone
            });
        });
        let outlet = shared.outlet.into_inner().unwrap_or_else(PoisonError::into_inner);
        Summary { stats: outlet.stats, threads, outcome: outlet.error.map_or(Ok(()), Err) }
    }
}

/// What a worker keeps from one batch to the next.
struct Worker<'a> {
    solver: Solver<'a>,
    meter: Meter,
    answer: Answer,
    solved: Solved,
}

impl<R: Read, W: Write> Shared<'_, R, W> {
    /// Solves batches until there are none. `recruit` hears of cells that may not be the last, and
    /// says whether this is still the only worker.
    fn work(&self, mut recruit: impl FnMut(usize) -> bool) {
        let solver = Solver::new(&self.job.rules.family, self.job.method);
        let mut worker = Worker {
            solver,
            meter: Meter::default(),
            answer: Answer::impossible(),
            solved: Solved::default(),
        };
        let (mut boards, mut wanted) = (Vec::new(), 1);
        loop {
            let mut reader = lock(&self.reader);
            if self.closed.load(Ordering::Relaxed) {
                break;
            }
            worker.solved.first_case = reader.cases_read() + 1;
            let mut unreadable = None;
            let (count, cells) = self.read_batch(&mut reader, wanted, &mut boards, &mut unreadable);
            let more_is_buffered = !reader.is_drained();
            drop(reader);
            let mut recruit = |cells| !self.closed.load(Ordering::Relaxed) && recruit(cells);
            let holds_up_others = recruit(cells) && more_is_buffered || count > 1;

            let start = Instant::now();
            worker.solved.error = self
                .solve_batch(&mut worker, &boards[..count], holds_up_others, recruit)
                .err()
                .or(unreadable);
            let each = start.elapsed().as_nanos() / count.max(1) as u128;
            wanted = ((BATCH_TIME.as_nanos() / each.max(1)) as usize)
                .clamp(1, (4 * wanted).min(BATCH_CASES));
            if cells > BATCH_CELLS && count > 1 {
                // Otherwise every slot would in time keep the memory of a large board.
                boards.truncate(count - 1);
            }
            self.hand_in(&mut worker.solved);
        }
        lock(&self.outlet).stats += worker.meter.stats;
    }

    /// Neither answers nor idle cores may wait for a case that might never end, or exhaust memory.
    /// So while `hurried`, a case gets only a short try, and a large one gets none. Before it is
    /// solved in earnest, the answers so far are handed in and the other workers started.
    fn solve_batch(
        &self,
        worker: &mut Worker<'_>,
        boards: &[Board],
        mut hurried: bool,
        mut recruit: impl FnMut(usize) -> bool,
    ) -> Result<()> {
        let Worker { solver, meter, answer, solved } = worker;
        meter.budget = self.job.budget.clone().within(hurried.then_some(PATIENCE));
        for (board, case) in boards.iter().zip(solved.first_case..) {
            let stats = meter.stats;
            hurried = hurried
                && board.size().area() <= BATCH_CELLS
                && solver.solve(board, answer, meter).is_ok();
            if !hurried {
                self.hand_in(solved);
                recruit(0);
                (meter.budget, meter.stats) = (self.job.budget.clone(), stats);
                solver.solve(board, answer, meter).map_err(|error| error.in_case(case))?;
            }
            self.job.rules.append(case, answer, &mut solved.text);
            solved.cases += 1;
        }
        Ok(())
    }

    /// Reads up to `wanted` cases into the front of `boards`. Returns their number and their cells.
    fn read_batch(
        &self,
        reader: &mut Reader<R>,
        wanted: usize,
        boards: &mut Vec<Board>,
        error: &mut Option<Error>,
    ) -> (usize, usize) {
        let (mut count, mut cells) = (0, 0);
        // Cases that have arrived are answered before the reader waits for more.
        while count < wanted && cells <= BATCH_CELLS && (count == 0 || !reader.is_drained()) {
            if count == boards.len() {
                boards.push(Board::empty());
            }
            let read = reader.read(&mut boards[count]);
            if !matches!(read, Ok(true)) {
                *error = read.err();
                self.closed.store(true, Ordering::Relaxed);
                break;
            }
            cells += boards[count].size().area();
            count += 1;
        }
        (count, cells)
    }

    /// Writes `solved`, and what waited for it, or else leaves it waiting. It then starts anew.
    fn hand_in(&self, solved: &mut Solved) {
        if solved.error.is_some() {
            self.closed.store(true, Ordering::Relaxed);
        } else if solved.cases == 0 {
            return;
        }
        let (first_case, next_case) = (solved.first_case, solved.first_case + solved.cases);
        let is_held_up = |outlet: &mut Outlet<W>| {
            outlet.error.is_none()
                && outlet.turn != first_case
                && outlet.waiting_bytes > WAITING_BYTES
        };
        let mut outlet = self
            .room
            .wait_while(lock(&self.outlet), is_held_up)
            .unwrap_or_else(PoisonError::into_inner);
        if outlet.error.is_none() && outlet.turn == first_case {
            let were_held_up = outlet.waiting_bytes > WAITING_BYTES;
            self.write(&mut outlet, solved);
            while let (None, turn) = (&outlet.error, outlet.turn)
                && let Some(mut next) = outlet.waiting.remove(&turn)
            {
                outlet.waiting_bytes -= next.weight();
                self.write(&mut outlet, &mut next);
            }
            if were_held_up {
                self.room.notify_all();
            }
        } else {
            outlet.waiting_bytes += solved.weight();
            outlet.waiting.insert(first_case, std::mem::take(solved));
        }
        solved.text.clear();
        (solved.first_case, solved.cases) = (next_case, 0);
    }

    fn write(&self, outlet: &mut Outlet<W>, solved: &mut Solved) {
        let written = outlet.output.write_all(&solved.text).and_then(|()| outlet.output.flush());
        self.job.answered.fetch_add(solved.cases, Ordering::Relaxed);
        outlet.turn += solved.cases;
        outlet.error = written.map_err(Error::writing).err().or(solved.error.take());
        if outlet.error.is_some() {
            self.closed.store(true, Ordering::Relaxed);
            self.job.budget.cancel_flag().store(true, Ordering::Relaxed);
        }
    }
}

impl Solved {
    fn weight(&self) -> usize {
        size_of::<Self>() + self.text.capacity()
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
