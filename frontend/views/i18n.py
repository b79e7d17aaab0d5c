"""The translations that `lib/i18n.js` reads."""

from django.http import Http404, HttpRequest, HttpResponseBase
from django.utils import translation
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page
from django.views.i18n import JavaScriptCatalog

CACHE_SECONDS = 60 * 60


@cache_control(public=True, max_age=CACHE_SECONDS)
@conditional_page
def javascript_catalog(request: HttpRequest, language: str) -> HttpResponseBase:
    """The language is in the address, so that one cached copy serves all who read it."""
    if not translation.check_for_language(language):
        raise Http404
    with translation.override(language):
        # Naming a package leaves out the admin's catalogue. LOCALE_PATHS is always read.
        return JavaScriptCatalog.as_view(packages=["frontend"])(request)
