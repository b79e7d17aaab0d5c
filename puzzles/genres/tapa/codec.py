"""Tapa in links, pzprv3 files, typed grids and the terminal."""

import re
from collections.abc import Callable, Iterator, Mapping
from itertools import combinations, product
from string import ascii_lowercase, digits

from puzzles.engine.board import OPEN, Grid, Size, as_grid
from puzzles.engine.codec import Codec, read_body, write_body
from puzzles.engine.errors import BudgetError
from puzzles.engine.messages import _

_BASE_36 = digits + ascii_lowercase
_FIRST_PAIR = 360
_RUN_DIGITS = {2: "?12345", 3: "?123", 4: "?1"}
"""What each run of a clue can be in a link, by the number of runs."""

_NEEDS_ZERO = _("puzz.link lets a lone ? be 0, and this puzzle needs that. Here a ? is 1 or more.")
_MAY_NEED_ZERO = _(
    "puzz.link lets a lone ? be 0, and this puzzle may need that. Here a ? is 1 or more."
)


def _clue_codes() -> Iterator[tuple[str, str]]:
    """Yield each code and its clue, the shorter code first where a clue has two."""
    yield from ((number, number) for number in "012345678")
    yield from (("9", "1,1,1,1"), (".", "?"))
    clues = (runs for count, each in _RUN_DIGITS.items() for runs in product(each, repeat=count))
    for number, runs in enumerate(clues, start=_FIRST_PAIR):
        high, low = divmod(number, len(_BASE_36))
        yield _BASE_36[high] + _BASE_36[low], ",".join(runs)


_CLUE_CODES = {code: (clue,) for code, clue in _clue_codes()}
_CODES = {clue: code for code, (clue,) in reversed(_CLUE_CODES.items())}


def _with_zeros(grid: Grid) -> Iterator[Grid]:
    """Yield each way to read some of the lone `?` clues as 0, those with the fewest first."""
    lone = [(r, c) for r, row in enumerate(grid) for c, token in enumerate(row) if token == "?"]
    for count in range(1, len(lone) + 1):
        for cells in combinations(lone, count):
            rows = [list(row) for row in grid]
            for r, c in cells:
                rows[r][c] = "0"
            yield as_grid(rows)


class TapaCodec:
    glyphs: Mapping[str, str] = {"#": "███"}

    def read_url_body(self, size: Size, body: str) -> Grid:
        return read_body(size, body, _CLUE_CODES)

    def write_url_body(self, grid: Grid) -> str:
        return write_body(grid, lambda clue, _: (_CODES[clue], 0))

    def read_pzprv3(self, token: str) -> str:
        if token in ("#", "+"):
            return OPEN
        return ",".join("?" if run == "-" else run for run in token.split(","))

    def read_typed(self, token: str) -> str:
        # No run is longer than 8, so every digit is a run of its own.
        if re.fullmatch(r"[0-9?](?:\s*,?\s*[0-9?]){1,7}", token):
            return ",".join(re.findall(r"[0-9?]", token))
        return token

    def explain_no_solution(self, grid: Grid, is_solvable: Callable[[Grid], bool]) -> str:
        try:
            return _NEEDS_ZERO if any(map(is_solvable, _with_zeros(grid))) else ""
        except BudgetError:
            return _MAY_NEED_ZERO


CODEC: Codec = TapaCodec()
