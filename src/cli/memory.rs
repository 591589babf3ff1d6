//! Ends the command in good order when the system refuses memory.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::io::{Cursor, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use super::{UNFINISHED, signals, wait};
use crate::base::process::remove_leftovers;
use crate::tools::cases::CURRENT_CASE;

static SOMEONE_IS_ENDING: AtomicBool = AtomicBool::new(false);

thread_local! {
    static IS_ENDING: Cell<bool> = const { Cell::new(false) };
}

/// The system's allocator, with an observer that is told the bytes of each request, and whether it was refused.
/// The observer must not panic. It is for the binary and the Python module, and not part of the library's interface.
#[doc(hidden)]
pub struct ObservedAllocator(pub fn(usize, bool));

impl ObservedAllocator {
    #[inline]
    fn granted(&self, memory: *mut u8, bytes: usize) -> *mut u8 {
        (self.0)(bytes, memory.is_null());
        memory
    }
}

// SAFETY: Each call goes to `System` unchanged, and no observer unwinds.
#[expect(
    unsafe_code,
    reason = "stable Rust has no other way to see an allocation, or that it has failed"
)]
unsafe impl GlobalAlloc for ObservedAllocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        self.granted(unsafe { System.alloc(layout) }, layout.size())
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        self.granted(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    #[inline]
    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        self.granted(unsafe { System.realloc(memory, layout, size) }, size)
    }

    #[inline]
    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        unsafe { System.dealloc(memory, layout) }
    }
}

/// For such an observer. It is not part of the library's interface.
#[doc(hidden)]
#[cold]
pub fn exit_out_of_memory(bytes: usize) -> ! {
    // A thread gets here twice if cleaning up runs out of memory too.
    if !IS_ENDING.replace(true) {
        while SOMEONE_IS_ENDING.swap(true, Ordering::SeqCst) {
            std::thread::sleep(std::time::Duration::from_secs(1));
        }
        wait::let_output_finish();
        report(bytes);
        remove_leftovers();
        signals::release();
    }
    signal_hook::low_level::exit(UNFINISHED.into())
}

/// Allocates nothing.
fn report(bytes: usize) {
    let mut line = Cursor::new([0; 160]);
    let _ = write!(line, "error: ");
    if let case @ 1.. = CURRENT_CASE.get() {
        let _ = write!(line, "case {case}: ");
    }
    let _ = writeln!(line, "out of memory: the system refused {bytes} more bytes");
    let _ = std::io::stderr().write_all(&line.get_ref()[..line.position() as usize]);
}
