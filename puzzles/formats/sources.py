"""A command's SOURCE: a file, a link, or `-` for standard input."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path

from puzzles.engine.genre import Genre
from puzzles.formats.decoding import MAX_BYTES
from puzzles.formats.entries import ReadError, Result, plain_text
from puzzles.formats.links import has_link
from puzzles.formats.pzprv3 import starts_pzprv3
from puzzles.formats.reader import read_puzzles

STANDARD_INPUT = "-"
MAX_NAME = 100


def read_source(source: str, genre: Genre | None = None) -> Iterator[Result]:
    """Like `read_puzzles`. A source that cannot be opened gives one error."""
    try:
        data = _load(source)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        yield ReadError(f"it cannot be read: {reason.lower()}")
    else:
        yield from read_puzzles(data, genre)


def source_name(source: str) -> str:
    """A source as a message names it."""
    return "standard input" if source == STANDARD_INPUT else plain_text(source, MAX_NAME) or "''"


def _load(source: str) -> bytes | str:
    # One byte past the limit is enough for the reader to refuse an endless stream.
    if source == STANDARD_INPUT:
        if sys.stdin is None:
            raise OSError("it is closed")
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    is_link = "://" in source or has_link(source) or starts_pzprv3(source)
    if is_link and not os.path.lexists(source):
        return source
    with Path(source).open("rb") as file:
        return file.read(MAX_BYTES + 1)
