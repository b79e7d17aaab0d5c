"""What a cell may still hold, as a bit mask."""

from puzzles.engine.board import BLANK, DOT

# A triangle is named for its black corner. They run clockwise, so that turning is adding one.
NW, NE, SE, SW = TURNS = (1, 2, 4, 8)
WHITE = 16
BLACK = 32

TRIANGLE = NW | NE | SE | SW
UNDECIDED = TRIANGLE | WHITE
ANYTHING = UNDECIDED | BLACK

SPLIT = tuple(
    tuple(option for option in (*TURNS, WHITE, BLACK) if option & mask)
    for mask in range(ANYTHING + 1)
)
"""The single options in each mask."""

IS_OPEN = tuple(len(options) > 1 for options in SPLIT)

MARK_OF = {NW: "1", NE: "2", SW: "3", SE: "4", WHITE: DOT, BLACK: "#"}
OPTIONS_OF = {mark: option for option, mark in MARK_OF.items()} | {BLANK: UNDECIDED}

CORNER_NAMES = {NW: "top-left", NE: "top-right", SW: "bottom-left", SE: "bottom-right"}


Fact = tuple[int, int]
"""A cell, and options that it is known not to hold."""


def all_but(options: int) -> int:
    return ANYTHING & ~options


def holds(cell: int, options: int) -> Fact:
    return cell, all_but(options)


def turned(triangle: int, quarter_turns: int) -> int:
    return TURNS[(TURNS.index(triangle) + quarter_turns) % 4]


HALF_TURNED = tuple(
    sum(turned(option, 2) if option & TRIANGLE else option for option in options)
    for options in SPLIT
)
"""What each mask becomes when the board makes a half turn."""
