"""Collections: how players browse them, and how puzzles get into them."""

from itertools import chain, count

from django.db import transaction
from django.db.models import Count, Exists, Min, OuterRef, Q, QuerySet, Value
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.text import slugify

from accounts.models import User
from puzzles.catalog.models import Collection, Puzzle, PuzzleQuerySet, PuzzleStatus
from puzzles.curation.confirmation import Confirmed, Harm, confirm
from puzzles.engine.words import counted
from puzzles.play.models import Attempt

MAX_SLUG_STEM = 90
LOSSES_NAMED = 10


@transaction.atomic
def move(puzzles: QuerySet[Puzzle], collection: Collection, confirmed: Confirmed) -> list[Puzzle]:
    """Put puzzles in a collection, and return those that were not there yet."""
    moving = Puzzle.objects.filter(pk__in=puzzles.values("pk")).exclude(collection=collection)
    losers = Collection.objects.filter(puzzles__in=moving).distinct()
    harms = [
        _harm_of_leaving(each, moving.filter(collection=each)) for each in losers.order_by("name")
    ]
    confirm(harms, confirmed)
    moved = list(moving.defer("grid", "solution"))
    # Anyone can see a collection's puzzle, so it must not be drawn as a daily.
    moving.update(collection=collection, drawn_at=Coalesce("drawn_at", Value(timezone.now())))
    return moved


def _harm_of_leaving(collection: Collection, puzzles: QuerySet[Puzzle]) -> Harm:
    loss, named = puzzles.count(), puzzles.defer("grid", "solution").order_by("pk")[:LOSSES_NAMED]
    lines = [f"“{each}”, no. {each.pk}" if each.title else str(each) for each in named]
    if loss > LOSSES_NAMED:
        lines.append(f"And {loss - LOSSES_NAMED:,} more.")
    text = f"“{collection}” would lose {counted(loss, 'puzzle')}."
    return Harm(f"leaves-{collection.pk}", text, tuple(lines))


def collection_named(name: str, slug: str = "", description: str = "") -> Collection:
    """A collection is made only when a puzzle needs it, so a failed import leaves none empty."""
    if collection := Collection.objects.filter(name__iexact=name).first():
        return collection
    terms = {"slug": _free_slug(name, slug), "description": description}
    return Collection.objects.get_or_create(terms, name=name)[0]


def _free_slug(name: str, wanted: str) -> str:
    stem = slugify(name, allow_unicode=True)[:MAX_SLUG_STEM] or "collection"
    slugs = chain([wanted or stem, stem], (f"{stem}-{number}" for number in count(2)))
    return next(slug for slug in slugs if not Collection.objects.filter(slug=slug).exists())


def has_collections() -> bool:
    return Collection.objects.filter(puzzles__status=PuzzleStatus.LIVE).exists()


def open_collections(player: User | None) -> list[dict[str, object]]:
    """Each collection that has something to play, with its first puzzle as a cover."""
    counts = (
        _with_progress(Puzzle.objects.servable().exclude(collection=None), player)
        .values("collection")
        .annotate(total=Count("pk"), done=Count("pk", filter=Q(solved=True)), first=Min("pk"))
    )
    by_collection = {row["collection"]: row for row in counts}
    covers = Puzzle.objects.filter(pk__in=[row["first"] for row in by_collection.values()])
    return [
        {**by_collection[cover.collection_id], "collection": cover.collection, "cover": cover}
        for cover in covers.select_related("collection").order_by("collection__name")
    ]


def puzzles_in(collection: Collection, player: User | None) -> QuerySet[Puzzle]:
    """In the order of their import, each with `solved` and `begun`."""
    return _with_progress(collection.puzzles.servable(), player).order_by("pk")


def _with_progress(puzzles: PuzzleQuerySet, player: User | None) -> PuzzleQuerySet:
    games = Attempt.objects.of(player).filter(puzzle=OuterRef("pk"), counted=True)
    return puzzles.annotate(solved=Exists(games.solved()), begun=Exists(games))
