"""Sheets to print. A sheet is its address: share codes, and how to lay them out."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.guests import current_player
from frontend.views.clubs import LOCAL_HOSTS
from frontend.views.decorators import page
from puzzles.catalog.models import Collection
from puzzles.clubs.contests.access import contest_or_404
from puzzles.clubs.models import Contest, ContestState
from puzzles.curation.collections import open_collections
from puzzles.worksheets.sheets import MOST_PUZZLES, Item, open_sheet
from puzzles.worksheets.supply import MOST_FRESH

LONGEST_TITLE = 100
CONTESTS_OFFERED = 30
PAPERS = {"a4": _("A4"), "letter": _("Letter")}
# For each number of boards to a page, the longest side whose cells a pencil can still mark.
LONGEST_SIDES = {6: 8, 4: 12, 2: 17, 1: None}
# An answer is only read, so its cells can be smaller.
ANSWER_SHRINK = 2
DEFAULTS = {"paper": "a4", "rules": "true", "qr": "true"}


class SheetForm(forms.Form):
    """All that the address can say, but for its share codes."""

    collection = forms.CharField(required=False)
    first = forms.IntegerField(required=False, min_value=1, max_value=1_000_000)
    count = forms.IntegerField(required=False, min_value=1, max_value=MOST_PUZZLES)
    contest = forms.UUIDField(required=False)
    title = forms.CharField(required=False, max_length=LONGEST_TITLE)
    per_page = forms.TypedChoiceField(
        required=False, coerce=int, choices=[(each, each) for each in sorted(LONGEST_SIDES)]
    )
    paper = forms.ChoiceField(choices=list(PAPERS.items()))
    rules = forms.BooleanField(required=False)
    qr = forms.BooleanField(required=False)
    answers = forms.BooleanField(required=False)

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(DEFAULTS | request.GET.dict())
        self.codes = list(dict.fromkeys(request.GET.getlist("puzzle")))

    def clean(self) -> None:
        if len(self.codes) > MOST_PUZZLES:
            # Translators: the number is a fixed limit, of fifty or so.
            message = _("A worksheet holds %(most)d puzzles at most.")
            raise forms.ValidationError(message % {"most": MOST_PUZZLES})
        for code in self.codes:
            if not (code.isascii() and code.isalnum()):
                raise forms.ValidationError(_("“%(code)s” is not a share code.") % {"code": code})


@page
def worksheet(request: HttpRequest) -> HttpResponse:
    form = SheetForm(request)
    if not form.is_valid():
        problems = [
            f"{name}: {error}" if name in form.fields else str(error)
            for name, errors in form.errors.items()
            for error in errors
        ]
        return _sources(request, problems, status=400)
    options = form.cleaned_data
    if form.codes:
        return _sheet(request, form.codes, options)
    if options["collection"]:
        return _from_collection(request, options)
    if options["contest"]:
        contest = contest_or_404(options["contest"], current_player(request)).contest
        if contest.state != ContestState.CLOSED:
            problem = _("A contest can be printed only once it has run to its end.")
            return _sources(request, [str(problem)], status=409)
        items = contest.puzzles.select_related("puzzle", "link")
        return _to_sheet(contest.title, [item.caption.code for item in items])
    return _sources(request)


def _sources(request: HttpRequest, problems: Sequence[str] = (), status: int = 200) -> HttpResponse:
    player = current_player(request)
    contests = Contest.objects.closed().seen_by(player).select_related("club")
    context = {
        "problems": problems,
        "collections": open_collections(player),
        "contests": contests.order_by("-ends_at")[:CONTESTS_OFFERED],
        "most_fresh": MOST_FRESH,
        "most_puzzles": MOST_PUZZLES,
    }
    return render(request, "worksheets/sources.html", context, status=status)


def _from_collection(request: HttpRequest, options: dict[str, Any]) -> HttpResponse:
    collection = get_object_or_404(Collection, slug=options["collection"])
    start, count = (options["first"] or 1) - 1, options["count"] or MOST_PUZZLES
    codes = collection.puzzles.servable().order_by("pk").values_list("code", flat=True)
    if chosen := list(codes[start : start + count]):
        return _to_sheet(collection.name, chosen)
    problem = _("The collection has no puzzle number %(number)d.") % {"number": start + 1}
    return _sources(request, [problem], status=404)


def _to_sheet(title: str, codes: list[str]) -> HttpResponse:
    """The codes go in the address, so that a sheet stays the same when its source changes."""
    query = {"title": title, "answers": "true", "puzzle": codes}
    return redirect(reverse("worksheet", query=query))


def _sheet(request: HttpRequest, codes: list[str], options: dict[str, Any]) -> HttpResponse:
    sheet = open_sheet(current_player(request), codes, with_answers=options["answers"])
    if not sheet.items:
        return _sources(request, list(dict.fromkeys(sheet.left_out.values())), status=404)
    side = max(max(item.puzzle.size) for item in sheet.items)
    fitting = _most_to_a_page(side)
    enough = min((each for each in LONGEST_SIDES if each >= len(sheet.items)), default=fitting)
    per_page = options["per_page"] or min(fitting, enough)
    answers_per_page = _most_to_a_page(side // ANSWER_SHRINK)
    pages = _paged(sheet.items, per_page)
    genres = list({item.puzzle.genre: item.puzzle.rules for item in sheet.items}.values())
    context = {
        **options,
        "sheet": sheet,
        "genres": genres,
        "per_page": per_page,
        "pages": pages,
        "answers_per_page": answers_per_page,
        "answer_pages": _paged(sheet.answers, answers_per_page),
        "withheld": [item for item in sheet.items if options["answers"] and not item.shows_answer],
        "is_cramped": per_page > fitting,
        "is_local": urlsplit(request.build_absolute_uri()).hostname in LOCAL_HOSTS,
        "layouts": sorted(LONGEST_SIDES),
        "papers": PAPERS,
        "longest_title": LONGEST_TITLE,
        "most_fresh": min(MOST_FRESH, MOST_PUZZLES - len(codes)),
    }
    return render(request, "worksheets/worksheet.html", context)


def _most_to_a_page(side: int) -> int:
    return max(count for count, longest in LONGEST_SIDES.items() if side <= (longest or side))


def _paged(items: list[Item], per_page: int) -> list[list[Item]]:
    return [items[start : start + per_page] for start in range(0, len(items), per_page)]
