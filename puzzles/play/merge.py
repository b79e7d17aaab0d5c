"""Moving a guest's games to the account that they sign in to."""

from copy import copy

from django.db.models import Exists, OuterRef, Q
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from accounts.signals import notices_in
from puzzles.catalog.series import Series
from puzzles.play.attempts import lock_boards
from puzzles.play.fairness import exclude_after_giving_up, flag_if_too_fast
from puzzles.play.models import Attempt, Exclusion, Mode, MoveKind, SolutionSighting, milliseconds
from puzzles.play.signals import attempts_merging
from shakaserver.lib.sentences import close_up, sentence


def merge_attempts(guest: User, user: User) -> list[str]:
    """Every attempt keeps its id and its board, so no open tab loses a move.

    Returns what the player should be told of the games that they had twice.
    """
    notices = notices_in(attempts_merging.send(Attempt, guest=guest, user=user))
    _exclude_seen_solutions(guest, user)
    exclude_after_giving_up(guest.pk, user.pk)
    for theirs in guest.attempts.filter(daily__in=user.attempts.values("daily")).order_by("daily"):
        ours = user.attempts.get(daily=theirs.daily_id)
        kept, spare = sorted(_lock_pair(theirs, ours), key=_claim_to_count)
        before = copy(kept)
        if kept.on_the_day and kept.puzzle_id == spare.puzzle_id:
            _carry_over_help(kept, spare)
        _make_spare(spare)
        if notice := _notice(before, kept, spare, was_guests=kept == theirs):
            notices.append(notice)
    guest.attempts.update(player=user)
    return notices


def _exclude_seen_solutions(guest: User, user: User) -> None:
    """A solution that either saw, as staff or as its setter, unranks the other's later solves."""
    for viewer, solver in ((user, guest), (guest, user)):
        seen = SolutionSighting.objects.filter(viewer=viewer, puzzle=OuterRef("puzzle"))
        only_after = seen.filter(seen_at__gt=OuterRef("solved_at"))
        helped = solver.attempts.filter(Q(Exists(seen), ~Exists(only_after)), exclusion="")
        helped.update(exclusion=Exclusion.SAW_SOLUTION)
    known = SolutionSighting.objects.filter(viewer=user).values("puzzle")
    SolutionSighting.objects.filter(viewer=guest).exclude(puzzle__in=known).update(viewer=user)


def _lock_pair(one: Attempt, other: Attempt) -> list[Attempt]:
    """Read both afresh, after any hint or solve that is being stored on their boards."""
    lock_boards([one.board_id, other.board_id])
    return list(Attempt.objects.filter(pk__in=[one.pk, other.pk]).in_full().order_by("started_at"))


def _claim_to_count(attempt: Attempt) -> tuple[bool, bool, bool, bool, float]:
    """The best claim sorts first: a solve, an open board, a streak day, a chance of a rank, and
    then the earlier solve or the board with more moves."""
    replaced = attempt.daily is None or attempt.puzzle_id != attempt.daily.puzzle_id
    progress = attempt.solved_at.timestamp() if attempt.solved_at else -attempt.board.seq
    return not attempt.solved, attempt.given_up, not attempt.counts_for_streak, replaced, progress


def _carry_over_help(kept: Attempt, spare: Attempt) -> None:
    """A trial run gains nothing on a leaderboard: what came before the solve is charged to it."""
    if not kept.helped and spare.started_at < kept.started_at:
        kept.borrowed_ms += milliseconds(spare.started_at, kept.started_at)
        kept.started_at = spare.started_at
    kept.hints_used += spare.hints_used
    if spare.nudged_at and not (kept.solved_at and kept.solved_at < spare.nudged_at):
        kept.nudged_at = min(spare.nudged_at, kept.nudged_at or spare.nudged_at)
    if kept.solved_at:
        later_hints = spare.board.moves.filter(kind=MoveKind.HINT, made_at__gt=kept.solved_at)
        kept.hints_used -= later_hints.count()
        kept.solve_ms = milliseconds(kept.started_at, kept.solved_at)
        if kept.exclusion == Exclusion.TOO_FAST:
            kept.exclusion = ""
            flag_if_too_fast(kept, kept.puzzle)
    help_taken = ["hints_used", "nudged_at"]
    kept.save(update_fields=["started_at", "borrowed_ms", *help_taken, "solve_ms", "exclusion"])


def _make_spare(attempt: Attempt) -> None:
    """A player has one attempt at a daily. The other stays playable, and takes no hints."""
    Attempt.objects.filter(pk=attempt.pk).update(
        mode=Mode.PUZZLE,
        daily=None,
        spare_of=attempt.daily_id,
        on_the_day=False,
        counted=False,
        hint_allowance=0,
        exclusion="",
    )


def _notice(before: Attempt, kept: Attempt, spare: Attempt, *, was_guests: bool) -> str:
    """Which board of a daily counts and what it was charged, unless the player would not notice."""
    charges = []
    if kept.started_at < before.started_at:
        charges.append(_("Its time runs from when you began the other board."))
    if hints := kept.hints_used - before.hints_used:
        wording = ngettext(
            "It is unranked, because you took %(count)d hint on the other board.",
            "It is unranked, because you took %(count)d hints on the other board.",
            hints,
        )
        charges.append(wording % {"count": hints})
    elif kept.nudged and not before.helped:
        charges.append(_("It is unranked, because you took a nudge on the other board."))
    is_listed = spare.board.seq > 0 and not (spare.closed or kept.solved)
    if kept.daily is None or not (charges or spare.board.seq or spare.solved):
        return ""
    # Translators: a date format, as in "25 December 2026". See Django's `date` filter.
    daily = {
        "genre": sentence(kept.puzzle.rules.title),
        "date": date_format(kept.daily.date, _("j F Y")),
    }
    openings: dict[str, str] = {
        Series.DAILY: _("You had two boards of the %(genre)s daily of %(date)s."),
        Series.CHALLENGE: _("You had two boards of the %(genre)s challenge of %(date)s."),
        Series.GIANT: _("You had two boards of the %(genre)s giant of %(date)s."),
    }
    lines = [openings[kept.daily.series] % daily]
    if was_guests:
        lines.append(_("The one that you played as a guest counts."))
    else:
        lines.append(_("The one on your account counts."))
    lines += charges
    if is_listed:
        lines.append(_("The other is kept as a second board, among your unfinished games."))
    return close_up(" ".join(lines))
