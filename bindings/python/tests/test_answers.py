"""Each method gives what brute force, PySAT or the samples say."""

import copy
import itertools
import pickle
import random
from xml.etree import ElementTree

import pytest
from pysat.card import CardEnc, EncType
from pysat.solvers import Solver

from gridsolve import Error, Rules
from support import ROOT, SAMPLES, domino_tilings, open_board, tiles_of

DOMINOES = Rules.builtin("plain-dominoes")
TETROMINOES = Rules.builtin("tetrominoes")


@pytest.mark.parametrize("name", ["trail", "abcd", "triviador", "twokings"])
@pytest.mark.parametrize("strategy", ["tuned", "textbook"])
def test_the_samples(name, strategy):
    rules = Rules.load(ROOT / "encodings" / f"{name}.toml")
    given, expected = ((SAMPLES / f"{name}.{end}").read_text() for end in ("in", "out"))
    assert rules.run(given, strategy=strategy) == expected
    assert rules.run(given.replace("\n", "\r\n").encode("utf-16")) == expected
    assert rules.check(given, expected) == []
    assert rules.run(rules.write_input(rules.read(given))) == expected


def test_random_boards_against_brute_force_and_pysat():
    rng, solved = random.Random(1), 0
    for _ in range(200):
        board = ["".join(rng.choices(".#", [9, 1], k=4)) for _ in range(rng.randint(1, 4))]
        expected, answer = domino_tilings(board), DOMINOES.solve(board)
        assert answer.impossible == (not answer) == (not expected)
        assert answer.impossible or tiles_of(answer) in expected
        assert DOMINOES.count(board) == len(expected)
        assert DOMINOES.count(board, at_most=2) == min(len(expected), 2)
        assert set(map(tiles_of, DOMINOES.enumerate(board))) == expected
        assert len({*DOMINOES.enumerate(board), *DOMINOES.enumerate(board)}) == len(expected)
        formula = DOMINOES.formula(board)
        with Solver(bootstrap_with=formula.clauses) as solver:
            assert {tiles_of(formula.decode(model)) for model in solver.enum_models()} == expected
        solved += bool(expected)
    assert solved > 50


def test_a_count_is_an_int_of_any_length():
    before, count = 1, 1
    for _ in range(24_999):
        before, count = count, before + count
    assert DOMINOES.count(open_board(2, 25_000)) == count > 10**5000


def test_symmetries():
    soma, cube = Rules.builtin("soma"), ["... ... ..."] * 3
    assert soma.count(cube, distinct=True) == 480
    assert sum(1 for _ in soma.enumerate(cube, distinct=True, twins=True)) == 240
    cubes = [cube for tile in soma.solve(cube).tiles for cube in tile.cubes]
    assert sorted(cubes) == list(itertools.product(range(3), repeat=3))


@pytest.mark.parametrize(
    "board",
    [
        ("...", "#.#"),
        iter(["...\r\n", "#.#\r\n", "\r\n"]),
        "...\n#.#",
        "\ufeff...  \r\n#.#\r\n",
        "\n    ...\n    #.#\n    ",
    ],
)
def test_a_board_as_people_write_it(board):
    assert TETROMINOES.solve(board).grid == ["TTT", "#T#"]


def test_a_picture_keeps_its_indentation():
    rules = Rules.builtin("tetrahexes")
    for board in itertools.islice(rules.generate(3), 10):
        indented = "\n" + "".join(f"   {row}\n" for row in board)
        assert list(rules.read(rules.write_input([indented]))) == [board]


def test_a_board_is_read_rightly_or_refused():
    calendar = Rules.builtin("calendar")
    rows = ["......", ".....#", ".......", ".......", ".......", "...#...", "..."]
    for board in (
        rows,
        [list(row) for row in rows],
        "\r".join(f"  {row}" for row in rows),
        "".join(f"\r\n\t{row}" for row in rows),
    ):
        assert calendar.count(board) == 92
    with pytest.raises(Error, match="on the line of the quotes"):
        calendar.count("\n    ".join(rows))
    assert DOMINOES.count("..\n      ..") == 2
    assert calendar.write_input([["....", "  .."]]) == "....\n  ..\n"
    with pytest.raises(Error, match="a cell is one symbol"):
        DOMINOES.count([["..", ".."]])
    digits = {"open": "0", "blocked": "1", "tiles": [{"name": "D", "shape": ["##"]}]}
    assert Rules.from_dict({"tiling": digits}).solve([[0, 0, 1]]).grid == ["DD1"]


def test_a_model_may_come_from_another_encoding_of_at_most_one():
    formula = Rules.builtin("pentominoes").with_pieces("LTY").formula(open_board(3, 5))
    last = max(formula.tiles)
    clauses = [clause for clause in formula.clauses if max(map(abs, clause)) <= last]
    for key in [*"LTY", *itertools.product(range(3), range(5))]:
        rivals = [v for v, tile in formula.tiles.items() if key in (tile.name, *tile.cells)]
        counter = CardEnc.atmost(rivals, top_id=last, encoding=EncType.seqcounter)
        clauses += counter.clauses
        last = max(last, counter.nv)
    with Solver(bootstrap_with=clauses) as solver:
        assert solver.solve()
        answer = formula.decode(solver.get_model())
    assert sorted(tile.name for tile in answer.tiles) == ["L", "T", "Y"]


def test_a_model_may_have_further_variables_but_no_broken_clause():
    formula = DOMINOES.formula(open_board(2, 2))
    own = len(formula.names) + 1
    (upright,) = (v for v, tile in formula.tiles.items() if tile.cells == [(0, 0), (1, 0)])
    assert formula.names[upright].startswith("tile(r1c1")
    formula.clauses += [[own], [-own, upright]]
    with Solver(bootstrap_with=formula.clauses) as solver:
        assert solver.solve()
        answer = formula.decode(solver.get_model())
    assert tiles_of(answer) == {((0, 0), (1, 0)), ((0, 1), (1, 1))}
    with pytest.raises(Error, match="breaks the rule"):
        formula.decode([upright])
    with pytest.raises(Error, match="both true and false"):
        formula.decode([1, -1])


def test_files_for_other_programs():
    board = open_board(3, 3)
    lines = DOMINOES.encode(board, "cnf").splitlines()
    clauses = [list(map(int, line.split()[:-1])) for line in lines if line[0] not in "cp"]
    assert clauses == DOMINOES.formula(board).clauses
    assert Rules.builtin("trail").encode("...", "edge").endswith("p edge 3 2\ne 1 2\ne 2 3\n")
    proof = DOMINOES.prove(board)
    assert proof.answer.impossible and "p cnf" in proof.cnf and proof.drat.endswith("\n0\n")


def test_checking_generating_and_validating():
    rules = Rules.builtin("triviador")
    (mistake,) = rules.check("2 1 X 3 OXO", "X\nX\n")
    assert (mistake.case, mistake.verdict) == (2, "wrong winner")
    assert "The winner is O, not X" in str(mistake)
    assert rules.check("2 1 X 3 OXO", "x \n\no", ignore_whitespace=True, ignore_case=True) == []
    first, again, other = (list(itertools.islice(rules.generate(seed), 9)) for seed in (1, 1, 2))
    assert first == again != other
    assert rules.validate(rules.write_input(first)) == 9


def test_a_game():
    game = Rules.builtin("trail").game("....", at=(0, 1))
    assert (game.winner, game.moves) == ("first", [(0, 0), (0, 2)])
    assert game.winning_moves() == [game.best_move()] == [(0, 0)]
    game.play((0, 2))
    explanation = game.explain()
    assert (game.to_move, game.winner, game.blunders) == ("second", "second", [0])
    assert (game.board, game.piece, game.history) == ([".X.."], (0, 2), [(0, 2)])
    assert (game.undo(), game.undo()) == ((0, 2), None)
    assert "threw the game away" in str(explanation)
    assert explanation.to_dict()["position"]["blunders"] == [1]
    with pytest.raises(Error, match=r"\(1,4\) is not one move.*from 1"):
        game.play((0, 3))


def test_a_challenge():
    challenge = TETROMINOES.challenge(open_board(4, 4), seed=7)
    assert list(TETROMINOES.enumerate(challenge.board)) == [challenge.solution]
    assert {*challenge.shown} < {*challenge.solution.tiles}
    assert "Puzzle 2" in Rules.builtin("tetrominoes").draw_challenges([challenge] * 2, solved=True)


def test_notebooks_get_pictures():
    board, trail = open_board(4, 4), Rules.builtin("trail")
    for shown in (
        TETROMINOES.solve(board),
        TETROMINOES.solve("..."),
        TETROMINOES.explain(board, at=(1, 1)),
        TETROMINOES.challenge(board),
        trail.solve(board),
        Rules.builtin("twokings").solve(["XO", "OO"]),
    ):
        assert ElementTree.fromstring(shown._repr_svg_()).tag.endswith("}svg")


def test_pickles():
    rules = TETROMINOES.with_pieces("TTLZ")
    same = pickle.loads(pickle.dumps(rules))
    assert same == rules == copy.deepcopy(rules) != TETROMINOES and hash(same) == hash(rules)
    answer = same.solve(open_board(4, 4))
    assert copy.deepcopy(answer).svg() == answer.svg()
    restored = pickle.loads(pickle.dumps(answer))
    assert restored == answer and restored.tiles == answer.tiles
    assert sorted(tile.name for tile in restored.tiles) == sorted("TTLZ")


def test_reprs():
    rules = TETROMINOES.with_pieces("T")
    answer = rules.solve(["...", "#.#"])
    assert repr(rules) == "<Rules 'Tetrominoes' with the pieces 'T'>"
    assert repr(answer) == "<Answer ['TTT', '#T#']>"
    assert repr(answer.tiles) == "(<Tile T on [(0, 0), (0, 1), (0, 2), (1, 1)]>,)"
    assert repr(rules.solve(".")) == "<Answer impossible>"
    assert repr(Rules.builtin("triviador").solve("XOX")) == "<Answer X wins>"


def test_groups_and_maps():
    stars = Rules.builtin("star-battle")
    assert stars.solve(["AABB", "ACCB", "ACCD", "CCDD"]).grid == ["..*.", "*...", "...*", ".*.."]
    assert stars.count("AABB | *...\nACCB | ....\nACCD | ....\nCCDD | ....") == 0
    sudoku = Rules.builtin("sudoku")
    card = sudoku.challenge("0" * 81, seed=3)
    assert sudoku.count(card.board) == 1


@pytest.mark.parametrize(
    "encoding", ["seqcounter", "sortnetwrk", "cardnetwrk", "bitwise", "ladder", "totalizer"]
)
def test_pysats_encodings_of_at_most_one_are_graded(encoding):
    def at_most_one(groups, top):
        clauses = []
        for group in groups:
            part = CardEnc.atmost(group, top_id=top, encoding=getattr(EncType, encoding))
            clauses, top = clauses + part.clauses, max(top, part.nv)
        return clauses

    # Ten queens have too many solutions to be graded by listing them first.
    queens, board, lines = Rules.builtin("queens"), open_board(10, 10), {}
    for row, col in itertools.product(range(10), repeat=2):
        for line in enumerate([row, col, row + col, row - col]):
            lines.setdefault(line, []).append(10 * row + col + 1)
    some = [line for (kind, _), line in lines.items() if kind < 2]
    assert queens.grade(board, some + at_most_one(lines.values(), 100)).verdict == "right"
    del lines[2, 3]
    grade = queens.grade(board, some + at_most_one(lines.values(), 100))
    assert (grade.verdict, grade.rule) == ("too weak", "wrong group count")
    assert sum(grade.grid[row][3 - row] == "Q" for row in range(4)) > 1

    for name, board in [("dominoes", open_board(3, 4)), ("tetrominoes", open_board(4, 4))]:
        rules = Rules.builtin(name)
        formula = rules.formula(board)
        rest = [one for name, own in formula.groups.items() if name != "overlap" for one in own]
        overlap = at_most_one(formula.groups["cover"], len(formula.names))
        assert rules.grade(board, rest + overlap, formula.names).verdict == "right"


def test_a_formula_is_graded_as_text_or_lists():
    text = DOMINOES.encode(["..", ".."], "cnf")
    assert DOMINOES.grade(["..", ".."], text).verdict == "right"
    grade = DOMINOES.grade(["..", ".."], text + "1 0\n")
    assert (grade.verdict, grade.lines) == ("too strong", [text.count("\n") + 1])
    assert grade.smallest_survives and "header" in grade.notes[0]
    assert str(grade).startswith(f"note: {grade.notes[0]}\n")
    with pytest.raises(Error, match="clause 2 has a 0"):
        DOMINOES.grade([".."], [[1], [2, 0]])


def test_hints_finish_a_card_of_its_level():
    stars = Rules.builtin("star-battle")
    card = stars.challenge(["A" * 7] * 7, 2, level="medium", new_map=True)
    hint = stars.hint(card.board, all=True)
    assert (card.shown, card.level, hint.level, hint.unique) == ([], "medium", "medium", True)
    assert {step.tile for step in hint.steps if step.tile} == set(card.solution.tiles)
    assert any(step.out for step in hint.steps)
    assert str(hint.steps[0]) in " ".join(str(hint).split())
    ElementTree.fromstring(hint.svg())
    assert stars.booklet([card]).count("<figure") == 2

    cut = TETROMINOES.challenge(open_board(4, 5), leave=2, cut_out=True)
    assert len(cut.pieces) == 2 and TETROMINOES.with_pieces(cut.pieces).count(cut.board) == 1
    [wrong] = Rules.builtin("queens").hint(["Q...", "....", "....", "...."]).take_back
    assert (wrong.cells, wrong.color) == ([(0, 0)], "Q")
