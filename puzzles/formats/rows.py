"""Split the lines of a text grid into cells, however they were typed or saved."""

import csv
import re
from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import normalize

from puzzles.formats.cells import EMPTY_SIGNS
from puzzles.formats.entries import ReadError

MAX_ROW_LENGTH = 2000
MAX_ROW_LINES = 200

_COMMA_IN_CLUE = re.compile(r"(?<=[0-9?]) ?, ?(?=[0-9?])")
_UNSPACED_CELL = re.compile(r"[0-9?](?:,[0-9?])*|.")


class Line(NamedTuple):
    number: int
    text: str


def split_rows(lines: Sequence[Line]) -> dict[int, list[str]]:
    """Return each row's cells by its line number."""
    if len(lines) > MAX_ROW_LINES:
        raise ReadError("the grid has too many rows, over the size limit", lines[0].number)
    texts = {line.number: _plain(line) for line in lines}
    separator = _separator(list(texts.values()))
    if separator is None:
        return {number: split_typed(text) for number, text in texts.items() if text.strip()}
    rows = {
        number: _split_saved(text, separator)
        for number, text in texts.items()
        if text.strip() or separator in text
    }
    return _without_padding(rows)


def split_typed(text: str) -> list[str]:
    """Split a row at its white space or, if it has none, into characters."""
    tokens = _COMMA_IN_CLUE.sub(",", text).split()
    return _UNSPACED_CELL.findall(tokens[0]) if len(tokens) == 1 else tokens


def _plain(line: Line) -> str:
    if len(line.text) > MAX_ROW_LENGTH:
        raise ReadError("the line is over the size limit for a row of a grid", line.number)
    # This undoes full-width characters, and the ellipsis that editors make of three dots.
    return normalize("NFKC", line.text)


def _separator(texts: Sequence[str]) -> str | None:
    filled = [text for text in texts if text.strip()]
    for separator in ";,":
        separated = sum(separator in _COMMA_IN_CLUE.sub("", text) for text in filled)
        if separated * 2 > len(filled):
            return separator
    return "\t" if _is_tab_separated(texts) else None


def _is_tab_separated(texts: Sequence[str]) -> bool:
    """Tell a spreadsheet's tabs, which can enclose an empty cell, from mere white space."""
    if not any("\t" in text for text in texts):
        return False
    if EMPTY_SIGNS.isdisjoint(char for text in texts for char in text):
        return True
    rows = [text.split("\t") for text in texts]
    one_token_each = all(len(cell.split()) <= 1 for row in rows for cell in row)
    is_rectangle = len({len(row) for row in rows}) == 1
    return is_rectangle and one_token_each and all(map(_has_cells_apart, texts))


def _has_cells_apart(text: str) -> bool:
    """Whether a row's tabs are more than an indent before a row without spaces."""
    return len(text.split()) != 1 or len(split_typed(text)) == 1


def _split_saved(text: str, separator: str) -> list[str]:
    cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    return [cell.strip() for cell in cells]


def _without_padding(rows: dict[int, list[str]]) -> dict[int, list[str]]:
    """Where every open cell has a sign, a column with nothing in it is a spare separator."""
    filled = {tuple(map(bool, row)) for row in rows.values() if any(row)}
    has_signs = any(not EMPTY_SIGNS.isdisjoint(row) for row in rows.values())
    if len(filled) != 1 or not has_signs:
        return rows
    (used,) = filled
    if any(len(row) != len(used) for row in rows.values()):
        return rows
    return {
        number: [cell for cell, is_used in zip(row, used, strict=True) if is_used]
        for number, row in rows.items()
    }
