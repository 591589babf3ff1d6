"""A declarative engine for grid puzzles: tilings, packings, and two kinds of game.

Everything starts from `Rules`:

    >>> import gridsolve
    >>> gridsolve.Rules.builtin("pentominoes").count(["." * 10] * 6, distinct=True)
    2339

A board is its rows, or one string of lines. A cell is a row and a column, counted from 0.
"""

from gridsolve._native import (
    Answer,
    Challenge,
    Error,
    Explanation,
    Formula,
    Game,
    Grade,
    Hint,
    Mistake,
    Proof,
    Rules,
    Step,
    Tile,
    __version__,
)

__all__ = [
    "Answer",
    "Challenge",
    "Error",
    "Explanation",
    "Formula",
    "Game",
    "Grade",
    "Hint",
    "Mistake",
    "Proof",
    "Rules",
    "Step",
    "Tile",
    "__version__",
]
