"""My puzzles: a setter's drafts and published puzzles, and how players fared on each."""

from uuid import uuid4

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from rest_framework.exceptions import NotFound

from accounts.guests import current_player
from frontend.views.decorators import page
from puzzles.clubs.roster import memberships_of
from puzzles.curation.statistics import statistics_of
from puzzles.formats.entries import plain_text
from puzzles.formats.links import write_url
from puzzles.play.fairness import is_secret
from puzzles.studio import submissions
from puzzles.studio.drafts import drafts_of
from puzzles.studio.models.drafts import LONGEST_TITLE
from puzzles.studio.publications import publication_or_404, publications_of
from puzzles.studio.stall_map import stall_map

PER_PAGE = 12


@page
def my_puzzles(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    published = Paginator(publications_of(player), PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "published": published,
        "figures": [(each, statistics_of(each.puzzle, player)) for each in published],
        "drafts": Paginator(drafts_of(player), PER_PAGE).get_page(request.GET.get("drafts")),
    }
    return render(request, "studio/my_puzzles.html", context)


@page
def publication(request: HttpRequest, code: str) -> HttpResponse:
    try:
        own = publication_or_404(current_player(request), code)
    except NotFound:
        raise Http404 from None
    puzzle, setter = own.puzzle, own.setter
    title = plain_text(own.caption.title, LONGEST_TITLE)
    context = {
        "publication": own,
        "puzzle": puzzle,
        "caption": own.caption,
        "share_url": request.build_absolute_uri(reverse("shared-puzzle", args=[code])),
        "outside_url": write_url(puzzle.rules, puzzle.clues),
        "is_secret": is_secret(puzzle),
        "statistics": statistics_of(puzzle, setter),
        "spots": stall_map(puzzle, setter),
        "obstacle": None if own.review else submissions.obstacle(own),
        "organised": memberships_of(setter).filter(is_organiser=True, club__closed_at=None),
        "copy_id": uuid4(),
        "copy": {"genre": puzzle.genre, "grid": puzzle.grid, "title": title},
    }
    return render(request, "studio/publication.html", context)
