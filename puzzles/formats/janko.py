"""janko.at's files: lines of a key and a value, then sections of rows."""

import re
from collections.abc import Sequence
from itertools import takewhile

from puzzles.engine.errors import GridError
from puzzles.engine.genre import Genre
from puzzles.engine.messages import _
from puzzles.formats.cells import check_stated_size, genre_named, read_typed_grid
from puzzles.formats.entries import Entry, labels_in, make_entry
from puzzles.formats.rows import Line, split_rows

MAX_KEYS = 30

_START = re.compile(r"\s*(?:begin|\[setup\]|puzzle\s+[a-z]+)\s*", re.IGNORECASE)
_SECTION = re.compile(r"\s*\[?(begin|setup|problem|solution|moves|end)\]?\s*", re.IGNORECASE)


def janko_keys(lines: Sequence[Line], at: int) -> int:
    """How many lines come before the clues, if a file starts at `at`, or else 0."""
    if _START.fullmatch(lines[at].text):
        for count, line in enumerate(lines[at + 1 : at + MAX_KEYS], start=2):
            if name := section(line):
                return count if name == "problem" else 0
    return 0


def section(line: Line) -> str:
    match = _SECTION.fullmatch(line.text)
    return match[1].lower() if match else ""


def read_janko(lines: Sequence[Line], genre: Genre | None) -> Entry:
    start = janko_keys(lines, 0)
    words = filter(None, (line.text.split() for line in lines[:start]))
    fields = {key.lower(): " ".join(value) for key, *value in words}
    if fields.get("puzzle"):
        genre = genre_named(fields["puzzle"])
    if genre is None:
        raise GridError(_('the janko.at file has no "puzzle" line to name its genre'))
    if fields.get("variant", "standard").lower() != "standard":
        raise GridError(_("the janko.at file is a rule variant: its author changed the rules"))
    by_line = split_rows(list(takewhile(lambda line: not section(line), lines[start:])))
    # No clue has a 9, so the format uses it for an unknown number.
    rows = [[cell.replace("9", "?") for cell in row] for row in by_line.values()]
    grid = read_typed_grid(genre, rows, list(by_line))
    sides = [fields.get(name, fields.get("size", "")) for name in ("rows", "cols")]
    if all(re.fullmatch(r"[0-9]{1,9}", side) for side in sides):
        check_stated_size(grid, *map(int, sides))
    return make_entry(genre, grid, lines[0].number, *labels_in(fields))
