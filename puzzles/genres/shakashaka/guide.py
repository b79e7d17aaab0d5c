"""What Shakashaka teaches and offers: its rules in words, techniques, levels and examples."""

from puzzles.engine.board import Difficulty, Grid, Marks, Size, as_grid
from puzzles.engine.guide import Guide, Kind, Level, Lineup, Technique

EASY, MEDIUM, HARD = Difficulty.EASY, Difficulty.MEDIUM, Difficulty.HARD

GUIDE = Guide(
    tagline="Place black triangles until all the white is rectangles.",
    origin=(
        "Guten invented Shakashaka, and Nikoli has published it since 2008. "
        "It also goes by the name Proof of Quilt."
    ),
    rules=(
        "Fill half of some white cells with a black triangle, in any of the four corners.",
        "Every white area must end up a rectangle or a square, either upright or tilted by 45°. "
        "Areas that touch only at a point are separate.",
        "A number counts the triangles directly above, below, left and right of it. "
        "A black cell with no number can have any count.",
    ),
    tips=(
        "Start with an easy 5×5 or the daily.",
        "A dot is your own note that a cell stays white. Put one on each side of every 0.",
        "Look for numbers that already have their triangles, or that need every cell they have.",
        "A triangle’s white half never lies against black or the frame, which rules out a lot.",
        "Once you have a slanted edge, follow it from both ends until its rectangle closes.",
    ),
    first_board=as_grid(["2..", "...", "..#"]),
    first_solution=("#12", "1.4", "34#"),
    cover_board=as_grid(["...#..", "......", ".....3", ".2....", ".#....", ".1...#"]),
    cover_solution=(".12#12", "1.41.4", "341.4#", ".#3412", ".#1234", ".#34.#"),
)

TECHNIQUES = (
    Technique("clue-zero", EASY, "Around a zero", "No triangle goes beside a 0."),
    Technique(
        "clue-sat",
        EASY,
        "No cell to spare",
        "When a number needs every cell that it has left, each of them holds a triangle.",
    ),
    Technique(
        "clue-full",
        EASY,
        "A full number",
        "Once a number has all its triangles, its other neighbours stay white.",
    ),
    Technique(
        "blocked-side",
        EASY,
        "A blocked side",
        "A triangle does not fit where its white half would make a sharp corner against black "
        "or the frame, or where its slanted edge would have nowhere to go.",
    ),
    Technique(
        "blocked-empty",
        EASY,
        "No triangle fits",
        "When all four triangles are ruled out, the cell stays white.",
    ),
    Technique(
        "corner-close",
        EASY,
        "Close the diamond",
        "Three sides of a small diamond that has no room to grow give you the fourth.",
    ),
    Technique(
        "pair-close",
        EASY,
        "The edge turns",
        "A slanted edge that cannot go straight on must turn a corner.",
    ),
    Technique(
        "inner-corner",
        EASY,
        "No L shapes",
        "A rectangle never bends like an L. Where four cells meet, a mark that would leave "
        "exactly three of their corners white is out.",
    ),
    Technique(
        "diamond-propagate",
        MEDIUM,
        "Opposite sides match",
        "Opposite sides of a tilted rectangle are the same length, so extend the shorter one.",
    ),
    Technique(
        "diag-straight",
        MEDIUM,
        "The edge goes straight on",
        "A slanted edge that cannot turn must go straight on.",
    ),
    Technique(
        "diag-white",
        MEDIUM,
        "Inside a long edge",
        "Where two triangles line up into one long edge, the cell that touches both of their "
        "white halves stays white.",
    ),
    Technique(
        "corner-angle",
        MEDIUM,
        "Where four cells meet",
        "Where four cells meet, the white must make a square corner, a straight side or no "
        "corner at all. A mark that makes this impossible is out.",
    ),
    Technique(
        "probe",
        HARD,
        "What if?",
        "Suppose a mark and follow what it forces. If a rule breaks, that mark is out.",
    ),
    Technique(
        "agree",
        HARD,
        "Either way",
        "Try each way to fill a cell or to complete a number. What happens every time is certain.",
    ),
)

GRADE_OF = {technique.name: technique.grade for technique in TECHNIQUES}
RANK = {technique.name: rank for rank, technique in enumerate(TECHNIQUES)}

_LADDER = (
    ("5x5", EASY, "clue-zero"),
    ("5x5", EASY, "clue-sat"),
    ("6x6", EASY, "pair-close"),
    ("6x6", EASY, "corner-close"),
    ("7x7", EASY, "inner-corner"),
    ("7x7", MEDIUM, "diag-straight"),
    ("6x8", MEDIUM, "diag-white"),
    ("8x8", MEDIUM, "diamond-propagate"),
    ("9x9", MEDIUM, "corner-angle"),
    ("7x7", HARD, "probe"),
    ("9x9", HARD, "probe"),
    ("10x10", HARD, "probe"),
)

LINEUP = Lineup(
    sizes=tuple(map(Size.parse, ("5x5", "6x6", "6x8", "7x7", "8x8", "9x9", "10x10"))),
    daily=Kind(Size(7, 7), EASY),
    levels=tuple(
        Level(number, Kind(Size.parse(size), difficulty), technique)
        for number, (size, difficulty, technique) in enumerate(_LADDER, start=1)
    ),
    hint_allowance=None,
)


# Each example is a grid and its marks, with spaces between the rows.
_EXAMPLES = {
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


def example(technique: str) -> tuple[Grid, Marks]:
    """A small position on which the next hint uses the technique."""
    grid, marks = _EXAMPLES[technique]
    return as_grid(grid.split()), tuple(marks.split())
