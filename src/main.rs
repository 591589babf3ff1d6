//! The `gridsolve` command.

fn main() -> std::process::ExitCode {
    gridsolve::run_command_line()
}
