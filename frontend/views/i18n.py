"""The switch between languages, and the translations that `lib/i18n.js` reads."""

from django.conf import settings
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import cache_control
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import conditional_page, require_POST, require_safe

from accounts.guests import current_player
from accounts.languages import remember_language
from accounts.preferences import update_settings
from frontend.script_sentences import catalogue_script, modules

CACHE_SECONDS = 24 * 60 * 60


# Pages that visitors share, and error pages, can hold no token. So the browser's word is taken.
@csrf_exempt
@require_POST
def choose_language(request: HttpRequest) -> HttpResponse:
    """An empty choice leaves it to the browser. A visitor does not become a guest by choosing."""
    if request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin":
        raise PermissionDenied
    code = request.POST.get("language", "")
    if code and code not in dict(settings.LANGUAGES):
        raise BadRequest
    if player := current_player(request):
        update_settings(player, preferences={"language": code})
    back = request.POST.get("next") or request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(back, request.get_host(), request.is_secure())
    response = HttpResponseRedirect(back if is_ours else reverse("home"))
    remember_language(response, code)
    return response


@require_safe
@cache_control(public=True, max_age=CACHE_SECONDS)
@conditional_page
def javascript_catalog(request: HttpRequest, language: str) -> HttpResponse:
    """The language is in the address, so that one cached copy serves all who read it."""
    asked = set(request.GET.get("for", "").split(","))
    if language not in dict(settings.LANGUAGES):
        raise Http404
    script = catalogue_script(language, tuple(name for name in modules() if name in asked))
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")
