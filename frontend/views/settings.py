from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.preferences import Theme
from frontend.views.page import page


@page
def settings(request: HttpRequest) -> HttpResponse:
    return render(request, "site/settings.html", {"themes": Theme.choices})
