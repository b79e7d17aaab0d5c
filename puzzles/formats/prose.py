"""Tell the words round a text grid from its rows."""

import re
from collections.abc import Sequence
from itertools import pairwise

from puzzles.engine.genre import Genre
from puzzles.genres import genre_names, get_genre

_SAMPLE = 300
_TWO_LETTERS = re.compile(r"[^\W\d_].*?[^\W\d_]")
_NAME = re.compile(r"(?:genre\s*[:=,;\t]\s*|#+\s*)?(\w+):?", re.IGNORECASE)
_COMMENT = re.compile(r"\s*(?:#+|//)(.*)|\"?sep=.\"?\s*", re.IGNORECASE)
_CREDIT = re.compile(r"(?:by\s|(?:author|credit)\s*:)(.+)", re.IGNORECASE)
_QUOTED_EMPTY_CELL = re.compile(r'(?<![^,;\t])""(?![^,;\t])')
_CELL = re.compile(r"[-_#xX]?|[0-9?]{1,4}")
_ROW = re.compile(r'[-\s\d?#xXoO.,;"_·・–×■█]+')
_CLUE = re.compile(r"[\d?#xX×■█]")
_TOKEN_BREAK = re.compile(r"\s*[,;\t]\s?|\s+")


def unpadded(text: str) -> str:
    """A line's first cell as it was typed, if a spreadsheet has padded and quoted it."""
    bare = _QUOTED_EMPTY_CELL.sub("", text) if '""' in text else text
    cell = bare.strip().rstrip(",;\t ")
    if len(cell) > 1 and cell[0] == cell[-1] == '"':
        return cell[1:-1].replace('""', '"').strip()
    return cell


def named_genre(text: str) -> Genre | None:
    if len(text) > _SAMPLE or not _TWO_LETTERS.search(text):
        return None
    # A name that is not in a sheet's first column leaves the grid's left edge in doubt.
    if text.startswith("\t") and text.endswith("\t"):
        return None
    match = _NAME.fullmatch(unpadded(text))
    return get_genre(match[1].lower()) if match and match[1].lower() in genre_names() else None


def is_comment(text: str) -> bool:
    """A row may start with `#` too, so a comment needs words."""
    match = _COMMENT.fullmatch(text[:_SAMPLE])
    return match is not None and (match[1] is None or is_prose(match[1]))


def is_prose(text: str) -> bool:
    """Whether a line is words. A row with a slip in it must not pass, or it would be dropped."""
    if not _TWO_LETTERS.search(text, 0, _SAMPLE):
        return False
    tokens = _TOKEN_BREAK.split(unpadded(text[:_SAMPLE]))
    if not tokens[0] or "." in tokens or (text.startswith("\t") and "\t" in text[1:]):
        return False
    words = sum(map(_is_word, tokens))
    return words > 0 and words >= sum(bool(_CELL.fullmatch(token)) for token in tokens)


def looks_like_a_grid(texts: Sequence[str]) -> bool:
    """Whether two lines together are cells with a clue, and not a rule or a scrap of code."""
    return any(
        _ROW.fullmatch(above + below)
        and _CLUE.search(above + below)
        and (len(above) == len(below) or (above.strip("-_") and below.strip("-_")))
        for above, below in pairwise(texts)
    )


def caption(heading: Sequence[str], footer: Sequence[str]) -> tuple[str, str]:
    """The title above a grid, and the credit above or below it."""
    titles = (text for text in map(unpadded, heading) if not _CREDIT.match(text))
    credits = (_CREDIT.match(unpadded(text)) for text in (*heading, *footer))
    return next(titles, ""), next((match[1] for match in credits if match), "")


def _is_word(token: str) -> bool:
    letters = "".join(filter(str.isalpha, token))
    return len(letters) > max(1, len(token) / 2) and bool(letters.lower().strip("xo"))
