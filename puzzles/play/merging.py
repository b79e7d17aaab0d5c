"""Moving a guest's games to the account that they sign in to."""

from django.db.models import Q

from accounts.models import User
from puzzles.play.models import Attempt, Board, Exclusion, Mode, SolutionSighting, milliseconds

IN_ROOMS = Q(mode__in=[Mode.RACE, Mode.COOP])


def merge_attempts(guest: User, user: User) -> None:
    """Every attempt keeps its id and its board, so no open tab loses a move."""
    seen = SolutionSighting.objects.filter(viewer=user).values("puzzle")
    guest.attempts.filter(puzzle__in=seen, exclusion="").update(exclusion=Exclusion.SAW_SOLUTION)

    solo = Attempt.objects.filter(counted=True).exclude(IN_ROOMS)
    for theirs in solo.filter(player=guest).order_by("started_at"):
        for ours in solo.filter(_same_game(theirs), player=user):
            _reconcile(*sorted(_lock_pair(theirs, ours), key=_standing))
    guest.attempts.update(player=user)


def _same_game(attempt: Attempt) -> Q:
    # A daily that was swapped is still the same daily, though its puzzle is another.
    same_daily = Q(daily=attempt.daily_id) if attempt.daily_id else Q()
    return Q(puzzle=attempt.puzzle_id) | same_daily


def _lock_pair(one: Attempt, other: Attempt) -> list[Attempt]:
    """Read both afresh, after any hint or solve that is being stored on their boards."""
    list(Board.objects.filter(pk__in=[one.board_id, other.board_id]).select_for_update(no_key=True))
    return list(Attempt.objects.filter(pk__in=[one.pk, other.pk]).select_related("board"))


def _standing(attempt: Attempt) -> tuple[int, float]:
    """The first solve comes first, and then the board with more work on it."""
    return (0, attempt.solved_at.timestamp()) if attempt.solved_at else (1, -attempt.board.seq)


def _reconcile(first: Attempt, second: Attempt) -> None:
    """Give `first` the earlier start and all the hints, so a trial run as a guest gains nothing."""
    first.started_at = min(first.started_at, second.started_at)
    first.hints_used += second.hints_used
    first.exclusion = first.exclusion or second.exclusion
    if first.solved_at:
        first.solve_ms = milliseconds(first.started_at, first.solved_at)
    if first.daily_id and first.daily_id == second.daily_id:
        # A late solve must not pass for one that was made on the day.
        first.on_the_day = first.on_the_day or (second.on_the_day and not first.solved)
        # A player has one attempt at a daily. The other stays as a copy that takes no hints.
        second.mode, second.daily, second.on_the_day = Mode.PUZZLE, None, False
        second.counted, second.hint_allowance = False, 0
        second.save(update_fields=["mode", "daily", "on_the_day", "counted", "hint_allowance"])
    first.save(update_fields=["started_at", "hints_used", "exclusion", "solve_ms", "on_the_day"])
