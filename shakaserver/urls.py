from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path
from drf_spectacular.views import SpectacularJSONAPIView

api: list[URLPattern | URLResolver] = [
    path("schema/", SpectacularJSONAPIView.as_view(), name="schema"),
    path("", include("accounts.api_urls")),
    path("", include("puzzles.catalog.urls")),
    path("", include("puzzles.play.urls")),
    path("", include("puzzles.rooms.urls")),
    path("", include("puzzles.curation.urls")),
]

urlpatterns = [
    path("api/v1/", include((api, "api"))),
    path("accounts/", include("accounts.urls")),
    path("admin/", admin.site.urls),
    path("", include("frontend.urls")),
]

handler400 = "shakaserver.error_views.bad_request"
handler403 = "shakaserver.error_views.permission_denied"
handler404 = "shakaserver.error_views.not_found"
handler500 = "shakaserver.error_views.server_error"
