from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path
from drf_spectacular.views import SpectacularJSONAPIView

from frontend.views.offline import OfflineGamesView
from puzzles.clubs.contests import urls as contests
from puzzles.rooms import routing as rooms
from shakaserver.http.schema import KeptSchemaGenerator

api: list[URLPattern | URLResolver] = [
    path(
        "schema/",
        SpectacularJSONAPIView.as_view(generator_class=KeptSchemaGenerator),
        name="schema",
    ),
    path("", include("accounts.api.urls")),
    path("", include("puzzles.catalog.urls")),
    path("", include("puzzles.play.urls")),
    path("", include("puzzles.drills.urls")),
    path("", include("puzzles.rooms.urls")),
    path("", include("puzzles.studio.urls")),
    path("", include("puzzles.curation.urls")),
    path("", include("puzzles.clubs.urls")),
    path("", include(contests)),
    path("", include("puzzles.worksheets.urls")),
    path("offline-games/", OfflineGamesView.as_view(), name="offline-games"),
]

urlpatterns = [
    path("api/v1/", include((api, "api"))),
    path("accounts/", include("accounts.urls")),
    path("admin/", admin.site.urls),
    path("", include("frontend.urls")),
]

websocket_urlpatterns = [*rooms.websocket_urlpatterns, *contests.websocket_urlpatterns]

handler400 = "shakaserver.http.errors.bad_request"
handler403 = "shakaserver.http.errors.permission_denied"
handler404 = "shakaserver.http.errors.not_found"
handler500 = "shakaserver.http.errors.server_error"
