"""A player's clubs, the pages of one club, and the links that lead into it."""

from datetime import date
from typing import Any
from urllib.parse import urlsplit

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts.guests import current_player
from frontend.lessons import lessons
from frontend.views.dailies import day_pager, month_pager, series_asked_for
from frontend.views.decorators import page
from puzzles.catalog.clock import today
from puzzles.catalog.series import Series
from puzzles.clubs import report, roster, seat_links, tables
from puzzles.clubs.members import membership_or_404, organiser_or_403
from puzzles.clubs.models.clubs import MOST_JOINED, MOST_MEMBERS, MOST_ORGANISED, Club, Membership
from puzzles.engine.genre import Genre
from puzzles.genres import all_genres
from puzzles.play.monthly_table import DAYS_COUNTED

LOCAL_HOSTS = ("localhost", "127.0.0.1", "::1")
LIMITS = {"members": MOST_MEMBERS, "joined": MOST_JOINED, "organised": MOST_ORGANISED}


@page
def clubs(request: HttpRequest) -> HttpResponse:
    context = {"memberships": roster.memberships_of(current_player(request)), "limits": LIMITS}
    return render(request, "clubs/clubs.html", context)


@page
def invite(request: HttpRequest, invite: str = "") -> HttpResponse:
    """The invite is in the path of a link, and in the query when it was typed."""
    try:
        club = roster.invited_club(invite or request.GET.get("invite", ""))
    except Http404 as error:
        return _dead_link(request, error)
    if roster.memberships_of(current_player(request)).filter(club=club).exists():
        return redirect("club", club.code)
    return render(request, "clubs/join.html", {"club": club})


@page
def seat(request: HttpRequest, seat_code: str) -> HttpResponse:
    player = current_player(request)
    try:
        seat = seat_links.linked_seat(seat_code, player)
    except Http404 as error:
        return _dead_link(request, error)
    if not seat.has_seat_link:
        return redirect("club", seat.club.code)
    own = roster.memberships_of(player).filter(club=seat.club).exclude(pk=seat.pk).first()
    return render(request, "clubs/seat.html", {"seat": seat, "club": seat.club, "own": own})


@page
def club(request: HttpRequest, code: str) -> HttpResponse:
    viewer = membership_or_404(code, current_player(request))
    context = {
        "today": [
            (genre, tables.day_table(viewer, genre, Series.DAILY, today()))
            for genre in all_genres()
        ],
        "invite_url": _invite_url(request, viewer.club),
        "is_local": urlsplit(request.build_absolute_uri()).hostname in LOCAL_HOSTS,
    }
    return _club_page(request, viewer, "club", context)


@page
def projected_invite(request: HttpRequest, code: str) -> HttpResponse:
    viewer = organiser_or_403(code, current_player(request))
    if viewer.club.closed_at:
        return redirect("club", code)
    context = {
        "invite_url": _invite_url(request, viewer.club),
        "clubs_url": request.build_absolute_uri(reverse("clubs")),
    }
    return _club_page(request, viewer, "projected_invite", context)


@page
def day_table(request: HttpRequest, code: str, genre: Genre) -> HttpResponse:
    viewer = membership_or_404(code, current_player(request))
    series = series_asked_for(request, genre)
    try:
        pager = day_pager(series, date.fromisoformat(request.GET.get("date", str(today()))))
    except ValueError:
        raise Http404 from None
    table = tables.day_table(viewer, genre, series, pager["day"])
    return _club_page(request, viewer, "tables", pager, genre=genre, series=series, table=table)


@page
def month_table(request: HttpRequest, code: str, genre: Genre) -> HttpResponse:
    viewer = membership_or_404(code, current_player(request))
    series = series_asked_for(request, genre)
    pager = month_pager(request, series) | {"days_counted": DAYS_COUNTED}
    table = tables.month_table(viewer, genre, series, pager["month"])
    return _club_page(request, viewer, "tables", pager, genre=genre, series=series, table=table)


@page
def members(request: HttpRequest, code: str) -> HttpResponse:
    viewer = membership_or_404(code, current_player(request))
    if not viewer.is_organiser:
        return _club_page(request, viewer, "members", {"members": roster.members_of(viewer.club)})
    context = {
        "records": report.member_records(viewer.club),
        "stalls": [
            (cost, lessons(cost.genre.name)[(cost.pattern or cost.technique).name])
            for cost in report.group_stalls(viewer.club)
        ],
    }
    return _club_page(request, viewer, "report", context)


@page
def member(request: HttpRequest, code: str, member_id: int) -> HttpResponse:
    viewer = organiser_or_403(code, current_player(request))
    member = roster.member_or_404(viewer.club, member_id)
    context = {
        "member": member,
        "results": report.recent_results(member),
        "contest_results": report.contest_results(member),
    }
    if member.has_seat_link:
        path = reverse("club-seat", args=[member.seat_code])
        context["seat_url"] = request.build_absolute_uri(path)
    return _club_page(request, viewer, "member", context)


@page
def settings(request: HttpRequest, code: str) -> HttpResponse:
    return _club_page(request, membership_or_404(code, current_player(request)), "settings", {})


def _club_page(
    request: HttpRequest, viewer: Membership, name: str, context: dict[str, Any], **more: Any
) -> HttpResponse:
    shared = {"club": viewer.club, "membership": viewer, "tab": name}
    return render(request, f"clubs/{name}.html", shared | context | more)


def _invite_url(request: HttpRequest, club: Club) -> str:
    return request.build_absolute_uri(reverse("club-invite", args=[club.invite]))


def _dead_link(request: HttpRequest, error: Http404) -> HttpResponse:
    return render(request, "clubs/dead_link.html", {"reason": str(error)}, status=404)
