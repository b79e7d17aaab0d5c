"""What a curator can do to puzzles, wherever on the desk they were chosen."""

from collections.abc import Callable, Iterator
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from puzzles.catalog.models import Collection, Daily, Puzzle, PuzzleStatus
from puzzles.curation import collections, moderation, tasks
from puzzles.curation.admin.model_admin import DeskAdmin, curator, fields_of, log, log_use
from puzzles.curation.admin.stale_forms import confirmed, shown_at
from puzzles.curation.confirmation import confirm
from puzzles.curation.puzzle_export import export_lines, for_export
from puzzles.curation.verification import request_verification
from puzzles.engine.words import counted
from puzzles.formats.entries import plain_text
from puzzles.formats.sources import MAX_NAME
from puzzles.play.fairness import note_solutions_seen
from shakaserver.lib.downloads import download, pages
from shakaserver.lib.task_queue import enqueue

DECISIONS = {
    "approve": moderation.APPROVE,
    "keep": moderation.KEEP,
    "reject": moderation.REJECT,
    "retire": moderation.RETIRE,
}
VERIFY = "verify"
PASSED_NAMED = 10
EXTENSIONS = {"url": "txt", "jsonl": "jsonl"}

Action = Callable[[DeskAdmin, HttpRequest, QuerySet[Any]], HttpResponseBase | None]


class MoveForm(forms.Form):
    collection_name = forms.CharField(
        label="Collection",
        max_length=MAX_NAME,
        widget=forms.TextInput({"list": "collections", "autofocus": True}),
        help_text="New or existing. Players can browse it, so its puzzles leave the stock.",
    )

    def clean_collection_name(self) -> str:
        if name := plain_text(self.cleaned_data["collection_name"], MAX_NAME):
            return name
        raise forms.ValidationError("Give the collection a name.")


def carry_out(request: HttpRequest, verb: str, puzzles: QuerySet[Puzzle]) -> bool:
    """Do it, log it and say so. Return False if it fitted none of the puzzles."""
    if verb == VERIFY:
        return _verify(request, list(puzzles.defer("grid", "solution")))
    decision, asked = DECISIONS[verb], set(puzzles.values_list("pk", flat=True))
    effects = moderation.decide(decision, puzzles, confirmed(request), shown_at(request))
    log(request, effects.puzzles, f"{decision.past}.")
    for daily in effects.dailies:
        log(request, [daily], _fate_of(daily))
    if effects.puzzles:
        done = [f"{decision.past} {_named(effects.puzzles)}.", *map(_fate_of, effects.dailies)]
        if effects.reports_closed:
            done.append(f"Closed {counted(effects.reports_closed, 'report')}.")
        messages.success(request, " ".join(done))
    if effects.reports_left:
        left = counted(effects.reports_left, "report")
        messages.warning(request, f"Left open {left} that came after you opened the page.")
    if passed := sorted(asked - {puzzle.pk for puzzle in effects.puzzles}):
        messages.warning(request, _account_for(passed, decision))
    return bool(effects.puzzles)


def bulk(verb: str, label: str, path: str = "pk") -> Action:
    """An admin action. `path` leads from the listed rows to their puzzles."""

    @admin.action(description=label, permissions=["decide"])
    def action(desk: DeskAdmin, request: HttpRequest, rows: QuerySet[Any]) -> None:
        carry_out(request, verb, Puzzle.objects.filter(pk__in=rows.values(path)))

    action.__name__ = verb
    return action


@admin.action(description="Move to a collection", permissions=["decide"])
def move(desk: DeskAdmin, request: HttpRequest, rows: QuerySet[Puzzle]) -> HttpResponse | None:
    form = MoveForm(request.POST if "collection_name" in request.POST else None)
    if form.is_valid():
        move_to(request, rows, form.cleaned_data["collection_name"])
        return None
    return desk.page(
        request,
        "move",
        f"Move {counted(rows.count(), 'puzzle')}",
        form=form,
        fields=fields_of(request, but="collection_name"),
        collections=Collection.objects.values_list("name", flat=True),
    )


def move_to(request: HttpRequest, puzzles: QuerySet[Puzzle], name: str) -> None:
    asked, in_stock = puzzles.count(), puzzles.filter(drawn_at=None).exclude(pool=None).count()
    collection = collections.collection_named(name)
    moved = collections.move(puzzles, collection, confirmed(request))
    log(request, moved, f"Moved to “{collection}”.")
    if moved:
        messages.success(request, f"Moved {_named(moved)} to “{collection}”.")
    if passed := asked - len(moved):
        messages.warning(request, f"Passed over {counted(passed, 'puzzle')} already there.")
    tell_of_collecting(request, collection, in_stock)


def tell_of_collecting(request: HttpRequest, collection: Collection, from_stock: int) -> None:
    """Say what else follows from putting puzzles in a collection."""
    if from_stock:
        messages.info(request, f"That took {counted(from_stock, 'puzzle')} out of stock.")
    if hidden := collection.puzzles.count() - collection.puzzles.servable().count():
        messages.info(
            request,
            f"Players do not see {counted(hidden, 'puzzle')} of “{collection}”: "
            "awaiting review, withdrawn, or kept secret for a daily or a race.",
        )


def confirm_seeing(request: HttpRequest, puzzles: QuerySet[Puzzle]) -> None:
    """Call before showing solutions, which may cost the curator a rank."""
    confirm(moderation.harms_of_seeing(curator(request), puzzles), confirmed(request))


def export(form: str, label: str) -> Action:
    @admin.action(description=label, permissions=["view"])
    def action(desk: DeskAdmin, request: HttpRequest, rows: QuerySet[Any]) -> HttpResponseBase:
        def lines() -> Iterator[str]:
            for page in pages(for_export(Puzzle.objects.filter(pk__in=rows.values("pk")))):
                note_solutions_seen(curator(request), page)
                log_use(request, page, "Exported.")
                yield from export_lines(page, form)

        confirm_seeing(request, rows)
        return download(lines(), f"puzzles.{EXTENSIONS[form]}", "text/plain; charset=utf-8")

    action.__name__ = f"export_{form}"
    return action


def _verify(request: HttpRequest, puzzles: list[Puzzle]) -> bool:
    request_verification(puzzles)
    enqueue(tasks.verify_puzzles.delay)
    log_use(request, puzzles, "Asked to verify again.")
    messages.success(request, f"Verifying {_named(puzzles)}. A broken one joins the review queue.")
    return bool(puzzles)


def _account_for(passed: list[int], decision: moderation.Decision) -> str:
    """Name the puzzles that a decision did not fit, each with the reason."""
    named = Puzzle.objects.filter(pk__in=passed[:PASSED_NAMED]).order_by("pk")
    lines = [
        f"Puzzle {pk} was not {decision.past.lower()}: it {moderation.obstacle(decision, status)}."
        for pk, status in named.values_list("pk", "status")
    ]
    if len(passed) > PASSED_NAMED:
        lines.append(f"Passed over {len(passed) - PASSED_NAMED:,} more.")
    return " ".join(lines)


def _fate_of(daily: Daily) -> str:
    if daily.puzzle.status == PuzzleStatus.LIVE:
        return f"The {daily} is now puzzle {daily.puzzle_id}, unpinned."
    return f"The {daily} is empty until its pool has an approved puzzle."


def _named(puzzles: list[Puzzle]) -> str:
    return f"puzzle {puzzles[0].pk}" if len(puzzles) == 1 else counted(len(puzzles), "puzzle")
