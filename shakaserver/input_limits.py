"""Refuses input that no view should have to think about."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from rest_framework.exceptions import ParseError

from shakaserver.error_views import BodyTooLarge, refuse
from shakaserver.wsgi_bridge import body_limit

View = Callable[[HttpRequest], HttpResponse]


def limit_requests(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH", "")
        if length.isdecimal() and int(length) > (limit := body_limit(request.path_info)):
            return refuse(request, BodyTooLarge(limit))
        if "\0" in request.path_info or "%00" in request.META.get("QUERY_STRING", ""):
            return refuse(request, ParseError("An address may not hold a NUL character."))
        return get_response(request)

    return middleware
