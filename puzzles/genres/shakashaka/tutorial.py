"""Shakashaka's guided first board: one tilted rectangle and two upright ones, in nine moves."""

from puzzles.engine.board import DOT, as_grid
from puzzles.engine.drawing import Area, Arrow, Drawing, Ghost
from puzzles.engine.messages import _
from puzzles.engine.tutorial import Instruction, Stage, Tutorial

_TRIANGLE = Instruction(
    touch=_("Tap the corner of the cell that should be black."),
    mouse=_("Click the corner of the cell that should be black."),
    cycle=_("Each tap or click steps to the next triangle: ◤ ◥ ◣ ◢."),
)
_DOT = Instruction(
    touch=_("For a dot, press and hold the cell."),
    mouse=_("For a dot, right-click the cell."),
)
_NOT_A_DOT = {DOT: _("That is a dot, which keeps a cell white. This cell needs a triangle.")}

_STAGES = (
    Stage(
        _("Your first triangle"),
        _(
            "A number counts the triangles beside it. This 2 has only two neighbours, so both "
            "get one. Copy the faint triangle."
        ),
        marks=((0, 1, "1"),),
        because=((0, 0),),
        help=_("Nearly. The black corner goes at the top left, against the 2 and the frame."),
        slips=_NOT_A_DOT,
        drawing=Drawing(ghosts=(Ghost((0, 1), "1"),)),
    ),
    Stage(
        _("Back to the wall"),
        _("Now the 2’s other neighbour. A triangle keeps its black sides against the walls."),
        marks=((1, 0, "1"),),
        because=((0, 0),),
        help=_(
            "That would leave a sharp white corner. The walls are above and to the left, so the "
            "black corner goes at the top left."
        ),
        slips=_NOT_A_DOT,
    ),
    Stage(
        _("White makes rectangles"),
        _(
            "All the white must end up as rectangles, upright or tilted. This slanted edge has "
            "hit the frame, so turn it round the corner."
        ),
        marks=((0, 2, "2"),),
        help=_("The edge must turn and run down to the right. Make the top-right corner black."),
        slips=_NOT_A_DOT,
        drawing=Drawing(arrows=(Arrow(((1.8, 0.5), (0.3, 2), (0.9, 2.6))),)),
    ),
    Stage(
        _("A full number"),
        _("This 1 has its triangle now, so its other neighbour stays white. Note that with a dot."),
        marks=((1, 3, DOT),),
        because=((0, 2), (0, 3)),
        help=_("A triangle here would give the 1 a second one. This cell takes a dot."),
    ),
    Stage(
        _("Around a zero"),
        _("No triangle goes beside a 0. Dot both of its neighbours."),
        marks=((2, 3, DOT), (3, 2, DOT)),
        because=((3, 3),),
        help=_("A 0 allows no triangle beside it. This cell takes a dot."),
    ),
    Stage(
        _("Close the rectangle"),
        _("Three more triangles close the tilted rectangle. Make black what lies outside it."),
        marks=((1, 2, "4"), (2, 0, "3"), (2, 1, "4")),
        help=_("That cuts into the rectangle. The black corner is the one outside the outline."),
        slips=_NOT_A_DOT,
        drawing=Drawing(areas=(Area(((0, 2), (1, 3), (3, 1), (2, 0))),)),
    ),
)

TUTORIAL = Tutorial(
    grid=as_grid(["2..1", "....", "..#.", "...0"]),
    stages=_STAGES,
    patterns=("clue-zero", "clue-full"),
    instructions=dict.fromkeys("1234", _TRIANGLE) | {DOT: _DOT},
)
