"""JSON: one object, several in a row, or an array of them."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from puzzles.engine.errors import GridError
from puzzles.engine.genre import Genre
from puzzles.engine.messages import _
from puzzles.formats.cells import check_extent, genre_named, read_typed_grid
from puzzles.formats.entries import (
    RECORD_KEY,
    Entry,
    ReadError,
    Result,
    attempt,
    distinct,
    labels_in,
    make_entry,
)
from puzzles.formats.links import has_link, read_links
from puzzles.formats.rows import MAX_ROW_LENGTH, split_typed

# An empty array takes forty times the memory of its two characters.
MAX_BRACKETS = 1_000_000

_START = re.compile(r"\s*+(?:\{\s*+(?:[\"'}]|\w+\s*:|$)|\[\s*+(?:[\[{\"\]]|$))")
_BETWEEN_VALUES = re.compile(r"[\s,]*")
_ARRAY_OF_PUZZLES = re.compile(r"\[(?!\s*\[)")
_SCRIPT = re.compile(r"[A-Za-z_$'`/;,}\]]")
_REPEATED = object()


def starts_json(text: str) -> bool:
    """A bracket may also open a title or enclose a link."""
    return _START.match(text) is not None


def is_script(text: str) -> bool:
    """Whether what starts like JSON is code round links: bare keys, comments, a last comma."""
    if '"grid"' in text or not has_link(text):
        return False
    fault = _fault_at(text)
    return fault is not None and _SCRIPT.match(text, fault) is not None


def is_record(text: str) -> bool:
    """Whether a line that starts like JSON is meant as a puzzle, and is no scrap of code."""
    return '"grid"' in text or (has_link(text) and _fault_at(text) is None)


def _fault_at(text: str) -> int | None:
    try:
        list(_values(text, 1))
    except json.JSONDecodeError as error:
        return error.pos
    except RecursionError:
        return len(text)
    return None


def read_json(text: str, first_line: int, genre: Genre | None) -> Iterator[Result]:
    try:
        for line, value in _values(text, first_line):
            found = _find_puzzles(value, line, genre, ("", ""))
            yield next(found, None) or attempt(line, partial(_read_object, value, line, genre))
            yield from found
    except json.JSONDecodeError as error:
        fault = error.msg.removesuffix(" at").removesuffix(" starting")
        cause = _(
            "the JSON is broken at column %(column)s: %(fault)s",
            column=error.colno,
            fault=fault[0].lower() + fault[1:],
        )
        yield ReadError(cause, first_line + error.lineno - 1)
    except ReadError as error:
        yield error
    except RecursionError:
        yield ReadError(_("the JSON is nested too deeply to be a puzzle"), first_line)


def _fields(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for key, value in pairs:
        name = key.strip().lower()
        fields[name] = value if fields.get(name, value) == value else _REPEATED
    return fields


# Numbers stay as they were written, since a cell's number is only its name.
_DECODER = json.JSONDecoder(
    object_pairs_hook=_fields,
    parse_int=str,
    parse_float=str,
    strict=False,
)


def _values(text: str, line: int) -> Iterator[tuple[int, object]]:
    """Yield each value with its line, stepping into an outer array so as to know the lines."""
    if text.count("[") + text.count("{") > MAX_BRACKETS:
        raise ReadError(
            _(
                "the JSON is over the size limit of %(limit)s arrays and objects",
                limit=f"{MAX_BRACKETS:,}",
            )
        )
    at = counted = 0
    in_array = False
    while (at := _skip_separators(text, at)) < len(text):
        if text[at] == "]" if in_array else _ARRAY_OF_PUZZLES.match(text, at):
            in_array = not in_array
            at += 1
            continue
        line += text.count("\n", counted, at)
        counted = at
        value, at = _DECODER.raw_decode(text, at)
        yield line, value
    if in_array:
        raise json.JSONDecodeError("The array is never closed", text, len(text.rstrip()))


def _skip_separators(text: str, at: int) -> int:
    match = _BETWEEN_VALUES.match(text, at)
    return match.end() if match else at


def _find_puzzles(
    value: object, line: int, genre: Genre | None, labels: tuple[str, str]
) -> Iterator[Result]:
    """The grids and links in a value at any depth. A link takes the nearest title and credit."""
    if isinstance(value, str):
        yield from read_links(value, line, *labels, genre)
    elif isinstance(value, list):
        for item in value:
            yield from _find_puzzles(item, line, genre, labels)
    elif isinstance(value, dict):
        grid = value.get("grid")
        if grid is _REPEATED or (isinstance(grid, list) and (genre or value.get("genre"))):
            yield attempt(line, partial(_read_object, value, line, genre))
        else:
            title, credit = labels_in(value)
            labels = title or labels[0], credit or labels[1]
            yield from distinct(_find_puzzles(list(value.values()), line, genre, labels))


def _read_object(value: object, line: int, genre: Genre | None) -> Entry:
    if not isinstance(value, dict):
        raise GridError(_('a puzzle in JSON is an object with "genre" and "grid"'))
    for name in ("genre", "grid", "title", "credit"):
        if value.get(name) is _REPEATED:
            raise GridError(_('the object has "%(name)s" twice', name=name))
    if name := _text(value, "genre"):
        genre = genre_named(name)
    if value.get("grid") is None:
        raise GridError(_('the object has no "grid" and no link'))
    if genre is None:
        raise GridError(_('the object has no "genre"'))
    rows = _rows(value["grid"])
    grid = read_typed_grid(genre, rows, [line] * len(rows))
    title, credit = labels_in(value)
    title, credit = _text(value, "title") or title, _text(value, "credit") or credit
    return replace(make_entry(genre, grid, line, title, credit), record=_record(value))


def _record(fields: dict[str, object]) -> str:
    record = fields.get(RECORD_KEY)
    try:
        return json.dumps(record) if isinstance(record, dict) or record is _REPEATED else ""
    except TypeError:
        raise GridError(
            _('the object has "%(name)s", or a key within it, twice', name=RECORD_KEY)
        ) from None


def _text(fields: dict[str, object], name: str) -> str:
    value = fields.get(name)
    if not isinstance(value, str | None):
        raise GridError(_('"%(name)s" must be a string', name=name))
    return value or ""


def _rows(grid: object) -> list[list[str]]:
    if not isinstance(grid, list):
        raise GridError(_('"grid" must be a list of rows'))
    check_extent(len(grid), 0)
    return [_cells(row, number) for number, row in enumerate(grid, start=1)]


def _cells(row: object, number: int) -> list[str]:
    if isinstance(row, str) and len(row) <= MAX_ROW_LENGTH:
        return split_typed(row)
    if not isinstance(row, list):
        raise GridError(_("row %(row)s must be a list of cells", row=number))
    check_extent(0, len(row))
    for col, cell in enumerate(row, start=1):
        if not isinstance(cell, str | None):
            raise GridError(
                _(
                    "row %(row)s, column %(column)s: a cell must be a string or a number",
                    row=number,
                    column=col,
                )
            )
    return [cell or "" for cell in row]
