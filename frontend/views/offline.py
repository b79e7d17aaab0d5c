"""What a browser keeps so that it can play with no network. See docs/offline.md."""

from pathlib import Path
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils import translation
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.guests import ensure_player
from frontend.templatetags.labels import attempt_name, kind_label
from frontend.views.decorators import page
from frontend.views.manifest import ONE_DAY
from puzzles.genres import all_genres
from puzzles.play.api.serializers.games import AttemptSerializer
from puzzles.play.models import Attempt, Mode
from puzzles.play.offline import open_games, spare_boards
from shakaserver.lib.sentences import sentence

STATIC = Path(__file__).parents[1] / "static"
# What the app's scripts and styles load. The browser reads the rest from its markup.
APP_FILES = [
    file.relative_to(STATIC).as_posix()
    for pattern in (
        *(f"js/{folder}/**/*.js" for folder in ("board", "game", "genres", "lib", "offline")),
        *(f"css/{name}.css" for name in ("board-input", "hints", "zoom")),
        "icons/*.svg",
    )
    for file in sorted(STATIC.glob(pattern))
]


@page
def offline(request: HttpRequest) -> HttpResponse:
    return render(request, "offline/list.html", _genre_titles())


@require_safe
@never_cache
def app(request: HttpRequest, language: str) -> HttpResponse:
    """The one page that a browser keeps. It is drawn without the request, so it is nobody's."""
    if language not in dict(settings.LANGUAGES):
        raise Http404
    with translation.override(language):
        context = {"files": [static(name) for name in APP_FILES], **_genre_titles()}
        return HttpResponse(render_to_string("offline/app.html", context))


def _genre_titles() -> dict[str, Any]:
    return {"genre_titles": {genre.name: sentence(genre.title) for genre in all_genres()}}


@require_safe
@cache_control(max_age=ONE_DAY)
def service_worker(request: HttpRequest) -> HttpResponse:
    """A worker controls only the addresses below its own, so it cannot be under `/static/`."""
    script = (STATIC / "js/service-worker.js").read_bytes()
    return HttpResponse(script, content_type="text/javascript")


class KeptAttemptSerializer(AttemptSerializer):
    # A spare board is listed only while it is casual, so asking again would waste three queries.
    def get_can_give_up(self, attempt: Attempt) -> bool:
        return attempt.mode == Mode.OFFLINE or super().get_can_give_up(attempt)

    def get_can_pause(self, attempt: Attempt) -> bool:
        return attempt.mode == Mode.OFFLINE or super().get_can_pause(attempt)


class OfflineGameSerializer(serializers.Serializer[Any]):
    attempt = KeptAttemptSerializer(source="*")
    name = serializers.SerializerMethodField(help_text="Its mode, size and difficulty.")

    def get_name(self, attempt: Attempt) -> str:
        return f"{attempt_name(attempt)} · {kind_label(attempt.puzzle)}"


class OfflineGamesView(APIView):
    throttle_scope = "offline_games"

    @extend_schema(request=None, responses=OfflineGameSerializer(many=True))
    def post(self, request: Request) -> Response:
        """Your spare boards, which this deals if you lack any, and your open solo games."""
        player = ensure_player(request)
        # Spare boards are read first, so one that is opened meanwhile is not missed.
        games = {game.pk: game for game in [*spare_boards(player), *open_games(player)]}
        return Response(OfflineGameSerializer(games.values(), many=True).data)
