"""Tags and filters for the curators' desk."""

import json
from typing import Any

from django import template
from django.template import Context
from django.urls import reverse

from puzzles.catalog.clock import today
from puzzles.catalog.series import Series
from puzzles.curation.daily_schedule import with_starts
from puzzles.curation.overview import read_signs
from puzzles.curation.pool_gauges import gauge_tables, read_gauges
from puzzles.curation.trends import read_trends
from puzzles.play.results import format_duration

register = template.Library()
register.filter("duration", format_duration)
register.filter("data", json.dumps)

SECTIONS = [
    ("Pools", "catalog_pool_changelist", "catalog.view_pool"),
    ("Puzzles", "catalog_puzzle_changelist", "catalog.view_puzzle"),
    ("Review", "catalog_puzzle_review", "catalog.view_puzzle"),
    ("Dailies", "catalog_daily_changelist", "catalog.view_daily"),
    ("Reports", "curation_report_changelist", "curation.view_report"),
    ("Outliers", "curation_outlier_changelist", "curation.view_outlier"),
    ("Results", "curation_result_changelist", "curation.view_result"),
    ("Imports", "curation_import_changelist", "curation.view_import"),
    ("Collections", "catalog_collection_changelist", "catalog.view_collection"),
    ("Log", "curation_action_changelist", "curation.view_action"),
    ("Clubs", "clubs_club_changelist", "clubs.view_club"),
    ("Accounts", "accounts_user_changelist", "accounts.view_user"),
]


@register.inclusion_tag("curation/parts/nav.html", takes_context=True)
def desk_nav(context: Context) -> dict[str, Any]:
    request, home = context["request"], reverse("admin:index")
    links = {"Overview": home} | {
        label: reverse(f"admin:{name}")
        for label, name, right in SECTIONS
        if request.user.has_perm(right)
    }
    around = [url for url in links.values() if url != home and request.path.startswith(url)]
    return {"links": links, "current": max(around, key=len, default=request.path)}


@register.inclusion_tag("curation/parts/overview.html")
def desk_overview() -> dict[str, Any]:
    gauges = read_gauges()
    signs = read_signs(gauges)
    return {
        "signs": signs,
        "troubles": sum(not sign.is_good for sign in signs),
        "is_catching_up": any(sign.is_catching_up for sign in signs),
        "tables": gauge_tables(gauges),
        "dailies": with_starts().filter(date=today(), series=Series.DAILY),
        "trends": read_trends(),
    }


@register.filter
def chosen(choices: list[dict[str, Any]]) -> str:
    """What a list's filter is set to."""
    return next((str(choice["display"]) for choice in choices if choice["selected"]), "")
