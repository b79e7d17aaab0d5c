"""The one reader. It finds out what kind of text it has, and hands each part to its format."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import compress

from puzzles.engine.genre import Genre
from puzzles.formats.decoding import decode
from puzzles.formats.entries import ReadError, Result, attempt
from puzzles.formats.grids import read_grids
from puzzles.formats.links import has_link, read_links
from puzzles.formats.objects import read_json, starts_json
from puzzles.formats.prose import is_comment, named_genre
from puzzles.formats.pzprv3 import is_one_line, read_pzprv3, starts_pzprv3
from puzzles.formats.rows import Line

MAX_LINES = 500_000
MAX_LINE_LENGTH = 200_000
MAX_ERRORS_IN_A_ROW = 10_000

_JSON_LINES = re.compile(r"\s*+\{(?:[^\n]*\}[ \t]*+(?:\n|$)|[^\n]*+\n\s*+\{)")
_LEADING_COMMENTS = re.compile(r"\A(?:\s*+//[^\n]*+\n)++")
_OTHER_LINE_ENDS = re.compile(r"[\x85\u2028\u2029]")
_INVISIBLE = re.compile(r"[\xad\u200b\u200e\u200f\u202a-\u202e\u2060]")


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
                cause = f"reading stopped here, after {MAX_ERRORS_IN_A_ROW:,} errors in a row"
                raise ReadError(cause, result.line)
    except ReadError as error:
        yield error
    else:
        if errors_in_a_row is None:
            yield ReadError("there is no puzzle in it")


def _read_text(text: str, genre: Genre | None) -> Iterator[Result]:
    document = _LEADING_COMMENTS.sub("", text, count=1)
    if starts_json(document) and not _JSON_LINES.match(document):
        yield from read_json(document, 1 + text.count("\n", 0, len(text) - len(document)), genre)
        return
    for first, rest in _parts(_lines(text)):
        if first is None:
            yield from read_grids(rest, genre)
        elif starts_json(first.text):
            yield from read_json(first.text, first.number, genre)
        elif len(first.text) > MAX_LINE_LENGTH:
            cause = f"the line is over the size limit of {MAX_LINE_LENGTH:,} characters"
            yield ReadError(cause, first.number)
        elif starts_pzprv3(first.text):
            yield attempt(first.number, partial(read_pzprv3, first, rest))
        else:
            yield from read_links(first.text, first.number)


def _lines(text: str) -> Iterator[Line]:
    """The lines that hold something. A line of tabs may be a spreadsheet's empty row."""
    if "\n" not in text.strip() and not starts_json(text):
        text = _OTHER_LINE_ENDS.sub("\n", text)
    lines = text.split("\n")
    if len(lines) - lines.count("") > MAX_LINES:
        raise ReadError(f"it is over the size limit of {MAX_LINES:,} lines")
    for number, line in compress(enumerate(lines, start=1), lines):
        if not line.isspace() or "\t" in line:
            yield Line(number, line if starts_json(line) else _INVISIBLE.sub("", line))


def _parts(lines: Iterator[Line]) -> Iterator[tuple[Line | None, list[Line]]]:
    """Yield each line that opens a link, JSON or pzprv3 with the lines that belong to it.

    The stretches between them, where text grids may be, have no opening line.
    """
    first: Line | None = None
    rest: list[Line] = []
    for line in lines:
        if first and not _ends_pzprv3(line, len(rest)):
            rest.append(line)
        elif _opens_a_part(line.text):
            yield first, rest
            first, rest = line, []
            if is_one_line(line.text) or not starts_pzprv3(line.text):
                yield first, rest
                first, rest = None, []
        elif first:
            yield first, rest
            first, rest = None, [line]
        else:
            rest.append(line)
    yield first, rest


def _opens_a_part(text: str) -> bool:
    if len(text) > MAX_LINE_LENGTH:
        return True
    return starts_json(text) or starts_pzprv3(text) or (has_link(text) and not is_comment(text))


def _ends_pzprv3(line: Line, lines_so_far: int) -> bool:
    """A file's blocks may be followed by anything, so only a puzzle's plain start ends it."""
    text = line.text[:MAX_LINE_LENGTH]
    is_bare_link = has_link(text) and len(text.split()) == 1 and '"' not in text
    is_record = text.startswith('{"') and '"grid"' in text
    is_name = lines_so_far > 0 and named_genre(text) is not None
    return is_bare_link or is_record or is_name or starts_pzprv3(text)
