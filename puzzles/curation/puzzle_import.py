"""An import is read into items, and then each item is judged and stored on its own.

Every step starts from the database, so any of them can be lost or run twice.
"""

from collections.abc import Iterable
from itertools import count
from typing import Any

from django.db import transaction
from django.db.models import Count, QuerySet
from django.utils import timezone

from puzzles.catalog.crashes import SetAsideError, counting_crashes
from puzzles.catalog.jobs import Shown
from puzzles.catalog.models import Collection, Daily, Pool, Puzzle, PuzzleSource, PuzzleStatus
from puzzles.catalog.patterns import shown_by
from puzzles.catalog.stock import store_puzzle
from puzzles.curation import jobs
from puzzles.curation.catalog_records import Record, history_in, place_in, read_record
from puzzles.curation.collections import collection_named, move
from puzzles.curation.models import Import, ImportItem, Outcome
from puzzles.engine.analysis import Analysis
from puzzles.engine.board import Size
from puzzles.engine.errors import GridError
from puzzles.engine.genre import Genre
from puzzles.engine.guide import Kind
from puzzles.studio.solving import UndecidedError, examine, flaw_of, run_job, stored_copy


def advance(batch_id: int) -> bool:
    """Take an import's next step. Return False when there is none left."""
    unfinished = Import.objects.filter(pk=batch_id, finished_at=None)
    if not unfinished.update(advanced_at=timezone.now()) or (batch := unfinished.first()) is None:
        return False
    if batch.text is not None:
        _read(batch, bytes(batch.text))
    elif item := batch.items.filter(outcome=Outcome.WAITING).first():
        try:
            with counting_crashes(str(item)):
                judge(item)
        except SetAsideError as error:
            _conclude(item, UndecidedError(str(error)))
    else:
        finish(batch)
        return False
    return True


def add_items(batch: Import, pages: Iterable[list[jobs.Reading]], first: int = 1) -> None:
    numbers = count(first)
    for page in pages:
        items = [
            ImportItem(
                batch=batch,
                number=next(numbers),
                outcome=Outcome.WAITING if "grid" in reading else Outcome.UNREADABLE,
                **reading,
            )
            for reading in page
        ]
        ImportItem.objects.bulk_create(items, ignore_conflicts=True)


def judge(item: ImportItem) -> None:
    """Give a waiting item its outcome, and store its puzzle if that is new and unique."""
    # The solving is done before the lock, which on SQLite stops every other writer.
    try:
        record = read_record(item.record)
        found = stored_copy(item) or examine(item)
    except (GridError, UndecidedError) as error:
        _conclude(item, error)
    else:
        graded = found.puzzle if isinstance(found, Analysis) else None
        _conclude(item, found, shown_by(item.rules, graded) if graded else None, record)


def finish(batch: Import) -> None:
    Import.objects.filter(pk=batch.pk).update(finished_at=timezone.now())


def tally(batch: Import) -> dict[Outcome, int]:
    """How many items have each outcome, leaving out those that none has."""
    counts = dict(batch.items.order_by().values_list("outcome").annotate(Count("pk")))
    return {outcome: counts[outcome] for outcome in Outcome if outcome in counts}


def awaiting_review(batch: Import) -> QuerySet[Puzzle]:
    return Puzzle.objects.filter(pk__in=batch.items.values("puzzle"), status=PuzzleStatus.PENDING)


def left_out(batch: Import) -> QuerySet[Puzzle]:
    """The import's puzzles that are not in the collection that it named."""
    if not batch.collection_name:
        return Puzzle.objects.none()
    puzzles = Puzzle.objects.filter(pk__in=batch.items.values("puzzle"))
    return puzzles.exclude(collection__name__iexact=batch.collection_name)


def _read(batch: Import, text: bytes) -> None:
    try:
        with counting_crashes(f"Reading import {batch.pk}"):
            add_items(batch, map(jobs.unpack, run_job(jobs.read_text, text, batch.genre)))
    except (UndecidedError, SetAsideError) as error:
        add_items(batch, [[{"detail": str(error)}]], first=batch.items.count() + 1)
    Import.objects.filter(pk=batch.pk).update(text=None, advanced_at=timezone.now())


@transaction.atomic
def _conclude(
    item: ImportItem,
    found: Puzzle | Analysis | GridError | UndecidedError,
    shown: Shown | None = None,
    record: Record | None = None,
) -> None:
    if not ImportItem.objects.select_for_update().filter(pk=item.pk, outcome=Outcome.WAITING):
        return
    if isinstance(found, GridError):
        item.outcome, item.detail = Outcome.UNREADABLE, str(found)
    elif isinstance(found, UndecidedError):
        item.outcome, item.detail = Outcome.UNDECIDED, str(found)
    elif isinstance(found, Puzzle):
        item.outcome, item.puzzle = _meet_copy(item, found, record), found
    elif graded := found.puzzle:
        kind = Kind(Size.of(graded.grid), graded.grading.difficulty)
        details = {"status": PuzzleStatus.LIVE} | _details(item, kind, record)
        details |= history_in(record) if record else {}
        if details["status"] == PuzzleStatus.LIVE and _needs_approval(item.rules, kind):
            details["status"] = PuzzleStatus.PENDING
        item.puzzle, is_new = store_puzzle(item.rules, graded, shown=shown, **details)
        item.outcome = Outcome.ADDED if is_new else _meet_copy(item, item.puzzle, record)
    else:
        item.outcome, item.solutions = flaw_of(found), found.solutions
    item.save()


def _meet_copy(item: ImportItem, puzzle: Puzzle, record: Record | None) -> Outcome:
    """An import takes over a player's own puzzle, and lists again one that lost its collection."""
    copy = Puzzle.objects.filter(pk=puzzle.pk)
    puzzle = copy.select_for_update(no_key=True).get()
    is_listed = puzzle.pool_id or puzzle.collection_id
    if puzzle.source == PuzzleSource.PLAYER:
        changes: dict[str, Any] = _details(item, puzzle.kind, record)
    elif not is_listed and (place := _place(item, puzzle.kind, record)):
        changes = place
    elif is_listed and (collection := _gatherer(item.batch, puzzle, record)):
        moved = move(copy, collection, confirmed=True)
        return Outcome.GATHERED if moved else Outcome.DUPLICATE
    else:
        return Outcome.DUPLICATE
    copy.update(**changes)
    if _needs_approval(item.rules, puzzle.kind):
        # A curator has already chosen a coming daily, and its day would otherwise lose it.
        entering = copy.filter(status=PuzzleStatus.LIVE).exclude(daily__in=Daily.objects.not_over())
        entering.update(status=PuzzleStatus.PENDING, keeps_link=True)
    return Outcome.ADDED


def _needs_approval(genre: Genre, kind: Kind) -> bool:
    """A pool's rule covers every import of its kind, even one that goes to a collection."""
    return Pool.objects.of_kind(genre, kind).filter(needs_approval=True).exists()


def _gatherer(batch: Import, puzzle: Puzzle, record: Record | None) -> Collection | None:
    """An import draws a stored puzzle into its collection, but never out of a named one."""
    if puzzle.collection and puzzle.collection.name != default_name(puzzle.rules):
        return None
    if record and _follows_records(batch):
        return collection_named(**record["collection"]) if "collection" in record else None
    collection = place_for(batch, puzzle.rules, puzzle.kind).get("collection")
    return collection if isinstance(collection, Collection) else None


def _follows_records(batch: Import) -> bool:
    """A collection that the curator names outranks the places that an export gives."""
    return not (batch.collection_name or batch.keep_together)


def _place(item: ImportItem, kind: Kind, record: Record | None) -> dict[str, Pool | Collection]:
    place = place_in(record, item.rules, kind) if record and _follows_records(item.batch) else None
    return place_for(item.batch, item.rules, kind) if place is None else place


def _details(item: ImportItem, kind: Kind, record: Record | None) -> dict[str, Any]:
    return {
        "source": PuzzleSource.IMPORTED,
        "title": item.title,
        "credit": item.credit or item.batch.credit,
        **_place(item, kind, record),
    }


def place_for(batch: Import, genre: Genre, kind: Kind) -> dict[str, Pool | Collection]:
    """The field that puts a puzzle in the offered pool of its kind, or else in a collection."""
    if not batch.keep_together and (pool := Pool.objects.on_offer().of_kind(genre, kind).first()):
        return {"pool": pool}
    return {"collection": collection_named(batch.collection_name or default_name(genre))}


def default_name(genre: Genre) -> str:
    return f"More {genre.title}"
