"""One rendering of a page for all the visitors who open it at once, as a class does."""

from typing import Any

from django.contrib.messages import get_messages
from django.core.cache import caches
from django.core.cache.utils import make_template_fragment_key
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import get_language

# The context is part of the key. This bounds only what template tags read for themselves.
KEPT_SECONDS = 10


def render_shared(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    """Like `render`, for a page with no CSRF token in it, and a context that `repr` tells apart."""
    if not request.session.is_empty() or get_messages(request):
        return render(request, template, context)
    variant = [request.build_absolute_uri(), get_language(), context]
    html = caches["template_fragments"].get_or_set(
        make_template_fragment_key(template, variant),
        lambda: render_to_string(template, context, request),
        KEPT_SECONDS,
    )
    return HttpResponse(html)
