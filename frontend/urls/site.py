from django.urls import path

from frontend.views import dailies, guide, home, i18n, install, levels, progress, review, settings

urlpatterns = [
    path("", home.home, name="home"),
    path("free/", guide.free_play, name="free-play"),
    path("how-to-play/<genre:genre>/", guide.how_to_play, name="how-to-play"),
    path("levels/<genre:genre>/", levels.levels, name="levels"),
    path("levels/<genre:genre>/<int:number>/", levels.level, name="level"),
    path("calendar/<genre:genre>/", dailies.calendar, name="calendar"),
    path("leaderboard/<genre:genre>/", dailies.leaderboard, name="leaderboard"),
    path("leaderboard/<genre:genre>/<isodate:day>/", dailies.leaderboard, name="past-leaderboard"),
    path("progress/", progress.progress, name="progress"),
    path("review/<uuid:attempt_id>/", review.review, name="review"),
    path("settings/", settings.settings, name="settings"),
    path("manifest.webmanifest", install.manifest, name="manifest"),
    path("favicon.ico", install.favicon),
    path("i18n/<slug:language>.js", i18n.javascript_catalog, name="javascript-catalog"),
]
