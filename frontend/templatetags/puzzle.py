"""Tags and filters that show puzzles and times."""

import json
from collections.abc import Sequence
from dataclasses import asdict

from django import template
from django.forms.utils import flatatt
from django.utils.html import format_html
from django.utils.safestring import SafeString

from puzzles.engine.genre import Genre
from puzzles.engine.reasoning import Hint
from puzzles.genres import all_genres, genre_names

register = template.Library()
register.simple_tag(all_genres)

PATCH_COLOURS = 4


@register.simple_tag
def picture(
    genre: Genre | str,
    grid: Sequence[Sequence[str]],
    marks: Sequence[str] | None = None,
    hint: Hint | None = None,
    label: str = "",
) -> SafeString:
    """A still board, which is decoration unless it has a label.

    The page must include `parts/picture_head.html`.
    """
    data = {"data-grid": grid, "data-marks": marks, "data-hint": hint and asdict(hint)}
    attributes = {
        "genre": _name(genre),
        **{name: json.dumps(value, separators=(",", ":")) for name, value in data.items() if value},
        **({"aria-label": label} if label else {"aria-hidden": "true"}),
    }
    return format_html("<puzzle-picture{}></puzzle-picture>", flatatt(attributes))


@register.filter
def patch(genre: Genre | str) -> str:
    """The class that gives a genre its colour."""
    return f"patch-{genre_names().index(_name(genre)) % PATCH_COLOURS + 1}"


@register.filter
def clock(milliseconds: float) -> str:
    """A duration as a stopwatch shows it."""
    minutes, seconds = divmod(int(milliseconds // 1000), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def _name(genre: Genre | str) -> str:
    return genre if isinstance(genre, str) else genre.name
