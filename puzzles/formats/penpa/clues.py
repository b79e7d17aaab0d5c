"""From what a setter drew in Penpa+ to a genre and its grid."""

import re
import reprlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from unicodedata import normalize

from puzzles.engine.board import OPEN, Grid
from puzzles.engine.errors import GridError
from puzzles.engine.genre import Genre
from puzzles.engine.messages import _, either, place
from puzzles.engine.validation import validate_grid
from puzzles.formats.cells import genre_named
from puzzles.formats.entries import Entry, make_entry
from puzzles.formats.penpa.document import Document, read_document
from puzzles.formats.penpa.links import DAMAGED, inflate
from puzzles.genres import all_genres

_BLACK = "#"
_BLACK_AND_GREYS = (1, 3, 4, 8)
_BLACK_SQUARES = ([2, "square_LL"], [2, "square_L"], [2, "square_M"])
_TAPA_STYLE = "4"
_CLUE_TEXT = re.compile(r"[0-9?]{0,4}")
_BETWEEN_RUNS = re.compile(r"[\s,]")
_TAGS_OF_NO_GENRE = {"noconflict", "non-alphanumeric", "puzzlehunt"}

_READ_LAYERS = ("surface", "symbol", "number", "numberS")
_HISTORY_LAYERS = ("command_undo", "command_redo", "command_replay")
_REFUSED_LAYERS = {
    **dict.fromkeys(("line", "freeline"), _("lines")),
    **dict.fromkeys(("lineE", "freelineE"), _("edges or region borders")),
    **dict.fromkeys(("cage", "killercages"), _("cages")),
    **dict.fromkeys(("thermo", "nobulbthermo"), _("thermometers")),
    **dict.fromkeys(("arrows", "direction"), _("arrows")),
    "deletelineE": _("erased grid lines"),
    "wall": _("walls"),
    "squareframe": _("frames"),
    "polygon": _("polygons"),
}


@dataclass(slots=True)
class _Cell:
    name: str
    is_black: bool = False
    digits: str = ""
    is_tapa_style: bool = False


_Cells = Sequence[Sequence[_Cell]]


def read_penpa(payload: str, line: int, title: str, credit: str, genre: Genre | None) -> Entry:
    """Read a link's `p` parameter. A title or a credit that is given wins over the link's own."""
    text = inflate(payload)
    try:
        document = read_document(text)
        cells = _read_cells(document)
        tags = {tag.lower() for tag in document.tags} - _TAGS_OF_NO_GENRE
    except GridError:
        raise
    except (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError):
        raise GridError(DAMAGED) from None
    genre = _tagged_genre(tags) if tags else _infer_genre(cells, genre)
    grid = _grid(genre, cells)
    return make_entry(genre, grid, line, title or document.title, credit or document.author)


def _unsupported(what: str) -> GridError:
    return GridError(
        _("the Penpa+ puzzle has %(what)s, and only numbers and black cells are read", what=what)
    )


def _read_cells(document: Document) -> _Cells:
    for name, layer in document.layers.items():
        if layer and name not in (*_READ_LAYERS, *_HISTORY_LAYERS):
            raise _unsupported(_REFUSED_LAYERS.get(name, _("lines or other marks")))
    cells = {
        point: _Cell(place((row, col)))
        for row, points in enumerate(document.board)
        for col, point in enumerate(points)
    }
    for cell, colour in _marks(document, "surface", cells):
        if colour not in _BLACK_AND_GREYS:
            raise _unsupported(_("a coloured cell at %(cell)s", cell=cell.name))
        cell.is_black = True
    for cell, symbol in _marks(document, "symbol", cells):
        if symbol[0] == 0:
            continue
        if symbol[:2] not in _BLACK_SQUARES:
            shape = (
                _("a triangle")
                if symbol[1] == "tri"
                else _("the shape %(name)s", name=reprlib.repr(symbol[1]))
            )
            raise _unsupported(_("%(what)s at %(cell)s", what=shape, cell=cell.name))
        cell.is_black = True
    for cell, (text, _colour, style) in _marks(document, "number", cells):
        cell.digits, cell.is_tapa_style = _digits(text, cell), str(style) == _TAPA_STYLE
    for cell, (text, *_rest) in _marks(document, "numberS", cells):
        cell.digits = _digits(f"{cell.digits}{text}", cell)
    return [[cells[point] for point in points] for points in document.board]


def _marks(
    document: Document, layer: str, cells: Mapping[int, _Cell]
) -> Iterator[tuple[_Cell, Any]]:
    for key, mark in (document.layers.get(layer) or {}).items():
        # Erasing can leave a mark behind with nothing in it.
        if not mark or (isinstance(mark, list) and mark[0] in ("", " ", None)):
            continue
        point = int(key) if key.isdigit() else -1
        if layer == "numberS":
            # A cell has four corner points and four side points, which follow all the others.
            point = point // 4 % document.points
        if point not in cells:
            raise _unsupported(_("a mark outside the grid or between its cells"))
        yield cells[point], mark


def _digits(text: object, cell: _Cell) -> str:
    if isinstance(text, list):
        raise _unsupported(_("candidate digits at %(cell)s", cell=cell.name))
    digits = _BETWEEN_RUNS.sub("", normalize("NFKC", str(text)))
    if not _CLUE_TEXT.fullmatch(digits):
        what = (
            _("a number with an arrow")
            if "_" in digits
            else _("the text %(text)s", text=reprlib.repr(text))
        )
        raise _unsupported(_("%(what)s at %(cell)s", what=what, cell=cell.name))
    return digits


def _tagged_genre(tags: set[str]) -> Genre:
    genre, *others = (genre_named(tag) for tag in sorted(tags))
    if others:
        raise GridError(
            _(
                "the Penpa+ link is tagged as both %(genre)s and %(other)s",
                genre=genre.name,
                other=others[0].name,
            )
        )
    return genre


def _infer_genre(cells: _Cells, given: Genre | None) -> Genre:
    """The only genre that the clues fit, or else the one that was given."""
    likely = _likely_genres([cell for row in cells for cell in row])
    fits = []
    for genre in likely:
        with suppress(GridError):
            _grid(genre, cells)
            fits.append(genre)
    if len(fits) == 1:
        return fits[0]
    if given or not fits:
        return given or likely[0]
    names = either([genre.name for genre in fits])
    raise GridError(
        _(
            "the Penpa+ puzzle could be of either genre: "
            "tag it as %(names)s in Penpa+, or use --genre",
            names=names,
        )
    )


def _likely_genres(cells: Sequence[_Cell]) -> list[Genre]:
    """A genre that has black cells puts all of its numbers on them."""
    has_black = any(cell.is_black for cell in cells)
    has_runs = any(cell.is_tapa_style for cell in cells)
    has_bare_numbers = any(cell.digits and not cell.is_black for cell in cells)
    if has_bare_numbers and (has_black or has_runs):
        return [genre for genre in all_genres() if not _has_black_cells(genre)]
    if has_black and not has_runs:
        return [genre for genre in all_genres() if _has_black_cells(genre)]
    return all_genres()


def _has_black_cells(genre: Genre) -> bool:
    try:
        return bool(genre.read_clue(_BLACK))
    except GridError:
        return False


def _grid(genre: Genre, cells: _Cells) -> Grid:
    return validate_grid(genre, [[_token(genre, cell) for cell in row] for row in cells])


def _token(genre: Genre, cell: _Cell) -> str:
    if cell.is_black and cell.digits in ("", "?") and _has_black_cells(genre):
        return _BLACK
    if cell.is_black and not cell.digits:
        raise GridError(
            _(
                "%(cell)s is shaded in the problem, and %(genre)s has no such clue",
                cell=cell.name,
                genre=genre.name,
            )
        )
    return ",".join(cell.digits) or OPEN
