import segno
from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

register = template.Library()


@register.simple_tag
def qr_code(address: str, label: str) -> SafeString:
    """An SVG that fills its container. It is black on white in either theme, as scanners expect."""
    code = segno.make_qr(address, error="m")
    drawing = code.svg_inline(omitsize=True, dark="#000", light="#fff", svgclass=None)
    return format_html(
        '<div class="qr-code" role="img" aria-label="{}">{}</div>', label, mark_safe(drawing)
    )
