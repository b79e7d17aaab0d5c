"""Serves the site's scripts and styles without their comments, a third of a script's weight.

Only comments on lines of their own go. The lines stay, so a stack trace still fits the source.
"""

import re
from collections.abc import Callable
from http import HTTPStatus

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse

COMMENT = re.compile(rb"^[ \t]*(?://[^\n]*|/\*(?>(?s:.*?)\*/))\r?$", re.MULTILINE)
RANGE = re.compile(r"bytes=([0-9]{1,9})-([0-9]{1,9})")

View = Callable[[HttpRequest], HttpResponseBase]


def without_comments(script: bytes) -> bytes:
    return COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), script)


def drop_script_comments(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        folders = f"{settings.STATIC_URL}js/", f"{settings.STATIC_URL}css/"
        if settings.DEBUG or not request.path.startswith(folders):
            return get_response(request)
        # A range of the file is not a range of what is served.
        part = RANGE.fullmatch(request.META.pop("HTTP_RANGE", ""))
        file = get_response(request)
        if not isinstance(file, StreamingHttpResponse) or file.status_code != HTTPStatus.OK:
            return file
        script = without_comments(file.getvalue())
        if part and (first := int(part[1])) <= (last := min(int(part[2]), len(script) - 1)):
            file.status_code = HTTPStatus.PARTIAL_CONTENT
            file["Content-Range"] = f"bytes {first}-{last}/{len(script)}"
            script = script[first : last + 1]
        file.streaming_content = [script]
        file["Content-Length"] = len(script)
        return file

    return middleware
