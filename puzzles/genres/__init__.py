"""Each package here is a genre, and names its `Genre` as `GENRE`."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from puzzles.engine.errors import UnknownGenreError
from puzzles.engine.genre import Genre
from puzzles.engine.messages import _


@cache
def genre_names() -> tuple[str, ...]:
    return tuple(sorted(module.name for module in iter_modules(__path__) if module.ispkg))


@cache
def get_genre(name: str) -> Genre:
    if name not in genre_names():
        supported = ", ".join(genre_names())
        raise UnknownGenreError(
            _(
                "the genre %(name)s is not supported: choose from %(supported)s",
                name=repr(name),
                supported=supported,
            )
        )
    genre: Genre = import_module(f"{__name__}.{name}").GENRE
    return genre


def all_genres() -> list[Genre]:
    return [get_genre(name) for name in genre_names()]
