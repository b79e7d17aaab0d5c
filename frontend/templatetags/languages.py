"""Tags that put a page's scripts in the reader's language, and offer the others."""

import re
from zlib import crc32

from django import template
from django.conf import settings
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from frontend.script_sentences import catalogue_script, modules

register = template.Library()

MODULE = re.compile(r'<script type="module" src="[^"]*?/js/([^"]+)\.js"')


@register.simple_block_tag
def with_catalogue(content: SafeString) -> SafeString:
    """Puts the translations for a page's modules before the first of them."""
    language = get_language()
    if language.startswith("en") or not (first := MODULE.search(content)):
        return content
    named = set(MODULE.findall(content))
    entries = tuple(name for name in modules() if name in named)
    version = crc32(catalogue_script(language, entries).encode())
    query = {"for": ",".join(entries), "v": str(version)}
    address = f"{reverse('javascript-catalog', args=[language])}?{urlencode(query)}"
    script = format_html('<script defer src="{}"></script>', address)
    return SafeString(content[: first.start()] + script + content[first.start() :])


@register.simple_tag
def offered_languages() -> list[tuple[str, str]]:
    """Django's own tag would translate each name, which a lost reader could not read."""
    return list(settings.LANGUAGES)
