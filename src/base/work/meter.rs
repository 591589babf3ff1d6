//! Counts the steps of one thread, and checks its limits as they pass.

use std::cell::{Cell, RefCell, RefMut};
use std::future::poll_fn;
use std::io::{self, Write};
use std::pin::pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use super::budget::Budget;
use super::method::Method;
use super::outcome::Outcome;
use super::stats::{Figures, Stats};
use super::tuning::Tuning;
use crate::base::error::{Error, Result};

/// An amount of work. A step takes some nanoseconds.
pub(crate) type Steps = u64;

/// The work of a brief try: about a tenth of a second.
pub(crate) const BRIEF: Steps = 1 << 24;

/// What a solver is handed besides its problem. Every loop whose length depends on the input calls
/// [`Self::tick`], which is how time limits and cancellation hold.
///
/// Clones count together. Another thread makes a meter of its own from the budget and the tuning.
#[derive(Clone)]
pub(crate) struct Meter {
    pub budget: Budget,
    pub tuning: &'static Tuning,
    counter: Rc<Counter>,
}

/// The terms on which a method works just now. Both limits are readings of [`Meter::steps`].
#[derive(Clone, Copy)]
pub(super) struct Turn {
    /// From here on, the method pauses when it can.
    pub end: Steps,
    /// Here it is stopped for good.
    pub limit: Steps,
    /// Whether it cannot pause, and so gives way at each check of the limits.
    pub is_blocking: bool,
    /// Whether it is a SAT solver that [keeps another one waiting](super::Scheduler::add_solver).
    pub is_second: bool,
    /// Whom the steps are credited to.
    pub method: Option<Method>,
}

struct Counter {
    steps: Cell<Steps>,
    /// The reading at which the budget and the turn's limit are checked next.
    next_check: Cell<Steps>,
    turn: Cell<Turn>,
    /// How many methods that cannot pause are on the stack, having given way.
    waiting: Cell<u32>,
    /// A SAT solver that keeps another one waiting has used up its turn. So every method on the stack above the
    /// waiting one pauses as soon as it can.
    is_unwinding: Cell<bool>,
    /// The reading up to which steps have been credited to methods in `stats`.
    credited: Cell<Steps>,
    stats: RefCell<Stats>,
}

impl Default for Meter {
    fn default() -> Self {
        Self::new(Budget::default())
    }
}

impl Meter {
    pub(crate) fn new(budget: Budget) -> Self {
        Self::tuned(budget, &Tuning::STANDARD)
    }

    pub(crate) fn tuned(budget: Budget, tuning: &'static Tuning) -> Self {
        let counter = Counter {
            steps: Cell::new(0),
            next_check: Cell::new(tuning.steps_per_check),
            turn: Cell::new(Turn {
                end: Steps::MAX,
                limit: Steps::MAX,
                is_blocking: false,
                is_second: false,
                method: None,
            }),
            waiting: Cell::new(0),
            is_unwinding: Cell::new(false),
            credited: Cell::new(0),
            stats: RefCell::default(),
        };
        Self { budget, tuning, counter: Rc::new(counter) }
    }

    /// The steps so far.
    #[inline]
    pub(crate) fn steps(&self) -> Steps {
        self.counter.steps.get()
    }

    /// Records `steps` of work, and checks the limits now and then.
    #[inline]
    pub(crate) fn tick(&mut self, steps: usize) -> Result<()> {
        let steps = self.steps() + steps as Steps;
        self.counter.steps.set(steps);
        if steps < self.counter.next_check.get() { Ok(()) } else { self.check_limits() }
    }

    /// Checks the limits now, for a piece of work that is not counted step by step.
    pub(crate) fn check(&mut self) -> Result<()> {
        self.tick(self.tuning.steps_per_check as usize)
    }

    #[cold]
    fn check_limits(&mut self) -> Result<()> {
        let limit = self.turn().limit;
        self.counter.next_check.set(limit.min(self.steps() + self.tuning.steps_per_check));
        self.budget.check()?;
        match self.steps() < limit {
            true if self.turn().is_blocking => self.give_way(),
            true => Ok(()),
            false => Err(Error::stop()),
        }
    }

    /// Runs `rivals` while the SAT solver that has given way to them waits on the stack.
    pub(super) fn waiting<T>(&self, rivals: impl FnOnce() -> T) -> T {
        self.counter.waiting.update(|waiting| waiting + 1);
        let outcome = rivals();
        self.counter.waiting.update(|waiting| waiting - 1);
        self.counter.is_unwinding.set(self.turn().is_second);
        outcome
    }

    pub(super) fn end_unwinding(&self) {
        self.counter.is_unwinding.set(false);
    }

    pub(super) fn has_waiting_solver(&self) -> bool {
        self.counter.waiting.get() > 0
    }

    /// Lets other methods work, if the turn of this one is over.
    #[inline]
    pub(crate) fn pause(&self) -> impl Future<Output = ()> + use<> {
        let mut is_due = self.is_turn_over() || self.counter.is_unwinding.get();
        poll_fn(move |_| if std::mem::take(&mut is_due) { Poll::Pending } else { Poll::Ready(()) })
    }

    /// Runs a method that can pause to its end.
    pub(crate) fn run<T>(&mut self, method: impl AsyncFnOnce(&mut Self) -> T) -> T {
        let mut task = pin!(method(self));
        loop {
            if let Poll::Ready(end) = task.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                return end;
            }
        }
    }

    #[inline]
    pub(super) fn is_turn_over(&self) -> bool {
        self.steps() >= self.turn().end
    }

    #[inline]
    pub(super) fn turn(&self) -> Turn {
        self.counter.turn.get()
    }

    /// Begins `turn`, and returns the one before it.
    #[inline]
    pub(super) fn replace_turn(&self, turn: Turn) -> Turn {
        let Counter { next_check, credited, stats, .. } = &*self.counter;
        let before = self.counter.turn.replace(turn);
        let steps = self.steps() - credited.replace(self.steps());
        if let Some(method) = before.method {
            stats.borrow_mut().of(method).steps += steps;
        }
        next_check.set(next_check.get().min(turn.limit));
        before
    }

    /// Credits the steps from now on to `method`.
    #[inline]
    pub(crate) fn begin(&mut self, method: Method) {
        self.replace_turn(Turn { method: Some(method), ..self.turn() });
    }

    /// [`Self::begin`]s `method`, unless the tuning has it switched off.
    #[inline]
    pub(crate) fn tries(&mut self, method: Method) -> bool {
        let is_on = self.tuning.uses(method);
        if is_on {
            self.begin(method);
        }
        is_on
    }

    /// Records that `method` has answered a question, about a board or a part of one.
    #[inline]
    pub(crate) fn win(&mut self, method: Method) {
        self.counter.stats.borrow_mut().of(method).wins += 1;
    }

    /// Credits the steps of `work` to `method`, and those after it to the current method again.
    #[inline]
    pub(crate) fn credit<T>(&mut self, method: Method, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.replace_turn(Turn { method: Some(method), ..self.turn() });
        let outcome = work(self);
        self.replace_turn(Turn { method: before.method, ..self.turn() });
        outcome
    }

    /// Runs `work` as `method`, unless that is switched off. It wins unless it gives up.
    #[inline]
    pub(crate) fn try_method<T, Why>(
        &mut self,
        method: Method,
        work: impl FnOnce(&mut Self) -> Result<Outcome<T, Why>>,
    ) -> Result<Outcome<T, Why>> {
        let is_on = self.tuning.uses(method);
        let outcome = if is_on { self.credit(method, work)? } else { Outcome::GaveUp };
        if !outcome.has_given_up() {
            self.win(method);
        }
        Ok(outcome)
    }

    /// Makes the meter of a thread that helps the current method.
    pub(crate) fn for_thread(&self) -> impl FnOnce() -> Self + Send + use<> {
        let (budget, tuning, method) = (self.budget.clone(), self.tuning, self.turn().method);
        move || {
            let meter = Self::tuned(budget, tuning);
            meter.replace_turn(Turn { method, ..meter.turn() });
            meter
        }
    }

    /// Adds the statistics of such a thread. Its steps do not count toward the current turn, which so
    /// takes about as long with any number of threads.
    pub(crate) fn absorb(&mut self, stats: Stats) {
        *self.counter.stats.borrow_mut() += stats;
    }

    #[inline]
    pub(crate) fn figures(&mut self) -> RefMut<'_, Figures> {
        RefMut::map(self.counter.stats.borrow_mut(), |stats| &mut stats.figures)
    }

    pub(crate) fn stats(&self) -> Stats {
        self.replace_turn(self.turn());
        self.counter.stats.borrow().clone()
    }

    /// A writer for the log of a solver whose work cannot be seen in any other way. Each byte counts
    /// as `steps_per_byte`, and is a chance to [give way](Self::give_way).
    pub(crate) fn log<W: Write>(&self, steps_per_byte: usize, target: W) -> impl Write + use<W> {
        Log { meter: self.clone(), steps_per_byte, target }
    }
}

struct Log<W> {
    meter: Meter,
    steps_per_byte: usize,
    target: W,
}

impl<W: Write> Write for Log<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.meter.tick(self.steps_per_byte * bytes.len()).map_err(io::Error::other)?;
        self.meter.give_way().map_err(io::Error::other)?;
        self.target.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.target.flush()
    }
}
