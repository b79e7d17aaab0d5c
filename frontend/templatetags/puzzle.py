"""Tags and filters that show puzzles and times."""

import json
from collections.abc import Sequence

from django import template
from django.forms.utils import flatatt
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from puzzles.catalog.offers import offer_of
from puzzles.catalog.series import Series, series_of
from puzzles.curation.collections import has_collections
from puzzles.engine.genre import Genre
from puzzles.engine.reasoning import Hint
from puzzles.genres import all_genres, genre_names, get_genre
from puzzles.play.api.serializers.hints import HintSerializer
from puzzles.play.results import format_duration

register = template.Library()
register.simple_tag(all_genres)
register.simple_tag(offer_of)
register.simple_tag(series_of)
register.simple_tag(has_collections)
register.filter("clock", format_duration)

PATCH_COLOURS = 4


@register.simple_tag
def picture(
    genre: Genre | str,
    grid: Sequence[Sequence[str]],
    marks: Sequence[str] | None = None,
    hint: Hint | None = None,
    label: str = "",
    solved: bool = False,
    walkthrough: str = "",
) -> SafeString:
    """A still board, which is decoration unless it has a label.

    The page must include `parts/picture_head.html`. `walkthrough` is the id of an element in which
    the hint is then read slide by slide.
    """
    data = {"data-grid": grid, "data-marks": marks, "data-hint": hint and _shown(genre, hint)}
    attributes = {
        "genre": _name(genre),
        "solved": solved,
        "walkthrough": walkthrough or None,
        **{name: as_json(value) for name, value in data.items() if value},
        **({"aria-label": label} if label else {"aria-hidden": "true"}),
    }
    return format_html("<puzzle-picture{}></puzzle-picture>", flatatt(attributes))


@register.simple_tag(takes_context=True)
def same_page_for(context: template.Context, genre: Genre) -> str:
    """This page's address in another genre, with its day or month."""
    request = context["request"]
    match = request.resolver_match
    return reverse(match.view_name, kwargs=match.kwargs | {"genre": genre}, query=request.GET)


@register.simple_tag
def series_url(url_name: str, series: str, *args: object) -> str:
    """The address of a series' calendar or leaderboard."""
    return reverse(
        url_name, args=args, query=None if series == Series.DAILY else {"series": series}
    )


@register.filter
def series_label(series: str) -> str:
    return str(Series(series).label)


@register.filter(name="json")
def as_json(value: object) -> str:
    """JSON for a data attribute. It is not marked safe, so the template escapes it."""
    return json.dumps(value, separators=(",", ":"))


@register.filter
def patch(genre: Genre | str) -> str:
    """The class that gives a genre its colour."""
    return f"patch-{genre_names().index(_name(genre)) % PATCH_COLOURS + 1}"


@register.filter
def percent(value: float) -> str:
    """A length in an SVG chart."""
    return f"{value:.2f}%"


def _shown(genre: Genre | str, hint: Hint) -> dict[str, object]:
    """A hint as the API gives it, without the proof, which no page shows."""
    data = HintSerializer(hint, context={"genre": get_genre(_name(genre))}).data
    return {name: value for name, value in data.items() if name not in ("steps", "chains")}


def _name(genre: Genre | str) -> str:
    return genre if isinstance(genre, str) else genre.name
