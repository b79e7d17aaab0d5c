"""The pages of contests: their list, the organiser's form, one contest, and its boards."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from accounts.guests import current_player
from accounts.models import User
from accounts.names import sort_key
from frontend.templatetags.labels import kind_label, puzzle_label
from frontend.views.decorators import page
from puzzles.catalog.models import Puzzle
from puzzles.catalog.offers import offer_of
from puzzles.clubs.contests import controls, creation
from puzzles.clubs.contests.access import Access, contest_or_404, organised_or_403
from puzzles.clubs.contests.standings import standings_of
from puzzles.clubs.contests.status import own_status, report_for, sees_table
from puzzles.clubs.errors import ClubClosedError
from puzzles.clubs.models import Answer, Contest, ContestPuzzle, ContestState, Entrant
from puzzles.clubs.moved_seats import refuse_if_moved
from puzzles.genres import all_genres
from puzzles.play.models import Attempt, Mode
from shakaserver.lib.sentences import sentence

MOST_FROM_COLLECTIONS = 2000


@dataclass(frozen=True)
class Sitting:
    """A contest's puzzles, each with the viewer's answer if they have one."""

    access: Access
    entrant: Entrant | None
    puzzles: list[tuple[ContestPuzzle, Answer | None]]

    @property
    def phase(self) -> str:
        """The contest's state, or while it is open: ready, playing, timed_out or too_late."""
        contest, entrant = self.access.contest, self.entrant
        if contest.state != ContestState.OPEN:
            return contest.state
        if entrant and entrant.started_at and not entrant.left_at:
            return "playing" if timezone.now() < entrant.deadline else "timed_out"
        return "ready" if timezone.now() < self.last_start else "too_late"

    @property
    def last_start(self) -> datetime:
        """The close, with the viewer's own extra time and nobody else's."""
        extra = self.entrant.extra_minutes if self.entrant else 0
        return Entrant(contest=self.access.contest, extra_minutes=extra).deadline

    @property
    def unsolved(self) -> list[Answer]:
        answers = [answer for item, answer in self.puzzles if answer and not item.void]
        return [answer for answer in answers if not answer.solved_at]


@page
def contests(request: HttpRequest) -> HttpResponse:
    return render(request, "contests/contests.html")


@page
def new_contest(request: HttpRequest, code: str | None = None) -> HttpResponse:
    try:
        club = creation.club_for_contest(code, current_player(request))
    except ClubClosedError:
        return redirect("club", code)
    limits = {
        "puzzles": creation.MOST_PUZZLES,
        "points": creation.MOST_POINTS,
        "contests": creation.MOST_CONTESTS,
        "reserved": creation.MOST_RESERVED,
    }
    context = {"club": club, "limits": limits, "sources": _sources()}
    return render(request, "contests/new.html", context)


@page
def contest(request: HttpRequest, contest_id: UUID) -> HttpResponse:
    access = contest_or_404(contest_id, current_player(request))
    context = _context(access)
    context["offers_csv"] = access.is_organiser and sees_table(access, standings_of(access.contest))
    if access.is_organiser and not access.contest.is_over:
        context |= _extra_time_choices(access.contest)
    return render(request, "contests/contest.html", context)


@page
def projector(request: HttpRequest, contest_id: UUID) -> HttpResponse:
    access = contest_or_404(contest_id, current_player(request))
    return render(request, "contests/projector.html", _context(access))


@page
def puzzles(request: HttpRequest, contest_id: UUID) -> HttpResponse:
    """It opens only after the preview's POST, so that following a link costs nobody a place."""
    access = organised_or_403(contest_id, current_player(request))
    entrant, contest = access.entrant(), access.contest
    if contest.is_over or not (entrant and (entrant.unofficial or entrant.started_at)):
        return redirect("contest", contest_id)
    return render(request, "contests/puzzles.html", _context(access))


def board_context(attempt: Attempt) -> dict[str, Any]:
    """What a play page needs of its contest. Someone who has left the club has only the board."""
    if attempt.mode != Mode.CONTEST:
        return {}
    answer = Answer.objects.select_related("puzzle").filter(attempt=attempt).first()
    try:
        access = answer and contest_or_404(answer.puzzle.contest_id, attempt.player)
    except Http404:
        return {}
    return _context(access, table=False) | {"item": answer.puzzle} if answer and access else {}


def refuse_moved_board(attempt_id: UUID, player: User | None) -> None:
    """Say so if a board that is not this player's is of a club in which their seat has moved."""
    clubs = Answer.objects.filter(attempt=attempt_id).values_list(
        "puzzle__contest__club", flat=True
    )
    refuse_if_moved(clubs.first(), player)


def _context(access: Access, *, table: bool = True) -> dict[str, Any]:
    entrant = access.entrant()
    answers = entrant.answers.select_related("attempt__board") if entrant else []
    by_puzzle = {answer.puzzle_id: answer for answer in answers}
    items = access.contest.puzzles.select_related("puzzle", "link")
    puzzles = [(item, by_puzzle.get(item.pk)) for item in items]
    return {
        "contest": access.contest,
        "club": access.contest.club,
        "is_organiser": access.is_organiser,
        "sitting": Sitting(access, entrant, puzzles),
        "report": report_for(access) if table else own_status(access.contest, entrant, puzzles),
    }


def _extra_time_choices(contest: Contest) -> dict[str, Any]:
    """A club's members can be given time before they start."""
    entrants = contest.entrants.filter(is_spare=False, left_at=None).select_related("player")
    extra = {entrant.player_id: entrant.extra_minutes for entrant in entrants}
    if contest.club:
        seats = contest.club.memberships.select_related("user")
        choices = [(seat.name, seat.pk, extra.get(seat.user_id, 0)) for seat in seats]
    else:
        choices = [(e.player.name, e.pk, e.extra_minutes) for e in entrants if e.player]
    choices.sort(key=lambda choice: sort_key(choice[0]))
    return {"extra_choices": choices, "most_extra": controls.MOST_EXTRA_MINUTES}


def _sources() -> dict[str, Any]:
    """What the form offers: each genre's kinds, and each collection's puzzles."""
    fresh = [
        {
            "name": sentence(genre.title),
            "choices": [
                {
                    "label": kind_label(kind),
                    "usual": kind == offer.default,
                    "puzzle": {
                        "genre": genre.name,
                        "size": str(kind.size),
                        "difficulty": kind.difficulty,
                    },
                }
                for kind in offer.kinds
            ],
        }
        for genre in all_genres()
        for offer in [offer_of(genre)]
    ]
    collected = Puzzle.objects.servable().exclude(collection=None).select_related("collection")
    by_name: dict[str, list[dict[str, Any]]] = {}
    for puzzle in collected.defer("grid", "solution").order_by("pk")[:MOST_FROM_COLLECTIONS]:
        choices = by_name.setdefault(str(puzzle.collection), [])
        label = f"{len(choices) + 1}. {puzzle.title or puzzle_label(puzzle)}"
        choices.append({"label": label, "puzzle": {"code": puzzle.code}})
    collections = [{"name": name, "choices": by_name[name]} for name in sorted(by_name)]
    return {"fresh": fresh, "collections": collections}
