"""Where a puzzle goes: to the pool of its kind, or to a collection."""

from itertools import count

from django.db import transaction
from django.db.models import Count, QuerySet, Value
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.text import slugify

from puzzles.catalog.models import Collection, Pool, Puzzle
from puzzles.curation.harms import Confirmed, Harm, confirm
from puzzles.curation.models import Import
from puzzles.engine.genre import Genre
from puzzles.engine.guide import Kind
from puzzles.engine.words import counted

MAX_SLUG_STEM = 90


def place_for(batch: Import, genre: Genre, kind: Kind) -> dict[str, Pool | Collection]:
    """The field to set on the puzzle."""
    if not batch.keep_together and (pool := Pool.objects.of_kind(genre, kind).first()):
        return {"pool": pool}
    return {"collection": collection_named(batch.collection_name or default_name(genre))}


def default_name(genre: Genre) -> str:
    return f"More {genre.title}"


@transaction.atomic
def move(puzzles: QuerySet[Puzzle], collection: Collection, confirmed: Confirmed) -> list[Puzzle]:
    """Put puzzles in a collection, and return those that were not there yet."""
    moving = Puzzle.objects.filter(pk__in=puzzles.values("pk")).exclude(collection=collection)
    losers = Collection.objects.filter(puzzles__in=moving).annotate(loss=Count("puzzles"))
    harms = [
        Harm(f"leaves-{each.pk}", f"“{each}” would lose {counted(each.loss, 'puzzle')}.")
        for each in losers.order_by("name")
    ]
    confirm(harms, confirmed)
    moved = list(moving.defer("grid", "solution"))
    # Anyone can see a collection's puzzle, so it must not be drawn as a daily.
    moving.update(collection=collection, drawn_at=Coalesce("drawn_at", Value(timezone.now())))
    return moved


def collection_named(name: str) -> Collection:
    """It is made only when a puzzle needs it, so a failed import leaves no empty collection."""
    return (
        Collection.objects.filter(name__iexact=name).first()
        or Collection.objects.get_or_create(name=name, defaults={"slug": _free_slug(name)})[0]
    )


def _free_slug(name: str) -> str:
    stem = slugify(name, allow_unicode=True)[:MAX_SLUG_STEM] or "collection"
    slugs = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(slug for slug in slugs if not Collection.objects.filter(slug=slug).exists())
