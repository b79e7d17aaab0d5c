"""Players' own puzzles, which are played unranked and outside the pools."""

from dataclasses import dataclass
from datetime import timedelta
from itertools import islice
from uuid import UUID

from django.utils import timezone
from rest_framework.exceptions import Throttled

from accounts.models import User
from puzzles.catalog.errors import PuzzleWithdrawnError
from puzzles.catalog.models import Puzzle, PuzzleSource, PuzzleStatus
from puzzles.catalog.storing import store_puzzle
from puzzles.catalog.supply import take_out_of_stock
from puzzles.curation.errors import ChecksBusyError
from puzzles.curation.examining import UndecidedError, examine, flaw_of, stored_copy
from puzzles.curation.models import Outcome, OwnPuzzle
from puzzles.engine.board import OPEN, Grid, Marks, Size
from puzzles.engine.errors import GridError
from puzzles.engine.symmetry import contains_solution, orientations
from puzzles.formats.entries import Entry, ReadError
from puzzles.formats.reader import read_puzzles
from puzzles.play.errors import PuzzleHeldError

MAX_WAITING_EACH = 3
# Guests are free to make, so the limits for each player do not bound the worker's load.
MAX_WAITING = 20
RETRY_SECONDS = 5
KEPT_FOR = timedelta(days=1)

REFUSALS: dict[str, str] = {
    Outcome.UNSOLVABLE: "This puzzle has no solution. Check that the link is complete.",
    Outcome.NOT_UNIQUE: "This puzzle has more than one solution, so hints could not be trusted.",
    Outcome.UNDECIDED: "This puzzle is too large or too open for the solver to check.",
    Outcome.HELD: str(PuzzleHeldError.default_detail),
}


@dataclass(frozen=True)
class Verdict:
    id: UUID
    state: str
    detail: str | None = None
    code: str | None = None


def read_one(text: str) -> Entry:
    first, *others = islice(read_puzzles(text), 2)
    if isinstance(first, ReadError):
        cause = str(first) if "\n" in text.strip() else first.cause
        raise GridError(f"That could not be read: {cause}.")
    if any(isinstance(other, Entry) for other in others):
        raise GridError("That is more than one puzzle. Bring one at a time.")
    return first


def bring(player: User, entry: Entry) -> OwnPuzzle:
    waiting = OwnPuzzle.objects.filter(outcome=Outcome.WAITING)
    if waiting.filter(player=player).count() >= MAX_WAITING_EACH:
        raise Throttled(RETRY_SECONDS, "Your last puzzles are still being checked.")
    if waiting.count() >= MAX_WAITING:
        raise ChecksBusyError
    return player.own_puzzles.create(
        genre=entry.genre.name, grid=entry.grid, title=entry.title, credit=entry.credit
    )


def next_in_line() -> OwnPuzzle | None:
    return OwnPuzzle.objects.filter(outcome=Outcome.WAITING).order_by("created_at").first()


def check_next() -> bool:
    """Check the puzzle that has waited longest. Return False if there is none."""
    if (own := next_in_line()) is None:
        return False
    outcome, puzzle = _judge(own)
    waiting = OwnPuzzle.objects.filter(pk=own.pk, outcome=Outcome.WAITING)
    waiting.update(outcome=outcome, puzzle=puzzle)
    return True


def verdict_on(own: OwnPuzzle) -> Verdict:
    if own.outcome == Outcome.WAITING:
        return Verdict(own.pk, "checking")
    if own.puzzle is None:
        return Verdict(own.pk, own.outcome, REFUSALS[own.outcome])
    if own.puzzle.status != PuzzleStatus.LIVE:
        return Verdict(own.pk, "withdrawn", str(PuzzleWithdrawnError.default_detail))
    return Verdict(own.pk, "ready", code=own.puzzle.code)


def forget_old() -> None:
    OwnPuzzle.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()


def _judge(own: OwnPuzzle) -> tuple[Outcome, Puzzle | None]:
    secrets = list(Puzzle.objects.filter(genre=own.genre).secret())
    # Refused unsolved, or "no solution" would tell a player that their guess at a clue is wrong.
    if _adds_to_a_secret(own, secrets):
        return Outcome.HELD, None
    if copy := stored_copy(own):
        if copy.status == PuzzleStatus.PENDING or _gives_away(copy.answer, secrets):
            return Outcome.HELD, None
        take_out_of_stock(copy)
        return Outcome.DUPLICATE, copy
    try:
        analysis = examine(own)
    except UndecidedError:
        return Outcome.UNDECIDED, None
    if analysis.puzzle is None:
        return flaw_of(analysis), None
    if _gives_away(analysis.puzzle.solution, secrets):
        return Outcome.HELD, None
    # All who bring a puzzle share one copy, so only the first of them gets to name it.
    puzzle, _ = store_puzzle(
        own.rules,
        analysis.puzzle,
        source=PuzzleSource.PLAYER,
        title=own.title,
        credit=own.credit,
        drawn_at=timezone.now(),
    )
    return Outcome.ADDED, puzzle


def _gives_away(solution: Marks, secrets: list[Puzzle]) -> bool:
    """A secret puzzle set inside a larger one counts too."""
    return any(contains_solution(secret.rules, solution, secret.answer) for secret in secrets)


def _adds_to_a_secret(own: OwnPuzzle, secrets: list[Puzzle]) -> bool:
    turned = list(orientations(own.clues, {}, {}))
    return any(_has_clues_of(grid, secret.clues) for secret in secrets for grid in turned)


def _has_clues_of(grid: Grid, other: Grid) -> bool:
    return Size.of(grid) == Size.of(other) and all(
        clue in (OPEN, grid[row][col])
        for row, clues in enumerate(other)
        for col, clue in enumerate(clues)
    )
