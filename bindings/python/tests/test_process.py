"""Threads, signals and memory, and the command. Each test has a process of its own."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest

from support import SAMPLES, python

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc and Linux's limits")

COMMAND = Path(sys.executable).with_name("gridsolve")
SETUP = """
import _thread, os, resource, signal, threading, time, warnings
warnings.filterwarnings("ignore", ".*use of fork")
from gridsolve import Error, Rules
# A test run in the background inherits an ignored signal.
signal.signal(signal.SIGINT, signal.default_int_handler)
tetrominoes, dominoes = Rules.builtin("tetrominoes"), Rules.builtin("plain-dominoes")
wide = ["." * 40] * 40
mutilated = ["#" + "." * 19] + ["." * 20] * 18 + ["." * 19 + "#"]
"""


def output(script):
    done = python("-c", SETUP + script)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.strip()


@pytest.mark.parametrize(
    "endless",
    [
        "dominoes.solve(mutilated, strategy='textbook')",
        "dominoes.run('\\n'.join(mutilated), strategy='textbook')",
        "dominoes.prove(mutilated)",
        "next(dominoes.enumerate(mutilated, strategy='textbook'))",
        "tetrominoes.count(wide)",
        "all(tetrominoes.enumerate(wide))",
        "all(dominoes.generate())",
    ],
)
def test_ctrl_c_stops_a_call_while_other_threads_run(endless):
    # The timer's thread can only send the signal if the call has released the lock.
    assert (
        output(f"""
threading.Timer(0.3, _thread.interrupt_main).start()
try:
    {endless}
except KeyboardInterrupt:
    print("stopped" if dominoes.count([".."] * 2) == 2 else "broken")
""")
        == "stopped"
    )


def test_a_signal_handler_may_make_calls_of_its_own():
    assert (
        output("""
counts = []
def handler(*_):
    counts.append(dominoes.count(["...."] * 4, strategy="textbook"))
    if len(counts) == 2:
        raise KeyboardInterrupt
    signal.setitimer(signal.ITIMER_REAL, 0.1)
signal.signal(signal.SIGALRM, handler)
signal.setitimer(signal.ITIMER_REAL, 0.1)
try:
    dominoes.solve(mutilated, strategy="textbook")
except KeyboardInterrupt:
    print(*counts)
""")
        == "36 36"
    )


def test_an_abandoned_iterator_leaves_no_thread():
    assert (
        output("""
threads = lambda: len(os.listdir("/proc/self/task"))
listing = tetrominoes.enumerate(["." * 8] * 8)
searching = dominoes.enumerate(mutilated, strategy="textbook")
next(listing)
print(threads() > 2)
del listing, searching
while threads() > 1:
    time.sleep(0.01)
left_at_exit = dominoes.enumerate(mutilated, strategy="textbook")
""")
        == "True"
    )


def test_a_forked_child_leaves_an_iterator_to_its_parent():
    assert (
        output("""
listing = dominoes.enumerate(["......"] * 6)
if os.fork() == 0:
    try:
        next(listing)
    except Error as error:
        del listing
        print(error.kind, end=" ", flush=True)
    os._exit(0)
os.wait()
print(len(list(listing)))
""")
        == "input 6728"
    )


@pytest.mark.parametrize("megabytes", [150, 250])
@pytest.mark.parametrize("greedy", ["count(wide)", "solve(['.' * 2000] * 2000).tiles"])
def test_a_limit_on_memory_is_an_error(megabytes, greedy):
    assert (
        output(f"""
resource.setrlimit(resource.RLIMIT_AS, ({megabytes} << 20, {megabytes} << 20))
try:
    dominoes.{greedy}
except Error as error:
    print(error.kind, dominoes.count(["...."] * 4))
""")
        == "size_limit 36"
    )


def test_many_small_calls_do_not_add_up_to_a_lack_of_memory():
    assert (
        output("""
resource.setrlimit(resource.RLIMIT_AS, (400 << 20, 400 << 20))
for _ in range(2000):
    Rules.from_toml(tetrominoes.source).with_pieces("IO")
print(sum(1 for _ in dominoes.enumerate(["......"] * 6)), dominoes.count(["...."] * 4))
""")
        == "6728 36"
    )


def command(*arguments, shell="", **options):
    words = ["sh", "-c", f'{shell} exec "$@"', "sh", COMMAND, *arguments]
    return subprocess.run(words, capture_output=True, text=True, timeout=300, **options)


def test_the_command(tmp_path):
    done = command("solve", "abcd", SAMPLES / "abcd.in")
    assert (done.returncode, done.stdout) == (0, (SAMPLES / "abcd.out").read_text())
    assert python("-m", "gridsolve", "solve", "triviador", input="XOX").stdout == "X\n"
    usage = command("solve", "--nonsense")
    assert usage.returncode == 2 and "Usage: gridsolve solve" in usage.stderr
    assert command("stress", "triviador", "--", "echo", "X", cwd=tmp_path).returncode == 1
    full = command("count", "plain-dominoes", "--size=40", shell="ulimit -v 300000;")
    assert full.returncode == 3 and "out of memory" in full.stderr


def test_the_command_dies_of_ctrl_c():
    words = [COMMAND, "enumerate", "tetrominoes", "--size=20"]
    with subprocess.Popen(
        words,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # A test run in the background inherits an ignored signal.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        try:
            assert (process.wait(timeout=60), process.stderr.read()) == (-signal.SIGINT, b"")
        finally:
            process.kill()
