"""Analysis, Finish and Thin for a setter. They store nothing, and never touch a secret puzzle."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import TypeVar

from django.utils.translation import gettext as _

from puzzles.catalog.models import Puzzle
from puzzles.engine.board import Difficulty, Grid, as_grid
from puzzles.engine.genre import Genre
from puzzles.engine.setting import proposals
from puzzles.engine.setting.proposals import Proposal
from puzzles.engine.setting.report import Report, full_report, quick_report
from puzzles.engine.setting.symmetry import Symmetry
from puzzles.play.errors import PuzzleHeldError
from puzzles.studio import jobs
from shakaserver.lib import engine_pool
from shakaserver.lib.engine_pool import Priority

T = TypeVar("T")


def analyse(
    setter: Hashable, genre: Genre, grid: Grid, up_to: Difficulty, *, quick: bool
) -> Report:
    if quick:
        return _run(setter, genre, grid, quick_report, Priority.QUICK)
    return _run(setter, genre, grid, partial(full_report, up_to=Difficulty(up_to)))


def finish(
    setter: Hashable,
    genre: Genre,
    grid: Grid,
    difficulty: Difficulty,
    symmetry: Symmetry,
    seed: int,
) -> Proposal:
    work = partial(proposals.finish, grade=difficulty, symmetry=symmetry, seed=seed)
    return _run(setter, genre, grid, work)


def thin(
    setter: Hashable, genre: Genre, grid: Grid, difficulty: Difficulty | None, symmetry: Symmetry
) -> Proposal:
    return _run(setter, genre, grid, partial(proposals.thin, hardest=difficulty, symmetry=symmetry))


def _run(
    setter: Hashable,
    genre: Genre,
    grid: Grid,
    work: Callable[..., T],
    priority: Priority = Priority.SLOW,
) -> T:
    """A setter's request supersedes their last, of whatever kind."""
    secrets = Puzzle.objects.filter(genre=genre.name).secret().values_list("grid", flat=True)
    request = jobs.Request(genre.name, grid, [as_grid(secret) for secret in secrets])
    result = engine_pool.run(
        setter, jobs.unless_secret, request, work, supersedes="studio", priority=priority
    )
    if result is None:
        raise PuzzleHeldError(
            _(
                "This grid has most of the clues of a puzzle in a daily, a race or a contest, "
                "so it cannot be analysed until that is over."
            )
        )
    return result
