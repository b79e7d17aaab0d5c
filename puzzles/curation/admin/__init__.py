"""The curators' desk, built on the default admin site."""

from django.contrib import admin

from puzzles.curation.admin import (
    collections,
    dailies,
    imports,
    log,
    pools,
    puzzles,
    reports,
    results,
)

__all__ = ["collections", "dailies", "imports", "log", "pools", "puzzles", "reports", "results"]

admin.site.site_header = admin.site.site_title = "Shaka desk"
admin.site.index_title = "Overview"
admin.site.enable_nav_sidebar = False
