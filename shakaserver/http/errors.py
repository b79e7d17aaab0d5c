"""Errors raised outside a view: the API's JSON under /api/, and a page anywhere else."""

import sys

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _
from django.views import csrf, defaults
from rest_framework import exceptions

from accounts.views import pass_stale_sign_in
from shakaserver.lib.api_errors import as_outage, body_of, headers_of

UNKNOWN_HOST = _(
    "This server does not answer to that name. Its operator can add it to ALLOWED_HOSTS."
)
TITLES = {413: _("Request Entity Too Large"), 429: _("One moment")}


class BodyTooLarge(exceptions.APIException):
    status_code = 413
    default_code = "body_too_large"

    def __init__(self, limit: int) -> None:
        super().__init__(_("A request may hold at most %(size)d KiB.") % {"size": limit // 1024})


class OverShare(exceptions.APIException):
    status_code = 429
    default_detail = _("You are asking a lot of a busy server. Try again in a moment.")
    default_code = "over_share"

    def __init__(self, wait: float) -> None:
        super().__init__()
        self.wait = wait


def refuse(request: HttpRequest, refusal: exceptions.APIException) -> HttpResponse:
    body, status, headers = body_of(refusal), refusal.status_code, headers_of(refusal)
    if _is_api(request):
        return JsonResponse(body, status=status, headers=headers)
    # The page is rendered without the request, because context processors read the database.
    context = {"title": TITLES.get(status, _("Bad Request")), **body}
    if status == 429 and request.method == "GET":
        headers["Refresh"] = headers["Retry-After"]
    page = render_to_string("503.html" if status == 503 else "shakaserver/refusal.html", context)
    return HttpResponse(page, status=status, headers=headers)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if outage := as_outage(exception):
        return refuse(request, outage)
    if isinstance(exception, DisallowedHost):
        return refuse(request, exceptions.ParseError(UNKNOWN_HOST, code="unknown_host"))
    if _is_api(request):
        return refuse(request, exceptions.ParseError())
    return defaults.bad_request(request, exception)


def permission_denied(request: HttpRequest, exception: Exception) -> HttpResponse:
    if _is_api(request):
        return refuse(request, exceptions.PermissionDenied())
    return defaults.permission_denied(request, exception)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if _is_api(request):
        return refuse(request, exceptions.PermissionDenied(f"CSRF Failed: {reason}"))
    return pass_stale_sign_in(request) or csrf.csrf_failure(request, reason)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if _is_api(request):
        return refuse(request, exceptions.NotFound(_("The API has no such path.")))
    return defaults.page_not_found(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    if outage := as_outage(sys.exception()):
        return refuse(request, outage)
    if _is_api(request):
        return refuse(request, exceptions.APIException(code="server_error"))
    return defaults.server_error(request)


def _is_api(request: HttpRequest) -> bool:
    return request.path_info.startswith("/api/")
