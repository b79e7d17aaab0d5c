from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from puzzles.clubs.moved_seats import SeatMovedError

View = TypeVar("View", bound=Callable[..., HttpResponse])


def page(view: View) -> View:
    """A page that only reads, is one player's own, and whose scripts may write to the API."""
    view = ensure_csrf_cookie(_telling_of_moved_seats(view))
    return require_safe(cache_control(private=True, no_store=True)(view))


def _telling_of_moved_seats(view: View) -> View:
    @wraps(view)
    def wrapper(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return view(request, *args, **kwargs)
        except SeatMovedError as error:
            return render(request, "clubs/seat_moved.html", {"reason": str(error)}, status=404)

    return cast("View", wrapper)
