from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpResponseBase
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import status
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.authentication import expected_player_id
from accounts.api.serializers import DeletionSerializer, MeSerializer
from accounts.deletion import delete_player, is_deleted
from accounts.errors import SignedOut
from accounts.export import export_player
from accounts.guests import current_player, ensure_player, player_or_404
from accounts.models import User
from accounts.preferences import DEFAULT_PREFERENCES, update_settings
from shakaserver.lib.downloads import download, json_text


@method_decorator(never_cache, name="dispatch")
class MeView(APIView):
    @extend_schema(summary="Who is playing", responses=MeSerializer)
    def get(self, request: Request) -> Response:
        """A visitor gets the default settings, and does not become a guest by asking."""
        return _describe(current_player(request))

    @extend_schema(summary="Change settings", request=MeSerializer, responses=MeSerializer)
    def patch(self, request: Request) -> Response:
        """Settings that are left out stay as they are."""
        changes = MeSerializer(data=request.data, partial=True)
        changes.is_valid(raise_exception=True)
        player = update_settings(ensure_player(request), **changes.validated_data)
        return _describe(player)


@method_decorator(never_cache, name="dispatch")
class ExportView(APIView):
    throttle_scope = "export"

    @extend_schema(
        summary="Download your data",
        responses=OpenApiResponse(OpenApiTypes.OBJECT, "`account`, and a section for each record."),
    )
    def get(self, request: Request) -> HttpResponseBase:
        text = json_text(export_player(player_or_404(request)))
        return download(text, "shaka-export.json", "application/json")


class DeletionView(APIView):
    @extend_schema(summary="Delete your account", request=DeletionSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Deletes the account or guest with all its progress, and signs out."""
        player = player_or_404(request)
        confirmation = DeletionSerializer(data=request.data, context={"player": player})
        # The password of an account that a simultaneous request has deleted cannot be checked.
        if not confirmation.is_valid() and not is_deleted(player.pk):
            raise ValidationError(confirmation.errors)
        delete_player(player)
        return self._sign_out()

    def handle_exception(self, exc: Exception) -> Response:
        """Give a page that repeats the request, having lost the answer, that answer again."""
        request = self.request
        if isinstance(exc, SignedOut) and current_player(request) is None:
            expected = expected_player_id(request)
            if request.method == "POST" and expected and is_deleted(expected):
                return self._sign_out()
        return super().handle_exception(exc)

    def _sign_out(self) -> Response:
        logout(self.request)
        messages.success(self.request, _("Everything that this site held about you is deleted."))
        return Response(status=status.HTTP_204_NO_CONTENT)


def _describe(player: User | None) -> Response:
    me = {
        "name": player.name if player else None,
        "display_name": player.chosen_name if player else "",
        "is_guest": bool(player and player.is_guest),
        "signed_in": bool(player and not player.is_guest),
        "on_leaderboards": player.on_leaderboards if player else True,
        "preferences": player.preferences if player else DEFAULT_PREFERENCES,
    }
    return Response(MeSerializer(me).data)
