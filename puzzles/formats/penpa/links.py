"""Find Penpa+ links in text, and inflate what they carry."""

import re
import zlib
from base64 import b64decode
from urllib.parse import unquote

from puzzles.engine.errors import GridError
from puzzles.engine.messages import _
from puzzles.genres import genre_names

MAX_INFLATED = 1024 * 1024
MAX_GROWTH = 200
"""Without it, a short file of links could stand for gigabytes."""

DAMAGED = _("the Penpa+ link is damaged or cut short: copy all of it again")


def _sign(signs: str) -> str:
    """A pattern for any of the signs, plain or percent-encoded once or twice."""
    codes = "|".join(f"{ord(sign):x}" for sign in signs)
    return rf"(?:[{re.escape(signs)}]|%(?:25)?(?:{codes}))"


_IS = _sign("=")
_AND = rf"(?:\\u0026|{_sign('&')}(?:amp;)?)"
_MODE = rf"m{_IS}(?:edit|solve)"
_PAGE = rf"penpa(?>(?:[\w.-]|{_sign('/')}){{0,60}}){_sign('?#')}"
_NEXT_LINK = rf"[\w./-]{{0,99}}+(?:://|\?\w|#[mp]=)|{_MODE}|(?:{'|'.join(genre_names())})/"
# A plus sign may have become a space, so words after a link pass for more of it. They do no
# harm, since a deflated stream marks its own end.
_BASE_64 = rf"(?>(?:[a-z0-9]++|\\?/|(?! ){_sign('+/ ')}| (?!{_NEXT_LINK}))*)"

LINK = re.compile(
    rf"(?:{_MODE}{_AND}|{_PAGE})(?:l{_IS}solvedup{_AND})?p{_IS}(?!https?[:%])({_BASE_64})"
    rf"(?>(?:{_IS}{{0,2}}{_AND}[a-z]{_IS}{_BASE_64})*)",
    re.IGNORECASE | re.ASCII,
)
"""Its one group is the puzzle. The parameters after that hold the answer and a replay."""


def inflate(payload: str) -> str:
    digits = unquote(unquote(payload)).replace(" ", "+").replace("\\", "")
    # Plus signs fill the last group, which also restores any that were trimmed as spaces.
    packed = b64decode(digits + "+" * (4 + -len(digits) % 4))
    limit = min(MAX_INFLATED, MAX_GROWTH * len(payload))
    stream = zlib.decompressobj(-zlib.MAX_WBITS)
    try:
        data = stream.decompress(packed, limit + 1)
    except zlib.error:
        raise GridError(DAMAGED) from None
    if len(data) > limit:
        raise GridError(
            _(
                "the Penpa+ link inflates past the size limit of %(limit)s MB, "
                "or of %(growth)s times its length",
                limit=MAX_INFLATED // 1024**2,
                growth=MAX_GROWTH,
            )
        )
    if not stream.eof:
        raise GridError(DAMAGED)
    return data.decode(errors="replace")
