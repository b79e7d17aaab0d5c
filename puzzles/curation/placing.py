"""Where an imported puzzle goes: to the pool of its kind, or else to a collection."""

from itertools import count

from django.utils.text import slugify

from puzzles.catalog.models import Collection, Pool
from puzzles.curation.models import Import
from puzzles.engine.genre import Genre
from puzzles.engine.guide import Kind

MAX_SLUG_STEM = 90


def place_for(batch: Import, genre: Genre, kind: Kind) -> dict[str, Pool | Collection]:
    """The field to set on the puzzle."""
    if not batch.keep_together and (pool := Pool.objects.of_kind(genre, kind).first()):
        return {"pool": pool}
    return {"collection": collection_named(batch.collection_name or f"More {genre.title}")}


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
