"""A genre's part in reading and writing puzzles. `puzzles.formats` does the rest."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from puzzles.engine.board import Grid, Size


class Codec(Protocol):
    """Methods raise GridError for malformed input. Callers validate the grids that they get."""

    glyphs: Mapping[str, str]
    """How a terminal draws the marks and clues that do not stand for themselves."""

    def read_url_body(self, size: Size, body: str) -> Grid:
        """Decode the last segment of a puzz.link URL."""

    def write_url_body(self, grid: Grid) -> str:
        """Encode the last segment of a puzz.link URL."""

    def read_pzprv3(self, rows: Sequence[Sequence[str]]) -> Grid:
        """Decode the first block of a pzprv3 file, dropping a player's marks."""

    def read_typed(self, token: str) -> str:
        """Turn a clue as people type it into something that `Genre.read_clue` can judge."""
