//! Every threshold and share by which a method is chosen or given work. No answer depends on them.

use super::method::Method;

/// The thresholds and shares of all methods.
#[derive(Clone, Debug)]
pub struct Tuning {
    /// A bit for each method that is switched off.
    off: u64,
    /// The steps of one turn. Shorter turns would cost each method its place in the caches.
    pub(crate) turn: u64,
}

impl Tuning {
    /// What every command uses.
    pub const STANDARD: Self = Self { off: 0, turn: 1 << 16 };

    /// This tuning with `method` switched off.
    #[must_use]
    pub const fn without(mut self, method: Method) -> Self {
        self.off |= 1 << method as u32;
        self
    }

    #[inline]
    pub(crate) fn uses(&self, method: Method) -> bool {
        self.off >> method as u32 & 1 == 0
    }
}
