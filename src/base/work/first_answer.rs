//! Whether some answer is known, while the best one is still sought.

use std::cell::Cell;

use super::meter::Meter;

/// A method [announces](Self::announce) it before it goes on from some answer to the best one. Methods that
/// could only find or refute some answer are then dropped, and the person who waits can be told.
#[derive(Default)]
pub(crate) struct FirstAnswer<'a> {
    is_known: Cell<bool>,
    audience: Audience<'a>,
}

/// Who else hears of it.
#[derive(Default)]
enum Audience<'a> {
    #[default]
    Nobody,
    Progress,
    /// The problem of which this is the last open part.
    Whole(&'a FirstAnswer<'a>),
}

impl<'a> FirstAnswer<'a> {
    /// Runs `search`, and has the [progress](super::Progress) show its first answer until it ends. Also returns
    /// whether there was one.
    #[inline]
    pub(crate) fn shown<T>(
        meter: &mut Meter,
        search: impl FnOnce(&Self, &mut Meter) -> T,
    ) -> (T, bool) {
        let first = Self { audience: Audience::Progress, ..Self::default() };
        let outcome = search(&first, meter);
        if first.is_known() {
            meter.budget.add_first_answers(-1);
        }
        (outcome, first.is_known())
    }

    /// For one of several parts that are solved in turn. An answer to the last part is one to the whole.
    pub(crate) fn of_part(&'a self, is_last: bool) -> Self {
        let audience = if is_last { Audience::Whole(self) } else { Audience::Nobody };
        Self { audience, ..Self::default() }
    }

    pub(crate) fn announce(&self, meter: &Meter) {
        match self.audience {
            _ if self.is_known.replace(true) => {}
            Audience::Nobody => {}
            Audience::Progress => meter.budget.add_first_answers(1),
            Audience::Whole(whole) => whole.announce(meter),
        }
    }

    pub(crate) fn is_known(&self) -> bool {
        self.is_known.get()
    }
}
