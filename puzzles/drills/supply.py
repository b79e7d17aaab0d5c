"""Chooses a player's next drill, and cuts a new one when they have answered all that there are."""

from typing import Any

from django.db.models import Exists, F, Max, OuterRef, Q, QuerySet

from accounts.limits import count_hit
from accounts.models import User
from puzzles.catalog.models import Pool, Puzzle, PuzzleSource
from puzzles.catalog.stock import disclose
from puzzles.drills.models import Answer, Drill
from puzzles.drills.positions import cut, illustrated
from puzzles.engine.genre import Genre
from puzzles.play.models import Attempt

# A drill's puzzle is lost to races and dailies, so a pattern with this many gets no more cut.
MOST_CUT_FOR_A_PATTERN = 30
MOST_CELLS = 144


def next_drill(player: User, genre: Genre, pattern: str) -> Drill:
    """The illustration first, then real boards, then its other turns, and then repeats.

    Asking again gives the same drill until it is answered.
    """
    drills = Drill.objects.filter(genre=genre.name, pattern=pattern)
    if not drills.filter(puzzle=None).exists():
        Drill.objects.bulk_create(illustrated(genre, pattern, player.pk), ignore_conflicts=True)
    answers = Answer.objects.filter(player=player, drill__in=drills)
    offered = _fit_for(player, drills).order_by("created_at", "pk")
    unseen = offered.exclude(pk__in=answers.values("drill"))
    real, examples = unseen.exclude(puzzle=None), unseen.filter(puzzle=None)

    if answers.exists():
        if not real.exists() and drills.exclude(puzzle=None).count() < MOST_CUT_FOR_A_PATTERN:
            _cut_another(player, genre, pattern)
        if drill := real.first():
            return drill
    last_answered = Max("answers__answered_at", filter=Q(answers__player=player))
    return examples.first() or offered.alias(last=last_answered).earliest("last")


def _fit_for(player: User, drills: QuerySet[Drill]) -> QuerySet[Drill]:
    """Not those of a withdrawn puzzle, nor those that would spoil a game of this player's."""
    served = Puzzle.objects.servable().filter(pk=OuterRef("puzzle"))
    unspoiling = served.exclude(solution_fingerprint__in=_under_way(player))
    return drills.filter(Q(puzzle=None) | Exists(unspoiling))


def _under_way(player: User) -> QuerySet[Attempt, Any]:
    return Attempt.objects.of(player).still_open().values("puzzle__solution_fingerprint")


def _cut_another(player: User, genre: Genre, pattern: str) -> None:
    """Cut one puzzle at most. Two requests may cut the same one, which only wastes work."""
    puzzle = _source(player, genre, pattern)
    if puzzle and disclose(puzzle):
        Drill.objects.bulk_create(cut(puzzle, player.pk), ignore_conflicts=True)


def _source(player: User, genre: Genre, pattern: str) -> Puzzle | None:
    """The smallest and newest, since levels and dailies begin with a pool's oldest."""
    # A daily's board still counts after its day, for a player who began it in time.
    dailies = Puzzle.objects.filter(daily__isnull=False).values("solution_fingerprint")
    puzzles = (
        Puzzle.objects.servable()
        .showing_pattern(pattern)
        .alias(cells=F("rows") * F("cols"))
        .filter(genre=genre.name, source=PuzzleSource.GENERATED, cells__lte=MOST_CELLS)
        .filter(collection=None, drills=None)
        .exclude(solution_fingerprint__in=dailies)
        .exclude(solution_fingerprint__in=_under_way(player))
        .order_by("-disclosed", "cells", "-pk")
    )
    if given_out := puzzles.exclude(drawn_at=None).first():
        return given_out
    pools = Pool.objects.filter(genre=genre.name).with_stock()
    spare = [pool for pool in pools if pool.can_grow and pool.stock > max(pool.target / 2, 1)]
    fresh = puzzles.filter(pool__in=spare).first()
    return fresh if fresh and not count_hit("drill_stock", f"pool:{fresh.pool_id}") else None
