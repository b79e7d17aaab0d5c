"""Lists on which an operator finds and closes a club, or cancels a contest."""

from django.contrib import admin
from django.db.models import Count, Exists, OuterRef, Prefetch, Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from puzzles.clubs import roster
from puzzles.clubs.contests.controls import call_off
from puzzles.clubs.models import Club, Contest, Membership
from puzzles.curation.admin.model_admin import ListAdmin, UndeletableAdmin, apply_where_it_fits
from puzzles.curation.admin.stale_forms import confirmed
from puzzles.curation.confirmation import Harm, confirm


@admin.register(Club)
class ClubAdmin(ListAdmin, UndeletableAdmin):
    intro = "A closed club takes no new members or contests. Its members can still read it."
    list_display = ["name", "code", "organisers", "members", "created_at", "closed_at"]
    search_fields = ["name", "=code"]
    search_help_text = "A club’s name or code, or an organiser’s account name."
    ordering = ["-pk"]
    arrival_field = "created_at"
    actions = ["close"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Club]:
        organisers = Membership.objects.filter(is_organiser=True).select_related("user")
        return Club.objects.prefetch_related(
            Prefetch("memberships", organisers, to_attr="organisers")
        ).annotate(members=Count("memberships"))

    def get_search_results(
        self, request: HttpRequest, clubs: QuerySet[Club], term: str
    ) -> tuple[QuerySet[Club], bool]:
        """A pupil's name finds nothing."""
        named, _ = super().get_search_results(request, clubs, term)
        seats = Membership.objects.filter(is_organiser=True, user__username__iexact=term.strip())
        return named | clubs.filter(Exists(seats.filter(club=OuterRef("pk")))), False

    @admin.display
    def organisers(self, club: Club) -> str:
        return ", ".join(seat.user.name for seat in club.organisers)  # type: ignore[attr-defined]

    @admin.display(ordering="members")
    def members(self, club: Club) -> int:
        return int(club.members)  # type: ignore[attr-defined]

    @admin.action(description="Close", permissions=["change"])
    def close(self, request: HttpRequest, clubs: QuerySet[Club]) -> None:
        def close_all(chosen: QuerySet[Club]) -> int:
            locked = list(chosen.select_for_update(no_key=True).order_by("pk"))
            _ask(request, locked, "will close for good, and its coming contests be cancelled")
            for club in locked:
                roster.close(club)
            return len(locked)

        # A query that counts members cannot lock its rows.
        plain = Club.objects.filter(pk__in=list(clubs.values_list("pk", flat=True)))
        apply_where_it_fits(
            request, plain, Q(closed_at=None), close_all, "Closed", "closed already"
        )


@admin.register(Contest)
class ContestAdmin(ListAdmin, UndeletableAdmin):
    intro = "A contest with no club is open to the whole site."
    list_display = ["title", "club", "creator", "state", "opens_at", "ends_at"]
    list_select_related = ["club", "creator"]
    search_fields = ["title", "club__name", "=club__code", "=creator__username"]
    ordering = ["-created_at"]
    arrival_field = "created_at"
    actions = ["cancel"]

    @admin.display
    def state(self, contest: Contest) -> str:
        return str(contest.state.label)

    @admin.action(description="Cancel", permissions=["change"])
    def cancel(self, request: HttpRequest, contests: QuerySet[Contest]) -> None:
        def cancel_all(chosen: QuerySet[Contest]) -> int:
            rows = chosen.select_related(None).select_for_update(no_key=True, of=["self"])
            locked = list(rows.order_by("pk"))
            _ask(request, locked, "will end at once for everyone, without results")
            for contest in locked:
                call_off(contest)
            return len(locked)

        not_over = Q(ends_at__gt=timezone.now())
        apply_where_it_fits(request, contests, not_over, cancel_all, "Cancelled", "over already")


def _ask(request: HttpRequest, rows: list[Club] | list[Contest], fate: str) -> None:
    harms = [Harm(f"end:{row.pk}", f"“{row}” {fate}.") for row in rows]
    confirm(harms, confirmed(request))
