"""The collections, as a player browses them."""

from django.db.models import Count, Exists, Min, OuterRef, Q, QuerySet

from accounts.models import User
from puzzles.catalog.models import Collection, Puzzle, PuzzleQuerySet
from puzzles.play.models import Attempt


def open_collections(player: User | None) -> list[dict[str, object]]:
    """Each collection that has something to play, with its first puzzle as a cover."""
    shelves = (
        _with_progress(Puzzle.objects.servable().exclude(collection=None), player)
        .values("collection")
        .annotate(total=Count("pk"), done=Count("pk", filter=Q(solved=True)), first=Min("pk"))
    )
    by_collection = {shelf["collection"]: shelf for shelf in shelves}
    covers = Puzzle.objects.filter(pk__in=[shelf["first"] for shelf in by_collection.values()])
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
