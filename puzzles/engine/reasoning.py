"""The values in which a genre reports what it found on a board."""

from dataclasses import dataclass

from puzzles.engine.board import Cell, Change, Difficulty, Grid, Marks
from puzzles.engine.drawing import Drawing

NO_DRAWING = Drawing()


@dataclass(frozen=True, slots=True)
class Violation:
    """A broken rule, and the cells that break it in reading order."""

    rule: str
    cells: tuple[Cell, ...]


@dataclass(frozen=True, slots=True)
class Step:
    """One deduction about one cell. It places `mark`, or else only rules marks out."""

    technique: str
    text: str
    cell: Cell
    mark: str | None
    because: tuple[Cell, ...] = ()
    ruled_out: str = ""


@dataclass(frozen=True, slots=True)
class Chain:
    """What follows from assuming `mark` in `cell`, cut down to the steps that matter.

    `clash` holds the cells where a rule then breaks, and is empty for a case that survives.
    """

    cell: Cell
    mark: str
    steps: tuple[Step, ...]
    clash: tuple[Cell, ...]
    text: str


@dataclass(frozen=True, slots=True)
class Slide:
    """One step of a walkthrough: a short sentence, and the whole picture that goes with it.

    `text` names its cells, for screen readers and the terminal. `caption` says the same by
    pointing. Only a walkthrough's last slide has a `mark`, which it places in `cell`.
    """

    text: str
    caption: str
    cell: Cell | None = None
    mark: str | None = None
    because: tuple[Cell, ...] = ()
    drawing: Drawing = NO_DRAWING


@dataclass(frozen=True, slots=True)
class Hint:
    """The next mark and the reason for it, named for the hardest step that it took.

    `steps` and `chains` are the whole proof, and `walkthrough` is what a player is led through.
    `pattern` is None for a bare supposition. `also` holds the other marks that the same reason
    gives, and that the last slide's caption speaks of.
    """

    technique: str
    text: str
    cell: Cell
    mark: str
    because: tuple[Cell, ...] = ()
    steps: tuple[Step, ...] = ()
    chains: tuple[Chain, ...] = ()
    pattern: str | None = None
    walkthrough: tuple[Slide, ...] = ()
    also: tuple[Change, ...] = ()


@dataclass(frozen=True, slots=True)
class Nudge:
    """Where to look and for what, without the answer."""

    pattern: str | None
    where: str
    what: str
    because: tuple[Cell, ...]


@dataclass(frozen=True, slots=True)
class Grading:
    """How hard a unique puzzle is. `effort` orders the puzzles of one difficulty."""

    difficulty: Difficulty
    techniques: tuple[str, ...]
    effort: float


@dataclass(frozen=True, slots=True)
class GradedPuzzle:
    grid: Grid
    solution: Marks
    grading: Grading
    idea: str = ""
    """What a composed board is built round, in a few words, if that has a name."""
