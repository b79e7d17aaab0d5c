from django.urls import path

from puzzles.play.api import game_views, record_views

urlpatterns = [
    path("attempts/", game_views.AttemptsView.as_view(), name="attempts"),
    path("attempts/<uuid:id>/", game_views.AttemptView.as_view(), name="attempt"),
    path("attempts/<uuid:id>/moves/", game_views.MovesView.as_view(), name="moves"),
    path("attempts/<uuid:id>/hint/", game_views.HintView.as_view(), name="hint"),
    path("attempts/<uuid:id>/submit/", game_views.SubmitView.as_view(), name="submit"),
    path("attempts/<uuid:id>/result/", game_views.ResultView.as_view(), name="result"),
    path("attempts/<uuid:id>/review/", game_views.ReviewView.as_view(), name="review"),
    path("levels/<str:genre>/", record_views.LevelsView.as_view(), name="levels"),
    path("dailies/<str:genre>/", record_views.DailiesView.as_view(), name="dailies"),
    path(
        "dailies/<str:genre>/<isodate:date>/leaderboard/",
        record_views.LeaderboardView.as_view(),
        name="leaderboard",
    ),
    path("progress/", record_views.ProgressView.as_view(), name="progress"),
]
