"""Bad input raises `gridsolve.Error` or `TypeError`, and nothing else."""

import json
import pickle
import time

import pytest
from pysat.solvers import Solver

from gridsolve import Error, Rules
from support import SAMPLES, open_board

RULES = Rules.builtin("tetrominoes")
CYCLE = {}
CYCLE["tiling"] = CYCLE
ODD_VALUES = [
    *(None, True, -1, 0, 2**63, 2**70, -0.5, 1e300, float("nan"), float("inf"), object(), CYCLE),
    *("", " ", "\0", "\ud800", "é", b"\xff", [], [""], [1], ["..", "."], [["."]], {}, {"a": None}),
    *((0,), (0, 0), (-1, 0), (2**63, 2**63), (0, 0, 0), (0.5, 1), "ab"),
]


def raised(work):
    with pytest.raises(Error) as caught:
        work()
    return caught.value


def test_an_error_has_its_kind_and_place_and_pickles():
    error = pickle.loads(pickle.dumps(raised(lambda: RULES.solve(["....", "..?."]))))
    assert (error.kind, error.line, error.column, error.case) == ("input", 2, 3, None)
    error = raised(lambda: Rules.from_toml("schema = 1\ntitel = 'x'"))
    assert (error.kind, error.line, error.column) == ("rules", 2, 1)
    assert raised(lambda: RULES.count(open_board(20, 20), time_limit=0.01)).kind == "time_limit"
    assert raised(lambda: RULES.solve(open_board(5001, 5000))).kind == "size_limit"
    assert "no-such.toml" in str(raised(lambda: Rules.load("no-such.toml")))
    assert "did you mean `tiling`" in str(raised(lambda: Rules.from_dict({"tilling": {}})))


def test_the_answers_before_an_error_are_kept():
    rules = Rules.builtin("triviador")
    error = raised(lambda: rules.run("3\n1 X\n1 O\n1 ?\n"))
    assert (error.output, error.case, error.line) == ("X\nO\n", 3, 4)
    boards = rules.read("2\n1 X\n1 ?\n")
    assert next(boards) == ["X"]
    assert raised(lambda: next(boards)).case == 2
    assert list(boards) == []


def calls():
    """Each function, with good values for all its arguments."""
    board, limit, trail = {"board": ["...."]}, {"time_limit": 9}, Rules.builtin("trail")
    effort = {"strategy": "tuned", **limit}
    which = {"distinct": True, "twins": True, "threads": 1, **effort}
    yield Rules.builtin, {"name": "abcd"}
    yield Rules.load, {"path": SAMPLES.parents[1] / "encodings/abcd.toml"}
    yield Rules.from_toml, {"text": RULES.source}
    yield Rules.from_dict, {"table": {"conquest": {"first": "X", "second": "O", "links": [[0, 1]]}}}
    yield RULES.with_pieces, {"names": "I"}
    yield RULES.solve, {**board, "any": True, **effort}
    yield RULES.count, {**board, "at_most": 2, "part": (1, 1), **which}
    yield RULES.count, {"board": open_board(8, 8), "part": (1, 2), "threads": 2}
    yield lambda **given: list(RULES.enumerate(**given)), {**board, **which}
    yield RULES.explain, {**board, "at": (0, 0), "any": False, **limit}
    yield RULES.formula, {**board, **limit}
    formula = RULES.formula("....")
    with Solver(bootstrap_with=formula.clauses) as solver:
        solver.solve()
        model = solver.get_model()
    yield formula.decode, {"model": model}
    yield RULES.encode, {**board, "format": "dlx", **limit}
    yield RULES.prove, {**board, **limit}
    yield RULES.run, {"input": "....", **effort}
    yield lambda **given: list(RULES.read(**given)), {"input": "...."}
    yield RULES.write_input, {"boards": [["...."]]}
    yield lambda **given: next(RULES.generate(**given)), {"seed": 1, **limit}
    yield RULES.validate, {"input": "....\n", **limit}
    yield RULES.check, {"input": "....", "output": "IIII", **limit}
    yield RULES.challenge, {**board, "seed": 1, **limit}
    yield RULES.draw_challenges, {"challenges": [], "solved": True}
    yield trail.game, {**board, "at": (0, 0), **limit}
    yield trail.game("....", at=(0, 1)).play, {"cell": (0, 0)}


@pytest.mark.parametrize(("function", "good"), list(calls()))
def test_any_value_for_any_argument(function, good):
    function(**good)
    for name in good:
        refused = 0
        for value in ODD_VALUES:
            try:
                function(**{**good, name: value})
            except (Error, TypeError):
                refused += 1
        assert refused > 0, name


def test_reading_an_explanation_keeps_to_the_time_limit(monkeypatch):
    rules, loads = Rules.builtin("plain-dominoes"), json.loads
    assert rules.explain(open_board(2, 2)).to_dict()["tiles"][0]["cells"][0] == [1, 1]
    explanation = rules.explain(open_board(2, 2), time_limit=2)
    monkeypatch.setattr(json, "loads", lambda *text, **keys: time.sleep(2) or loads(*text, **keys))
    assert raised(explanation.to_dict).kind == "time_limit"
