from django.urls import path
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.generic import TemplateView

from frontend.views import install

blank = ensure_csrf_cookie(TemplateView.as_view(template_name="base.html"))

urlpatterns = [
    path("", blank, name="home"),
    path("free/", blank, name="free-play"),
    path("levels/<genre>/", blank, name="levels"),
    path("levels/<genre>/<int:number>/", blank, name="level"),
    path("how-to-play/<genre>/", blank, name="how-to-play"),
    path("calendar/<genre>/", blank, name="calendar"),
    path("leaderboard/<genre>/", blank, name="leaderboard"),
    path("leaderboard/<genre>/<date>/", blank, name="past-leaderboard"),
    path("progress/", blank, name="progress"),
    path("review/<uuid:attempt_id>/", blank, name="review"),
    path("settings/", blank, name="settings"),
    path("manifest.webmanifest", install.manifest, name="manifest"),
    path("favicon.ico", install.favicon),
]
