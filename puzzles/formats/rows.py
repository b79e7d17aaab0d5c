"""Split the lines of a text grid into cells, however they were typed or saved."""

import csv
import re
from collections.abc import Sequence
from string import ascii_lowercase
from typing import NamedTuple
from unicodedata import normalize

from puzzles.engine.messages import _
from puzzles.formats.cells import EMPTY_SIGNS
from puzzles.formats.entries import ReadError

MAX_ROW_LENGTH = 2000
MAX_ROW_LINES = 200
MIN_NUMBERING = 4
"""No solvable puzzle has clues that count up along a whole edge of this length."""

_COMMA_IN_CLUE = re.compile(r"(?<=[0-9?]) ?, ?(?=[0-9?])")
_UNSPACED_CELL = re.compile(r"[0-9?](?:,[0-9?])*|.")


class Line(NamedTuple):
    number: int
    text: str


def split_rows(lines: Sequence[Line]) -> dict[int, list[str]]:
    """Return each row's cells by its line number."""
    if len(lines) > MAX_ROW_LINES:
        raise ReadError(_("the grid has too many rows, over the size limit"), lines[0].number)
    texts = {line.number: _plain(line) for line in lines}
    separator = _separator(list(texts.values()))
    if separator is None:
        rows = {number: split_typed(text) for number, text in texts.items() if text.strip()}
        return _without_numbering(rows)
    rows = {
        number: split_saved(text, separator)
        for number, text in texts.items()
        if text.strip() or separator in text
    }
    return _without_padding(_without_numbering(rows))


def split_typed(text: str) -> list[str]:
    """Split a row at its white space or, if it has none, into characters."""
    tokens = _COMMA_IN_CLUE.sub(",", text).split()
    return _UNSPACED_CELL.findall(tokens[0]) if len(tokens) == 1 else tokens


def split_saved(text: str, separator: str) -> list[str]:
    cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    return [cell.strip() for cell in cells]


def _plain(line: Line) -> str:
    if len(line.text) > MAX_ROW_LENGTH:
        raise ReadError(_("the line is over the size limit for a row of a grid"), line.number)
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


def _without_numbering(rows: dict[int, list[str]]) -> dict[int, list[str]]:
    """Drop the numbers or letters above the columns and before the rows."""
    filled = {number: row for number, row in rows.items() if any(row)}
    if not filled:
        return rows
    (top_line, top), *below = filled.items()
    labels = [cell for cell in top if cell]
    has_corner = _counts_up([row[0] for _number, row in below])
    if _counts_up(labels) or (has_corner and _counts_up(labels[1:])):
        width = len(top) - top[::-1].index(labels[-1])
        rows = {
            number: row if any(row[width:]) else row[:width]
            for number, row in rows.items()
            if number > top_line
        }
    if _counts_up([row[0] for row in rows.values() if any(row)]):
        return {number: row[1:] for number, row in rows.items() if any(row)}
    return rows


def _counts_up(cells: Sequence[str]) -> bool:
    labels = [cell.lower().removesuffix(".0").rstrip(".:") for cell in cells]
    numbers = [str(number) for number in range(len(labels) + 1)]
    series = (numbers[1:], numbers[:-1], list(ascii_lowercase[: len(labels)]))
    return len(labels) >= MIN_NUMBERING and labels in series


def _without_padding(rows: dict[int, list[str]]) -> dict[int, list[str]]:
    """Where every open cell has a sign, a row or column with nothing in it is spare separators."""
    filled = {number: [cell for cell in row if cell] for number, row in rows.items() if any(row)}
    used = {tuple(at for at, cell in enumerate(rows[number]) if cell) for number in filled}
    has_signs = any(not EMPTY_SIGNS.isdisjoint(row) for row in filled.values())
    return filled if has_signs and len(used) == 1 else rows
