//! Runs a *race*: methods take turns at one question, until one of them has the answer.
//!
//! A method is an `async` function, only so that the compiler keeps its place between turns: it calls
//! [`Meter::pause`] in its loops. There are no threads and no waiting. Turns follow stride scheduling
//! (Waldspurger and Weihl): each method holds *tickets*, and the one with the least work per ticket goes next.
//!
//! varisat cannot be paused. At the end of its turn it calls [`Meter::give_way`], which runs the turns
//! of its rivals inside that call. So it loses no work either. [`Scheduler::add_solver`] says what happens if
//! one of those rivals is a second SAT solver.

use std::cell::{Cell, RefCell};
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use scoped_tls_hkt::scoped_thread_local;

use super::meter::{Meter, Steps, Turn};
use super::method::Method;
use super::outcome::Outcome;
use crate::base::error::{Error, ErrorKind, Result};

/// Runs the rivals of the method at work, until it has the turn again.
type Rivals<'a> = &'a dyn Fn() -> Result<()>;

scoped_thread_local!(static RIVALS: for<'a> &'a dyn Fn() -> Result<()>);

/// A method at work.
type Task<'a, T> = Pin<Box<dyn Future<Output = Result<Outcome<T>>> + 'a>>;

pub(crate) struct Scheduler<'a, T> {
    meter: Meter,
    entries: Vec<Entry<'a, T>>,
    /// The work of all entries together.
    work: Cell<Steps>,
    /// The `pass` of the entry that was picked last. One that joins late starts from here.
    pass: Cell<Steps>,
    /// A scheduler may itself be part of a method in another one. While one of its entries works, this
    /// saves that outer turn, and the meter's reading when the entry began.
    suspended: Cell<(Turn, Steps)>,
    /// The answer, or the error that is to be reported if none comes.
    outcome: RefCell<Result<Outcome<T>>>,
    is_over: Cell<bool>,
}

/// A method in a scheduler, with the terms of its turns.
pub(crate) struct Entry<'a, T> {
    method: Option<Method>,
    /// It is borrowed during a turn, and dropped once the method has ended.
    task: RefCell<Option<Task<'a, T>>>,
    tickets: Box<dyn Fn() -> Steps + 'a>,
    condition: Box<dyn Fn() -> bool + 'a>,
    delay: Steps,
    limit: Steps,
    is_essential: bool,
    solver: Option<Solver<'a, T>>,
    is_off: bool,
    work: Cell<Steps>,
    /// Its work divided by its tickets.
    pass: Cell<Steps>,
    /// The method that it has [begun](Meter::begin) last.
    at_work: Cell<Option<Method>>,
}

/// What is kept of a method that [runs a SAT solver](Scheduler::add_solver).
struct Solver<'a, T> {
    start: Box<dyn Fn() -> Task<'a, T> + 'a>,
    /// The most work for which it may keep another solver waiting.
    patience: Cell<Steps>,
    /// The entry's work at which that time is up.
    must_pause_by: Cell<Steps>,
}

impl<'a, T> Entry<'a, T> {
    /// Its work is in proportion to its tickets. The default is 1.
    pub(crate) fn tickets(&mut self, tickets: Steps) -> &mut Self {
        self.tickets_by(move || tickets)
    }

    /// Tickets that are asked for anew before each turn.
    pub(crate) fn tickets_by(&mut self, tickets: impl Fn() -> Steps + 'a) -> &mut Self {
        self.tickets = Box::new(tickets);
        self
    }

    /// It gets turns only while `condition` holds. If that ends in the middle of a SAT query, which cannot
    /// be paused, the method is dropped.
    pub(crate) fn when(&mut self, condition: impl Fn() -> bool + 'a) -> &mut Self {
        self.condition = Box::new(condition);
        self
    }

    /// Starts it only once the others have worked for `steps`, or have all given up.
    pub(crate) fn after(&mut self, steps: Steps) -> &mut Self {
        self.delay = steps;
        self
    }

    /// Drops it once it has worked for `steps`.
    pub(crate) fn at_most(&mut self, steps: Steps) -> &mut Self {
        self.limit = steps;
        self
    }

    /// For a method without which the others may never end. It cannot be switched off, and a size limit that it
    /// meets ends the race.
    pub(crate) fn essential(&mut self) -> &mut Self {
        (self.is_essential, self.is_off) = (true, false);
        self
    }

    /// The work at which it is interrupted.
    fn end(&self) -> Steps {
        self.solver.iter().map(|solver| solver.must_pause_by.get()).fold(self.limit, Steps::min)
    }
}

impl<'a, T> Scheduler<'a, T> {
    pub(crate) fn new(meter: &Meter) -> Self {
        Self {
            meter: meter.clone(),
            entries: Vec::new(),
            work: Cell::new(0),
            pass: Cell::new(0),
            suspended: Cell::new((meter.turn(), 0)),
            outcome: RefCell::new(Ok(Outcome::GaveUp)),
            is_over: Cell::new(false),
        }
    }

    /// Enters `task`. Earlier entries start first. If its `method` is switched off, it runs only when no
    /// other can. A task without a method only leads to others, which are credited with its work.
    pub(crate) fn add(
        &mut self,
        method: impl Into<Option<Method>>,
        task: impl AsyncFnOnce(&mut Meter) -> Result<Outcome<T>> + 'a,
    ) -> &mut Entry<'a, T> {
        let (method, mut meter) = (method.into(), self.meter.clone());
        let is_off = method.is_some_and(|method| !meter.tuning.uses(method));
        let at_work = Cell::new(method.or(meter.turn().method));
        self.entries.push_mut(Entry {
            method,
            task: RefCell::new(Some(Box::pin(async move { task(&mut meter).await }))),
            is_off,
            tickets: Box::new(|| 1),
            condition: Box::new(|| true),
            delay: 0,
            limit: Steps::MAX,
            is_essential: false,
            solver: None,
            work: Cell::new(0),
            pass: Cell::new(0),
            at_work,
        })
    }

    /// Enters a method that runs a SAT solver, and so [gives way](Meter::give_way) where others pause.
    ///
    /// A solver that has given way waits on the stack, so a second one cannot give way to it. The first goes on only when
    /// the second ends, or pauses between two of its queries, and then makes up for the turns that it has missed. If that takes
    /// too long, the second is interrupted, and starts over later with twice the time. So neither can starve the other.
    pub(crate) fn add_solver(
        &mut self,
        method: Method,
        task: impl AsyncFn(&mut Meter) -> Result<Outcome<T>> + 'a,
    ) -> &mut Entry<'a, T> {
        let (task, meter) = (Rc::new(task), self.meter.clone());
        let (again, patience) = (Rc::clone(&task), meter.tuning.second_solver_work.into());
        let start = move || -> Task<'a, T> {
            let (task, mut meter) = (Rc::clone(&again), meter.clone());
            Box::pin(async move { task(&mut meter).await })
        };
        let entry = self.add(method, async move |meter| task(meter).await);
        let must_pause_by = Steps::MAX.into();
        entry.solver = Some(Solver { start: Box::new(start), patience, must_pause_by });
        entry
    }

    /// What the winner has found, or `None` if it has shown that there is nothing. One of the methods must
    /// be of a kind that never gives up.
    pub(crate) async fn answer(self) -> Result<Option<T>> {
        let verdict = self.outcome().await?.verdict();
        verdict.map(Result::ok).ok_or_else(|| Error::solver("no method is left to try"))
    }

    /// The outcome of the first method that does not give up. One that meets a size limit drops out,
    /// and its error is reported only if no other has the answer.
    pub(crate) async fn outcome(self) -> Result<Outcome<T>> {
        while let Some(entry) = self.pick(None) {
            self.meter.pause().await;
            with_rivals(|outer| self.give_turn(entry, outer))?;
        }
        self.outcome.into_inner()
    }

    /// The entry whose turn is next. One that has [given way](Meter::give_way) is still on the stack,
    /// so it can go on only if it is the `host`, the last to have done so.
    fn pick<'s>(&'s self, host: Option<&'s Entry<'a, T>>) -> Option<&'s Entry<'a, T>> {
        let is_ready = |entry: &&Entry<'a, T>| {
            host.is_some_and(|host| std::ptr::eq(host, *entry))
                || entry.task.try_borrow().is_ok_and(|task| task.is_some()) && (entry.condition)()
        };
        let ready = self.entries.iter().filter(|_| !self.is_over.get()).filter(is_ready);
        let wait = |entry: &Entry<'a, T>| entry.delay.saturating_sub(self.work.get());
        let next = ready.min_by_key(|entry| (entry.is_off, wait(entry), entry.pass.get()))?;
        self.pass.set(self.pass.get().max(next.pass.get()));
        // One that has been waiting on the stack is still owed the turns that it has missed.
        if host.is_none_or(|host| !std::ptr::eq(host, next)) {
            next.pass.set(self.pass.get());
        }
        Some(next)
    }

    /// `outer` runs the rivals of this whole scheduler.
    fn give_turn(&self, entry: &Entry<'a, T>, outer: Rivals) -> Result<()> {
        let mut task = entry.task.borrow_mut();
        let Some(running) = task.as_mut() else { return Ok(()) };
        if let Some(solver) = &entry.solver {
            // Under a limit on its work, it keeps no other solver waiting for long anyway.
            let is_second =
                self.meter.has_waiting_solver() && self.meter.turn().limit == Steps::MAX;
            let patience = if is_second { solver.patience.get() } else { Steps::MAX };
            solver.must_pause_by.set(entry.work.get().saturating_add(patience));
        }
        self.begin_turn(entry);
        let poll = || running.as_mut().poll(&mut Context::from_waker(Waker::noop()));
        let polled = RIVALS.set(&|| self.run_rivals(entry, outer), poll);
        self.end_turn(entry);
        let Poll::Ready(end) = polled else { return Ok(()) };
        *task = None;
        match end {
            Ok(Outcome::GaveUp) => {}
            Ok(answer) => {
                entry.method.inspect(|&method| self.meter.clone().win(method));
                self.is_over.set(true);
                *self.outcome.borrow_mut() = Ok(answer);
            }
            Err(stop) if stop.is_stop() => match &entry.solver {
                _ if self.is_over.get() || entry.work.get() >= entry.limit => {}
                _ if !(entry.condition)() => {}
                Some(solver) if entry.work.get() >= solver.must_pause_by.get() => {
                    solver.patience.update(|patience| 2 * patience);
                    *task = Some((solver.start)());
                }
                // This race had no reason to stop the method, so the stop is that of a race around it.
                _ => return Err(stop),
            },
            Err(error) => {
                self.is_over.set(error.kind() != ErrorKind::SizeLimit || entry.is_essential);
                if self.is_over.get() || self.outcome.borrow().is_ok() {
                    *self.outcome.borrow_mut() = Err(error);
                }
            }
        }
        Ok(())
    }

    /// Gives turns from within a call of `host`, until it is the one to go on.
    fn run_rivals(&self, host: &Entry<'a, T>, outer: Rivals) -> Result<()> {
        self.end_turn(host);
        let run = || loop {
            self.meter.end_unwinding();
            if self.meter.is_turn_over() {
                outer()?;
            }
            match self.pick(Some(host)).filter(|_| (host.condition)()) {
                None => return Err(Error::stop()),
                Some(next) if std::ptr::eq(next, host) => return Ok(()),
                Some(next) => self.give_turn(next, outer)?,
            }
        };
        let outcome = run();
        self.begin_turn(host);
        outcome
    }

    fn begin_turn(&self, entry: &Entry<'a, T>) {
        let (now, end) = (self.meter.steps(), entry.end());
        let left = if end == Steps::MAX { end } else { end.saturating_sub(entry.work.get()) };
        let own = self.meter.replace_turn(Turn {
            end: now + self.meter.tuning.turn,
            limit: self.meter.turn().limit.min(now.saturating_add(left)),
            is_blocking: entry.solver.is_some(),
            is_second: entry
                .solver
                .as_ref()
                .is_some_and(|solver| solver.must_pause_by.get() < Steps::MAX),
            method: entry.at_work.get(),
        });
        self.suspended.set((own, now));
    }

    fn end_turn(&self, entry: &Entry<'a, T>) {
        let (own, start) = self.suspended.get();
        entry.at_work.set(self.meter.replace_turn(own).method);
        let work = self.meter.steps() - start;
        self.work.set(self.work.get() + work);
        entry.work.set(entry.work.get() + work);
        entry.pass.set(entry.pass.get() + work.div_ceil((entry.tickets)().max(1)));
    }
}

fn with_rivals(call: impl FnOnce(Rivals) -> Result<()>) -> Result<()> {
    if RIVALS.is_set() { RIVALS.with(call) } else { call(&|| Ok(())) }
}

impl Meter {
    /// [`Self::pause`] for code that is not `async`. It fails if a rival has won meanwhile.
    pub(crate) fn give_way(&mut self) -> Result<()> {
        if self.is_turn_over() { self.waiting(|| with_rivals(|rivals| rivals())) } else { Ok(()) }
    }

    /// Runs `task` for at most `steps`. It gives up if that is not enough, or if it meets a size
    /// limit. The deadline and cancellation are errors, as ever.
    pub(crate) async fn within<T>(
        &mut self,
        steps: Steps,
        task: impl AsyncFnOnce(&mut Self) -> Result<Outcome<T>>,
    ) -> Result<Outcome<T>> {
        let mut alone = Scheduler::new(self);
        alone.add(None, task).at_most(steps);
        match alone.outcome().await {
            Err(error) if error.kind() == ErrorKind::SizeLimit => Ok(Outcome::GaveUp),
            outcome => outcome,
        }
    }

    /// [`Self::within`] for code that is not `async`. It gives the result of `work`, if that has ended.
    pub(crate) fn attempt<T>(
        &mut self,
        steps: Steps,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        let task = async |meter: &mut Self| work(meter).map(Outcome::Found);
        self.run(async |meter| meter.within(steps, task).await).map(Outcome::found)
    }

    /// [`Self::attempt`] for an addition to an answer that is known, which the deadline must not lose.
    pub(crate) fn attempt_extra<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        match self.attempt(self.tuning.explain_work, work) {
            Err(error) if error.kind() == ErrorKind::TimeLimit => Ok(None),
            outcome => outcome,
        }
    }
}
