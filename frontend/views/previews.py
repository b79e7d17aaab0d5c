"""What chat apps and search engines ask for."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from rest_framework.exceptions import APIException

from frontend.clue_picture import clue_picture
from frontend.templatetags.puzzle import patch
from puzzles.play.start import shared_puzzle

ONE_HOUR = 60 * 60

# Puzzles and rooms say `noindex` instead, since some apps preview only what they may crawl.
NOT_CRAWLED = [
    "/accounts/",
    "/admin/",
    "/api/",
    "/ladder/",
    "/leaderboard/",
    "/monthly/",
    "/play/",
    "/progress/",
    "/review/",
    "/settings/",
]


@require_safe
@cache_control(max_age=ONE_HOUR)
def robots(request: HttpRequest) -> HttpResponse:
    rules = "".join(f"Disallow: {path}\n" for path in NOT_CRAWLED)
    return HttpResponse(f"User-agent: *\n{rules}", content_type="text/plain")


@require_safe
@cache_control(max_age=ONE_HOUR)
def clues(request: HttpRequest, code: str) -> HttpResponse:
    try:
        puzzle = shared_puzzle(code)
    except APIException:
        raise Http404 from None
    png = clue_picture(puzzle.rules, puzzle.clues, patch(puzzle.rules))
    return HttpResponse(png, content_type="image/png")
