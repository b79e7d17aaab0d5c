import re
import time
from dataclasses import asdict
from typing import Any

from django.contrib import admin
from django.core.exceptions import BadRequest
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.urls import URLPattern, reverse
from django.views.decorators.http import require_POST

from puzzles.catalog.models import Collection, Puzzle, ShareLink, generator_version
from puzzles.catalog.stock import take_out_of_stock
from puzzles.curation import puzzle_import
from puzzles.curation.admin import puzzle_actions, submissions
from puzzles.curation.admin.filters import GenreFilter, PatternFilter, TechniqueFilter
from puzzles.curation.admin.model_admin import UndeletableAdmin, curator, log_use, whole_number
from puzzles.curation.admin.stale_forms import DeskRequest
from puzzles.curation.confirmation import Question
from puzzles.curation.feedback import open_reports
from puzzles.curation.models import Import, Verification
from puzzles.curation.moderation import review_queue
from puzzles.curation.statistics import statistics_of
from puzzles.curation.submissions import submission_of
from puzzles.engine.board import Cell, Marks, apply_changes
from puzzles.engine.errors import MarksError
from puzzles.engine.hints import hint_title, next_hint, patterns_of
from puzzles.engine.symmetry import grid_fingerprint
from puzzles.engine.validation import blank_marks, validate_marks
from puzzles.formats.entries import Entry
from puzzles.formats.links import read_links, write_url
from puzzles.play.attempts import create_attempt
from puzzles.play.fairness import note_solutions_seen, seal_of
from puzzles.play.models import Mode

REPORTS_SHOWN = 20
LINKS_SHOWN = 20
PATH_SECONDS = 0.2

# A number as the desk writes it, and the code in a share link or a room's invitation to it.
NUMBER = re.compile(r"(?:^(?:puzzle|number|#)|\bno\.?)\s*(\d+)\.?$", re.IGNORECASE)
CODE = re.compile(r"(?:/p/|[?&]puzzle=)([\w-]+)")
CELL = re.compile(r"([0-9]{1,3}),([0-9]{1,3})")


@admin.register(Puzzle)
class PuzzleAdmin(UndeletableAdmin):
    change_list_template = "curation/gallery.html"
    change_form_template = "curation/puzzle.html"
    list_display = ["card"]
    list_display_links = None
    list_filter = [
        GenreFilter,
        "pool",
        "status",
        TechniqueFilter,
        PatternFilter,
        "source",
        "style",
        "collection",
    ]
    search_fields = ["title", "credit"]
    search_help_text = "A number, a share link, a puzz.link or Penpa+ URL, or a title or credit."
    ordering = ["-pk"]
    fields = ["title", "credit", "collection"]
    actions = [
        puzzle_actions.bulk("approve", "Approve"),
        puzzle_actions.bulk("reject", "Reject"),
        puzzle_actions.bulk("retire", "Retire"),
        puzzle_actions.bulk(puzzle_actions.VERIFY, "Re-verify"),
        puzzle_actions.move,
        puzzle_actions.export("url", "Export as URLs"),
        puzzle_actions.export("jsonl", "Export as JSON Lines"),
    ]
    downloads = ("export_url", "export_jsonl")
    arrival_field = "created_at"

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("review/", self.review, "review"),
            self.route("gather/<int:batch_id>/", require_POST(self.gather), "gather"),
            self.route("<int:pk>/decide/", require_POST(self.decide), "decide"),
            self.route("<int:pk>/path/", self.solve_path, "path"),
            self.route("<int:pk>/trial/", require_POST(self.trial), "trial"),
            *super().get_urls(),
        ]

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        term = search_term.strip()
        links = [entry for entry in read_links(term, 1) if isinstance(entry, Entry)]
        prints = [grid_fingerprint(entry.genre, entry.grid) for entry in links]
        number = found[1] if (found := NUMBER.search(term)) else term
        code = found[1] if (found := CODE.search(term)) else term
        players_links = ShareLink.objects.filter(
            Q(code=code) | Q(title__icontains=term) | Q(credit__icontains=term)
        )
        exact = Q(pk=whole_number(number)) | Q(code=code) | Q(fingerprint__in=prints)
        exact |= Q(pk__in=players_links.values("puzzle"))
        by_words, _ = super().get_search_results(request, queryset, term)
        return (by_words | queryset.filter(exact) if term else queryset), False

    @admin.display(description="Select all on this page")
    def card(self, puzzle: Puzzle) -> str:
        return render_to_string("curation/parts/card.html", {"puzzle": puzzle})

    def render_change_form(
        self, request: HttpRequest, context: Any, *args: Any, **kwargs: Any
    ) -> Any:
        puzzle = context["original"]
        context.update(_study(request, puzzle), title=str(puzzle), subtitle=None)
        context["may_change"] = self.has_change_permission(request)
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if obj.collection_id:
            # Anyone can see a collection's puzzle, so it must not be drawn as a daily.
            take_out_of_stock(obj)

    def response_change(self, request: HttpRequest, obj: Any) -> HttpResponse:
        response = super().response_change(request, obj)
        if obj.collection:
            # `obj` was read before it left the stock.
            was_in_stock = obj.drawn_at is None and obj.pool_id is not None
            puzzle_actions.tell_of_collecting(request, obj.collection, int(was_in_stock))
        return response

    def gather(self, request: DeskRequest, batch_id: int) -> HttpResponse:
        """Move the rest of an import's puzzles to the collection that it named."""
        named = Import.objects.defer("text").exclude(collection_name="")
        batch = get_object_or_404(named, pk=batch_id)
        request.way_back = reverse("admin:curation_import_change", args=[batch.pk])
        puzzle_actions.move_to(request, puzzle_import.left_out(batch), batch.collection_name)
        return redirect(request.way_back)

    def review(self, request: DeskRequest) -> HttpResponse:
        """Show the first puzzle of the queue from a given number on, and then start again."""
        queue = review_queue()
        start = whole_number(request.GET.get("from")) or 0
        puzzle = queue.filter(pk__gte=start).first() or queue.first()
        # Declining to see one puzzle's solution skips it.
        later = puzzle and queue.filter(pk__gt=puzzle.pk).values_list("pk", flat=True).first()
        request.way_back = f"?from={later}" if later else reverse("admin:index")
        refusal = "No, skip to the next puzzle" if later else "No, leave the queue"
        request.question = Question("Review this puzzle, and see its solution?", refusal)
        details = _study(request, puzzle) if puzzle else {}
        return self.page(request, "review", "Review queue", waiting=queue.count(), **details)

    def decide(self, request: DeskRequest, pk: int) -> HttpResponse:
        verb = request.POST.get("verb", "")
        if verb not in (*puzzle_actions.DECISIONS, puzzle_actions.VERIFY, *submissions.ANSWERS):
            raise BadRequest
        puzzle = get_object_or_404(Puzzle, pk=pk)
        back = onward = reverse("admin:catalog_puzzle_change", args=[pk])
        if "in_queue" in request.POST:
            queue = reverse("admin:catalog_puzzle_review")
            back, onward = f"{queue}?from={pk}", f"{queue}?from={pk + 1}"
        request.way_back = back
        if verb in submissions.ANSWERS:
            is_done = submissions.answer(request, verb, puzzle)
        else:
            is_done = puzzle_actions.carry_out(request, verb, Puzzle.objects.filter(pk=pk))
        return redirect(onward if is_done and verb != puzzle_actions.VERIFY else back)

    def solve_path(self, request: HttpRequest, pk: int) -> HttpResponse:
        """The next few steps from a position, so that a large board never holds up a request."""
        puzzle = get_object_or_404(Puzzle, pk=pk)
        try:
            marks = validate_marks(
                puzzle.rules, puzzle.clues, request.GET.get("marks", "").split("/")
            )
        except MarksError as error:
            return JsonResponse({"detail": str(error)}, status=400)
        last = CELL.fullmatch(request.GET.get("last", ""))
        if last is None and "last" in request.GET:
            return JsonResponse({"detail": "The last move is written as ROW,COL."}, status=400)
        note_solutions_seen(curator(request), [puzzle])
        steps = _next_steps(puzzle, marks, (int(last[1]), int(last[2])) if last else None)
        return JsonResponse({"steps": steps})

    def trial(self, request: DeskRequest, pk: int) -> HttpResponse:
        """Play a puzzle without counting in its statistics or taking it out of stock."""
        puzzle = get_object_or_404(Puzzle, pk=pk)
        request.way_back = reverse("admin:catalog_puzzle_changelist")
        _show_solution(request, puzzle)
        attempt = create_attempt(
            curator(request), puzzle, Mode.PUZZLE, counted=False, sealed_until=seal_of(puzzle)
        )
        log_use(request, [puzzle], "Began a trial run.")
        return redirect("play", attempt.pk)


def _show_solution(request: HttpRequest, puzzle: Puzzle) -> None:
    puzzle_actions.confirm_seeing(request, Puzzle.objects.filter(pk=puzzle.pk))
    note_solutions_seen(curator(request), [puzzle])


def _study(request: HttpRequest, puzzle: Puzzle) -> dict[str, Any]:
    """All that the desk shows of one puzzle, its solution included."""
    _show_solution(request, puzzle)
    reports = open_reports().filter(puzzle=puzzle).select_related("player").order_by("-pk")
    submission = submission_of(puzzle)
    return {
        "puzzle": puzzle,
        "submission": submission,
        "submission_form": submission and submissions.SubmissionForm.about(submission),
        "collections": Collection.objects.values_list("name", flat=True),
        "blank": blank_marks(puzzle.rules, puzzle.clues),
        "statistics": statistics_of(puzzle),
        "techniques": [t.title for t in puzzle.rules.techniques if t.name in puzzle.techniques],
        "patterns": [p.title for p in patterns_of(puzzle.rules) if p.name in puzzle.patterns],
        "seed_command": _seed_command(puzzle),
        "current_version": generator_version(puzzle.rules, puzzle.style),
        "reports": reports[:REPORTS_SHOWN],
        "links": puzzle.links.order_by("-pk")[:LINKS_SHOWN],
        "verification": Verification.objects.filter(puzzle=puzzle).first(),
        "outside_url": write_url(puzzle.rules, puzzle.clues),
    }


def _seed_command(puzzle: Puzzle) -> str:
    flags = {
        "size": puzzle.size,
        "difficulty": puzzle.difficulty,
        "style": puzzle.style,
        "technique": puzzle.seed_technique,
        "seed": puzzle.seed,
    }
    given = " ".join(f"--{name} {value}" for name, value in flags.items() if value)
    switches = "".join(f" --{name}" for name in puzzle.seed_options or ())
    return f"shakaserver generate {puzzle.genre} {given}{switches}"


def _next_steps(puzzle: Puzzle, marks: Marks, last: Cell | None) -> list[dict[str, Any]]:
    deadline, steps = time.monotonic() + PATH_SECONDS, []
    grade = puzzle.kind.difficulty
    while hint := next_hint(puzzle.rules, puzzle.clues, puzzle.answer, marks, None, last, grade):
        steps.append({**asdict(hint), "title": hint_title(puzzle.rules, hint)})
        marks, last = apply_changes(marks, [(*hint.cell, hint.mark)]), hint.cell
        if time.monotonic() >= deadline:
            break
    return steps
