"""The values in which a genre reports what it found on a board."""

from dataclasses import dataclass

from puzzles.engine.board import Cell, Difficulty, Grid, Marks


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
class Hint:
    """The next mark and the reason for it, named for the hardest step that it took."""

    technique: str
    text: str
    cell: Cell
    mark: str
    because: tuple[Cell, ...] = ()
    steps: tuple[Step, ...] = ()
    chains: tuple[Chain, ...] = ()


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
