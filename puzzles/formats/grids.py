"""Text grids: a title perhaps, the genre's name perhaps, then a row of cells a line."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise

from puzzles.engine.board import Grid
from puzzles.engine.errors import GridError, UnknownGenreError
from puzzles.engine.genre import Genre
from puzzles.engine.messages import _, either
from puzzles.formats.cells import Rows, check_stated_size, genre_named, read_typed_grid
from puzzles.formats.entries import Entry, ReadError, Result, attempt, make_entry
from puzzles.formats.links import has_short_link, names_a_player
from puzzles.formats.prose import (
    caption,
    is_comment,
    is_prose,
    looks_like_a_grid,
    named_genre,
    unpadded,
)
from puzzles.formats.rows import Line, split_rows
from puzzles.genres import all_genres

MAX_HEADING_LINES = 10

_ONE_WORD = re.compile(r"[A-Za-z][A-Za-z-]+")
_SIZE = re.compile(r" *(\d{1,2})(?: *[xX×] *(\d{1,2})[,;\s]*|[ ,]+(\d{1,2}))? *")


@dataclass(slots=True)
class Block:
    """The lines of one grid. Until it has a name or a row, they may turn out to be no grid."""

    heading: list[Line] = field(default_factory=list)
    name: Line | None = None
    rows: list[Line] = field(default_factory=list)
    footer: list[Line] = field(default_factory=list)


def read_grids(
    lines: Sequence[Line], genre: Genre | None, among_links: bool = False
) -> Iterator[Result]:
    """Among links, what is neither a grid nor a damaged link is the prose round them."""
    for block in _blocks(lines):
        stray = (*block.heading, *block.rows, *block.footer)
        if among_links and not looks_like_a_grid([row.text for row in block.rows]):
            yield from (_stray(line) for line in stray if names_a_player(line.text))
        elif block.name or len(block.rows) > 1:
            first = block.name or block.rows[0]
            yield attempt(first.number, partial(_read_block, block, first.number, genre))
        else:
            yield from (_stray(line) for line in stray if line.text.strip())


def _blocks(lines: Sequence[Line]) -> Iterator[Block]:
    block = Block()
    for line in lines:
        if named_genre(line.text):
            heading = _take_heading(block, line)
            yield block
            block = Block(heading, line)
        elif is_comment(line.text):
            continue
        elif is_prose(line.text):
            (block.footer if block.rows else block.heading).append(line)
        elif block.footer and _is_set_off(block):
            heading, block.footer = block.footer, []
            yield block
            block = Block(heading, rows=[line])
        else:
            # Words between two rows stay in the grid, which then fails at their line.
            block.rows.extend((*block.footer, line))
            block.footer.clear()
    yield block


def _is_set_off(block: Block) -> bool:
    return block.footer[0].number > block.rows[-1].number + 1


def _take_heading(block: Block, name: Line) -> list[Line]:
    """Remove from the block before a genre's name the lines that are the next grid's title."""
    rows = [row for row in block.rows if unpadded(row.text)]
    if block.name is None and len(rows) < 2:
        above = sorted((*block.heading, *rows, *block.footer))
        block.heading, block.rows, block.footer = above[:-MAX_HEADING_LINES], [], []
        return above[-MAX_HEADING_LINES:]
    if block.footer:
        heading, block.footer = block.footer, []
        return heading
    if len(block.rows) > 2:
        above_last, last = block.rows[-2:]
        stands_apart = above_last.number + 1 < last.number == name.number - 1
        if stands_apart and len(last.text) * 2 < len(above_last.text):
            return [block.rows.pop()]
    return []


def _read_block(block: Block, line: int, genre: Genre | None) -> Entry:
    if block.name:
        genre = named_genre(block.name.text)
    elif genre is None and block.heading:
        _refuse_other_genre(block.heading[-1])
    size = _stated_size(block.rows)
    by_line = split_rows(block.rows[1:] if size else block.rows)
    rows, numbers = list(by_line.values()), list(by_line)
    _refuse_stacked_grids(rows, numbers)
    _refuse_spacer_rows(block, rows, numbers)
    genre, grid = (
        (genre, read_typed_grid(genre, rows, numbers)) if genre else _infer_genre(rows, numbers)
    )
    if size:
        check_stated_size(grid, *size)
    title, credit = caption([note.text for note in block.heading], [n.text for n in block.footer])
    return make_entry(genre, grid, line, title, credit)


def _stated_size(lines: Sequence[Line]) -> tuple[int, int] | None:
    """The sides in a first line such as `5 5` or `5x5`, unless it can be a row like the next."""
    if len(lines) < 3 or not (match := _SIZE.fullmatch(lines[0].text)):
        return None
    size = int(match[1]), int(match[2] or match[3] or match[1])
    widths = [len(row) for row in split_rows(lines).values()]
    if len(widths) < 3:
        return None
    fits = sorted(size) == sorted((len(widths) - 1, widths[1]))
    is_set_apart = match[2] and len(match[0].strip()) != len(lines[1].text.strip())
    return size if widths[0] != widths[1] or (fits and is_set_apart) else None


def _refuse_other_genre(line: Line) -> None:
    """One word where the name belongs is more likely another genre than a title."""
    if _ONE_WORD.fullmatch(word := unpadded(line.text)):
        try:
            genre_named(word)
        except UnknownGenreError as error:
            raise ReadError(error.sentence, line.number) from None


def _refuse_stacked_grids(rows: Rows, numbers: Sequence[int]) -> None:
    """Blank lines mean nothing, unless they cut the rows into what look like whole boards."""
    cuts = [at for at, (above, below) in enumerate(pairwise(numbers), 1) if below > above + 1]
    parts = list(pairwise((0, *cuts, len(rows))))
    if cuts and all(end - start == len(rows[start]) > 3 for start, end in parts):
        raise ReadError(
            _(
                "this could be a second grid or more of the first: "
                "put the genre's name above each grid, or remove the blank line"
            ),
            numbers[cuts[0]],
        )


def _refuse_spacer_rows(block: Block, rows: Rows, numbers: Sequence[int]) -> None:
    """An empty row of a sheet that touches a note may only be there to set the note apart."""
    has_note_above = block.name and block.heading and block.heading[-1] > block.name
    for has_note, edge in ((has_note_above, 0), (block.footer, -1)):
        if has_note and rows and not any(rows[edge]):
            raise ReadError(
                _(
                    "this empty row could be part of the grid or a gap beside the note: "
                    "move the note above the genre's name"
                ),
                numbers[edge],
            )


def _infer_genre(rows: Rows, numbers: Sequence[int]) -> tuple[Genre, Grid]:
    fits, faults = [], {}
    for genre in all_genres():
        try:
            fits.append((genre, read_typed_grid(genre, rows, numbers)))
        except ReadError as error:
            faults[error.cause] = error.line or 0
    if len(fits) == 1:
        return fits[0]
    if not fits:
        # The genre that got furthest is the likeliest to be meant.
        raise ReadError(*max(faults.items(), key=lambda fault: fault[1]))
    names = either([genre.name for genre, _grid in fits])
    raise GridError(
        _(
            "the grid could be of either genre: put %(names)s on the line above it, or use --genre",
            names=names,
        )
    )


def _stray(line: Line) -> ReadError:
    text = line.text.strip()
    if has_short_link(text):
        cause = _(
            "this is a short link, and nothing is fetched: open it, and copy the full address"
        )
        return ReadError(cause, line.number)
    if "://" in text or names_a_player(text):
        return ReadError(_("there is no puzzle in this link: expected ?GENRE/W/H/..."), line.number)
    return ReadError(
        _(
            "there is no puzzle in %(text)s: expected a link, a grid, pzprv3 or JSON",
            text=repr(text[:40]),
        ),
        line.number,
    )
