"""The one reader. It finds out what kind of text it has, and hands each part to its format."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import partial
from itertools import compress

from puzzles.engine.genre import Genre
from puzzles.engine.messages import _
from puzzles.formats.decoding import decode
from puzzles.formats.entries import ReadError, Result, attempt
from puzzles.formats.grids import read_grids
from puzzles.formats.janko import janko_keys, read_janko, section
from puzzles.formats.links import has_link
from puzzles.formats.objects import is_record, is_script, read_json, starts_json
from puzzles.formats.prose import named_genre
from puzzles.formats.pzprv3 import is_one_line, marks_a_variant, read_pzprv3, starts_pzprv3
from puzzles.formats.rows import Line
from puzzles.formats.tables import find_header, read_record

MAX_LINES = 500_000
MAX_LINE_LENGTH = 200_000
MAX_ERRORS_IN_A_ROW = 10_000

_JSON_LINES = re.compile(r"\s*+\{(?:[^\n]*\}[ \t]*+(?:\n|$)|[^\n]*+\n\s*+\{)")
_LEADING_COMMENTS = re.compile(r"\A(?>(?:\s*+//[^\n]*+\n)+)")
_OTHER_LINE_ENDS = re.compile(r"[\x85\u2028\u2029]")
_INVISIBLE = re.compile(r"[\xad\u200b\u200e\u200f\u202a-\u202e\u2060]")
_LINK_COMMENTED_OUT = re.compile(r"\s*(?:#|//)\s*[\w.-]+(?:://|/)\S*\s*")


class Kind(Enum):
    TEXT = auto()
    LINKS = auto()
    JSON = auto()
    PZPRV3 = auto()
    JANKO = auto()
    TOO_LONG = auto()


def read_puzzles(data: bytes | str, genre: Genre | None = None) -> Iterator[Result]:
    """Yield each puzzle or the error that takes its place, and always at least one of them.

    `genre` is for puzzles that do not name their own.
    """
    errors_in_a_row = None
    try:
        for result in _read_text(decode(data), genre):
            yield result
            if not isinstance(result, ReadError):
                errors_in_a_row = 0
            elif (errors_in_a_row := (errors_in_a_row or 0) + 1) == MAX_ERRORS_IN_A_ROW:
                cause = _(
                    "reading stopped here, after %(limit)s errors in a row",
                    limit=f"{MAX_ERRORS_IN_A_ROW:,}",
                )
                raise ReadError(cause, result.line)
    except ReadError as error:
        yield error
    else:
        if errors_in_a_row is None:
            yield ReadError(_("there is no puzzle in it"))


def _read_text(text: str, genre: Genre | None) -> Iterator[Result]:
    document = _LEADING_COMMENTS.sub("", text, count=1)
    if starts_json(document) and not _JSON_LINES.match(document) and not is_script(document):
        return read_json(document, 1 + text.count("\n", 0, len(text) - len(document)), genre)
    return _read_parts(list(_parts(list(_lines(text)))), genre)


def _read_parts(parts: list[tuple[Kind, list[Line]]], genre: Genre | None) -> Iterator[Result]:
    among_links = any(kind is Kind.LINKS for kind, _lines in parts)
    header = None
    above: list[Line] = []
    for kind, lines in parts:
        first = lines[0]
        if kind is Kind.TEXT:
            yield from read_grids(lines, genre, among_links)
            header = find_header(lines) or header
        elif kind is Kind.JSON and (not among_links or is_record(first.text)):
            yield from read_json(first.text, first.number, genre)
        elif kind is Kind.PZPRV3:
            yield attempt(first.number, partial(read_pzprv3, first, lines[1:]))
        elif kind is Kind.JANKO:
            yield attempt(first.number, partial(read_janko, lines, genre))
        elif kind is Kind.TOO_LONG:
            cause = _(
                "the line is over the size limit of %(limit)s characters",
                limit=f"{MAX_LINE_LENGTH:,}",
            )
            yield ReadError(cause, first.number)
        else:
            yield from read_record(first, header, above, genre)
        above = lines if kind is Kind.TEXT else []


def _lines(text: str) -> Iterator[Line]:
    """The lines that hold something. A line of tabs may be a spreadsheet's empty row."""
    if "\n" not in text.strip() and not starts_json(text):
        text = _OTHER_LINE_ENDS.sub("\n", text)
    lines = text.split("\n")
    if len(lines) - lines.count("") > MAX_LINES:
        raise ReadError(_("it is over the size limit of %(limit)s lines", limit=f"{MAX_LINES:,}"))
    for number, line in compress(enumerate(lines, start=1), lines):
        if not line.isspace() or "\t" in line:
            yield Line(number, line if starts_json(line) else _INVISIBLE.sub("", line))


def _parts(lines: list[Line]) -> Iterator[tuple[Kind, list[Line]]]:
    """Cut the lines into links, JSON and files, and the stretches of text between them."""
    text_start = at = 0
    while at < len(lines):
        kind, length = _opening(lines, at)
        end = at + length
        if kind is Kind.JANKO or (kind is Kind.PZPRV3 and not is_one_line(lines[at].text)):
            end = _end_of_file(lines, end, kind)
        if kind is not Kind.TEXT:
            if text_start < at:
                yield Kind.TEXT, lines[text_start:at]
            yield kind, lines[at:end]
            text_start = end
        at = end
    if text_start < len(lines):
        yield Kind.TEXT, lines[text_start:]


def _opening(lines: Sequence[Line], at: int) -> tuple[Kind, int]:
    """What starts at a line, and how many lines its opening takes."""
    text = lines[at].text
    if starts_json(text) and not is_script(text):
        return Kind.JSON, 1
    if len(text) > MAX_LINE_LENGTH:
        return Kind.TOO_LONG, 1
    if starts_pzprv3(text):
        return Kind.PZPRV3, 1
    if marks_a_variant(text) and any(starts_pzprv3(line.text) for line in lines[at + 1 : at + 2]):
        return Kind.PZPRV3, 2
    if length := janko_keys(lines, at):
        return Kind.JANKO, length
    is_links = has_link(text) and not _LINK_COMMENTED_OUT.fullmatch(text)
    return Kind.LINKS if is_links else Kind.TEXT, 1


def _end_of_file(lines: Sequence[Line], start: int, file: Kind) -> int:
    """A file's clues may be followed by anything, so only a puzzle's plain start ends it."""
    for at in range(start, len(lines)):
        text, (kind, _length) = lines[at].text, _opening(lines, at)
        if file is Kind.JANKO and section(lines[at]) == "end":
            return at + 1
        if (
            kind in (Kind.PZPRV3, Kind.JANKO)
            or (kind is Kind.LINKS and len(text.split()) == 1 and '"' not in text)
            or (text.startswith('{"') and '"grid"' in text)
            or (at > start and named_genre(text))
        ):
            return at
    return len(lines)
