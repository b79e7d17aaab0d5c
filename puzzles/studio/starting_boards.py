"""Clues to start a draft from: those of a link or a file, or of a generated board."""

from itertools import islice

from django.core.cache import cache
from django.utils.translation import gettext as _
from rest_framework.exceptions import Throttled

from accounts.limits import count_hit
from accounts.models import User
from puzzles.catalog.errors import PoolEmptyError
from puzzles.catalog.models import Pool, Puzzle, PuzzleSource
from puzzles.catalog.stock import disclose
from puzzles.engine.errors import GridError
from puzzles.engine.genre import Genre
from puzzles.formats.entries import Entry, ReadError
from puzzles.formats.reader import read_puzzles
from shakaserver.lib.sentences import sentence

MOST_READ = 50
MOST_REMEMBERED = 50
REMEMBERED_SECONDS = 24 * 60 * 60


def read_boards(source: bytes | str, genre: Genre | None) -> tuple[list[Entry], list[str]]:
    """The first puzzles of a source, and a sentence for each thing that was left out."""
    results = list(islice(read_puzzles(source, genre), MOST_READ + 1))
    entries = [result for result in results[:MOST_READ] if isinstance(result, Entry)]
    is_one_line = isinstance(source, str) and "\n" not in source.strip()
    left_out = [
        _("That could not be read: %(cause)s.")
        % {"cause": sentence(error.cause if is_one_line else error.sentence)}
        for error in results[:MOST_READ]
        if isinstance(error, ReadError)
    ]
    if not entries:
        raise GridError(left_out[0])
    if len(results) > MOST_READ:
        left_out.append(_("Reading stopped after entry %(number)d.") % {"number": MOST_READ})
    return entries, left_out


def generated_board(player: User, pool: Pool) -> Puzzle:
    """A board that can then never be a daily or a race, since analysis shows its solution.

    Boards that were already given out come first, then spare stock, and then repeats.
    """
    key = f"studio:shown:{player.pk}"
    shown: list[int] = cache.get(key, [])
    # A daily's board still counts after its day, for a player who began it in time.
    dailies = Puzzle.objects.filter(daily__isnull=False).values("solution_fingerprint")
    puzzles = (
        pool.puzzles.servable()
        .filter(source=PuzzleSource.GENERATED)
        .exclude(solution_fingerprint__in=dailies)
        .order_by("-disclosed", "-pk")
    )
    given_out = puzzles.exclude(drawn_at=None)
    puzzle = given_out.exclude(pk__in=shown).first()
    if puzzle is None:
        has_spare = pool.can_grow and pool.puzzles.in_stock().count() > pool.target / 2
        wait = count_hit("studio_stock", f"pool:{pool.pk}") if has_spare else 0
        fresh = puzzles.filter(drawn_at=None).first() if has_spare and not wait else None
        puzzle = fresh or given_out.order_by("?").first()
        if puzzle is None and wait:
            raise Throttled(wait, _("No board of this kind can be spared for now. Try another."))
    if puzzle is None or not disclose(puzzle):
        raise PoolEmptyError(pool)
    cache.set(key, [puzzle.pk, *shown][:MOST_REMEMBERED], REMEMBERED_SECONDS)
    return puzzle
