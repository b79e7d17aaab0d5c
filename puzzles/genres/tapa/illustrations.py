"""A moment from a small puzzle for each technique. The hint on it is really deduced."""

from puzzles.engine.board import BLANK, DOT, OPEN, as_grid
from puzzles.engine.budget import Budget
from puzzles.engine.guide import Illustration
from puzzles.engine.hints import HINT_BUDGET
from puzzles.genres.tapa.hints import deduce
from puzzles.genres.tapa.position import SHADED

PICTURES = {
    "ring": """
        2     .     .     .     .
        .     .     .     .     .
        .     1,1,2 .     2,4   .
        .     .     .     .     .
        .     .     .     .     .
    """,
    "no-pool": """
        3     #     .     4     .
        #     #     #     #     #
        .     .     .     .     .
        .     .     .     2,2   .
        .     1,2   .     .     .
    """,
    "unreachable": """
        .     #     1,2   o     .
        .     .     .     #     o
        .     .     .     o     1,1
        #     #     #     #     3
        #     4     o     #     #
    """,
    "bridge": """
        #     #     .     .     1
        1,3   #     .     .     .
        #     o     .     .     .
        .     .     1,3   .     .
        .     .     .     .     .
    """,
    "ring-pair": """
        .     .     .     .     .
        .     .     3,3   .     .
        .     .     .     .     1,1
        .     6     .     .     .
        .     .     .     1     .
    """,
    "what-if": """
        .     .     .     .     .
        1,2   .     .     .     .
        .     .     .     2,4   .
        .     1,4   .     .     .
        .     .     .     .     .
    """,
}


def illustrate(technique: str) -> Illustration:
    rows = [line.split() for line in PICTURES[technique].strip().splitlines()]
    grid = as_grid((OPEN if token in (SHADED, DOT) else token for token in row) for row in rows)
    marks = tuple("".join(t if t in (SHADED, DOT) else BLANK for t in row) for row in rows)
    hint = deduce(grid, marks, Budget(HINT_BUDGET))
    assert hint is not None
    return Illustration(grid, marks, hint)
