"""The lines of text in a Penpa+ link: a header, the problem, the answer, the cells and the tags."""

import json
import reprlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from puzzles.engine.board import Size
from puzzles.engine.errors import GridError
from puzzles.engine.messages import _
from puzzles.engine.validation import validate_size

_MARGIN = 2
"""The rows and columns of unseen cells on each side of a sheet, which count in a point's number."""

_PROBLEM_LINE, _CELLS_LINE, _TAGS_LINE = 3, 5, 17
_TITLE_FIELD, _AUTHOR_FIELD = 15, 16

_SHORT_KEYS = {
    "S": "surface",
    "N": "number",
    "1": "numberS",
    "Y": "symbol",
    "L": "line",
    "F": "freeline",
    "E": "lineE",
    "2": "freelineE",
    "4": "deletelineE",
    "W": "wall",
    "C": "cage",
    "6": "killercages",
    "T": "thermo",
    "7": "nobulbthermo",
    "3": "arrows",
    "D": "direction",
    "0": "squareframe",
    "5": "polygon",
    "R": "command_redo",
    "U": "command_undo",
    "8": "command_replay",
    "_": "__a",
    "9": "qa",
    "Q": "pu_q",
    "A": "pu_a",
    "G": "grid",
    "M": "edit_mode",
    "P": "special",
    "B": "board",
}
_FIRST_FORMAT_LAYERS = {0: "surface", 11: "number", 16: "symbol"}

_SQUARE_SHEETS = ("square", "sudoku", "kakuro")
_OTHER_SHEETS = {"hex": _("hexagonal"), "tri": _("triangular"), "iso": _("isometric")}


@dataclass(frozen=True, slots=True)
class Document:
    """Cells go by the number of the point at their centre."""

    board: Sequence[Sequence[int]]
    """The cells in rows, the way round that Penpa+ shows them."""
    layers: Mapping[str, Any]
    """What is drawn in the problem, by tool and then by point."""
    points: int
    """How many cells the sheet has, with its margins."""
    tags: Sequence[str] = ()
    title: str = ""
    author: str = ""


def read_document(text: str) -> Document:
    """Malformed text raises whatever indexing and converting it does."""
    lines = text.split("\n", _TAGS_LINE + 1)
    header = lines[0].split(",")
    if header[0].isdigit():
        return _read_first_format(header, json.loads(lines[1]))
    shape, cols, rows, _side, angle, across, down = header[:7]
    if shape not in _SQUARE_SHEETS:
        kind = _OTHER_SHEETS.get(shape) or reprlib.repr(shape)
        raise GridError(
            _("the Penpa+ grid is %(kind)s, and only square cells are supported", kind=kind)
        )
    width, height = int(cols) + 2 * _MARGIN, int(rows) + 2 * _MARGIN
    board = _rectangle(set(accumulate(json.loads(lines[_CELLS_LINE]))), width)
    tags = "".join(lines[_TAGS_LINE : _TAGS_LINE + 1])
    return Document(
        _as_shown(board, int(angle), int(across), int(down)),
        json.loads(_expanded(lines[_PROBLEM_LINE])),
        width * height,
        json.loads(_expanded(tags)) if tags.startswith("[") else (),
        _label(header, _TITLE_FIELD, "Title:"),
        _label(header, _AUTHOR_FIELD, "Author:"),
    )


def _read_first_format(header: Sequence[str], problem: Sequence[Any]) -> Document:
    """The first links number their layers, have no margins, and give the white space by side."""
    cols, rows, _side, top, bottom, left, right = map(int, header[:7])
    size = validate_size(Size(rows - top - bottom, cols - left - right))
    board = [
        [(top + row) * cols + left + col for col in range(size.cols)] for row in range(size.rows)
    ]
    layers = {
        _FIRST_FORMAT_LAYERS.get(at, "other"): layer for at, layer in enumerate(problem) if layer
    }
    return Document(board, layers, rows * cols)


def _expanded(line: str) -> str:
    """Penpa+ shortens its JSON with codes that start with z, and writes a real z as zZ."""
    for code, key in _SHORT_KEYS.items():
        line = line.replace(f"z{code}", f'"{key}"')
    return line.replace("zO", "null").replace("zZ", "z")


def _label(header: Sequence[str], field: int, prefix: str) -> str:
    text = header[field] if field < len(header) else ""
    return text.removeprefix(prefix).replace("%2C", ",").replace("zZ", "z")


def _rectangle(cells: set[int], width: int) -> list[list[int]]:
    """Arrange the cells in use, which leave out any white space round the grid."""
    (top, left), (bottom, right) = divmod(min(cells), width), divmod(max(cells), width)
    size = Size(bottom - top + 1, right - left + 1)
    if size.area == len(cells):
        validate_size(size)
        board = [
            [row * width + col for col in range(left, right + 1)] for row in range(top, bottom + 1)
        ]
        if all(map(cells.issuperset, board)):
            return board
    raise GridError(_("the Penpa+ grid is not a rectangle: cells have been added or removed"))


def _as_shown(board: list[list[int]], angle: int, across: int, down: int) -> list[list[int]]:
    """Turn the board clockwise, then flip it along each direction that is negative."""
    if angle % 90:
        raise GridError(_("the Penpa+ grid is tilted, and only quarter turns are supported"))
    for _turn in range(angle // 90 % 4):
        board = [list(column) for column in zip(*reversed(board), strict=True)]
    if across < 0:
        board = [row[::-1] for row in board]
    return board[::-1] if down < 0 else board
