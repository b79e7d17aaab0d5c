from django.urls import path

from puzzles.drills.api import views

urlpatterns = [
    path("drills/", views.DrillsView.as_view(), name="drills"),
    path("drills/<uuid:id>/answer/", views.AnswerView.as_view(), name="drill-answer"),
    path("tutorials/<str:genre>/", views.TutorialView.as_view(), name="tutorial"),
]
