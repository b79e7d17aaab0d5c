from django.urls import path

from puzzles.catalog.api.views import GenresView

urlpatterns = [path("genres/", GenresView.as_view(), name="genres")]
