"""A small position for each technique, on which the real next hint uses it."""

from functools import cache

from puzzles.engine.board import as_grid
from puzzles.engine.budget import Budget
from puzzles.engine.guide import Illustration
from puzzles.engine.hints import HINT_BUDGET
from puzzles.genres.shakashaka.hints import deduce

# Rows are parted by spaces: first the grid, then the marks.
POSITIONS = {
    "clue-zero": (".... 2... ...0 ...#", ".... #... ...# ...#"),
    "clue-sat": ("..... ..... ..... ##2.. ...##", "..... ..... ..... ###.. ooo##"),
    "clue-full": ("..1.. ..... .2... #....", ".2#.. .4... o#... #o..."),
    "blocked-side": ("1... .... 1... ....", "#12o o3.. #... o..."),
    "blocked-empty": (".... .... .... 1.1.", ".... .... .... #.#."),
    "corner-close": (".... .... .... 1.1.", "oooo 12.2 3434 #o#o"),
    "pair-close": ("1... .... 1... ....", "#1.. o... #... o..."),
    "inner-corner": (".1.. 0... .... ....", "o#12 #o34 o... o..."),
    "diamond-propagate": ("##... ..... #.... ....2", "##..o o1..2 #3..4 oo34#"),
    "diag-straight": ("1..#. ..... ..... ....# ..#..", "#..#o ..... ..1o. ..34# ..#oo"),
    "diag-white": ("..... 02... ....# .....", "ooo12 ##1.4 o1.4# o34oo"),
    "corner-angle": (".#2.. ..... ..... .....", "o##12 o1234 1o4.. 34o.."),
    "probe": (".#... #.... .#..1 ..... .....", "o#12o #o34o o#..# ..... ....."),
    "agree": (
        ".#.... ...... ....10 ..3... ...... ......",
        "o#12oo ...4oo ...o## ..#12o ..23o2 o34o34",
    ),
}


@cache
def illustrate(technique: str) -> Illustration:
    grid_rows, mark_rows = POSITIONS[technique]
    grid, marks = as_grid(grid_rows.split()), tuple(mark_rows.split())
    hint = deduce(grid, marks, Budget(HINT_BUDGET))
    assert hint is not None
    return Illustration(grid, marks, hint)
