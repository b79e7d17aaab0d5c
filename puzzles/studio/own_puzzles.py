"""The queue in which a worker checks players' own puzzles, whether pasted or published."""

from dataclasses import dataclass
from datetime import timedelta
from itertools import islice
from typing import Any
from uuid import UUID, uuid4

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from rest_framework.exceptions import Throttled, ValidationError

from accounts.models import User
from puzzles.catalog.crashes import SetAsideError, counting_crashes
from puzzles.catalog.errors import PuzzleWithdrawnError
from puzzles.catalog.models import Puzzle, PuzzleSource, PuzzleStatus
from puzzles.catalog.stock import store_puzzle, take_out_of_stock
from puzzles.engine.board import Marks
from puzzles.engine.errors import GridError
from puzzles.engine.setting.likeness import holds_most_of
from puzzles.engine.symmetry import contains_solution
from puzzles.formats.entries import Entry, ReadError
from puzzles.formats.reader import read_puzzles
from puzzles.play.errors import PuzzleHeldError
from puzzles.studio import publications
from puzzles.studio.drafts import DraftChangedError, draft_or_404, lock_setter
from puzzles.studio.errors import ChecksBusyError
from puzzles.studio.models import Outcome, OwnPuzzle
from puzzles.studio.solving import UndecidedError, examine, flaw_of, stored_copy
from shakaserver.lib.sentences import sentence

MAX_WAITING_EACH = 3
# Guests are free to make, so the limits for each player do not bound the worker's load.
MAX_WAITING = 20
RETRY_SECONDS = 5
KEPT_FOR = timedelta(days=1)
SET_ASIDE = "set_aside"

REFUSALS: dict[str, Any] = {
    Outcome.UNSOLVABLE: _("This puzzle has no solution."),
    Outcome.NOT_UNIQUE: _("This puzzle has more than one solution, so hints could not be trusted."),
    Outcome.UNDECIDED: _("This puzzle is too large or too open for the solver to check."),
    Outcome.HELD: PuzzleHeldError.default_detail,
}
AWAITS_REVIEW = _("This puzzle is waiting for a curator’s approval, so it cannot be opened yet.")


@dataclass(frozen=True)
class PuzzleCheck:
    id: UUID
    state: str
    detail: str | None = None
    code: str | None = None


def read_one(text: str) -> Entry:
    first, *others = islice(read_puzzles(text), 2)
    if isinstance(first, ReadError):
        cause = sentence(first.sentence if "\n" in text.strip() else first.cause)
        raise GridError(gettext("That could not be read: %(cause)s.") % {"cause": cause})
    if any(isinstance(other, Entry) for other in others):
        raise GridError(gettext("That is more than one puzzle. Bring one at a time."))
    return first


@transaction.atomic
def queue_check(player: User, entry: Entry, own_id: UUID | None = None) -> OwnPuzzle:
    """Queue the check of a pasted puzzle. A repeated id gives the same one."""
    lock_setter(player)
    return _earlier(player, own_id) or _queue(player, entry, own_id)


@transaction.atomic
def queue_draft(
    setter: User, draft: UUID, version: int, title: str, credit: str = "", id: UUID | None = None
) -> OwnPuzzle:
    """Queue the check that publishes a draft as it is now. A repeated id gives the same one."""
    lock_setter(setter)
    if earlier := _earlier(setter, id):
        return earlier
    saved = draft_or_404(setter, draft)
    if saved.version != version:
        raise DraftChangedError
    publications.ensure_publishable(setter, saved)
    return _queue(setter, Entry(saved.rules, saved.clues, title, credit), id, draft)


def any_waiting() -> bool:
    return OwnPuzzle.objects.filter(outcome=Outcome.WAITING).exists()


def next_in_line() -> OwnPuzzle | None:
    return OwnPuzzle.objects.filter(outcome=Outcome.WAITING).order_by("created_at").first()


def check_next() -> bool:
    """Check the puzzle that has waited longest. Return False if there is none."""
    if (own := next_in_line()) is None:
        return False
    try:
        with counting_crashes(str(own)):
            outcome, puzzle = _judge(own)
    except SetAsideError:
        outcome, puzzle, own.detail = Outcome.UNDECIDED, None, SET_ASIDE
    with transaction.atomic():
        # If a merge has taken the player, the check is left for the next turn, as the account's.
        if not User.objects.select_for_update(no_key=True).filter(pk=own.player_id).first():
            return True
        waiting = OwnPuzzle.objects.filter(pk=own.pk, outcome=Outcome.WAITING)
        if waiting.select_for_update().first():
            is_open = puzzle and outcome != Outcome.HELD and puzzle.opens_by_link
            link = publications.record(own, puzzle) if puzzle and is_open else None
            waiting.update(outcome=outcome, detail=own.detail, puzzle=puzzle, link=link)
    return True


def check_of(own: OwnPuzzle) -> PuzzleCheck:
    if own.outcome == Outcome.WAITING:
        return PuzzleCheck(own.pk, "checking")
    if own.outcome == Outcome.UNSOLVABLE and own.detail:
        # The stored English is the key of the genre's sentence.
        detail = gettext("This puzzle has no solution. %(cause)s") % {"cause": gettext(own.detail)}
        return PuzzleCheck(own.pk, own.outcome, detail)
    if own.detail == SET_ASIDE:
        detail = gettext("Checking this puzzle kept stopping the solver, so it was set aside.")
        return PuzzleCheck(own.pk, own.outcome, detail)
    if own.puzzle is None:
        return PuzzleCheck(own.pk, own.outcome, str(REFUSALS[own.outcome]))
    if own.outcome == Outcome.HELD:
        return PuzzleCheck(own.pk, own.outcome, str(AWAITS_REVIEW))
    if not own.puzzle.opens_by_link or (own.link and own.link.withdrawn):
        return PuzzleCheck(own.pk, "withdrawn", str(PuzzleWithdrawnError.default_detail))
    return PuzzleCheck(own.pk, "ready", code=own.puzzle.caption(own.link).code)


def delete_expired() -> None:
    OwnPuzzle.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()


def _earlier(player: User, own_id: UUID | None) -> OwnPuzzle | None:
    earlier = OwnPuzzle.objects.filter(pk=own_id).first() if own_id else None
    if earlier and earlier.player_id != player.pk:
        raise ValidationError({"id": [gettext("This id has been used. Make a new one.")]})
    return earlier


def _queue(
    player: User, entry: Entry, own_id: UUID | None, draft_id: UUID | None = None
) -> OwnPuzzle:
    waiting = OwnPuzzle.objects.filter(outcome=Outcome.WAITING)
    if waiting.filter(player=player).count() >= MAX_WAITING_EACH:
        raise Throttled(RETRY_SECONDS, gettext("Your last puzzles are still being checked."))
    if waiting.count() >= MAX_WAITING:
        raise ChecksBusyError
    return player.own_puzzles.create(
        id=own_id or uuid4(),
        genre=entry.genre.name,
        grid=entry.grid,
        title=entry.title,
        credit=entry.credit,
        draft_id=draft_id,
    )


def _judge(own: OwnPuzzle) -> tuple[Outcome, Puzzle | None]:
    secrets = list(Puzzle.objects.filter(genre=own.genre).secret())
    # A changed secret puzzle is not solved: "no solution" would reveal a wrong guess.
    if holds_most_of(own.rules, own.clues, [secret.clues for secret in secrets]):
        return Outcome.HELD, None
    if copy := stored_copy(own):
        if _gives_away(copy.answer, secrets):
            return Outcome.HELD, None
        take_out_of_stock(copy)
        awaits_review = copy.status == PuzzleStatus.PENDING and not copy.opens_by_link
        return Outcome.HELD if awaits_review else Outcome.DUPLICATE, copy
    try:
        analysis = examine(own)
    except UndecidedError:
        return Outcome.UNDECIDED, None
    if analysis.puzzle is None:
        return flaw_of(analysis), None
    if _gives_away(analysis.puzzle.solution, secrets):
        return Outcome.HELD, None
    puzzle, _ = store_puzzle(
        own.rules, analysis.puzzle, source=PuzzleSource.PLAYER, drawn_at=timezone.now()
    )
    return Outcome.ADDED, puzzle


def _gives_away(solution: Marks, secrets: list[Puzzle]) -> bool:
    """A secret puzzle set inside a larger one counts too."""
    return any(contains_solution(secret.rules, solution, secret.answer) for secret in secrets)
