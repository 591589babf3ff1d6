//! Turns, tickets and limits, with methods that only count.

use std::cell::Cell;
use std::sync::atomic::Ordering;
use std::time::Duration;

use super::{BRIEF, Budget, Meter, Method, Outcome, Scheduler, Steps, Tuning};
use crate::base::error::{Error, ErrorKind, Result};

const TURN: Steps = Tuning::STANDARD.turn;
const NEVER: Steps = Steps::MAX;

/// Answers with `needs` after that many steps, and pauses on the way.
async fn pausing(needs: Steps, meter: &mut Meter) -> Result<Outcome<Steps>> {
    for _ in 0..needs / 1024 {
        meter.tick(1024)?;
        meter.pause().await;
    }
    Ok(Outcome::Found(needs))
}

/// The same for a method that can only give way, as varisat does.
fn blocking(needs: Steps, meter: &mut Meter) -> Result<Outcome<Steps>> {
    for _ in 0..needs / 1024 {
        meter.tick(1024)?;
        meter.give_way()?;
    }
    Ok(Outcome::Found(needs))
}

/// The turns that `method` has had, and its wins.
fn record(meter: &Meter, method: Method) -> (Steps, usize) {
    let record = *meter.stats().of(method);
    (record.steps / TURN, record.wins)
}

#[test]
fn work_follows_the_tickets_and_none_is_done_twice() {
    for is_blocking in [false, true] {
        let meter = &mut Meter::default();
        let mut race = Scheduler::new(meter);
        race.add(Method::Sat, async |meter| match is_blocking {
            true => blocking(NEVER, meter),
            false => pausing(NEVER, meter).await,
        });
        race.add(Method::Diagram, async |meter| pausing(300 * TURN, meter).await).tickets(3);
        race.add(Method::Weights, async |meter| pausing(NEVER, meter).await).at_most(7 * TURN);
        race.add(Method::Branching, async |meter| pausing(NEVER, meter).await).after(207 * TURN);
        race.add(Method::Cores, async |_| unreachable!("its condition fails")).when(|| false);
        assert_eq!(meter.run(async |_| race.answer().await).unwrap(), Some(300 * TURN));
        assert_eq!(record(meter, Method::Diagram), (300, 1));
        assert_eq!(record(meter, Method::Weights), (7, 0));
        assert!(matches!(record(meter, Method::Sat), (99..=101, 0)));
        assert!(matches!(record(meter, Method::Branching), (49..=52, 0)));
    }
}

#[test]
fn a_blocking_method_gives_way_to_the_rivals_of_every_scheduler_around_it() {
    for (sat, diagram, weights) in [(10, 50, 50), (50, 10, 50), (50, 50, 10)] {
        let meter = &mut Meter::default();
        let mut outer = Scheduler::new(meter);
        outer.add(None, async |meter| {
            let mut inner = Scheduler::new(meter);
            inner.add(Method::Sat, async |meter| blocking(sat * TURN, meter));
            inner.add(Method::Diagram, async |meter| pausing(diagram * TURN, meter).await);
            inner.outcome().await
        });
        outer.add(Method::Weights, async |meter| pausing(weights * TURN, meter).await);
        assert_eq!(meter.run(async |_| outer.answer().await).unwrap(), Some(10 * TURN));
        assert!(meter.steps() <= 44 * TURN);
    }
}

#[test]
fn neither_of_two_solvers_starves_the_other() {
    let long = 20 * Tuning::STANDARD.second_solver_work;
    for (first, second) in [(long, NEVER), (NEVER, long)] {
        let meter = &mut Meter::new(Budget::default().within(Some(Duration::from_secs(20))));
        let mut outer = Scheduler::new(meter);
        outer.add_solver(Method::Sat, async |meter| blocking(first, meter));
        outer.add(None, async |meter| {
            let mut inner = Scheduler::new(meter);
            inner.add_solver(Method::Cores, async |meter| blocking(second, meter));
            inner.outcome().await
        });
        assert_eq!(meter.run(async |_| outer.answer().await).unwrap(), Some(long));
        assert!(meter.steps() < 8 * long);
    }
}

#[test]
fn a_solver_is_dropped_when_its_condition_ends() {
    let (meter, is_needed) = (&mut Meter::default(), Cell::new(true));
    let mut race = Scheduler::new(meter);
    race.add_solver(Method::Sat, async |meter| blocking(NEVER, meter)).when(|| is_needed.get());
    race.add(Method::Diagram, async |meter| {
        pausing(10 * TURN, meter).await?;
        is_needed.set(false);
        pausing(100 * TURN, meter).await
    });
    assert_eq!(meter.run(async |_| race.answer().await).unwrap(), Some(100 * TURN));
    assert!(matches!(record(meter, Method::Sat), (9..=12, 0)));
}

#[test]
fn a_size_limit_is_reported_only_if_no_method_has_the_answer() {
    let outcome = |rival: Option<Steps>, is_essential: bool| {
        let meter = &mut Meter::default();
        let mut race = Scheduler::new(meter);
        let sat = race.add(Method::Sat, async |_| Err(Error::too_large("too large")));
        if is_essential {
            sat.essential();
        }
        race.add(Method::Diagram, async |_| Ok(Outcome::of_heuristic(rival))).after(NEVER);
        meter.run(async |_| race.outcome().await).map_err(|error| error.kind())
    };
    assert_eq!(outcome(Some(1), false), Ok(Outcome::Found(1)));
    assert_eq!(outcome(None, false), Err(ErrorKind::SizeLimit));
    assert_eq!(outcome(Some(1), true), Err(ErrorKind::SizeLimit));
}

#[test]
fn a_method_that_is_switched_off_gets_no_turn() {
    static TUNING: Tuning = Tuning::STANDARD.without(Method::Sat);
    let meter = &mut Meter::tuned(Budget::default(), &TUNING);
    let mut race = Scheduler::new(meter);
    race.add(Method::Sat, async |_| Ok(Outcome::Found("off")));
    race.add(Method::Diagram, async |_| Ok(Outcome::Found("on")));
    assert_eq!(meter.run(async |_| race.answer().await).unwrap(), Some("on"));
}

#[test]
fn each_end_of_a_try_has_its_own_outcome() {
    let endless = |meter: &mut Meter| blocking(NEVER, meter);
    let kind = |budget| Meter::new(budget).attempt(NEVER, endless).unwrap_err().kind();
    assert_eq!(Meter::default().attempt(BRIEF, endless).unwrap(), None);
    assert_eq!(kind(Budget::default().within(Some(Duration::ZERO))), ErrorKind::TimeLimit);
    let cancelled = Budget::default();
    cancelled.cancel_flag().store(true, Ordering::Relaxed);
    assert_eq!(kind(cancelled), ErrorKind::Cancelled);
}

#[test]
fn the_smallest_tries_count_toward_the_one_around_them_and_toward_the_deadline() {
    let tries = Cell::new(0);
    let many = |meter: &mut Meter| -> Result<()> {
        loop {
            tries.set(tries.get() + 1);
            meter.attempt(100, |meter| meter.tick(30))?;
        }
    };
    assert_eq!((Meter::default().attempt(100, many).unwrap(), tries.get()), (None, 4));
    let late = &mut Meter::new(Budget::default().within(Some(Duration::ZERO)));
    assert_eq!(many(late).unwrap_err().kind(), ErrorKind::TimeLimit);
}
