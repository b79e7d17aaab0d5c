"""A genre's techniques, each with the picture that teaches it."""

from dataclasses import dataclass
from functools import cache

from puzzles.engine.guide import Illustration, Technique
from puzzles.genres import get_genre


@dataclass(frozen=True)
class Lesson:
    technique: Technique
    example: Illustration

    @property
    def caption(self) -> str:
        """What the technique does in the picture, which may be a step short of the mark."""
        hint = self.example.hint
        if hint.technique == self.technique.name:
            return hint.text
        steps = (step.text for step in hint.steps if step.technique == self.technique.name)
        return next(steps, hint.text)


@cache
def lessons(genre_name: str) -> dict[str, Lesson]:
    """By technique name, in the order of the techniques."""
    genre = get_genre(genre_name)
    return {
        technique.name: Lesson(technique, genre.illustrate(technique.name))
        for technique in genre.techniques
    }
