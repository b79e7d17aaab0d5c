"""From bytes in whatever encoding to text with one kind of line ending."""

import codecs
import re
from contextlib import suppress

from puzzles.formats.entries import ReadError

MAX_BYTES = 10 * 1024 * 1024

# UTF-32 comes first, since one of its marks starts with one of UTF-16's.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_NOT_TEXT = {
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"): "a workbook or an archive: save the sheet as CSV",
    (b"\x1f\x8b",): "compressed: unpack it first",
    (b"%PDF-", b"\x89PNG", b"\xff\xd8\xff"): "a picture or a PDF: type the grid or give its link",
}
_KANA = re.compile(r"[\u3000-\u30ff]")
_CODE_FENCE = re.compile(r"```(?<![^\n]```)\w*[ \t]*$", re.MULTILINE)


def decode(data: bytes | str) -> str:
    size = len(data if isinstance(data, bytes) else data.encode(errors="replace"))
    if size > MAX_BYTES:
        raise ReadError(f"it is over the size limit of {MAX_BYTES // 1024**2} MB")
    text = _decode_bytes(data) if isinstance(data, bytes) else data
    # Files that were joined together have byte-order marks in the middle.
    text = text.replace("\ufeff", "").rstrip("\x00\x1a")
    return _CODE_FENCE.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))


def _decode_bytes(data: bytes) -> str:
    for signatures, kind in _NOT_TEXT.items():
        if data.startswith(signatures):
            raise ReadError(f"it is not text but {kind}")
    if encoding := _unicode_encoding(data):
        return data.decode(encoding, errors="replace")
    with suppress(UnicodeDecodeError):
        return data.decode()
    with suppress(UnicodeDecodeError):
        # Western text often passes for Japanese Windows text, but then it has no kana.
        if _KANA.search(text := data.decode("cp932")):
            return text
    return data.decode("cp1252", errors="replace")


def _unicode_encoding(data: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    # Puzzles are mostly ASCII, so in UTF-16 every other byte is zero.
    even, odd = data[:4096:2], data[1:4096:2]
    for encoding, high, low in (("utf-16-le", odd, even), ("utf-16-be", even, odd)):
        if high.count(0) - low.count(0) > len(high) / 3:
            return encoding
    return None
