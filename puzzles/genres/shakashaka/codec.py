"""Shakashaka in links, pzprv3 files, typed grids and the terminal."""

from collections.abc import Callable, Mapping

from puzzles.engine.board import OPEN, Grid, Size
from puzzles.engine.codec import Codec, read_body, write_body

_BLACK = "#"
_NUMBER_CODES = ("01234", "56789", "abcde")
"""The codes for 0 to 4, by how many white cells follow the number."""

_CLUE_CODES = {".": (_BLACK,)} | {
    code: (str(number), *OPEN * whites)
    for whites, codes in enumerate(_NUMBER_CODES)
    for number, code in enumerate(codes)
}


def _write_clue(clue: str, whites: int) -> tuple[str, int]:
    if clue == _BLACK:
        return ".", 0
    covered = min(whites, len(_NUMBER_CODES) - 1)
    return _NUMBER_CODES[covered][int(clue)], covered


class ShakashakaCodec:
    glyphs: Mapping[str, str] = {"1": "█◤ ", "2": " ◥█", "3": "█◣ ", "4": " ◢█", _BLACK: "███"}

    def read_url_body(self, size: Size, body: str) -> Grid:
        return read_body(size, body, _CLUE_CODES)

    def write_url_body(self, grid: Grid) -> str:
        return write_body(grid, _write_clue)

    def read_pzprv3(self, token: str) -> str:
        return _BLACK if token == "5" else token

    def read_typed(self, token: str) -> str:
        # janko.at writes a plain black cell as 5, as pzprv3 does.
        return _BLACK if token in ("x", "×", "■", "█", "5") else token

    def explain_no_solution(self, grid: Grid, is_solvable: Callable[[Grid], bool]) -> str:
        return ""


CODEC: Codec = ShakashakaCodec()
