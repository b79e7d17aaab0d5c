from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from puzzles.engine.board import Difficulty, Size


class Style(StrEnum):
    PLAIN = "plain"
    """Quick to make. A seed keeps its puzzle for good."""
    COMPOSED = "composed"
    """Built round an idea. A seed keeps its puzzle only within a version of the composer."""


@dataclass(frozen=True, slots=True)
class Option:
    """A genre's own knob on its generator: a switch, or a number within `bounds`."""

    name: str
    help: str
    bounds: tuple[float, float] | None = None
    whole: bool = False


@dataclass(frozen=True, slots=True)
class Recipe:
    """A request for a puzzle. With `technique`, its solve path must use that technique."""

    size: Size
    difficulty: Difficulty
    technique: str | None = None
    options: Mapping[str, float | bool] = field(default_factory=dict)
    style: Style = Style.PLAIN
