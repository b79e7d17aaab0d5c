"""What a genre teaches, each with its picture: the patterns, and then the other techniques."""

from dataclasses import dataclass
from functools import cache

from puzzles.drills.jobs import illustration_of
from puzzles.engine.guide import Illustration, Pattern, Technique
from puzzles.engine.hints import patterns_of
from puzzles.genres import get_genre


@dataclass(frozen=True)
class Lesson:
    topic: Pattern | Technique
    example: Illustration

    @property
    def has_drills(self) -> bool:
        return isinstance(self.topic, Pattern)


@cache
def lessons(genre_name: str) -> dict[str, Lesson]:
    """By name, in the order of teaching."""
    genre = get_genre(genre_name)
    patterns = {
        pattern.name: Lesson(pattern, illustration_of(genre, pattern.name))
        for pattern in patterns_of(genre)
    }
    others = [technique for technique in genre.techniques if technique.name not in patterns]
    return patterns | {each.name: Lesson(each, genre.illustrate(each.name)) for each in others}
