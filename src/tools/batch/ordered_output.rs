//! Writes the text of batches in the order of their cases, whichever is finished first.

use std::collections::BTreeMap;
use std::io::Write;
use std::sync::{Condvar, Mutex, PoisonError};

use super::{Tolerance, lock};
use crate::base::error::{Error, Result};

/// Text that waits for an earlier batch holds up the workers when it exceeds this.
const WAITING_BYTES: usize = 4 << 20;

/// The text of consecutive cases, and the error that follows them.
#[derive(Default)]
pub(super) struct BatchText {
    pub text: Vec<u8>,
    /// How many cases of the run come before these.
    pub first_case: usize,
    pub cases: usize,
    pub failure: Option<Failure>,
}

pub(super) enum Failure {
    /// The batch's last case has failed, and the run goes on.
    PassedOver(Error),
    Fatal(Error),
}

pub(super) struct OrderedOutput<'a, W> {
    queue: Mutex<Queue<'a, W>>,
    room: Condvar,
}

struct Queue<'a, W> {
    output: W,
    tolerance: Tolerance<'a>,
    /// The case whose turn it is.
    turn: usize,
    /// By their first case.
    waiting: BTreeMap<usize, BatchText>,
    waiting_bytes: usize,
    /// Nothing is written after it.
    error: Option<Error>,
}

impl<'a, W: Write> OrderedOutput<'a, W> {
    pub(super) fn new(output: W, tolerance: Tolerance<'a>) -> Self {
        let queue = Queue {
            output,
            tolerance,
            turn: 0,
            waiting: BTreeMap::new(),
            waiting_bytes: 0,
            error: None,
        };
        Self { queue: Mutex::new(queue), room: Condvar::new() }
    }

    /// Writes `batch`, and what waited for it, or else leaves it waiting. It then starts anew with
    /// the next case. Returns false once the output has ended in an error.
    pub(super) fn submit(&self, batch: &mut BatchText) -> bool {
        let (first_case, next_case) = (batch.first_case, batch.first_case + batch.cases);
        let is_held_up = |queue: &mut Queue<W>| queue.is_crowded() && queue.turn != first_case;
        let mut queue = self
            .room
            .wait_while(lock(&self.queue), is_held_up)
            .unwrap_or_else(PoisonError::into_inner);
        if queue.error.is_none() && queue.turn == first_case {
            let was_crowded = queue.is_crowded();
            queue.write(batch);
            while let (None, turn) = (&queue.error, queue.turn)
                && let Some(mut next) = queue.waiting.remove(&turn)
            {
                queue.waiting_bytes -= next.weight();
                queue.write(&mut next);
            }
            if was_crowded {
                self.room.notify_all();
            }
        } else {
            queue.waiting_bytes += batch.weight();
            queue.waiting.insert(first_case, std::mem::take(batch));
        }
        batch.text.clear();
        (batch.first_case, batch.cases) = (next_case, 0);
        queue.error.is_none()
    }

    pub(super) fn outcome(self) -> Result<()> {
        self.queue.into_inner().unwrap_or_else(PoisonError::into_inner).error.map_or(Ok(()), Err)
    }
}

impl<W: Write> Queue<'_, W> {
    fn is_crowded(&self) -> bool {
        self.error.is_none() && self.waiting_bytes > WAITING_BYTES
    }

    fn write(&mut self, batch: &mut BatchText) {
        let written = self.output.write_all(&batch.text).and_then(|()| self.output.flush());
        self.turn += batch.cases;
        let failure = batch.failure.take();
        let outcome = written.map_err(Error::writing).and_then(|()| match failure {
            None => Ok(()),
            Some(Failure::PassedOver(error)) => (self.tolerance.report)(error),
            Some(Failure::Fatal(error)) => Err(error),
        });
        self.error = outcome.err();
    }
}

impl BatchText {
    fn weight(&self) -> usize {
        size_of::<Self>() + self.text.capacity()
    }
}
