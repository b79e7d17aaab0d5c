from django.urls import path

from puzzles.studio.api import analysis_views

urlpatterns = [
    path("analysis/", analysis_views.AnalysisView.as_view(), name="analysis"),
    path("analysis/finish/", analysis_views.FinishView.as_view(), name="analysis-finish"),
    path("analysis/thin/", analysis_views.ThinView.as_view(), name="analysis-thin"),
]
