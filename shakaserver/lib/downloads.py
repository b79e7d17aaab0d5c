"""Files of any size, read from the database and sent a piece at a time."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any, TypeVar

from django.db.models import Model, Q, QuerySet
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils import translation
from django.utils.http import content_disposition_header
from rest_framework.utils.encoders import JSONEncoder

M = TypeVar("M", bound=Model)

ROWS_PER_PAGE = 100
PIECE_LENGTH = 32 * 1024

_encode = JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def pages(rows: QuerySet[M], order: str = "pk") -> Iterator[list[M]]:
    """Each page is a query of its own, so no cursor, transaction or connection spans two."""
    rows = rest = rows.order_by(order, "pk")
    while page := list(rest[:ROWS_PER_PAGE]):
        yield page
        if len(page) < ROWS_PER_PAGE:
            return
        last = getattr(page[-1], order)
        rest = rows.filter(Q(**{f"{order}__gt": last}) | Q(**{order: last, "pk__gt": page[-1].pk}))


def paged(rows: QuerySet[M], order: str = "pk") -> Iterator[M]:
    return chain.from_iterable(pages(rows, order))


def json_text(value: Any) -> Iterator[str]:
    """JSON in scraps. An iterator becomes an array, and is read only as its turn comes."""
    if isinstance(value, Iterator):
        yield "["
        for number, item in enumerate(value):
            yield "," if number else ""
            yield from json_text(item)
        yield "]"
    elif isinstance(value, dict) and any(isinstance(each, Iterator) for each in value.values()):
        for number, (key, item) in enumerate(value.items()):
            yield f"{',' if number else '{'}{_encode(key)}:"
            yield from json_text(item)
        yield "}"
    else:
        yield _encode(value)


def download(text: Iterable[str], filename: str, content_type: str) -> HttpResponseBase:
    """A file of one piece is sent whole, with its length."""
    headers = {"Content-Disposition": content_disposition_header(True, filename)}
    pieces = _pieces(text)
    start = list(islice(pieces, 2))
    if len(start) < 2:
        return HttpResponse("".join(start), content_type, headers=headers)
    rest = _in_language(pieces, translation.get_language())
    return StreamingHttpResponse(chain(start, rest), content_type, headers=headers)


def _in_language(pieces: Iterator[str], language: str) -> Iterator[str]:
    """Later pieces are made after the request has ended, and on any thread."""
    return iter(translation.override(language)(lambda: next(pieces, "")), "")


def _pieces(text: Iterable[str]) -> Iterator[str]:
    scraps, length = [], 0
    for scrap in text:
        scraps.append(scrap)
        if (length := length + len(scrap)) >= PIECE_LENGTH:
            yield "".join(scraps)
            scraps, length = [], 0
    if scraps:
        yield "".join(scraps)
