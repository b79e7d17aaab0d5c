"""Tags for what a page tells chat apps about itself."""

from django import template
from django.http import HttpRequest
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_block_tag
def phrase(content: str) -> SafeString:
    """Rendered text on one line, and fit for an attribute. It is escaped but for its quotes."""
    return SafeString(" ".join(content.split()).replace('"', "&quot;"))


@register.filter
def absolute(path: str, request: HttpRequest) -> str:
    return request.build_absolute_uri(path)
