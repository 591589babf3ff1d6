"""Times the module beside PySAT and xcover, and prints a table. It needs both installed."""

import random
import statistics
import time
from collections.abc import Callable
from itertools import combinations, product

import xcover
from pysat.solvers import Solver

import gridsolve

Cell = tuple[int, int]
PLUS = [(0, 0), (1, -1), (1, 0), (1, 1), (2, 0)]
SIDE = 15


def planted_wall(rng: random.Random) -> list[str]:
    """A wall with room for plus-shaped tiles that were dropped on it at random."""
    empty: set[Cell] = set()
    for _ in range(60):
        row, col = rng.randrange(SIDE - 2), rng.randrange(1, SIDE - 1)
        cells = {(row + down, col + right) for down, right in PLUS}
        if not cells & empty:
            empty |= cells
    return ["".join("A."[(row, col) in empty] for col in range(SIDE)) for row in range(SIDE)]


def abcd_by_pysat(wall: list[str]) -> list[str] | None:
    """Lays the tiles, which are forced, and then asks for the smallest color of each in turn."""
    tile_at: dict[Cell, int] = {}
    for row, col in product(range(SIDE), repeat=2):
        if wall[row][col] == "." and (row, col) not in tile_at:
            tile = len(tile_at) // len(PLUS)
            tile_at |= {(row + down, col + right): tile for down, right in PLUS}
    choices = [[3 * tile + 1, 3 * tile + 2, 3 * tile + 3] for tile in range(len(tile_at) // 5)]
    touching = {
        (tile, other)
        for (row, col), tile in tile_at.items()
        for near in ((row, col + 1), (row + 1, col - 1), (row + 1, col), (row + 1, col + 1))
        if (other := tile_at.get(near, tile)) != tile
    }
    differ = [[-choices[a][k], -choices[b][k]] for a, b in touching for k in range(3)]
    single = [[-a, -b] for colors in choices for a, b in combinations(colors, 2)]
    with Solver(name="minisat22", bootstrap_with=choices + differ + single) as solver:
        if not solver.solve():
            return None
        letters = ""
        for colors in choices:
            smallest = next(k for k in range(3) if solver.solve([colors[k]]))
            solver.add_clause([colors[smallest]])
            letters += "BCD"[smallest]
    shown = {cell: letters[tile] for cell, tile in tile_at.items()}
    return ["".join(shown.get((row, col), "A") for col in range(SIDE)) for row in range(SIDE)]


def seconds(work: Callable[[], object], expected: object, rounds: int = 5) -> float:
    """The median time of `work`, which must give what is `expected`."""
    times = []
    for _ in range(rounds):
        start = time.perf_counter()
        found = work()
        times.append(time.perf_counter() - start)
        assert found == expected
    return statistics.median(times)


def row(workload: str, ours: float, rival: str, theirs: float) -> None:
    print(f"| {workload} | {ours:.3f} | {rival} | {theirs:.3f} | {ours / theirs:.3f} |")


def walls() -> None:
    rules, rng = gridsolve.Rules.builtin("abcd"), random.Random(1)
    boards = [planted_wall(rng) for _ in range(10_000)]
    text, grids = rules.write_input(boards), [abcd_by_pysat(board) for board in boards]
    ours = seconds(lambda: [rules.solve(board).grid for board in boards], grids)
    theirs = seconds(lambda: [abcd_by_pysat(board) for board in boards], grids, rounds=1)
    row("10,000 ABCD walls, a call for each", ours, "PySAT", theirs)
    row("The same", ours, "One call of `run`", seconds(lambda: rules.run(text), rules.run(text)))


def pentominoes() -> None:
    rules, board = gridsolve.Rules.builtin("pentominoes"), ["." * 10] * 6
    options = [[tile.name, *map(str, tile.cells)] for tile in rules.formula(board).tiles.values()]
    # This has xcover compile its code before it is timed.
    next(xcover.covers(options))
    theirs = seconds(lambda: sum(1 for _ in xcover.covers(options)), 9356, rounds=1)
    ours = seconds(lambda: rules.count(board, threads=1), 9356)
    row("Counting the pentominoes on 6x10", ours, "xcover", theirs)
    ours = seconds(lambda: sum(1 for _ in rules.enumerate(board, threads=1)), 9356)
    row("Listing them", ours, "xcover", theirs)


if __name__ == "__main__":
    print("| Workload | gridsolve, s | Beside | Its time, s | Ratio |\n|---|--:|---|--:|--:|")
    walls()
    pentominoes()
