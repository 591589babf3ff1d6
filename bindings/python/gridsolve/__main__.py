"""The `gridsolve` command, also as `python -m gridsolve`."""

import signal
import sys

from gridsolve._native import run_command


def main() -> int:
    """Runs the command in this process, and returns its exit code."""
    # Python has changed what these signals do. The command expects them as a new process has them.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    return run_command(["gridsolve", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
