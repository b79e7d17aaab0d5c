"""What the reader yields: a puzzle, or an error that names the line and the cause."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from hashlib import blake2b

from puzzles.engine.board import Grid
from puzzles.engine.errors import PuzzleError
from puzzles.engine.genre import Genre
from puzzles.engine.messages import Message, _

MAX_TITLE = 200
MAX_CREDIT = 500
MAX_CAUSE = 300
RECORD_KEY = "shaka"

TITLE_NAMES = ("title", "name", "タイトル")
CREDIT_NAMES = ("credit", "author", "setter", "by", "作者")

_TERMINAL_ESCAPE = re.compile(r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)")
_UNPRINTABLE = re.compile(
    r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f"  # control characters other than white space
    r"\u202a-\u202e\u2066-\u2069"  # overrides of the writing direction
    r"\ud800-\udfff\ufeff\ufffe\uffff]"
)


@dataclass(frozen=True, slots=True)
class Entry:
    """A well-formed puzzle, which has yet to be solved, and the line where it starts."""

    genre: Genre
    grid: Grid
    title: str = ""
    credit: str = ""
    line: int = 1
    record: str = ""
    """What an export says of the puzzle's place in its catalog, as a JSON object."""


class ReadError(PuzzleError):
    """An entry that cannot be read. `line` is None when the fault is the whole input's."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause, line)
        self.cause = _fit_to_show(cause, MAX_CAUSE)
        self.line = line

    @property
    def sentence(self) -> str:
        if self.line is None:
            return self.cause
        return _("line %(line)s: %(cause)s", line=self.line, cause=self.cause)

    def __str__(self) -> str:
        return str(self.sentence)


def _fit_to_show(text: str, limit: int) -> str:
    """A cause may quote any amount of input, and says what is wrong with it at either end."""
    if isinstance(text, Message):
        params = {
            name: _fit_to_show(value, MAX_CAUSE // 3) if isinstance(value, str) else value
            for name, value in text.params.items()
        }
        return Message(text.key, params, text.plural)
    if len(text) > limit:
        text = f"{text[: limit // 3]}...{text[-limit // 2 :]}"
    return plain_text(text, limit)


Result = Entry | ReadError


def attempt(line: int, read: Callable[[], Entry]) -> Result:
    """Turn a failure into a result, at `line` unless it knows a better one."""
    try:
        return read()
    except ReadError as error:
        return error
    except PuzzleError as error:
        return ReadError(error.sentence, line)


def distinct(results: Iterable[Result]) -> Iterator[Result]:
    """Drop repeats. Only digests are kept, since a grid can be 150 times the size of its link."""
    seen = set()
    for result in results:
        if isinstance(result, Entry):
            key = repr((result.genre.name, result.grid, result.title, result.credit, result.line))
        else:
            key = str(result)
        if (digest := blake2b(key.encode(), digest_size=16).digest()) not in seen:
            seen.add(digest)
            yield result


def make_entry(genre: Genre, grid: Grid, line: int, title: str = "", credit: str = "") -> Entry:
    return Entry(genre, grid, plain_text(title, MAX_TITLE), plain_text(credit, MAX_CREDIT), line)


def labels_in(fields: Mapping[str, object]) -> tuple[str, str]:
    """The title and the credit among a record's fields, whose names are in lower case."""
    title, credit = (
        next((text for text in map(fields.get, names) if text and isinstance(text, str)), "")
        for names in (TITLE_NAMES, CREDIT_NAMES)
    )
    return title, credit


def plain_text(text: str, limit: int) -> str:
    """One line of at most `limit` characters that any database can hold and any terminal show."""
    line = " ".join(_UNPRINTABLE.sub("", _TERMINAL_ESCAPE.sub("", text)).split())
    return line if len(line) <= limit else f"{line[: limit - 3]}..."
