from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from puzzles.catalog.models import Collection
from puzzles.curation import puzzle_import, tasks
from puzzles.curation.admin.model_admin import DeskAdmin, curator, whole_number
from puzzles.curation.models import Import, ImportItem, Outcome
from puzzles.formats.decoding import MAX_BYTES
from puzzles.formats.entries import MAX_CREDIT, plain_text
from puzzles.formats.sources import MAX_NAME
from puzzles.genres import all_genres
from shakaserver.lib.heartbeat import worker_is_alive
from shakaserver.lib.task_queue import enqueue

ITEMS_PER_PAGE = 30
MAX_MEGABYTES = MAX_BYTES // 1024**2


def _genre_choices() -> list[tuple[str, str]]:
    return [("", "Each puzzle names its own"), *((g.name, g.title) for g in all_genres())]


class ImportForm(forms.Form):
    text = forms.CharField(
        label="Paste puzzles",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 9, "spellcheck": "false"}),
        help_text="puzz.link or Penpa+ URLs, pzprv3, text grids, CSV or JSON.",
    )
    file = forms.FileField(
        label="Or upload a file", required=False, help_text=f"Up to {MAX_MEGABYTES} MB."
    )
    genre = forms.ChoiceField(
        choices=_genre_choices, required=False, help_text="For grids that do not say what they are."
    )
    credit = forms.CharField(
        max_length=MAX_CREDIT,
        required=False,
        help_text="Shown to players, for puzzles that carry no credit of their own.",
    )
    collection_name = forms.CharField(
        label="Collection",
        max_length=MAX_NAME,
        required=False,
        widget=forms.TextInput({"list": "collections"}),
        help_text="New or existing. Without the box below, it takes only puzzles that fit no pool.",
    )
    keep_together = forms.BooleanField(
        label="Put every puzzle in the collection, even those that fit a pool", required=False
    )

    def clean(self) -> None:
        text, file = self.cleaned_data.get("text", ""), self.cleaned_data.get("file")
        if not self.errors and bool(text.strip()) == bool(file):
            raise forms.ValidationError("Either paste puzzles or upload a file.")
        # Browsers send each line ending as two bytes.
        self.data_to_read = file.read() if file else text.replace("\r\n", "\n").encode()
        if len(self.data_to_read) > MAX_BYTES:
            raise forms.ValidationError(f"That is over {MAX_MEGABYTES} MB: split it into parts.")

    def save(self, request: HttpRequest) -> Import:
        wish = self.cleaned_data
        return Import.objects.create(
            name=plain_text(wish["file"].name, MAX_NAME) if wish["file"] else "Pasted text",
            text=self.data_to_read,
            genre=wish["genre"],
            credit=plain_text(wish["credit"], MAX_CREDIT),
            collection_name=plain_text(wish["collection_name"], MAX_NAME),
            keep_together=wish["keep_together"],
            curator=curator(request),
        )


@admin.register(Import)
class ImportAdmin(DeskAdmin):
    intro = "Each paste or upload, with a report on every puzzle in it."
    list_display = ["name", "created_at", "curator", "entries", "added", "finished"]
    list_select_related = ["curator"]
    ordering = ["-pk"]
    arrival_field = "created_at"

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("curation.add_import")

    def has_change_permission(self, request: HttpRequest, obj: Import | None = None) -> bool:
        return False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Import]:
        items = ImportItem.objects.filter(batch=OuterRef("pk")).order_by().values("batch")
        counts = items.annotate(n=Count("*")).values("n")
        return Import.objects.defer("text").annotate(
            entry_count=Subquery(counts), added_count=Subquery(counts.filter(outcome=Outcome.ADDED))
        )

    def entries(self, batch: Any) -> int:
        return batch.entry_count or 0

    def added(self, batch: Any) -> int:
        return batch.added_count or 0

    @admin.display(boolean=True)
    def finished(self, batch: Import) -> bool:
        return batch.finished_at is not None

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django's summary would load and list every item."""
        names = [f"The report on {batch}. Puzzles that it has added stay." for batch in objs]
        return names, {"imports": len(names)}, set(), []

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
        if not form.is_valid():
            names = Collection.objects.values_list("name", flat=True)
            return self.page(request, "import_form", "Import puzzles", form=form, collections=names)
        batch = form.save(request)
        self.log_addition(request, batch, "Started.")
        enqueue(tasks.run_import.delay, batch.pk)
        return redirect("admin:curation_import_change", batch.pk)

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> Any:
        self.require_rights(request)
        batch = get_object_or_404(Import.objects.defer("text"), pk=whole_number(object_id))
        tally = puzzle_import.tally(batch)
        total, waiting = sum(tally.values()), tally.pop(Outcome.WAITING, 0)
        shown = next((outcome for outcome in tally if outcome == request.GET.get("outcome")), None)
        items = batch.items.filter(outcome__in=[shown] if shown else list(tally))
        pages = Paginator(items.select_related("puzzle__collection"), ITEMS_PER_PAGE)
        return self.page(
            request,
            "import_report",
            f"Import: {batch}",
            batch=batch,
            tally=tally,
            total=total,
            done=total - waiting,
            shown=shown,
            items=pages.get_page(request.GET.get("page")),
            left_out=puzzle_import.left_out(batch).count() if batch.finished_at else 0,
            awaiting=puzzle_import.awaiting_review(batch).count(),
            may_gather=self.has_decide_permission(request),
            worker_is_alive=worker_is_alive(),
            may_delete=self.has_delete_permission(request),
        )
