"""A JSON parser that refuses what would break further in."""

import re
from collections.abc import Mapping
from itertools import chain
from typing import IO, Any

from django.utils.translation import gettext_lazy as _
from rest_framework import parsers
from rest_framework.exceptions import ParseError

MAX_JSON_DEPTH = 20
TOO_DEEP = _("JSON may be nested at most %(depth)d deep.")
# Postgres cannot store NUL, and UTF-8 cannot encode half a surrogate pair.
UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class JSONParser(parsers.JSONParser):
    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        # JSON is always UTF-8, whatever codec the Content-Type header names.
        try:
            data = super().parse(stream, media_type, {"encoding": "utf-8"})
        except RecursionError:
            raise ParseError(TOO_DEEP % {"depth": MAX_JSON_DEPTH}) from None
        _check(data)
        return data


def _check(data: object) -> None:
    """Goes a level at a time, since a call for each of a body's 300,000 values is slow."""
    level = [data]
    for _depth in range(MAX_JSON_DEPTH + 1):
        if UNSTORABLE.search("".join([value for value in level if type(value) is str])):
            raise ParseError(_("Text may not hold a NUL character or an unpaired surrogate."))
        lists = [value for value in level if type(value) is list]
        objects = [value for value in level if type(value) is dict]
        if not (lists or objects):
            return
        level = list(chain.from_iterable([*lists, *objects, *map(dict.values, objects)]))
    raise ParseError(TOO_DEEP % {"depth": MAX_JSON_DEPTH})
