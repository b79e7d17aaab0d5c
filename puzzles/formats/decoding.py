"""From bytes in whatever encoding to text with one kind of line ending."""

import re

import chardet

from puzzles.engine.messages import _
from puzzles.formats.entries import ReadError

MAX_BYTES = 10 * 1024 * 1024

_ENCODINGS = (
    *("utf-8", "utf-8-sig", "cp1252", "cp932"),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
)
# chardet takes text for binary if it has a terminal's escapes or DOS's end-of-file mark.
_CONTROLS_AS_SPACES = bytes.maketrans(b"\x1a\x1b", b"  ")
_CODE_FENCE = re.compile(r"```(?<![^\n]```)\w*[ \t]*$", re.MULTILINE)


def decode(data: bytes | str) -> str:
    size = len(data if isinstance(data, bytes) else data.encode(errors="replace"))
    if size > MAX_BYTES:
        raise ReadError(_("it is over the size limit of %(limit)s MB", limit=MAX_BYTES // 1024**2))
    text = _decode_bytes(data) if isinstance(data, bytes) else data
    # Files that were joined together have byte-order marks in the middle.
    text = text.replace("\ufeff", "").rstrip("\x00\x1a")
    return _CODE_FENCE.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))


def _decode_bytes(data: bytes) -> str:
    sample = data.translate(_CONTROLS_AS_SPACES)
    encoding = chardet.detect(sample, include_encodings=_ENCODINGS, max_bytes=MAX_BYTES)["encoding"]
    if encoding is None:
        raise ReadError(
            _(
                "it is not text but a workbook, an archive, a picture or the like: "
                "save a sheet as CSV, unpack an archive, or type the grid"
            )
        )
    return data.decode(encoding, errors="replace")
