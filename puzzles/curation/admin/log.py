from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from puzzles.curation.admin.model_admin import (
    ListAdmin,
    UndeletableAdmin,
)
from puzzles.curation.curators import RIGHTS
from puzzles.curation.models import Action


@admin.register(Action)
class ActionAdmin(ListAdmin, UndeletableAdmin):
    heading = "Log"
    intro = "Everything that has been done at the desk."
    list_display = ["action_time", "user", "subject", "what"]
    list_select_related = ["user", "content_type"]
    search_fields = ["object_repr", "change_message"]
    ordering = ["-pk"]
    sortable_by = ()

    def has_change_permission(self, request: HttpRequest, obj: Action | None = None) -> bool:
        return False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Action]:
        """What is done to accounts is none of a curator's business."""
        return super().get_queryset(request).filter(content_type__app_label__in=list(RIGHTS))

    def subject(self, action: Action) -> str:
        url = None if action.is_deletion() else action.get_admin_url()
        name = action.object_repr
        return format_html('<a href="{}">{}</a>', url, name) if url else name

    def what(self, action: Action) -> str:
        return action.get_change_message() or f"{action.get_action_flag_display()}."
