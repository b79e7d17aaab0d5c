from django.urls import path

from puzzles.curation.api import views

urlpatterns = [
    path("attempts/<uuid:id>/feedback/", views.FeedbackView.as_view(), name="feedback"),
    path("attempts/<uuid:id>/vote/", views.VoteView.as_view(), name="vote"),
    path("attempts/<uuid:id>/report/", views.ReportView.as_view(), name="report"),
]
