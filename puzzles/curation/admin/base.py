from collections.abc import Callable, Iterable
from typing import Any, cast

from django.contrib import admin
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import PermissionDenied
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, path

from accounts.models import User
from puzzles.curation.errors import UnconfirmedError

CONFIRMED = "confirmed"


class DeskAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Rows that the service makes, so nobody adds one by hand."""

    change_list_template = "curation/list.html"
    heading = ""
    intro = ""

    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    list_per_page = 48
    list_max_show_all = 0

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

    def route(self, pattern: str, view: Callable[..., HttpResponse], name: str) -> URLPattern:
        """A page that takes the right to view to read it, and the right to change to post to it."""

        def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
            self.require_rights(request)
            return view(request, **kwargs)

        full_name = f"{self.opts.app_label}_{self.opts.model_name}_{name}"
        return path(pattern, self.admin_site.admin_view(guarded), name=full_name)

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

    def ask(self, request: HttpRequest, harm: UnconfirmedError, back: str) -> HttpResponse:
        """Show what a request would do to players, with a button that sends it again."""
        fields = [(name, value) for name in request.POST for value in request.POST.getlist(name)]
        return self.page(request, "confirm", "Are you sure?", harm=harm, fields=fields, back=back)


class UndeletableAdmin(DeskAdmin):
    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False


def curator(request: HttpRequest) -> User:
    return cast(User, request.user)


def is_confirmed(request: HttpRequest) -> bool:
    return CONFIRMED in request.POST


def log(request: HttpRequest, objects: Iterable[Model], message: str) -> None:
    LogEntry.objects.log_actions(curator(request).pk, cast(Any, objects), CHANGE, message)


def log_general(request: HttpRequest, model: type[Model], message: str) -> None:
    """Log what was done to a whole list."""
    LogEntry.objects.create(
        user=curator(request),
        content_type=ContentType.objects.get_for_model(model),
        object_repr=str(model._meta.verbose_name_plural).capitalize(),
        action_flag=CHANGE,
        change_message=message,
    )


def whole_number(text: str | None) -> int | None:
    """A number from a form or an address, if it is one that the database can compare."""
    text = (text or "").strip()
    return int(text) if text.isdecimal() and len(text) <= 18 else None
