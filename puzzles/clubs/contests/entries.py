"""A player's start, and the record of their solves."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any
from uuid import UUID

from django.utils import timezone

from accounts.models import User
from puzzles.clubs.contests.access import Access, contest_or_404, hold_contest, lock_contest
from puzzles.clubs.contests.clock import reschedule
from puzzles.clubs.contests.errors import CancelledError, NotOpenError, TooLateError
from puzzles.clubs.contests.events import announce
from puzzles.clubs.models import Answer, Contest, ContestPuzzle, ContestState, Entrant
from puzzles.engine.validation import blank_marks
from puzzles.play.fairness import exclusion_at_start
from puzzles.play.models import Attempt, Board, Exclusion, Mode
from shakaserver.lib.transactions import atomic_with_retries


def start(contest_id: UUID, player: User) -> list[UUID]:
    """Start a player's clock, and return their attempts, which are the same on every call.

    Once the contest has closed, someone who took no part gets boards that count for nothing.
    """
    return _start_alongside(contest_id, player) or _start_alone(contest_id, player)


def attempts_of(entrant: Entrant) -> list[UUID]:
    answers = entrant.answers.order_by("puzzle__number")
    return [attempt for attempt in answers.values_list("attempt", flat=True) if attempt]


def record_solve(attempt: Attempt) -> None:
    """A solve counts if it came before the deadline. One on a spare board counts as well."""
    if not (attempt.solved_at and attempt.closes_at and attempt.solved_at < attempt.closes_at):
        return
    own = Answer.objects.select_related("puzzle").filter(attempt=attempt).first()
    if own is None:
        return
    contest_id = own.puzzle.contest_id
    entry = Entrant.objects.filter(contest=contest_id, player=attempt.player_id, is_spare=False)
    unsolved = Answer.objects.filter(entrant__in=entry, puzzle=own.puzzle, solved_at=None)
    unsolved.update(solved_at=attempt.solved_at)
    if attempt.exclusion == Exclusion.SAW_SOLUTION:
        entry.update(unofficial=True)
    announce(contest_id)


@atomic_with_retries
def _start_alongside(contest_id: UUID, player: User) -> list[UUID] | None:
    """The usual start, which changes no shared row. Of two at once, one fails and tries again."""
    hold_contest(contest_id)
    access = _admit(contest_id, player)
    if (entrant := access.entrant()) is None:
        return _begin(access, access.contest.entrants.create(player=player), player)
    return None if entrant.left_at else attempts_of(entrant)


@atomic_with_retries
def _start_alone(contest_id: UUID, player: User) -> list[UUID]:
    """For someone who has extra time, has seen the puzzles, or is back in the club."""
    lock_contest(contest_id)
    access = _admit(contest_id, player)
    entrant = access.entrant() or access.contest.entrants.create(player=player)
    entrant.left_at = None
    entrant.save(update_fields=["left_at"])
    attempts = attempts_of(entrant) or _begin(access, entrant, player)
    reschedule(access.contest, [entrant])
    return attempts


def _admit(contest_id: UUID, player: User) -> Access:
    access = contest_or_404(contest_id, player)
    if access.contest.cancelled:
        raise CancelledError
    if access.contest.state == ContestState.UPCOMING:
        raise NotOpenError
    return access


def _begin(access: Access, entrant: Entrant, player: User) -> list[UUID]:
    contest, now = access.contest, timezone.now()
    items = list(contest.puzzles.select_related("puzzle"))
    if contest.is_over:
        casual = {"started_at": now, "reopens_at": now}
        return _deal(entrant, player, items, casual, clock_stops_at=now)
    if now >= entrant.deadline:
        raise TooLateError
    entrant.started_at = _common_start(contest) if contest.starts_together else now
    entrant.unofficial |= access.is_organiser and _has_seen(player, items)
    entrant.save(update_fields=["started_at", "unofficial"])
    announce(contest.pk)
    terms = {
        "contested": True,
        "started_at": entrant.started_at,
        "closes_at": entrant.deadline,
        "sealed_until": contest.ends_at,
        "reopens_at": contest.ends_at,
    }
    return _deal(entrant, player, items, terms, clock_stops_at=entrant.deadline)


def _common_start(contest: Contest) -> datetime:
    return max(contest.opens_at, contest.created_at)


def _has_seen(player: User, items: Sequence[ContestPuzzle]) -> bool:
    return player.attempts.filter(puzzle__in=[item.puzzle_id for item in items]).exists()


def _deal(
    entrant: Entrant,
    player: User,
    items: Sequence[ContestPuzzle],
    terms: dict[str, Any],
    clock_stops_at: datetime,
) -> list[UUID]:
    """Three inserts, however many puzzles there are. A stopped clock runs on at the next visit."""
    boards = Board.objects.bulk_create(
        Board(
            marks=list(blank_marks(item.puzzle.rules, item.puzzle.clues)),
            moved_at=terms["started_at"],
            paused_at=clock_stops_at,
        )
        for item in items
    )
    attempts = Attempt.objects.bulk_create(
        Attempt(
            player=player,
            puzzle=item.puzzle,
            link_id=item.link_id,
            board=board,
            mode=Mode.CONTEST,
            auto_paused=True,
            hint_allowance=item.puzzle.rules.lineup.hint_allowance,
            exclusion=_exclusion(player, item),
            **terms,
        )
        for item, board in zip(items, boards, strict=True)
    )
    Answer.objects.bulk_create(
        Answer(entrant=entrant, puzzle=item, attempt=attempt)
        for item, attempt in zip(items, attempts, strict=True)
    )
    if any(attempt.exclusion == Exclusion.SAW_SOLUTION for attempt in attempts):
        Entrant.objects.filter(pk=entrant.pk).update(unofficial=True)
    return [attempt.pk for attempt in attempts]


def _exclusion(player: User, item: ContestPuzzle) -> str:
    # Only staff can have met a fresh puzzle, so nobody else pays for the queries.
    return exclusion_at_start(player, item.puzzle) if player.is_staff or not item.is_fresh else ""
