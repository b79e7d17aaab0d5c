"""puzz.link URLs. They are decoded, never fetched."""

import re
from collections.abc import Iterator
from functools import partial
from urllib.parse import parse_qsl, unquote

from puzzles.engine.board import Grid, Size
from puzzles.engine.errors import GridError
from puzzles.engine.genre import Genre
from puzzles.engine.validation import validate_grid, validate_size
from puzzles.formats.cells import genre_named
from puzzles.formats.entries import Entry, Result, attempt, make_entry

PLAYER = "https://puzz.link/p"

_LINK = re.compile(
    r"""
    (?:
        (?:(?<=[?&])|(?<=&amp;))(?=[a-z][\w-]{0,40}/)
        # With no question mark before it, it takes a size to make a link of a word.
        | (?<![\w./%-])_*+(?=[a-z][\w-]{0,40}/(?:v:|[0-9]+/[0-9]))
    )
    (?P<genre>[\w-]+?)(?:_edit|_play)?/
    (?P<path>[^\s&#?<>()\[\]"'|,;]*)
    """,
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)
_PATH = re.compile(r"(?P<cols>[0-9]{1,9})/(?P<rows>[0-9]{1,9})(?:/(?P<body>[^/]*).*)?")
_TRAILING_PUNCTUATION = re.compile(r"(?<=[0-9A-Za-z.])(?:[!:*_~`=}\\]|[^\x00-\x7f])[\W_]{0,9}$")


def write_url(genre: Genre, grid: Grid) -> str:
    size = Size.of(grid)
    body = genre.codec.write_url_body(grid)
    # Chat apps take a final full stop for punctuation, and here it is a cell.
    closing = "/" if body.endswith(".") else ""
    return f"{PLAYER}?{genre.name}/{size.cols}/{size.rows}/{body}{closing}"


def has_link(text: str) -> bool:
    return ("/" in text or "%" in text) and _LINK.search(_unwrapped(text)) is not None


def read_links(text: str, line: int) -> Iterator[Result]:
    """Read every link on a line. Mail and Markdown may show one twice, which counts once."""
    seen: set[Result] = set()
    for word in filter(has_link, text.split()):
        labels = dict(parse_qsl(word.partition("#")[2]))
        address = word.partition("#")[0] if {"title", "credit"} & labels.keys() else word
        for link in _LINK.finditer(_unwrapped(address)):
            result = attempt(line, partial(_read_link, link, labels, line))
            if result not in seen:
                seen.add(result)
                yield result


def _unwrapped(text: str) -> str:
    """Undo percent-encoding, which a redirect through a mail filter applies a second time."""
    return unquote(unquote(text))


def _read_link(link: re.Match[str], labels: dict[str, str], line: int) -> Entry:
    genre = genre_named(link["genre"])
    if link["path"].lower().startswith("v:"):
        raise GridError("the link is a rule variant: its author changed the rules (the v: part)")
    path = _PATH.fullmatch(_TRAILING_PUNCTUATION.sub("", link["path"]))
    if path is None:
        raise GridError(f"the link has no size: expected {genre.name}/WIDTH/HEIGHT/...")
    size = validate_size(Size(int(path["rows"]), int(path["cols"])))
    body = path["body"] or ""
    grid = genre.codec.read_url_body(size, body.lower() if link[0].isupper() else body)
    title, credit = labels.get("title", ""), labels.get("credit", "")
    return make_entry(genre, validate_grid(genre, grid), line, title, credit)
