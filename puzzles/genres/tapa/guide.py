"""What Tapa teaches and offers: its rules in words, techniques, levels and examples."""

from puzzles.engine.board import BLANK, DOT, OPEN, Difficulty, Grid, Marks, Size, as_grid
from puzzles.engine.guide import Guide, Kind, Level, Lineup, Pattern, Technique
from puzzles.engine.messages import _
from puzzles.genres.tapa.rules import SHADED

EASY, MEDIUM, HARD = Difficulty.EASY, Difficulty.MEDIUM, Difficulty.HARD

RING = Technique(
    "ring",
    EASY,
    _("Read the ring"),
    _(
        "Picture every way in which a clue still fits the eight cells around it. "
        "Shade a cell that all of them use, and dot a cell that none of them uses."
    ),
)
NO_POOL = Technique(
    "no-pool",
    EASY,
    _("No pools"),
    _("When three cells of a 2×2 block are shaded, the fourth takes a dot."),
)
UNREACHABLE = Technique(
    "unreachable",
    MEDIUM,
    _("Out of reach"),
    _("The wall is all one piece, so a cell that dots and clues fence off from it takes a dot."),
)
BRIDGE = Technique(
    "bridge",
    MEDIUM,
    _("The only way through"),
    _("When every route between two parts of the wall passes through one cell, shade that cell."),
)
RING_PAIR = Technique(
    "ring-pair",
    HARD,
    _("Two clues together"),
    _(
        "Clues that lie close together share cells. Keep only the arrangements that suit both, "
        "and mark the cells on which those agree."
    ),
)
WHAT_IF = Technique(
    "what-if",
    HARD,
    _("What if?"),
    _(
        "Suppose that a cell is shaded, or that it is not, and follow the simpler techniques. "
        "If a rule breaks, the opposite is true."
    ),
)

TECHNIQUES = (RING, NO_POOL, UNREACHABLE, BRIDGE, RING_PAIR, WHAT_IF)


def _basic(technique: Technique, nudge: str) -> Pattern:
    return Pattern(technique.name, technique.grade, technique.title, technique.summary, nudge)


RING_BLOCK = Pattern(
    "ring-block",
    HARD,
    _("Ring against a block"),
    _(
        "Wall beside a clue’s ring can leave no room for a run. Strike out each way that would "
        "fill a 2×2 block, and mark what the rest agree on."
    ),
    _("Some ways to fit a clue here would fill a 2×2 block."),
)
SEALED_RUN = Pattern(
    "sealed-run",
    HARD,
    _("Sealed run"),
    _(
        "Every run must join the wall. Strike out each way that traps a run between its clue and "
        "the edge, dots or other clues."
    ),
    _("A clue here could trap one of its own runs."),
)
WAY_OUT = Pattern(
    "way-out",
    HARD,
    _("Leave a way out"),
    _(
        "When a piece of wall has all its exits in one clue’s ring, strike out each way that "
        "would close them all."
    ),
    _("A clue here must leave a piece of wall a way out."),
)
NEIGHBOURS = Pattern(
    RING_PAIR.name,
    HARD,
    RING_PAIR.title,
    _(
        "One clue limits how many of the cells that it shares can be shaded. Strike out the ways "
        "of its neighbour that break the limit."
    ),
    _("Two clues here share cells, so see what one allows the other."),
)
FALSE_EXIT = Pattern(
    "false-exit",
    HARD,
    _("False exit"),
    _(
        "A way out that would fill a 2×2 block is no way out. If a piece of wall has just one "
        "other, shade it."
    ),
    _("A piece of wall here has fewer real exits than it seems to have."),
)
BARRIER = Pattern(
    "barrier",
    HARD,
    _("Clue as a barrier"),
    _(
        "The wall cannot always squeeze past a clue, however the clue is filled. Then it must go "
        "round by another way."
    ),
    _("See whether the wall can really get past a clue here."),
)
SHUT_EXIT = Pattern(
    "shut-exit",
    HARD,
    _("A block shuts the exit"),
    _(
        "Strike out each way to fit a clue after which a piece of wall could get out only by "
        "filling a 2×2 block."
    ),
    _("Some ways to fit a clue here leave the wall only an exit that fills a 2×2 block."),
)
PAIR_BLOCK = Pattern(
    "pair-block",
    HARD,
    _("Two clues and a block"),
    _(
        "Of the ways that suit two neighbouring clues, strike out those that would fill a 2×2 "
        "block."
    ),
    _("Two clues here must both fit without filling a 2×2 block."),
)
PAIR_EXIT = Pattern(
    "pair-exit",
    HARD,
    _("Two clues and an exit"),
    _(
        "Of the ways that suit two neighbouring clues, strike out those that would cut off a "
        "piece of wall."
    ),
    _("Two clues here must both fit without cutting off any wall."),
)

PATTERNS = (
    _basic(RING, _("A clue here has few ways left to fit, so see what they share.")),
    _basic(NO_POOL, _("Look for a 2×2 block that is nearly full.")),
    _basic(BRIDGE, _("A piece of wall here has only one way to join the rest.")),
    _basic(UNREACHABLE, _("See where the wall can still get to.")),
    RING_BLOCK,
    SEALED_RUN,
    WAY_OUT,
    NEIGHBOURS,
    FALSE_EXIT,
    BARRIER,
    SHUT_EXIT,
    PAIR_BLOCK,
    PAIR_EXIT,
)


def read_rows(*rows: str) -> Grid:
    return as_grid(row.split() for row in rows)


GUIDE = Guide(
    tagline=_("Shade one winding wall that fits every clue."),
    origin=_("Serkan Yürekli invented Tapa."),
    rules=(
        _("Shade cells to build a wall. Cells with a clue are never shaded."),
        _(
            "A clue describes the ring of eight cells around it. Each number is the length of one "
            "run of shaded cells, and a run may turn the ring's corners."
        ),
        _(
            "Where a clue has several numbers, their runs come in any order, with at least one "
            "unshaded cell between them. A 0 means no run, and a ? is a run of any length from 1 "
            "up."
        ),
        _("All shaded cells join side by side into one wall. Touching at a corner is not enough."),
        _("No 2×2 block is wholly shaded."),
    ),
    tips=(
        _("Start with the clues that fit in few ways: 0, 7, 8, 1,1,1,1, and big clues on an edge."),
        _(
            "Put a dot in each cell that you know is unshaded. Dots are optional, but they show "
            "where the wall cannot go."
        ),
        _("Three shaded cells in a 2×2 block always give you a dot."),
        _("When a piece of wall is nearly boxed in, look for its one way out."),
        _("Clues that lie close together share cells, so read them as a pair."),
        _(
            "When you are stuck, picture each way to fit one clue, and strike out those that "
            "would fill a 2×2 block or trap some wall."
        ),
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
        Level(1, _kind(6, EASY), RING.name, title=_("Rings and runs")),
        Level(2, _kind(7, EASY), NO_POOL.name, title=_("No pools")),
        Level(3, _kind(8, MEDIUM), BRIDGE.name, title=_("One wall")),
        Level(4, _kind(9, MEDIUM), UNREACHABLE.name, title=_("Fenced off")),
        Level(5, _kind(9, HARD), WHAT_IF.name, title=_("Strike it out")),
        Level(6, _kind(10, HARD), RING_PAIR.name, title=_("Good neighbours")),
        Level(7, _kind(11, HARD), title=_("Tight squeezes")),
        Level(8, _kind(12, HARD), title=_("The great wall")),
    ),
    hint_allowance=3,
    big_sizes=(Size(15, 15), Size(20, 20)),
)


# Each example shows clues and marks together, with slashes between the rows.
_EXAMPLES = {
    RING.name: "2 . . . . / . . . . . / . 1,1,2 . 2,4 . / . . . . . / . . . . .",
    NO_POOL.name: "3 # . 4 . / # # # # # / . . . . . / . . . 2,2 . / . 1,2 . . .",
    UNREACHABLE.name: ". # 1,2 o . / . . . # o / . . . o 1,1 / # # # # 3 / # 4 o # #",
    BRIDGE.name: "# # . . 1 / 1,3 # . . . / # o . . . / . . 1,3 . . / . . . . .",
    RING_PAIR.name: ". . . . 1 / 1,2 . . . . / . . . # 3 / . 2,2 . . . / . . . . .",
    WHAT_IF.name: "2 . . . o / . # . . 1 / . 2,4 . . o / # . . . 2 / . . . . .",
    RING_BLOCK.name: "3 # . 2 . / # # . . . / . . 1,4 . . / 3 # . . . / . . . . .",
    SEALED_RUN.name: ". . . . . / . . 2,4 . . / . . . . . / 1,1 . 2,3 . . / o . . . .",
    WAY_OUT.name: ". . # # # / . 3,3 . o 2,2 / # . . # # / . . 2,3 . . / . . . . .",
    FALSE_EXIT.name: ". . . # 2 / # . . # 2 / 1,3 # . o o / # . . . 2 / . . . # .",
    BARRIER.name: ". # . . . / 1,2 o . . . / . . . 2,4 . / . 1,4 . . . / . . . . .",
    SHUT_EXIT.name: "o o . . . / . 1,3 . . . / # # . 1,4 . / 3 # . . . / 1 o . . .",
    PAIR_BLOCK.name: ". . . # 3 / . 1,4 . # # / . . . 1,5 # / . # . . # / . 3 . . .",
    PAIR_EXIT.name: "2 . . . . / . # 2,3 . . / . . . . . / . . 1,4 . . / . . . . .",
}


def example(name: str) -> tuple[Grid, Marks]:
    """A small position on which the next hint shows the technique or the pattern."""
    rows = [row.split() for row in _EXAMPLES[name].split("/")]
    grid = as_grid((OPEN if token in (SHADED, DOT) else token for token in row) for row in rows)
    return grid, tuple("".join(t if t in (SHADED, DOT) else BLANK for t in row) for row in rows)
