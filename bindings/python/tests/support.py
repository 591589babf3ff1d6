"""What the tests share: paths, and a brute force that has nothing to do with the engine."""

import subprocess
import sys
import textwrap
from pathlib import Path

ROOT = Path(__file__).parents[3]
SAMPLES = ROOT / "tests" / "samples"


def open_board(rows, cols):
    return ["." * cols] * rows


def domino_tilings(board):
    """Each tiling as a set of pairs of cells."""

    def extend(left):
        if not left:
            yield frozenset()
            return
        row, col = first = min(left)
        for second in {(row, col + 1), (row + 1, col)} & left:
            for rest in extend(left - {first, second}):
                yield rest | {(first, second)}

    cells = {(r, c) for r, row in enumerate(board) for c, cell in enumerate(row) if cell == "."}
    return set(extend(cells))


def tiles_of(answer):
    return frozenset(tuple(tile.cells) for tile in answer.tiles)


def python(*arguments, **options):
    command = [sys.executable, *map(textwrap.dedent, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=300, **options)
