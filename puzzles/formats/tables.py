"""Tables of links, from a spreadsheet or Markdown, whose header names a title or a credit."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from puzzles.engine.genre import Genre
from puzzles.formats.entries import CREDIT_NAMES, TITLE_NAMES, Result, labels_in
from puzzles.formats.links import has_link, read_links
from puzzles.formats.rows import MAX_ROW_LENGTH, Line, split_saved

_SEPARATOR = re.compile(r"[,;\t|]")
_HEADER_REACH = 100
_MAX_RECORD = 100_000
"""The csv module refuses a longer cell."""


class Header(NamedTuple):
    separator: str
    names: list[str]


def find_header(lines: Sequence[Line]) -> Header | None:
    for _, text in reversed(lines[-_HEADER_REACH:]):
        if len(text) <= MAX_ROW_LENGTH and (separator := _SEPARATOR.search(text)):
            names = split_saved(text.lower(), separator[0])
            if {*TITLE_NAMES, *CREDIT_NAMES} & {*names}:
                return Header(separator[0], names)
    return None


def read_record(
    line: Line, header: Header | None, above: Sequence[Line], genre: Genre | None
) -> Iterator[Result]:
    """Read a line's links, with its title and credit if it is a row under `header`."""
    if header and len(text := _whole_row(line, above)) <= _MAX_RECORD:
        cells = split_saved(text, header.separator)
        if len(cells) <= len(header.names):
            named = zip(header.names, cells, strict=False)
            labels = labels_in({name: cell for name, cell in named if not has_link(cell)})
            return read_links(" ".join(cells), line.number, *labels, genre)
    return read_links(line.text, line.number, genre=genre)


def _whole_row(line: Line, above: Sequence[Line]) -> str:
    """A quoted cell may have line breaks, so its row may start in the text above."""
    opened = [at for at, (_, text) in enumerate(above) if text.count('"') % 2]
    start = opened[-1] if opened and line.text.count('"') % 2 else len(above)
    return " ".join(text for _, text in (*above[start:], line))
