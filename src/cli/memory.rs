//! Ends the command in good order when the system refuses memory.

use std::cell::Cell;
use std::io::{Cursor, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use super::{UNFINISHED, signals, watchdog};
use crate::api::command::CURRENT_CASE;
use crate::base::process::remove_leftovers;

static SOMEONE_IS_ENDING: AtomicBool = AtomicBool::new(false);

thread_local! {
    static IS_ENDING: Cell<bool> = const { Cell::new(false) };
}

/// For the binary's allocator. It is not part of the library's interface.
#[doc(hidden)]
#[cold]
pub fn exit_out_of_memory(bytes: usize) -> ! {
    // A thread gets here twice if cleaning up runs out of memory too.
    if !IS_ENDING.replace(true) {
        while SOMEONE_IS_ENDING.swap(true, Ordering::SeqCst) {
            std::thread::sleep(std::time::Duration::from_secs(1));
        }
        watchdog::let_output_finish();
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
