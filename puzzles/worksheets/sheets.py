"""What a worksheet may show of the puzzles that its address names. Nothing of a sheet is stored."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.db.models import Q
from django.utils import timezone
from rest_framework.exceptions import NotFound

from accounts.models import User
from puzzles.catalog.errors import PuzzleWithdrawnError
from puzzles.catalog.models import Caption, Puzzle
from puzzles.catalog.stock import disclose
from puzzles.play.errors import PuzzleHeldError
from puzzles.play.models import Attempt, Mode
from puzzles.play.start import give_out, share_link, shared_puzzle

MOST_PUZZLES = 48


@dataclass(frozen=True)
class Item:
    number: int
    puzzle: Puzzle
    caption: Caption
    shows_answer: bool


@dataclass
class Sheet:
    """A puzzle that is left out keeps its number, so that a reprint matches the first copy."""

    items: list[Item] = field(default_factory=list)
    left_out: dict[int, str] = field(default_factory=dict)

    @property
    def answers(self) -> list[Item]:
        return [item for item in self.items if item.shows_answer]


def open_sheet(viewer: User | None, codes: Sequence[str], *, with_answers: bool) -> Sheet:
    """Take the puzzles out of stock, and disclose each answer that is shown.

    Both can be repeated, and happen at the sight of a sheet, so that no address gets round them.
    """
    sheet, at_stake = Sheet(), _solutions_at_stake(viewer) if with_answers else set()
    for number, code in enumerate(codes, 1):
        try:
            puzzle = shared_puzzle(code)
            give_out(puzzle)
            shows_answer = with_answers and puzzle.solution_fingerprint not in at_stake
            if shows_answer and not (puzzle.disclosed or disclose(puzzle)):
                raise PuzzleHeldError
        except (NotFound, PuzzleHeldError, PuzzleWithdrawnError) as refusal:
            sheet.left_out[number] = str(refusal.detail)
        else:
            sheet.items.append(Item(number, puzzle, puzzle.caption(share_link(code)), shows_answer))
    return sheet


def _solutions_at_stake(viewer: User | None) -> set[str]:
    """Those of the viewer's open levels, races, contests and dailies that still count."""
    contested = Q(contested=True) & ~Q(reopens_at__lte=timezone.now())
    games = Attempt.objects.of(viewer).still_open()
    counting = games.filter(contested | Q(on_the_day=True) | Q(mode=Mode.LEVEL))
    return set(counting.values_list("puzzle__solution_fingerprint", flat=True))
