from django.urls import include, path
from django.utils import timezone
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from puzzles.play.models import Board


class BareView(APIView):
    """It inserts one row. Like any view of the API, it knows its caller and counts the request."""

    def post(self, request: Request) -> Response:
        board = Board.objects.create(marks=request.data, moved_at=timezone.now())
        return Response({"id": board.pk})


urlpatterns = [
    path("bare/", BareView.as_view()),
    path("bare/anonymous/", BareView.as_view(authentication_classes=(), throttle_classes=())),
    path("", include("shakaserver.urls")),
]
