"""Links: puzz.link's, and those of Penpa+ among them. They are decoded, never fetched."""

import re
from collections.abc import Iterator
from functools import partial
from urllib.parse import parse_qsl, unquote

from puzzles.engine.board import Grid, Size
from puzzles.engine.errors import GridError
from puzzles.engine.genre import Genre
from puzzles.engine.messages import _
from puzzles.engine.validation import validate_grid, validate_size
from puzzles.formats.cells import genre_named
from puzzles.formats.entries import Entry, Result, attempt, distinct, make_entry
from puzzles.formats.penpa.clues import read_penpa
from puzzles.formats.penpa.links import LINK as PENPA_LINK
from puzzles.genres import genre_names

PLAYER = "https://puzz.link/p"

_OURS = rf"(?:{'|'.join(genre_names())})(?:_edit|_play)?/"
_ANY = r"[a-z][\w-]{0,40}/"
# pzprjs takes a word before the size as flags. They mean nothing in these genres.
_FLAGS = r"(?:[a-z]{1,9}/)?"
_LINK = re.compile(
    rf"""
    (?:
        (?:(?<=[?&])|(?<=&amp;)) (?={_OURS} | {_ANY}(?:v:|{_FLAGS}[0-9]+/[0-9]))
        # With no question mark before it, it takes more to make a link of a word.
        | (?<![\w./%-])_*+ (?={_OURS}(?:v:|{_FLAGS}[0-9]) | {_ANY}[0-9]+/[0-9]+/)
    )
    (?P<genre>[\w-]+?)(?:_edit|_play)?/
    (?P<path>[\w./:!*~=%+@$^-]*)
    """,
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)
_PATH = re.compile(
    _FLAGS + r"(?P<cols>[0-9]{1,9})/(?P<rows>[0-9]{1,9})(?:/(?P<body>[^/]*).*)?", re.IGNORECASE
)
_TRAILING_PUNCTUATION = re.compile(r"(?<=[0-9A-Za-z.])[!:*_~=][\W_]{0,9}$")
_PLAYER_PAGE = re.compile(
    r"(?:puzz\.link|pzv\.jp)/p\b|/p(?:\.html)?\?(?!\w+=)|/penpa[\w./-]{0,60}[?#]m=", re.IGNORECASE
)
_SHORT_LINK = re.compile(r"\b(?:tinyurl\.com|git\.io|bit\.ly|is\.gd)/\w", re.IGNORECASE)


def write_url(genre: Genre, grid: Grid) -> str:
    size = Size.of(grid)
    body = genre.codec.write_url_body(grid)
    # Chat apps take a final full stop for punctuation, and here it is a cell.
    closing = "/" if body.endswith(".") else ""
    return f"{PLAYER}?{genre.name}/{size.cols}/{size.rows}/{body}{closing}"


def has_link(text: str) -> bool:
    return _has_pzpr_link(text) or (("=" in text or "%" in text) and bool(PENPA_LINK.search(text)))


def has_short_link(text: str) -> bool:
    return _SHORT_LINK.search(text) is not None


def _has_pzpr_link(text: str) -> bool:
    return ("/" in text or "%" in text) and _LINK.search(_unwrapped(text)) is not None


def names_a_player(text: str) -> bool:
    """Whether a line has the start of a link, whatever has become of the rest."""
    return _PLAYER_PAGE.search(text) is not None or has_short_link(text)


def read_links(
    text: str, line: int, title: str = "", credit: str = "", genre: Genre | None = None
) -> Iterator[Result]:
    """Read every link on a line. Mail and Markdown may show one twice, which counts once.

    `genre` is for Penpa+ links that do not tell their own.
    """
    return distinct(_every_link(text, line, title, credit, genre))


def _every_link(
    text: str, line: int, title: str, credit: str, genre: Genre | None
) -> Iterator[Result]:
    start = 0
    for link in PENPA_LINK.finditer(text):
        yield from _pzpr_links(text[start : link.start()], line, title, credit)
        yield attempt(line, partial(read_penpa, link[1], line, title, credit, genre))
        start = link.end()
    yield from _pzpr_links(text[start:], line, title, credit)


def _pzpr_links(text: str, line: int, title: str, credit: str) -> Iterator[Result]:
    for word in filter(_has_pzpr_link, text.split()):
        labels = dict(parse_qsl(word.partition("#")[2]))
        address = word.partition("#")[0] if {"title", "credit"} & labels.keys() else word
        caption = labels.get("title", title), labels.get("credit", credit)
        for link in _LINK.finditer(_unwrapped(address)):
            yield attempt(line, partial(_read_link, link, line, *caption))


def _unwrapped(text: str) -> str:
    """Undo percent-encoding, which a redirect through a mail filter applies a second time."""
    return unquote(unquote(text))


def _read_link(link: re.Match[str], line: int, title: str, credit: str) -> Entry:
    genre = genre_named(link["genre"])
    if link["path"].lower().startswith("v:"):
        raise GridError(_("the link is a rule variant: its author changed the rules (the v: part)"))
    path = _PATH.fullmatch(_TRAILING_PUNCTUATION.sub("", link["path"]))
    if path is None:
        raise GridError(
            _("the link has no size: expected %(genre)s/WIDTH/HEIGHT/...", genre=genre.name)
        )
    size = validate_size(Size(int(path["rows"]), int(path["cols"])))
    body = path["body"] or ""
    grid = genre.codec.read_url_body(size, body.lower() if link[0].isupper() else body)
    return make_entry(genre, validate_grid(genre, grid), line, title, credit)
