from django.conf import settings as site
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.emails import email_status
from accounts.models import User
from accounts.preferences import Theme
from frontend.views.decorators import page
from puzzles.clubs.roster import clubs_closing_without


@page
def settings(request: HttpRequest) -> HttpResponse:
    context: dict[str, object] = {
        "themes": Theme.choices,
        "language_choice": request.COOKIES.get(site.LANGUAGE_COOKIE_NAME),
    }
    if isinstance(request.user, User):
        context["confirmed_email"], context["pending_email"] = email_status(request.user)
        context["closing_clubs"] = clubs_closing_without(request.user)
    return render(request, "settings/settings.html", context)
