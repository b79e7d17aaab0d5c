from django.urls import path

from puzzles.worksheets.api import views

urlpatterns = [
    path("worksheets/puzzles/", views.FreshPuzzlesView.as_view(), name="worksheet-puzzles"),
]
