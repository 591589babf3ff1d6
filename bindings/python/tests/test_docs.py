"""The manual's examples print what it shows, and the stubs and docstrings match the module."""

import doctest
import inspect
import re

import pytest

import gridsolve
from support import ROOT, python

PAGE = (ROOT / "docs" / "python.md").read_text()
EXAMPLES = re.findall(r"```python\n(.*?)```\n\n```text\n(.*?)```", PAGE, re.DOTALL)


def test_every_example_has_its_output():
    assert len(EXAMPLES) == PAGE.count("```python") >= 5


@pytest.mark.parametrize(("script", "expected"), EXAMPLES, ids=range(len(EXAMPLES)))
def test_example(script, expected, tmp_path):
    (tmp_path / "example.py").write_text(script)
    done = python("example.py", cwd=tmp_path)
    assert (done.stdout, done.stderr) == (expected, "")


def test_the_stubs_match_the_module(tmp_path):
    done = python("-m", "mypy.stubtest", "gridsolve", cwd=tmp_path)
    assert done.returncode == 0, done.stdout


def test_everything_public_has_a_docstring():
    for _, kind in inspect.getmembers(gridsolve, inspect.isclass):
        members = [name for name in vars(kind) if name[0] != "_" and kind is not gridsolve.Error]
        assert kind.__doc__ and all(getattr(kind, name).__doc__ for name in members), kind
    assert tuple(doctest.testmod(gridsolve)) == (0, 2)


def test_the_version_is_the_commands():
    assert python("-m", "gridsolve", "--version").stdout == f"gridsolve {gridsolve.__version__}\n"
