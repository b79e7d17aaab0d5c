"""The files that puzz.link saves, on their own or after a URL's question mark."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from urllib.parse import unquote

from puzzles.engine.board import MAX_SIDE, Size
from puzzles.engine.errors import GridError
from puzzles.engine.messages import _, ngettext
from puzzles.engine.validation import validate_size
from puzzles.formats.cells import genre_named, read_grid
from puzzles.formats.entries import Entry, ReadError, make_entry
from puzzles.formats.rows import Line

_VARIANT = re.compile(r"\s*v:", re.IGNORECASE)
_NAME = r"(?:v(?::|%3A)[^/\s]{0,99}?(?:/|%2F|%0A))?pzprv3(?:\.[0-9]+)?"
_HEADER = re.compile(rf"\s*{_NAME}\s*(?:/|%2F|%0[AD]|$)", re.IGNORECASE)
_IN_URL = re.compile(rf"[?&]({_NAME}(?:/|%2F|%0[AD])[^&>)\]\"']*)", re.IGNORECASE)
_FIELD = re.compile(r"[^/\r\n]+")


def starts_pzprv3(text: str) -> bool:
    return bool(_HEADER.match(text) or _IN_URL.search(text))


def marks_a_variant(text: str) -> bool:
    return _VARIANT.match(text) is not None


def is_one_line(text: str) -> bool:
    """Whether the line that starts a file holds all of it."""
    return "/" in text or "%" in text


def read_pzprv3(first: Line, rest: Iterable[Line]) -> Entry:
    in_url = None if _HEADER.match(first.text) else _IN_URL.search(first.text)
    fields = _fields([Line(first.number, unquote(in_url[1] if in_url else first.text)), *rest])
    header = list(islice(fields, 4))
    lines = list(islice(fields, MAX_SIDE))
    if any(marks_a_variant(field.text) for field in (*header, *lines[:1])):
        raise GridError(_("the file is a rule variant: its author changed the rules (the v: part)"))
    if len(header) < 4:
        raise GridError(_("the pzprv3 file ends before its genre, rows and columns"))
    genre = genre_named(header[1].text)
    size = validate_size(Size(_read_side(header[2]), _read_side(header[3])))
    if len(lines) < size.rows:
        raise GridError(
            _(
                "the pzprv3 file ends after %(found)s of its %(rows)s rows",
                found=len(lines),
                rows=size.rows,
            )
        )
    rows = [
        [genre.codec.read_pzprv3(token) for token in _read_row(line, number, size.cols)]
        for number, line in enumerate(lines[: size.rows], start=1)
    ]
    grid = read_grid(genre, rows, [line.number for line in lines])
    return make_entry(genre, grid, first.number)


def _fields(lines: Iterable[Line]) -> Iterator[Line]:
    for line in lines:
        for match in _FIELD.finditer(line.text):
            if text := match[0].strip():
                yield Line(line.number, text)


def _read_side(line: Line) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", line.text):
        raise ReadError(
            _("%(text)s is not a number of rows or columns", text=repr(line.text[:20])), line.number
        )
    return int(line.text)


def _read_row(line: Line, number: int, cols: int) -> list[str]:
    tokens = line.text.split()
    if len(tokens) > cols:
        raise ReadError(
            _(
                "row %(row)s is long: it has %(cells)s cells, and the header says %(columns)s",
                row=number,
                cells=len(tokens),
                columns=cols,
            ),
            line.number,
        )
    if len(tokens) < cols:
        cause = ngettext(
            "row %(row)s is short: it has %(count)s cell, and the header says %(columns)s",
            "row %(row)s is short: it has %(count)s cells, and the header says %(columns)s",
            len(tokens),
            row=number,
            columns=cols,
        )
        raise ReadError(cause, line.number)
    return tokens
