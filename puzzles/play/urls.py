from django.urls import path

from puzzles.play.api import views

urlpatterns = [
    path("attempts/", views.AttemptsView.as_view(), name="attempts"),
    path("attempts/<uuid:id>/", views.AttemptView.as_view(), name="attempt"),
    path("attempts/<uuid:id>/moves/", views.MovesView.as_view(), name="moves"),
    path("attempts/<uuid:id>/hint/", views.HintView.as_view(), name="hint"),
    path("attempts/<uuid:id>/nudge/", views.NudgeView.as_view(), name="nudge"),
    path("attempts/<uuid:id>/pause/", views.PauseView.as_view(), name="pause"),
    path("attempts/<uuid:id>/resume/", views.ResumeView.as_view(), name="resume"),
    path("attempts/<uuid:id>/give-up/", views.GiveUpView.as_view(), name="give-up"),
    path("attempts/<uuid:id>/solution/", views.SolutionView.as_view(), name="solution"),
    path("attempts/<uuid:id>/submit/", views.SubmitView.as_view(), name="submit"),
    path("attempts/<uuid:id>/result/", views.ResultView.as_view(), name="result"),
    path("attempts/<uuid:id>/review/", views.ReviewView.as_view(), name="review"),
    path("levels/<str:genre>/", views.LevelsView.as_view(), name="levels"),
    path("dailies/<str:genre>/", views.DailiesView.as_view(), name="dailies"),
    path(
        "dailies/<str:genre>/<isodate:date>/leaderboard/",
        views.LeaderboardView.as_view(),
        name="leaderboard",
    ),
    path("monthly/<str:genre>/", views.MonthlyTableView.as_view(), name="monthly-table"),
    path("progress/", views.ProgressView.as_view(), name="progress"),
]
