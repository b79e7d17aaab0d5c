from typing import Any

from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from puzzles.catalog.models import Collection, ShareLink
from puzzles.curation.admin.model_admin import DeskAdmin, UndeletableAdmin
from puzzles.engine.words import counted


@admin.register(Collection)
class CollectionAdmin(DeskAdmin):
    intro = "Sets that players browse. Fill one by importing, or from the gallery."
    list_display = ["name", "slug", "contents"]
    prepopulated_fields = {"slug": ["name"]}
    search_fields = ["name"]
    ordering = ["name"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("catalog.add_collection")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Collection]:
        return Collection.objects.annotate(size=Count("puzzles"))

    def view_on_site(self, collection: Collection) -> str:
        return reverse("collection", args=[collection.slug])

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        names = [f"{each}. Its puzzles stay, and so do their share links." for each in objs]
        return names, {"collections": len(names)}, set(), []

    def contents(self, collection: Any) -> str:
        gallery = reverse("admin:catalog_puzzle_changelist")
        link = '<a href="{}?collection__id__exact={}">{}</a>'
        return format_html(link, gallery, collection.pk, counted(collection.size, "puzzle"))


@admin.register(ShareLink)
class ShareLinkAdmin(UndeletableAdmin):
    intro = "The titles and credits that players brought. Each shows only on its own link."
    list_display = ["code", "title", "credit", "puzzle_id"]
    search_fields = ["=code", "title", "credit"]
    ordering = ["-pk"]
