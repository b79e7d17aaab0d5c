"""A genre's part in reading and writing puzzles. `puzzles.formats` does the rest."""

from collections.abc import Callable, Mapping
from typing import Protocol

from puzzles.engine.board import OPEN, Grid, Size, as_grid
from puzzles.engine.errors import GridError
from puzzles.engine.messages import _

GAPS = "ghijklmnopqrstuvwxyz"
"""In a link's body, the codes for 1 to 20 open cells."""

ClueCodes = Mapping[str, tuple[str, ...]]
"""A genre's codes of one or two characters, each for a clue and any open cells after it."""


class Codec(Protocol):
    """Methods raise GridError for malformed input. Callers validate the grids that they get."""

    glyphs: Mapping[str, str]
    """How a terminal draws each mark, three characters wide."""

    def read_url_body(self, size: Size, body: str) -> Grid:
        """Decode the last segment of a puzz.link URL."""

    def write_url_body(self, grid: Grid) -> str:
        """Encode the last segment of a puzz.link URL."""

    def read_pzprv3(self, token: str) -> str:
        """Decode a cell of a pzprv3 file's first block, dropping a player's mark."""

    def read_typed(self, token: str) -> str:
        """Turn a lower-case clue as people type it into one that `Genre.read_clue` can judge."""

    def explain_no_solution(self, grid: Grid, is_solvable: Callable[[Grid], bool]) -> str:
        """Say how puzz.link's rules differ for a grid with no solution, if that is the cause.

        `is_solvable` raises BudgetError once it has done enough work.
        """


def read_body(size: Size, body: str, codes: ClueCodes) -> Grid:
    """Decode a link's body, which must fill the board exactly."""
    cells: list[str] = []
    at = 0
    while len(cells) < size.area:
        if at == len(body) or _is_half_a_code(body, at, codes):
            raise GridError(
                _(
                    "the link ends before the board is full: "
                    "it is cut short at %(cells)s of %(area)s cells",
                    cells=len(cells),
                    area=size.area,
                )
            )
        code = body[at : at + 2] if body[at : at + 2] in codes else body[at]
        if code in codes:
            # The open cells that come with a clue may lie past the end.
            cells.extend(codes[code][: size.area - len(cells)])
        elif code in GAPS:
            cells.extend([OPEN] * (GAPS.index(code) + 1))
        else:
            raise GridError(
                _(
                    "the link has an unknown character %(character)s at %(position)s in its body",
                    character=repr(code),
                    position=at + 1,
                )
            )
        at += len(code)
    # Full stops after a full board belong to the sentence round the link.
    if len(cells) > size.area or body[at:].strip("."):
        raise GridError(
            _("the link is too long: it has more cells than its %(size)s board", size=str(size))
        )
    return as_grid(cells[start : start + size.cols] for start in range(0, size.area, size.cols))


def write_body(grid: Grid, write_clue: Callable[[str, int], tuple[str, int]]) -> str:
    """Encode a link's body.

    `write_clue` gets a clue and the count of open cells after it, those past the end included.
    It returns a code, and how many of those cells the code covers.
    """
    cells = [token for row in grid for token in row]
    clues = [at for at, token in enumerate(cells) if token != OPEN]
    ends = [*clues, len(cells)]
    codes = [_write_gap(ends[0])]
    for at, end in zip(clues, ends[1:], strict=True):
        gap = end - at - 1
        code, covered = write_clue(cells[at], gap if end < len(cells) else len(cells))
        codes.extend((code, _write_gap(max(gap - covered, 0))))
    return "".join(codes)


def _is_half_a_code(body: str, at: int, codes: ClueCodes) -> bool:
    is_last = at == len(body) - 1
    return is_last and any(len(code) == 2 and code[0] == body[at] for code in codes)


def _write_gap(length: int) -> str:
    whole, rest = divmod(length, len(GAPS))
    return GAPS[-1] * whole + (GAPS[rest - 1] if rest else "")
