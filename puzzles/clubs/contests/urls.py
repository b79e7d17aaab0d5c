from typing import Any

from django.urls import path

from puzzles.clubs.contests.api import views
from puzzles.clubs.contests.consumers import ContestConsumer

contest_socket: Any = ContestConsumer.as_asgi()

websocket_urlpatterns = [path("ws/contests/<uuid:id>/", contest_socket)]

urlpatterns = [
    path("clubs/<slug:code>/contests/", views.ContestsView.as_view(), name="club-contests"),
    path("contests/", views.ContestsView.as_view(), name="contests"),
    path("contests/<uuid:id>/", views.ContestView.as_view(), name="contest"),
    path("contests/<uuid:id>/start/", views.StartView.as_view(), name="contest-start"),
    path("contests/<uuid:id>/standings/", views.StandingsView.as_view(), name="contest-standings"),
    path("contests/<uuid:id>/results/", views.ResultsView.as_view(), name="contest-results"),
    path("contests/<uuid:id>/preview/", views.PreviewView.as_view(), name="contest-preview"),
    path(
        "contests/<uuid:id>/extra-time/", views.ExtraTimeView.as_view(), name="contest-extra-time"
    ),
    path("contests/<uuid:id>/void/", views.VoidView.as_view(), name="contest-void"),
    path("contests/<uuid:id>/cancel/", views.CancelView.as_view(), name="contest-cancel"),
]
