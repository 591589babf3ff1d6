//! What happens when the system refuses memory, as it does under `ulimit -v`.
//!
//! The command then ends with its message and exit code, as the binary does. A call from Python must not end the
//! process, but Rust aborts on a refused allocation, and nothing can catch that. So calls stop before it happens,
//! once the system would refuse the memory that they may need next.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};

use gridsolve::{ObservedAllocator, exit_out_of_memory};

/// A thread asks again whether there is room after it has been granted this many bytes.
const BYTES_PER_PROBE: usize = 8 << 20;
/// A call goes on while the system would grant this much, and [`GROWTH`] times what the thread has just got.
const HEADROOM: usize = 48 << 20;
const GROWTH: usize = 3;
/// What a thread has just got counts for at most this. Memory that is taken and freed in a loop would otherwise
/// add up to more than any system grants.
const MOST_GROWTH: usize = 512 << 20;

static IS_COMMAND: AtomicBool = AtomicBool::new(false);

thread_local! {
    /// The bytes granted to this thread since it last probed.
    static GRANTED: Cell<usize> = const { Cell::new(0) };
}

pub(crate) fn exit_when_refused() {
    IS_COMMAND.store(true, Ordering::Relaxed);
}

/// For the end of a call. What calls have taken and freed one after another must not add up.
pub(crate) fn forget_growth() {
    GRANTED.set(GRANTED.get().min(BYTES_PER_PROBE));
}

/// Probes for room by an allocation that may fail. Its pages are never touched, so it takes microseconds.
pub(crate) fn is_running_out() -> bool {
    if GRANTED.get() < BYTES_PER_PROBE {
        return false;
    }
    let mut probe = Vec::<u8>::new();
    let wanted = GRANTED.get().min(MOST_GROWTH).saturating_mul(GROWTH) + HEADROOM;
    let is_refused = probe.try_reserve_exact(wanted).is_err();
    // Otherwise the compiler may drop the allocation.
    std::hint::black_box(&probe);
    GRANTED.set(0);
    is_refused
}

#[global_allocator]
static ALLOCATOR: ObservedAllocator = ObservedAllocator(|bytes, is_refused| {
    if is_refused && IS_COMMAND.load(Ordering::Relaxed) {
        exit_out_of_memory(bytes)
    }
    GRANTED.set(GRANTED.get().saturating_add(bytes));
});
