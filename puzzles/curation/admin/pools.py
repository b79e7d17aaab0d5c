from collections.abc import Callable
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern

from puzzles.catalog.models import (
    BIG_TARGET,
    DEFAULT_TARGET,
    STYLE_CHOICES,
    Pool,
    Puzzle,
    PuzzleStatus,
)
from puzzles.catalog.tasks import top_up_pools
from puzzles.curation import pool_range
from puzzles.curation.admin.fields import GenreField, GradeField, SizeField
from puzzles.curation.admin.model_admin import DeskForm, UndeletableAdmin, log, log_use
from puzzles.curation.errors import RefusedError
from puzzles.curation.pool_gauges import fill_now, gauge_tables, read_gauges, with_recent_starts
from puzzles.engine.guide import Kind
from puzzles.engine.words import counted
from shakaserver.lib.heartbeat import worker_is_alive
from shakaserver.lib.task_queue import enqueue

MAX_TARGET = 10_000

SWITCHES = {
    "pause": ({"paused": True}, "Paused"),
    "resume": ({"paused": False}, "Resumed"),
    "require_approval": ({"needs_approval": True}, "Required approval for"),
    "drop_approval": ({"needs_approval": False}, "Stopped requiring approval for"),
    "composed": ({"style": "composed", "plain_until": None}, "Chose composed boards for"),
    "plain": ({"style": "plain"}, "Chose plain boards for"),
}
RANGE_CHANGES = {
    "offer": (pool_range.offer, "Offered"),
    "withdraw": (pool_range.withdraw, "Stopped offering"),
    "retire": (pool_range.retire, "Retired"),
}


class NewPoolForm(forms.Form):
    genre = GenreField()
    size = SizeField(help_text="Rows by columns, such as 12x12.")
    difficulty = GradeField()
    target = forms.IntegerField(
        min_value=0,
        max_value=MAX_TARGET,
        required=False,
        help_text=f"By default {DEFAULT_TARGET}, or {BIG_TARGET} for a big board.",
    )
    offered = forms.BooleanField(
        label="Offer it in free play and rooms", required=False, initial=True
    )

    def save(self) -> Pool:
        wish = self.cleaned_data
        genre, kind = wish["genre"], Kind(wish["size"], wish["difficulty"])
        pool_range.ensure_can_generate(genre, kind)
        return pool_range.add(genre, kind, offered=wish["offered"], target=wish["target"])


class PoolForm(DeskForm):
    target = forms.IntegerField(
        min_value=0, max_value=MAX_TARGET, help_text=Pool._meta.get_field("target").help_text
    )
    style = forms.ChoiceField(
        choices=lambda: [("", f"the site’s default ({settings.POOL_STYLE})"), *STYLE_CHOICES],
        required=False,
        help_text=Pool._meta.get_field("style").help_text,
    )


class OrderForm(forms.Form):
    """What to do to the pools that are ticked on the dashboard."""

    pools = forms.ModelMultipleChoiceField(
        Pool.objects.with_stock(), error_messages={"required": "Tick at least one pool first."}
    )
    order = forms.ChoiceField(
        choices=[(name, name) for name in ("fill", "target", *SWITCHES, *RANGE_CHANGES)]
    )
    target = forms.IntegerField(min_value=0, max_value=MAX_TARGET, required=False)

    def clean(self) -> None:
        self.errors.pop("target", None)
        if self.cleaned_data.get("order") == "target" and self.cleaned_data.get("target") is None:
            raise forms.ValidationError(f"A target is a whole number from 0 to {MAX_TARGET:,}.")


@admin.register(Pool)
class PoolAdmin(UndeletableAdmin):
    form = PoolForm
    fields = ["target", "style", "paused", "needs_approval"]
    change_form_template = "curation/pool.html"

    def get_urls(self) -> list[URLPattern]:
        return [self.route("new/", self.new, "new"), *super().get_urls()]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Pool]:
        return Pool.objects.with_stock()

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        self.require_rights(request)
        if request.method == "POST":
            self.take_order(request, OrderForm(request.POST))
            return redirect("admin:catalog_pool_changelist")
        gauges = with_recent_starts(read_gauges())
        return self.page(
            request,
            "pools",
            "Pools",
            tables=gauge_tables(gauges),
            retired=Pool.objects.filter(retired=True),
            is_growing=any(gauge.is_growing for gauge in gauges),
            worker_is_alive=worker_is_alive(),
        )

    def new(self, request: HttpRequest) -> HttpResponse:
        form = NewPoolForm(request.POST if request.method == "POST" else None)
        try:
            pool = form.save() if form.is_valid() else None
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
            pool = None
        if pool is None:
            return self.page(request, "new_pool", "Add a pool", form=form)
        self.log_addition(request, pool, "Added this pool.")
        enqueue(top_up_pools.delay)
        messages.success(request, f"Added the pool {pool}.")
        return redirect("admin:catalog_pool_changelist")

    def render_change_form(
        self, request: HttpRequest, context: Any, *args: Any, **kwargs: Any
    ) -> Any:
        pool = context["original"]
        [gauge] = with_recent_starts(read_gauges(Pool.objects.filter(pk=pool.pk)))
        context.update(title=str(pool), subtitle=None, gauge=gauge)
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        enqueue(top_up_pools.delay)

    def take_order(self, request: HttpRequest, form: OrderForm) -> None:
        if not form.is_valid():
            messages.error(request, str(next(iter(form.errors.values()))[0]))
            return
        pools, order = list(form.cleaned_data["pools"]), form.cleaned_data["order"]
        if order == "fill":
            self.fill(request, pools)
        elif order == "target":
            target = form.cleaned_data["target"]
            self.change(request, pools, {"target": target}, f"Set a target of {target} for")
        elif order in RANGE_CHANGES:
            self.change_range(request, pools, *RANGE_CHANGES[order])
        else:
            self.change(request, pools, *SWITCHES[order])
        pending = Puzzle.objects.filter(pool__in=pools, status=PuzzleStatus.PENDING)
        if order == "drop_approval" and (waiting := pending.count()):
            messages.info(request, f"Still awaiting review: {counted(waiting, 'puzzle')}.")

    def change(self, request: HttpRequest, pools: list[Pool], changes: Any, done: str) -> None:
        Pool.objects.filter(pk__in=[pool.pk for pool in pools]).update(**changes)
        self.announce(request, pools, done)

    def change_range(
        self,
        request: HttpRequest,
        pools: list[Pool],
        change: Callable[[list[Pool]], None],
        done: str,
    ) -> None:
        try:
            change(pools)
        except RefusedError as refusal:
            messages.error(request, str(refusal))
        else:
            self.announce(request, pools, done)

    def announce(self, request: HttpRequest, pools: list[Pool], done: str) -> None:
        enqueue(top_up_pools.delay)
        log(request, pools, f"{done} this pool.")
        messages.success(request, f"{done} {counted(len(pools), 'pool')}.")

    def fill(self, request: HttpRequest, pools: list[Pool]) -> None:
        hurried = [pool for pool in pools if fill_now(pool)]
        log_use(request, hurried, "Asked to fill this pool now.")
        if hurried:
            messages.success(request, f"Filling {counted(len(hurried), 'pool')} first.")
        if passed := len(pools) - len(hurried):
            messages.warning(request, f"Passed over {counted(passed, 'pool')}: paused or full.")
