from django.urls import path

from puzzles.studio.api import analysis_views, draft_views

urlpatterns = [
    path("analysis/", analysis_views.AnalysisView.as_view(), name="analysis"),
    path("analysis/finish/", analysis_views.FinishView.as_view(), name="analysis-finish"),
    path("analysis/thin/", analysis_views.ThinView.as_view(), name="analysis-thin"),
    path("drafts/", draft_views.DraftsView.as_view(), name="drafts"),
    path("drafts/read/", draft_views.ReadBoardsView.as_view(), name="drafts-read"),
    path("drafts/generated/", draft_views.GeneratedBoardView.as_view(), name="drafts-generated"),
    path("drafts/<uuid:draft_id>/", draft_views.DraftView.as_view(), name="draft"),
]
