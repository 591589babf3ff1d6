//! The `gridsolve` command.

fn main() -> std::process::ExitCode {
    gridsolve::run_command_line()
}

// Links GCC's unwinder into the program. Loading it as a shared library is about 8% of a run on a
// small input. The block declares nothing, so there is nothing to call unsafely.
#[cfg(all(target_os = "linux", target_env = "gnu", not(target_feature = "crt-static")))]
#[link(name = "gcc_eh", kind = "static", modifiers = "-bundle,+whole-archive")]
#[expect(unsafe_code, reason = "only an extern block can name a library")]
unsafe extern "C" {}
