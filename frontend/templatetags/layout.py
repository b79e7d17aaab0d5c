"""Tags and filters that every page may use."""

from django import template
from django.template import Context
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.safestring import SafeString

from puzzles.catalog.series import Series

register = template.Library()

ICON_PATHS = {
    "back": "m15 5-7 7 7 7",
    "check": "m4 12 5 5L20 6",
    "close": "M5 5l14 14M19 5 5 19",
    "forward": "m9 5 7 7-7 7",
    "lock": "M5 11h14v10H5zM8 11V7a4 4 0 0 1 8 0v4",
    "menu": "M2 6h20M2 12h20M2 18h20",
    "pause": "M8 4v16M16 4v16",
    "play": "M8 5v14l11-7z",
}

# The pages that each link of the header's bar stands for, by the first part of their address.
SECTIONS = {
    "home": {*Series, "calendar", "leaderboard", "monthly"},
    "rooms": {"rooms", "ladder"},
    "clubs": {"clubs", "contests"},
    "studio": {"studio"},
    "progress": {"review"},
}


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="{}"/></svg>',
        ICON_PATHS[name],
    )


@register.filter
def isolated(name: str) -> SafeString:
    """Keeps a name that runs right to left from reordering the words around it."""
    return format_html("<bdi>{}</bdi>", name)


@register.filter(is_safe=True)
def page_title(title: str) -> str:
    title = " ".join(title.split())
    return f"{title} · Shaka" if title else "Shaka"


@register.simple_tag(takes_context=True)
def nav_link(context: Context, label: str, url_name: str, *args: object) -> SafeString:
    """A link that says so when it leads to the page that it is on."""
    url = reverse(url_name, args=args)
    request = context.get("request")
    if request and request.path == url:
        return format_html('<a href="{}" aria-current="page">{}</a>', url, label)
    return format_html('<a href="{}">{}</a>', url, label)


@register.simple_tag(takes_context=True)
def section_link(context: Context, label: str, url_name: str) -> SafeString:
    """As `nav_link`, and it is also marked on the pages below its own."""
    url, request = reverse(url_name), context.get("request")
    if request and request.path != url and request.path.split("/")[1] in SECTIONS.get(url_name, ()):
        return format_html('<a href="{}" aria-current="true">{}</a>', url, label)
    return nav_link(context, label, url_name)


@register.simple_tag(takes_context=True)
def account_url(context: Context, url_name: str) -> str:
    """The address of an account page that afterwards returns the player to where they were."""
    url = reverse(url_name)
    request = context.get("request")
    if not request:
        return url
    match = request.resolver_match
    on_account_page = match and (match.url_name or "").startswith("account_")
    origin = request.GET.get("next") if on_account_page else request.get_full_path()
    return f"{url}?{urlencode({'next': origin})}" if origin else url


@register.simple_tag
def back_link(label: str, url: str) -> SafeString:
    return format_html('<a class="back-link" href="{}">{}{}</a>', url, icon("back"), label)
