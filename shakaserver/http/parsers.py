"""A JSON parser that refuses what would break further in."""

import re
from collections.abc import Mapping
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
        _check(data, depth=0)
        return data


def _check(value: object, depth: int) -> None:
    if isinstance(value, str) and UNSTORABLE.search(value):
        raise ParseError(_("Text may not hold a NUL character or an unpaired surrogate."))
    if isinstance(value, dict | list):
        if depth == MAX_JSON_DEPTH:
            raise ParseError(TOO_DEEP % {"depth": MAX_JSON_DEPTH})
        for inner in [*value, *value.values()] if isinstance(value, dict) else value:
            _check(inner, depth + 1)
