"""Tapa's guided first board: a clue in each corner, and each rule in turn."""

from puzzles.engine.board import DOT
from puzzles.engine.drawing import Area, Arrow, Drawing, Ghost, Role
from puzzles.engine.messages import _
from puzzles.engine.tutorial import Instruction, Stage, Tutorial
from puzzles.genres.tapa.guide import NO_POOL, RING, read_rows
from puzzles.genres.tapa.rules import SHADED

_SHADE = Instruction(
    touch=_("Tap a cell to shade it, or drag across several."),
    mouse=_("Click a cell to shade it, or drag across several."),
)
_DOT = Instruction(
    touch=_("For a dot, tap the cell twice, or press and hold it."),
    mouse=_("For a dot, right-click the cell, or click it twice."),
)
_FIRST_RUN = ((0, 1), (1, 0), (1, 1))

_STAGES = (
    Stage(
        _("Your first run"),
        _(
            "A clue counts an unbroken run of shaded cells in the ring around it. This 3 has "
            "only three cells in its ring, so shade them all."
        ),
        marks=tuple((*cell, SHADED) for cell in _FIRST_RUN),
        because=((0, 0),),
        help=_("That is a dot, which keeps a cell unshaded. The 3 needs this cell shaded."),
        drawing=Drawing(ghosts=tuple(Ghost(cell, SHADED) for cell in _FIRST_RUN)),
    ),
    Stage(
        RING.title,
        _("This 2 fits its ring in two ways. Both use the middle cell, so shade it."),
        marks=((1, 2, SHADED),),
        because=((0, 3),),
        help=_("Without this cell, the other two could not make one run of 2. Shade it."),
        drawing=Drawing(
            arrows=(Arrow(((1.4, 2.5), (0.4, 2.5))), Arrow(((1.5, 2.6), (1.5, 3.6)))),
        ),
    ),
    Stage(
        NO_POOL.title,
        _("No 2×2 block may be wholly shaded, so this cell stays unshaded. Note that with a dot."),
        marks=((0, 2, DOT),),
        help=_("Shading this cell fills a 2×2 block. It takes a dot."),
        drawing=Drawing(areas=(Area(((0, 1), (0, 3), (2, 3), (2, 1)), Role.FAILS),)),
    ),
    Stage(
        _("One way left"),
        _("Now the 2 fits in only one way. Finish its run."),
        marks=((1, 3, SHADED),),
        because=((0, 3),),
        help=_("The 2 has only one shaded cell so far, and this is its last chance. Shade it."),
    ),
    Stage(
        _("Two runs"),
        _("Two numbers mean two runs, with a gap between them. Shade both ends, and dot the gap."),
        marks=((2, 0, SHADED), (2, 1, DOT), (3, 1, SHADED)),
        because=((3, 0),),
        help=_("Each end of this ring is a run of 1, so it is shaded."),
        slips={SHADED: _("Shading the middle would join the two runs. It takes a dot.")},
    ),
    Stage(
        _("One wall"),
        _(
            "All shaded cells must join side by side into one wall. Shade the only way from the "
            "lone cell to the rest."
        ),
        marks=((2, 2, SHADED), (3, 2, SHADED)),
        because=((3, 1),),
        help=_("A dot here would cut the lone cell off for good. Shade it."),
    ),
)

TUTORIAL = Tutorial(
    grid=read_rows("3 . . 2", ". . . .", ". . . .", "1,1 . . 2"),
    stages=_STAGES,
    patterns=(RING.name, NO_POOL.name),
    instructions={SHADED: _SHADE, DOT: _DOT},
)
