//! The `gridsolve` command.

use std::alloc::{GlobalAlloc, Layout, System};

fn main() -> std::process::ExitCode {
    gridsolve::run_command_line()
}

/// The system's allocator, except that a refusal ends the command with our message and exit code.
/// It is here so that programs which use the library keep their own.
struct ExitingAllocator;

#[global_allocator]
static ALLOCATOR: ExitingAllocator = ExitingAllocator;

#[inline]
fn granted(memory: *mut u8, bytes: usize) -> *mut u8 {
    if memory.is_null() { gridsolve::exit_out_of_memory(bytes) } else { memory }
}

// SAFETY: Each call goes to `System` unchanged, and nothing here unwinds.
#[expect(unsafe_code, reason = "stable Rust has no other way to hear of a failed allocation")]
unsafe impl GlobalAlloc for ExitingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        granted(unsafe { System.realloc(memory, layout, size) }, size)
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        unsafe { System.dealloc(memory, layout) }
    }
}
