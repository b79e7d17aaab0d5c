"""What Shakashaka teaches and offers: its rules in words, techniques, levels and examples."""

from puzzles.engine.board import Difficulty, Size, as_grid
from puzzles.engine.guide import Guide, Kind, Level, Lineup, Pattern, Technique
from puzzles.engine.messages import _
from puzzles.genres.shakashaka.state.options import OPTIONS_OF, WHITE

EASY, MEDIUM, HARD = Difficulty.EASY, Difficulty.MEDIUM, Difficulty.HARD

MARK_NAMES: dict[str, str] = {
    "1": _("a top-left triangle"),
    "2": _("a top-right triangle"),
    "3": _("a bottom-left triangle"),
    "4": _("a bottom-right triangle"),
}
NAME_OF = {OPTIONS_OF[mark]: name for mark, name in MARK_NAMES.items()} | {WHITE: _("a dot")}

GUIDE = Guide(
    tagline=_("Place black triangles until all the white is rectangles."),
    origin=(
        _(
            "Guten invented Shakashaka, and Nikoli has published it since 2008. "
            "It also goes by the name Proof of Quilt."
        )
    ),
    rules=(
        _("Fill half of some white cells with a black triangle, in any of the four corners."),
        _(
            "Every white area must end up a rectangle or a square, either "
            "upright or tilted by 45°. "
            "Areas that touch only at a point are separate."
        ),
        _(
            "A number counts the triangles directly above, below, left and right of it. "
            "A black cell with no number can have any count."
        ),
    ),
    tips=(
        _("Start with an easy 5×5 or the daily."),
        _("A dot is your own note that a cell stays white. Put one on each side of every 0."),
        _("Look for numbers that already have their triangles, or that need every cell they have."),
        _("A triangle never opens onto a wall: black, or the frame. That rules out a lot."),
        _("Once you have a slanted edge, follow it from both ends until its rectangle closes."),
    ),
    first_board=as_grid(["2..", "...", "..#"]),
    first_solution=("#12", "1.4", "34#"),
    cover_board=as_grid(["...#..", "......", ".....3", ".2....", ".#....", ".1...#"]),
    cover_solution=(".12#12", "1.41.4", "341.4#", ".#3412", ".#1234", ".#34.#"),
)

TECHNIQUES = (
    Technique("clue-zero", EASY, _("Around a zero"), _("No triangle goes beside a 0.")),
    Technique(
        "clue-sat",
        EASY,
        _("No cell to spare"),
        _("When a number needs every cell that it has left, each of them holds a triangle."),
    ),
    Technique(
        "clue-full",
        EASY,
        _("A full number"),
        _("Once a number has all its triangles, its other neighbours stay white."),
    ),
    Technique(
        "blocked-side",
        EASY,
        _("A blocked side"),
        _(
            "A triangle does not fit where its white half would make a sharp corner against black "
            "or the frame, or where its slanted edge would have nowhere to go."
        ),
    ),
    Technique(
        "blocked-empty",
        EASY,
        _("No triangle fits"),
        _("When all four triangles are ruled out, the cell stays white."),
    ),
    Technique(
        "corner-close",
        EASY,
        _("Close the diamond"),
        _("Three sides of a small diamond that has no room to grow give you the fourth."),
    ),
    Technique(
        "pair-close",
        EASY,
        _("The edge turns"),
        _("A slanted edge that cannot go straight on must turn a corner."),
    ),
    Technique(
        "inner-corner",
        EASY,
        _("No L shapes"),
        _(
            "A rectangle never bends like an L. Where four cells meet, a mark that would leave "
            "exactly three of their corners white is out."
        ),
    ),
    Technique(
        "diamond-propagate",
        MEDIUM,
        _("Opposite sides match"),
        _("Opposite sides of a tilted rectangle are the same length, so extend the shorter one."),
    ),
    Technique(
        "diag-straight",
        MEDIUM,
        _("The edge goes straight on"),
        _("A slanted edge that cannot turn must go straight on."),
    ),
    Technique(
        "diag-white",
        MEDIUM,
        _("Inside a long edge"),
        _(
            "Where two triangles line up into one long edge, the cell that touches both of their "
            "white halves stays white."
        ),
    ),
    Technique(
        "corner-angle",
        MEDIUM,
        _("Where four cells meet"),
        _(
            "Where four cells meet, the white must make a square corner, a straight side or no "
            "corner at all. A mark that makes this impossible is out."
        ),
    ),
    Technique(
        "probe",
        HARD,
        _("What if?"),
        _("Suppose a mark and follow what it forces. If a rule breaks, that mark is out."),
    ),
    Technique(
        "agree",
        HARD,
        _("Either way"),
        _(
            "Try each way to fill a cell or to complete a number. What happens "
            "every time is certain."
        ),
    ),
)

GRADE_OF = {technique.name: technique.grade for technique in TECHNIQUES}
RANK = {technique.name: rank for rank, technique in enumerate(TECHNIQUES)}


def _basic(name: str, nudge: str, summary: str = "") -> Pattern:
    technique = TECHNIQUES[RANK[name]]
    return Pattern(name, technique.grade, technique.title, summary or technique.summary, nudge)


PATTERNS = (
    _basic("clue-zero", _("Look for a 0.")),
    _basic("clue-full", _("Look for a number that already has its triangles.")),
    _basic("clue-sat", _("Look for a number that needs every neighbour it has left.")),
    _basic(
        "blocked-empty",
        _("Look for a cell that is hemmed in by walls."),
        _(
            "A triangle never opens onto a wall: black, or the frame. A cell where all four "
            "would do so stays white."
        ),
    ),
    _basic("pair-close", _("Follow a slanted edge to where it cannot go straight on.")),
    _basic("corner-close", _("Look for a diamond that lacks one side.")),
    _basic(
        "inner-corner",
        _("Look for white that is about to bend round a corner."),
        _(
            "A rectangle never bends like an L, so a cell needs a triangle if a dot there "
            "would leave one."
        ),
    ),
    Pattern(
        "early-bounce",
        EASY,
        _("The edge turns early"),
        _(
            "If the next triangle along an edge would have no room for its diamond, the edge "
            "turns one cell before the wall."
        ),
        _("Follow a slanted edge, and ask whether its next triangle has room."),
    ),
    Pattern(
        "no-room",
        EASY,
        _("No room for a diamond"),
        _(
            "Every triangle opens onto a diamond of at least 2×2 cells. If something is in the "
            "way of that, the triangle is out."
        ),
        _("Look for a cell where no triangle has room for its diamond."),
    ),
    _basic(
        "blocked-side",
        _("Look beside a dot for a triangle whose edge would have nowhere to go."),
        _(
            "A slanted edge must turn or go straight on at both ends. A dot stops the turn, so "
            "a triangle beside one needs room for a longer rectangle."
        ),
    ),
    Pattern(
        "cramped-number",
        EASY,
        _("A cramped number"),
        _(
            "When a number needs a cell, try each triangle’s diamond there. Often only one has "
            "room."
        ),
        _("Look for a number that needs a cell in a tight spot."),
    ),
    _basic("diag-straight", _("Follow a slanted edge to where it cannot turn.")),
    _basic("diag-white", _("Look along the white side of a long slanted edge.")),
    _basic("diamond-propagate", _("Compare the opposite sides of a tilted rectangle.")),
    Pattern(
        "covered-cell",
        MEDIUM,
        _("Inside a diamond"),
        _("A cell that a triangle’s diamond covers either closes the diamond or stays white."),
        _("Picture the diamond that a triangle opens onto, and ask where it can close."),
    ),
    Pattern(
        "unfixable-l",
        MEDIUM,
        _("An L with no cure"),
        _(
            "If a dot would leave white bent round a corner, and no other cell there has room "
            "for a triangle to fix it, the cell needs a triangle itself."
        ),
        _(
            "Look for a corner that the white would bend round, with no room for a triangle to "
            "stop it."
        ),
    ),
    Pattern(
        "trapped-l",
        EASY,
        _("An L behind a triangle"),
        _(
            "If three cells keep their corners white where four meet, a black corner in the "
            "fourth would trap an L behind it."
        ),
        _("Look for a triangle that would trap an L of white behind it."),
    ),
    Pattern(
        "fixed-width",
        MEDIUM,
        _("As wide as it can be"),
        _(
            "A tilted rectangle that cannot widen at one place cannot widen anywhere, so its "
            "whole side closes."
        ),
        _("Look for a tilted rectangle that has no room to widen."),
    ),
    Pattern(
        "double-l",
        MEDIUM,
        _("An L either way"),
        _(
            "Two corners can work together: each rules out a mark that would leave an L, and "
            "one mark is left."
        ),
        _("Look for two corners, close together, where the white could bend into an L."),
    ),
    Pattern(
        "corner-angle",
        EASY,
        _("Where four cells meet"),
        _(
            "White cannot bend round a black corner, so a triangle must back onto it. If only "
            "one of the cells there has room for that, it takes the triangle."
        ),
        _("Look for a black corner where only one blank cell has room to stop an L."),
    ),
    Pattern(
        "one-of-two",
        HARD,
        _("One of these two"),
        _(
            "If two dots would bend the white round a number’s corner, one of those cells "
            "holds a triangle. That can complete the number, whichever it is."
        ),
        _(
            "Look for a number that lacks one triangle, and has a corner that the white must "
            "not bend round."
        ),
    ),
    Pattern(
        "past-a-number",
        HARD,
        _("An edge past a number"),
        _(
            "An edge that goes straight past a number’s corner gives it two triangles. If the "
            "number lacks only one, the edge must turn there, or else cannot start."
        ),
        _("Look beside a number that lacks one triangle, and ask where an edge could go."),
    ),
)

_LADDER = (
    ("5x5", EASY, "clue-zero", _("First dots")),
    ("5x5", EASY, "clue-sat", _("Hungry numbers")),
    ("6x6", EASY, "pair-close", _("Round the corner")),
    ("6x6", EASY, "corner-close", _("Small diamonds")),
    ("7x7", EASY, "inner-corner", _("Keep it square")),
    ("7x7", MEDIUM, "diag-straight", _("Long edges")),
    ("6x8", MEDIUM, "diag-white", _("Inside the rectangle")),
    ("8x8", MEDIUM, "diamond-propagate", _("Matching sides")),
    ("9x9", MEDIUM, "corner-angle", _("Awkward corners")),
    ("7x7", HARD, "probe", _("Thinking ahead")),
    ("9x9", HARD, "probe", _("Tight spots")),
    ("10x10", HARD, "probe", _("The whole quilt")),
)

LINEUP = Lineup(
    sizes=tuple(map(Size.parse, ("5x5", "6x6", "6x8", "7x7", "8x8", "9x9", "10x10"))),
    daily=Kind(Size(7, 7), EASY),
    levels=tuple(
        Level(number, Kind(Size.parse(size), difficulty), technique, title)
        for number, (size, difficulty, technique, title) in enumerate(_LADDER, start=1)
    ),
    hint_allowance=None,
    big_sizes=(Size(15, 15), Size(20, 20)),
)
