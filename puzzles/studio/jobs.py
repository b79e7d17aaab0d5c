"""The engine's work for setters, for `engine_pool.run`. It imports no models."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

from puzzles.catalog.jobs import StoppableBudget
from puzzles.engine.board import Grid
from puzzles.engine.setting.likeness import holds_most_of
from puzzles.formats.dialects import no_solution_note
from puzzles.genres import get_genre
from shakaserver.lib.process_pool import checkpoint

T = TypeVar("T")


class Request(NamedTuple):
    genre: str
    grid: Grid
    secrets: list[Grid]


def unless_secret(request: Request, work: Callable[..., T]) -> T | None:
    """Run one of `puzzles.engine.setting`'s functions, unless it would give a secret away."""
    genre = get_genre(request.genre)
    if holds_most_of(genre, request.grid, _until_superseded(request.secrets)):
        return None
    return work(genre, request.grid, budget_class=StoppableBudget)


def _until_superseded(secrets: list[Grid]) -> Iterator[Grid]:
    for secret in secrets:
        checkpoint()
        yield secret


def explain_no_solution(genre: str, grid: Grid) -> str:
    return no_solution_note(get_genre(genre), grid)
