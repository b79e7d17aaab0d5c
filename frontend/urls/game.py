from django.urls import path

from frontend.views import game

urlpatterns = [
    path("daily/<genre:genre>/", game.daily, name="daily"),
    path("daily/<genre:genre>/<isodate:day>/", game.daily, name="past-daily"),
    path("play/<uuid:attempt_id>/", game.play, name="play"),
]
