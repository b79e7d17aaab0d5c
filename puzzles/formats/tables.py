"""Tables of links, from a spreadsheet or Markdown, whose header names a title or a credit."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from puzzles.formats.entries import CREDIT_NAMES, TITLE_NAMES, Result, labels_in
from puzzles.formats.links import has_link, read_links
from puzzles.formats.rows import MAX_ROW_LENGTH, Line, split_saved

_SEPARATOR = re.compile(r"[,;\t|]")
_MAX_RECORD = 100_000
"""The csv module refuses a longer cell."""


class Header(NamedTuple):
    separator: str
    names: list[str]


def read_header(text: str) -> Header | None:
    if len(text) > MAX_ROW_LENGTH or not (separator := _SEPARATOR.search(text)):
        return None
    names = split_saved(text.lower(), separator[0])
    return Header(separator[0], names) if {*TITLE_NAMES, *CREDIT_NAMES} & {*names} else None


def read_record(line: Line, header: Header | None) -> Iterator[Result]:
    """Read a line's links, with its title and credit if it is a row under `header`."""
    if header and len(line.text) <= _MAX_RECORD:
        cells = split_saved(line.text, header.separator)
        if len(cells) <= len(header.names):
            named = zip(header.names, cells, strict=False)
            labels = labels_in({name: cell for name, cell in named if not has_link(cell)})
            return read_links(" ".join(cells), line.number, *labels)
    return read_links(line.text, line.number)
