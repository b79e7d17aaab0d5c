from django.urls import path

from puzzles.studio.api import analysis_views, draft_views, publication_views

urlpatterns = [
    path("analysis/", analysis_views.AnalysisView.as_view(), name="analysis"),
    path("analysis/finish/", analysis_views.FinishView.as_view(), name="analysis-finish"),
    path("analysis/thin/", analysis_views.ThinView.as_view(), name="analysis-thin"),
    path("drafts/", draft_views.DraftsView.as_view(), name="drafts"),
    path("drafts/read/", draft_views.ReadBoardsView.as_view(), name="drafts-read"),
    path("drafts/generated/", draft_views.GeneratedBoardView.as_view(), name="drafts-generated"),
    path("drafts/<uuid:draft_id>/", draft_views.DraftView.as_view(), name="draft"),
    path("own-puzzles/", publication_views.OwnPuzzlesView.as_view(), name="own-puzzles"),
    path("own-puzzles/<uuid:id>/", publication_views.OwnPuzzleView.as_view(), name="own-puzzle"),
    path("publish/", publication_views.PublishView.as_view(), name="publish"),
    path("publications/", publication_views.PublicationsView.as_view(), name="publications"),
    path(
        "publications/<slug:code>/", publication_views.PublicationView.as_view(), name="publication"
    ),
    path(
        "publications/<slug:code>/withdraw/",
        publication_views.WithdrawView.as_view(),
        name="publication-withdraw",
    ),
    path(
        "publications/<slug:code>/submit/",
        publication_views.SubmitPublicationView.as_view(),
        name="publication-submit",
    ),
]
