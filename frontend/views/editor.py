"""The studio's editor."""

from uuid import UUID, uuid4

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from frontend.views.decorators import page


@page
def editor(request: HttpRequest, draft_id: UUID | None = None) -> HttpResponse:
    return render(request, "studio/editor.html", {"draft_id": draft_id or uuid4()})
