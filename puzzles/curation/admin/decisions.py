"""What a curator can do to puzzles, wherever on the desk they were chosen."""

from collections.abc import Callable
from itertools import islice
from typing import Any

from django.contrib import admin, messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from puzzles.catalog.models import Puzzle
from puzzles.catalog.queueing import enqueue
from puzzles.curation import reviewing, tasks
from puzzles.curation.admin.base import DeskAdmin, curator, is_confirmed, log
from puzzles.curation.errors import UnconfirmedError
from puzzles.curation.exporting import export_lines
from puzzles.curation.verifying import request_verification
from puzzles.engine.words import counted
from puzzles.play.fairness import note_solutions_seen

DECISIONS = {"approve": reviewing.APPROVE, "reject": reviewing.REJECT, "retire": reviewing.RETIRE}
VERIFY = "verify"
EXPORT_CHUNK = 500
EXTENSIONS = {"url": "txt", "jsonl": "jsonl"}

Action = Callable[[DeskAdmin, HttpRequest, QuerySet[Any]], HttpResponse | None]


@transaction.atomic
def carry_out(request: HttpRequest, verb: str, puzzles: QuerySet[Puzzle]) -> bool:
    """Do it, log it and say so. Return False if it fitted none of the puzzles."""
    if verb == VERIFY:
        return _verify(request, list(puzzles.defer("grid", "solution")))
    decision, asked = DECISIONS[verb], puzzles.count()
    decided = reviewing.decide(decision, puzzles, is_confirmed(request))
    log(request, decided, f"{decision.past}.")
    if decided:
        messages.success(request, f"{decision.past} {_named(decided)}.")
    if passed := asked - len(decided):
        messages.warning(request, f"Passed over {counted(passed, 'puzzle')}. {decision.limit}")
    return bool(decided)


def bulk(verb: str, label: str, path: str = "pk") -> Action:
    """An admin action. `path` leads from the listed rows to their puzzles."""

    @admin.action(description=label, permissions=["decide"])
    def action(desk: DeskAdmin, request: HttpRequest, rows: QuerySet[Any]) -> HttpResponse | None:
        try:
            carry_out(request, verb, Puzzle.objects.filter(pk__in=rows.values(path)))
        except UnconfirmedError as harm:
            return desk.ask(request, harm, back=request.get_full_path())
        return None

    action.__name__ = verb
    return action


def export(form: str, label: str) -> Action:
    @admin.action(description=label, permissions=["view"])
    def action(desk: DeskAdmin, request: HttpRequest, rows: QuerySet[Any]) -> HttpResponse:
        response = HttpResponse(content_type="text/plain; charset=utf-8")
        response["Content-Disposition"] = f'attachment; filename="puzzles.{EXTENSIONS[form]}"'
        ids = iter(list(rows.order_by("pk").values_list("pk", flat=True)))
        while chunk := list(
            Puzzle.objects.filter(pk__in=[*islice(ids, EXPORT_CHUNK)]).order_by("pk")
        ):
            note_solutions_seen(curator(request), chunk)
            log(request, chunk, "Exported.")
            response.write("".join(export_lines(chunk, form)))
        return response

    action.__name__ = f"export_{form}"
    return action


def _verify(request: HttpRequest, puzzles: list[Puzzle]) -> bool:
    request_verification(puzzles)
    enqueue(tasks.verify_puzzles.delay)
    log(request, puzzles, "Asked to verify again.")
    messages.success(request, f"Verifying {_named(puzzles)}. A broken one joins the review queue.")
    return bool(puzzles)


def _named(puzzles: list[Puzzle]) -> str:
    return f"puzzle {puzzles[0].pk}" if len(puzzles) == 1 else counted(len(puzzles), "puzzle")
