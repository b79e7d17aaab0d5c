"""Making a contest, and reserving its puzzles."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any
from uuid import UUID, uuid4

from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework.exceptions import NotFound, ValidationError

from accounts.models import User
from puzzles.catalog.errors import PoolEmptyError, PuzzleWithdrawnError
from puzzles.catalog.models import Pool
from puzzles.catalog.stock import reserve
from puzzles.catalog.tasks import hurry
from puzzles.clubs.contests.errors import ContestLimitError
from puzzles.clubs.members import lock_club, organiser_or_403, require_open
from puzzles.clubs.models import Club, Contest, ContestPuzzle
from puzzles.play.errors import PuzzleHeldError
from puzzles.play.start import give_out, share_link, shared_puzzle
from shakaserver.lib.transactions import atomic_with_retries

MOST_PUZZLES = 12
MOST_POINTS = 1000
LONGEST_WINDOW = timedelta(days=31)
FURTHEST_AHEAD = timedelta(days=366)
# These two are for each account, over all of its clubs.
MOST_CONTESTS = 20
MOST_RESERVED = 120
# A fresh puzzle counts for at least this long, so that short contests cannot drain a pool.
RESERVATION_COUNTS_FOR = timedelta(days=1)


@dataclass(frozen=True)
class Choice:
    """A fresh puzzle from `pool`, or else the one that has the share code."""

    pool: Pool | None = None
    code: str = ""
    points: int = 1


def club_for_contest(code: str | None, player: User | None) -> Club | None:
    """The club for which a player may make a contest. Without a code, it is for the whole site."""
    if code is None:
        if not (player and player.is_staff):
            raise PermissionDenied(_("Only staff can hold a contest for the whole site."))
        return None
    club = organiser_or_403(code, player).club
    require_open(club)
    return club


def create_contest(
    creator: User,
    club_code: str | None,
    puzzles: Sequence[Choice],
    id: UUID | None = None,
    **terms: Any,
) -> tuple[Contest, bool]:
    """Return the contest, and whether it is new. A repeated `id` makes no second one."""
    try:
        return _create(creator, club_code, puzzles, id or uuid4(), terms)
    except PoolEmptyError:
        # All that it lacks are asked for at once, after the rollback.
        for pool, count in Counter(choice.pool for choice in puzzles if choice.pool).items():
            if pool.can_grow and pool.puzzles.in_stock().count() < count:
                hurry(pool, count=count)
        raise


@atomic_with_retries
def _create(
    creator: User,
    club_code: str | None,
    choices: Sequence[Choice],
    contest_id: UUID,
    terms: dict[str, Any],
) -> tuple[Contest, bool]:
    # An account's requests queue on its row, so that two at once cannot pass a limit.
    User.objects.select_for_update(no_key=True).filter(pk=creator.pk).first()
    if club_code:
        lock_club(club_code)
    club = club_for_contest(club_code, creator)
    if earlier := Contest.objects.filter(pk=contest_id).first():
        if (earlier.creator_id, earlier.club) != (creator.pk, club):
            raise ValidationError({"id": _("Another contest already has this id.")})
        return earlier, False
    _ensure_within_limits(creator, sum(choice.pool is not None for choice in choices))
    contest = Contest.objects.create(
        id=contest_id, club=club, creator=creator, ends_at=terms["closes_at"], **terms
    )
    numbered = list(enumerate(choices, 1))
    # The chosen ones leave stock first, so that none of them is drawn again as a fresh one.
    items = [_chosen(contest, number, choice) for number, choice in numbered if not choice.pool]
    if len({item.puzzle_id for item in items}) < len(items):
        raise ValidationError({"puzzles": _("A contest cannot have the same puzzle twice.")})
    if items:
        contest.entrants.create(player=creator, unofficial=True)
    for number, choice in numbered:
        if choice.pool:
            fresh = {"puzzle": reserve(choice.pool, contest.ends_at), "is_fresh": True}
            items.append(
                ContestPuzzle(contest=contest, number=number, points=choice.points, **fresh)
            )
    ContestPuzzle.objects.bulk_create(items)
    return contest, True


def _chosen(contest: Contest, number: int, choice: Choice) -> ContestPuzzle:
    try:
        puzzle = shared_puzzle(choice.code)
        give_out(puzzle)
    except (NotFound, PuzzleHeldError, PuzzleWithdrawnError) as error:
        message = _("Puzzle %(number)d cannot be used. %(reason)s")
        detail = message % {"number": number, "reason": error.detail}
        if isinstance(error, NotFound):
            raise ValidationError(detail) from None
        raise type(error)(detail) from None
    return ContestPuzzle(
        contest=contest,
        number=number,
        puzzle=puzzle,
        link=share_link(choice.code),
        points=choice.points,
        is_fresh=False,
    )


def _ensure_within_limits(creator: User, wanted: int) -> None:
    contests, now = Contest.objects.filter(creator=creator), timezone.now()
    if contests.not_over().count() >= MOST_CONTESTS:
        # Translators: the number is a fixed limit, of twenty or so.
        message = _("An account can have %(most)d contests that have not closed. Cancel one first.")
        raise ContestLimitError(message % {"most": MOST_CONTESTS})
    counting = contests.filter(Q(ends_at__gt=now) | Q(created_at__gt=now - RESERVATION_COUNTS_FOR))
    reserved = ContestPuzzle.objects.filter(contest__in=counting, is_fresh=True).count()
    if reserved + wanted > MOST_RESERVED:
        # Translators: the first number is a fixed limit, of a hundred or so.
        message = _(
            "An account can reserve %(most)d fresh puzzles, and you have reserved %(reserved)d. "
            "Each counts until its contest closes, and for a day at least."
        )
        raise ContestLimitError(message % {"most": MOST_RESERVED, "reserved": reserved})
