"""Puzzles from outside the pools: collections and shared links."""

from django.core.paginator import Paginator
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from rest_framework.exceptions import NotFound

from accounts.guests import current_player
from frontend.views.decorators import page
from puzzles.catalog.errors import PuzzleWithdrawnError
from puzzles.catalog.models import Collection
from puzzles.curation.collections import open_collections, puzzles_in
from puzzles.formats.links import write_url
from puzzles.play.api.serializers.requests import StartSerializer
from puzzles.play.errors import PuzzleHeldError
from puzzles.play.models import Attempt, Mode
from puzzles.play.results import format_duration
from puzzles.play.start import share_link, shared_puzzle

PUZZLES_PER_PAGE = 24


@page
def collections(request: HttpRequest) -> HttpResponse:
    context = {"collections": open_collections(current_player(request))}
    return render(request, "library/collections.html", context)


@page
def collection(request: HttpRequest, slug: str) -> HttpResponse:
    chosen = get_object_or_404(Collection, slug=slug)
    pages = Paginator(puzzles_in(chosen, current_player(request)), PUZZLES_PER_PAGE)
    context = {"collection": chosen, "puzzles": pages.get_page(request.GET.get("page"))}
    return render(request, "library/collection.html", context)


@page
def shared(request: HttpRequest, code: str) -> HttpResponse:
    try:
        puzzle = shared_puzzle(code)
    except NotFound:
        raise Http404 from None
    except (PuzzleHeldError, PuzzleWithdrawnError) as refusal:
        games = Attempt.objects.of(current_player(request)).filter(mode=Mode.PUZZLE)
        begun = games.filter(Q(link__code=code) | Q(puzzle__code=code)).unfinished().first()
        context = {"reason": refusal.detail, "begun": begun}
        return render(request, "library/unavailable.html", context, status=refusal.status_code)
    games = Attempt.objects.of(current_player(request)).filter(puzzle=puzzle, counted=True)
    start = {"mode": Mode.PUZZLE, "puzzle": code}
    # A link whose time is damaged still opens its puzzle.
    invitation = StartSerializer(data=start | {"beat": request.GET.get("beat")})
    beat = invitation.validated_data["beat"] if invitation.is_valid() else None
    details = {
        "pictured": code,
        "time_to_beat": None if beat is None else format_duration(beat * 1000),
        "is_covered": beat is not None and not games.exists(),
        "puzzle": puzzle,
        "caption": puzzle.caption(share_link(code)),
        "start": start if beat is None else start | {"beat": beat},
        "outside_url": write_url(puzzle.rules, puzzle.clues),
        "is_under_way": games.unfinished().filter(mode=Mode.PUZZLE).exists(),
        "best": games.solved().unspoiled().order_by("solve_ms").first(),
    }
    return render(request, "library/shared_puzzle.html", details)
