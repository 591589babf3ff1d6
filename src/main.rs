//! The `gridsolve` command.

use gridsolve::{ObservedAllocator, exit_out_of_memory};

fn main() -> std::process::ExitCode {
    gridsolve::run_command_line()
}

/// A refusal ends the command with our message and exit code. This is here so that programs which use the
/// library keep their own allocator.
#[global_allocator]
static ALLOCATOR: ObservedAllocator = ObservedAllocator(|bytes, is_refused| {
    if is_refused {
        exit_out_of_memory(bytes)
    }
});
