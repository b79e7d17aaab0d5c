"""What Tapa teaches and offers: its rules in words, techniques, levels and examples."""

from puzzles.engine.board import BLANK, DOT, OPEN, Difficulty, Grid, Marks, Size, as_grid
from puzzles.engine.guide import Guide, Kind, Level, Lineup, Technique
from puzzles.genres.tapa.rules import SHADED

EASY, MEDIUM, HARD = Difficulty.EASY, Difficulty.MEDIUM, Difficulty.HARD

RING = Technique(
    "ring",
    EASY,
    "Read the ring",
    "Picture every way in which a clue still fits the eight cells around it. "
    "Shade a cell that all of them use, and dot a cell that none of them uses.",
)
NO_POOL = Technique(
    "no-pool",
    EASY,
    "No pools",
    "When three cells of a 2×2 block are shaded, the fourth takes a dot.",
)
UNREACHABLE = Technique(
    "unreachable",
    MEDIUM,
    "Out of reach",
    "The wall is all one piece, so a cell that dots and clues fence off from it takes a dot.",
)
BRIDGE = Technique(
    "bridge",
    MEDIUM,
    "The only way through",
    "When every route between two parts of the wall passes through one cell, shade that cell.",
)
RING_PAIR = Technique(
    "ring-pair",
    HARD,
    "Two clues together",
    "Clues that lie close together share cells. Keep only the arrangements that suit both, "
    "and mark the cells on which those agree.",
)
WHAT_IF = Technique(
    "what-if",
    HARD,
    "What if?",
    "Suppose that a cell is shaded, or that it is not, and follow the simpler techniques. "
    "If a rule breaks, the opposite is true.",
)

TECHNIQUES = (RING, NO_POOL, UNREACHABLE, BRIDGE, RING_PAIR, WHAT_IF)


def read_rows(*rows: str) -> Grid:
    return as_grid(row.split() for row in rows)


GUIDE = Guide(
    tagline="Shade one winding wall that fits every clue.",
    origin="Serkan Yürekli invented Tapa.",
    rules=(
        "Shade cells to build a wall. Cells with a clue are never shaded.",
        "A clue describes the ring of eight cells around it. Each number is the length of one "
        "run of shaded cells, and a run may turn the ring's corners.",
        "Where a clue has several numbers, their runs come in any order, with at least one "
        "unshaded cell between them. A 0 means no run, and a ? is a run of any length from 1 up.",
        "All shaded cells join side by side into one wall. Touching at a corner is not enough.",
        "No 2×2 block is wholly shaded.",
    ),
    tips=(
        "Start with the clues that fit in few ways: 0, 7, 8, 1,1,1,1, and big clues on an edge.",
        "Put a dot in each cell that you know is unshaded. Dots are optional, but they show "
        "where the wall cannot go.",
        "Three shaded cells in a 2×2 block always give you a dot.",
        "When a piece of wall is nearly boxed in, look for its one way out.",
        "Clues that lie close together share cells, so read them as a pair.",
    ),
    first_board=read_rows(". 4 . .", ". . . 3", ". 7 . .", ". . 1,2 ."),
    first_solution=("#...", "###.", "#.##", "##.."),
    cover_board=read_rows(
        ". . 5 . 5 .",
        ". . . . . .",
        ". 2,3 . . 7 .",
        ". . . . . 1,2",
        "1,1 . 3,3 . . .",
        ". . . . . 2",
    ),
    cover_solution=(".#.#.#", "######", "...#.#", ".####.", "....#.", ".####."),
)


def _kind(side: int, difficulty: Difficulty) -> Kind:
    return Kind(Size(side, side), difficulty)


LINEUP = Lineup(
    sizes=tuple(Size(side, side) for side in range(6, 13)),
    daily=_kind(8, MEDIUM),
    levels=(
        Level(1, _kind(6, EASY), RING.name),
        Level(2, _kind(7, EASY), NO_POOL.name),
        Level(3, _kind(8, MEDIUM), BRIDGE.name),
        Level(4, _kind(9, MEDIUM), UNREACHABLE.name),
        Level(5, _kind(9, HARD), WHAT_IF.name),
        Level(6, _kind(10, HARD), RING_PAIR.name),
        Level(7, _kind(11, HARD)),
        Level(8, _kind(12, HARD)),
    ),
    hint_allowance=3,
)


# Each example shows clues and marks together, with slashes between the rows.
_EXAMPLES = {
    RING.name: "2 . . . . / . . . . . / . 1,1,2 . 2,4 . / . . . . . / . . . . .",
    NO_POOL.name: "3 # . 4 . / # # # # # / . . . . . / . . . 2,2 . / . 1,2 . . .",
    UNREACHABLE.name: ". # 1,2 o . / . . . # o / . . . o 1,1 / # # # # 3 / # 4 o # #",
    BRIDGE.name: "# # . . 1 / 1,3 # . . . / # o . . . / . . 1,3 . . / . . . . .",
    RING_PAIR.name: ". . . . . / . . 3,3 . . / . . . . 1,1 / . 6 . . . / . . . 1 .",
    WHAT_IF.name: ". . . . . / 1,2 . . . . / . . . 2,4 . / . 1,4 . . . / . . . . .",
}


def example(technique: str) -> tuple[Grid, Marks]:
    """A small position on which the next hint uses the technique."""
    rows = [row.split() for row in _EXAMPLES[technique].split("/")]
    grid = as_grid((OPEN if token in (SHADED, DOT) else token for token in row) for row in rows)
    return grid, tuple("".join(t if t in (SHADED, DOT) else BLANK for t in row) for row in rows)
