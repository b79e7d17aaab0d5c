"""A small position for each pattern and technique, on which the next hint shows it."""

from puzzles.engine.board import Grid, Marks, as_grid

# Each example is a grid and its marks, with spaces between the rows.
_EXAMPLES = {
    "clue-zero": ("#.... ..... 2...0 ..... .....", "#.... ..... #...# ..... ....."),
    "clue-full": ("#... .... ...1 ...1", "#... .... ..2# ..4#"),
    "clue-sat": ("#..#. ..... ..... ..... .#..2", "#..#o ..... ..... ..... .#..#"),
    "blocked-empty": ("#.#. ...1 .... ....", "#.#. ...# .... ...."),
    "pair-close": ("#.#. ...1 .... ....", "#o#o ..o# ...2 ...."),
    "corner-close": (".... .... 1#.. #..#", "12.. 3... ##.. #..#"),
    "inner-corner": ("#... .... .... ...0", "#... .... ...o ..o#"),
    "early-bounce": ("#... .... .#.. .1..", "#... .... o#1. o#3."),
    "no-room": ("#.... ....1 .3... ..... ....#", "#...o ....# o#... ..... ....#"),
    "blocked-side": ("1... .... ..#0 ....", "#... ...o ..## ..oo"),
    "cramped-number": (".... ..2# .... #1..", "..oo ..## .... ##.."),
    "diag-straight": ("#... .... .... ...0", "#... ..o. ..4o ..o#"),
    "diag-white": ("...# .... .... 2...", "o..# 1... 3... #3.."),
    "diamond-propagate": ("#..#. ..... ..... ..... .#..2", "#..#o ...2o ...o2 ...o4 o#34#"),
    "covered-cell": ("#..#. ..... ..... ..... .#..2", "#..#o ...2o ...o2 o3oo4 o#34#"),
    "trapped-l": (".... .... 1..2 #...", "..12 ...4 #..# #..o"),
    "fixed-width": ("#.... ....1 2.... ..... .....", "#o12o o1o.# #3..o 12... 34..."),
    "double-l": (
        ".0.... #....# .#.... ...... .....1 ......",
        "o#o12o #o1o4# o#34oo .....o .....# .....o",
    ),
    "corner-angle": (".... ...2 #... ....", "...o ...# #..2 o.34"),
    "one-of-two": ("#.... ..... ...1# ..... ..1..", "#.... ..... ...## ..... ..#.."),
    "past-a-number": ("#.#. ...1 .... ....", "#o#o ...# .... ...."),
    "probe": ("#.2.. ..... ..... ....# .#...", "#o#12 ....4 ....o ...2# o#34o"),
    "agree": ("#.... ..... ...1# ..... ..1..", "#.... ..... ...## ..... ..#.."),
    "unfixable-l": ("#.1# .... .... ....", "#o## ..12 ...4 ...o"),
}


def technique_example(technique: str) -> tuple[Grid, Marks]:
    # The pattern of this name is often simple enough for `inner-corner` to prove.
    return example("unfixable-l" if technique == "corner-angle" else technique)


def example(name: str) -> tuple[Grid, Marks]:
    grid, marks = _EXAMPLES[name]
    return as_grid(grid.split()), tuple(marks.split())
