from collections.abc import Callable, Iterable
from functools import partial, wraps
from typing import Any, cast

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import PermissionDenied
from django.core.signing import BadSignature
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse

from accounts.models import User
from puzzles.curation.admin.stale_forms import (
    CONFIRMED,
    VISIT,
    DeskRequest,
    PageVisit,
    confirm_changes,
    once,
    shown_at,
)
from puzzles.curation.confirmation import Question
from puzzles.curation.errors import UnconfirmedError
from puzzles.engine.words import counted

# A flag for the log, after Django's three. Such an entry leaves nobody's page out of date.
USE = 4

View = Callable[..., HttpResponse]


class DeskForm(forms.ModelForm):  # type: ignore[type-arg]
    """A form whose `changed_data` is what the curator changed, even if the row has moved on."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.show_hidden_initial = not self.is_bound or VISIT in self.data


class DeskAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Rows that the service makes, so nobody adds one by hand."""

    form = DeskForm
    change_list_template = "curation/list.html"
    heading = ""
    intro = ""
    arrival_field = ""
    """When a row joined the list, so that "Select all" leaves out those that came later."""
    downloads: tuple[str, ...] = ()
    """Actions that answer with a file, and so run again when their form is sent again."""

    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    list_per_page = 48
    list_max_show_all = 0

    @property
    def urls(self) -> list[URLPattern]:
        return [
            URLPattern(url.pattern, self.guard(url.callback), url.default_args, url.name)
            for url in self.get_urls()
        ]

    def guard(self, view: View) -> View:
        """Carry out a view's forms once each, and put its warnings to the curator."""

        @wraps(view)
        def guarded(request: DeskRequest, **kwargs: Any) -> HttpResponse:
            writes = request.method == "POST"
            listing = reverse(f"admin:{self.opts.app_label}_{self.opts.model_name}_changelist")
            request.way_back = request.get_full_path() if writes else listing
            request.question = Question()
            try:
                request.visit = PageVisit.posted(request) or PageVisit.now()
            except BadSignature:
                messages.error(request, "That page is too old to act on, so nothing was done.")
                return redirect(listing)
            try:
                if writes and request.POST.get("action") not in self.downloads:
                    return once(request, partial(view, request, **kwargs))
                return view(request, **kwargs)
            except UnconfirmedError as warning:
                return self.ask(request, warning)

        return self.admin_site.admin_view(guarded)

    def response_action(self, request: HttpRequest, queryset: QuerySet[Any]) -> Any:
        if self.arrival_field:
            queryset = queryset.filter(**{f"{self.arrival_field}__lte": shown_at(request)})
        return super().response_action(request, queryset)

    def log_change(self, request: HttpRequest, obj: Model, message: Any) -> LogEntry:
        confirm_changes(request, [obj])
        return super().log_change(request, obj, message)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_decide_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("catalog.change_puzzle")

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        title = self.heading or str(self.opts.verbose_name_plural).capitalize()
        return super().changelist_view(request, {"title": title, "intro": self.intro})

    def save_model(self, request: HttpRequest, obj: Model, form: Any, change: bool) -> None:
        # Workers write to the same rows, so only what the form changed is saved.
        obj.save(update_fields=form.changed_data if change else None)

    def route(self, pattern: str, view: View, name: str) -> URLPattern:
        """A page that takes the right to view to read it, and the right to change to post to it."""

        def checked(request: HttpRequest, **kwargs: Any) -> HttpResponse:
            self.require_rights(request)
            return view(request, **kwargs)

        full_name = f"{self.opts.app_label}_{self.opts.model_name}_{name}"
        return path(pattern, checked, name=full_name)

    def require_rights(self, request: HttpRequest) -> None:
        writes = request.method == "POST"
        if not (self.has_change_permission if writes else self.has_view_permission)(request):
            raise PermissionDenied

    def page(self, request: HttpRequest, template: str, title: str, **context: Any) -> HttpResponse:
        request.current_app = self.admin_site.name
        common = {
            "title": title,
            "opts": self.opts,
            "may_change": self.has_change_permission(request),
        }
        everything = self.admin_site.each_context(request) | common | context
        return TemplateResponse(request, f"curation/{template}.html", everything)

    def ask(self, request: DeskRequest, warning: UnconfirmedError) -> HttpResponse:
        """Show what a request would cost, with a button that sends it again."""
        sent = request.POST if request.method == "POST" else request.GET
        return self.page(
            request,
            "confirm",
            request.question.title,
            harms=warning.args,
            keys=[*sent.get(CONFIRMED, "").split(), *(harm.key for harm in warning.args)],
            fields=fields_of(request, but=CONFIRMED),
        )


class UndeletableAdmin(DeskAdmin):
    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False


class ListAdmin(DeskAdmin):
    """Rows that are acted on from their list, and have no form."""

    list_display_links = None

    def change_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return redirect(f"admin:{self.opts.app_label}_{self.opts.model_name}_changelist")


def curator(request: HttpRequest) -> User:
    return cast(User, request.user)


def fields_of(request: HttpRequest, but: str) -> list[tuple[str, str]]:
    """What a request sent, for a form that sends it again."""
    sent = request.POST if request.method == "POST" else request.GET
    return [(name, value) for name in sent if name != but for value in sent.getlist(name)]


def log(request: HttpRequest, objects: Iterable[Model], message: str) -> None:
    """Log a change. Every change comes here, so this is where a stale page is caught."""
    objects = list(objects)
    confirm_changes(request, objects)
    LogEntry.objects.log_actions(curator(request).pk, cast(Any, objects), CHANGE, message)


def log_use(request: HttpRequest, objects: Iterable[Model], message: str) -> None:
    """Log something that left the objects as they were."""
    LogEntry.objects.log_actions(curator(request).pk, cast(Any, objects), USE, message)


def log_general(request: HttpRequest, model: type[Model], message: str) -> None:
    """Log what was done to a whole list."""
    LogEntry.objects.create(
        user=curator(request),
        content_type=ContentType.objects.get_for_model(model),
        object_repr=str(model._meta.verbose_name_plural).capitalize(),
        action_flag=USE,
        change_message=message,
    )


def apply_where_it_fits(
    request: HttpRequest,
    rows: QuerySet[Any],
    fits: Q,
    change: Callable[[Any], int],
    done: str,
    why_not: str,
) -> None:
    """Change the rows that an action fits, log those alone, and account for the others."""
    asked, fitting, noun = rows.count(), list(rows.filter(fits)), str(rows.model._meta.model_name)
    change(rows.filter(fits))
    log(request, fitting, f"{done}.")
    if fitting:
        messages.success(request, f"{done} {counted(len(fitting), noun)}.")
    if passed := asked - len(fitting):
        messages.warning(request, f"Passed over {counted(passed, noun)}: {why_not}.")


def whole_number(text: str | None) -> int | None:
    """A number from a form or an address, if it is one that the database can compare."""
    text = (text or "").strip()
    return int(text) if text.isdecimal() and len(text) <= 18 else None
