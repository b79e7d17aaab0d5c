from collections.abc import Callable
from http import HTTPStatus

from allauth.core.ratelimit import respond_429
from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from rest_framework.permissions import SAFE_METHODS

from accounts import arrivals
from accounts.api.authentication import PLAYER_HEADER
from accounts.errors import PlayerChanged, TooManyGuests
from accounts.guests import (
    current_player,
    guest_of_session,
    record_visit,
    remember_guest,
    visit_of,
)

# How a write fails when its guest's rows are merged away under it.
OVERTAKEN = {HTTPStatus.NOT_FOUND, HTTPStatus.INTERNAL_SERVER_ERROR}


class GuestMiddleware:
    """Once the view has answered, keeps or drops a new guest and records the visit."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if request.session.accessed:
            response = _finish_session(request, response)
            _spare_newer_cookie(request)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        """Answer for pages. The API's own handler has dealt with its errors before this."""
        if isinstance(error, TooManyGuests):
            response: HttpResponse = respond_429(request)
            response["Retry-After"] = str(error.wait)
            return response
        return _send_again() if isinstance(error, PlayerChanged) else None


def _finish_session(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    visit = visit_of(request)
    guest = visit.player if visit else None
    succeeded = response.status_code < HTTPStatus.BAD_REQUEST
    if visit and guest and visit.is_first_write:
        if succeeded:
            remember_guest(request.session, guest)
            response[PLAYER_HEADER] = str(guest.pk)
        else:
            arrivals.withdraw(request, guest)
    elif guest and _was_overtaken(request, response):
        return _send_again()
    elif succeeded and not request.session.is_empty() and (player := current_player(request)):
        record_visit(request.session, player)
        response[PLAYER_HEADER] = str(player.pk)
    return response


def _was_overtaken(request: HttpRequest, response: HttpResponse) -> bool:
    return (
        request.method not in SAFE_METHODS
        and response.status_code in OVERTAKEN
        and guest_of_session(request.session) is None
    )


def _send_again() -> HttpResponse:
    return JsonResponse(
        {"detail": PlayerChanged.default_detail, "code": PlayerChanged.default_code},
        status=PlayerChanged.status_code,
        headers={"Retry-After": str(PlayerChanged.wait)},
    )


def _spare_newer_cookie(request: HttpRequest) -> None:
    # Django answers a dead session cookie by deleting it. If a sign-in has just replaced that
    # cookie, it would delete the new one. Signing out modifies the session, so that still does.
    if request.session.is_empty() and not request.session.modified:
        request.COOKIES.pop(settings.SESSION_COOKIE_NAME, None)
