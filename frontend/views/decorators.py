from collections.abc import Callable
from typing import TypeVar

from django.http import HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

View = TypeVar("View", bound=Callable[..., HttpResponse])


def page(view: View) -> View:
    """A page that only reads, is one player's own, and whose scripts may write to the API."""
    return require_safe(cache_control(private=True, no_store=True)(ensure_csrf_cookie(view)))
