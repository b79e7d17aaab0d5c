from collections.abc import Hashable
from dataclasses import asdict

from django.conf import settings
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.guests import current_player
from accounts.limits import address_key
from puzzles.engine.setting.proposals import Proposal
from puzzles.studio import analysis, verdicts
from puzzles.studio.api import analysis_serializers as serializers
from shakaserver.lib.serializers import validated

QUICK_FIELDS = ("solutions", "ambiguous", "unfinished")
# One serializer serves every answer, since building one costs more than using it.
ANALYSIS = serializers.AnalysisSerializer()


class AnalysisView(APIView):
    @extend_schema(request=serializers.AnalyseSerializer, responses=serializers.AnalysisSerializer)
    def post(self, request: Request) -> Response:
        """Analyse a draft. Your last analysis, Finish or Thin ends with 409 `superseded`."""
        asked = validated(serializers.AnalyseSerializer, request.data)
        report = analysis.analyse(_setter(request), **asked)
        fields = {name: getattr(report, name) for name in QUICK_FIELDS}
        answer = (fields if asked["quick"] else vars(report)) | {
            "detail": verdicts.of_report(report)
        }
        data = ANALYSIS.to_representation(answer)
        return Response({name: value for name, value in data.items() if name in answer})


class FinishView(APIView):
    @extend_schema(request=serializers.FinishSerializer, responses=serializers.ProposalSerializer)
    def post(self, request: Request) -> Response:
        """Propose a few more clues that make a draft unique at a difficulty."""
        asked = validated(serializers.FinishSerializer, request.data)
        proposal = analysis.finish(_setter(request), **asked)
        return _proposal(proposal, verdicts.of_finish(proposal, asked["difficulty"]))


class ThinView(APIView):
    @extend_schema(request=serializers.ThinSerializer, responses=serializers.ProposalSerializer)
    def post(self, request: Request) -> Response:
        """Propose removing the clues that a unique puzzle does not need."""
        asked = validated(serializers.ThinSerializer, request.data)
        proposal = analysis.thin(_setter(request), **asked)
        return _proposal(proposal, verdicts.of_thin(proposal))


def _setter(request: Request) -> Hashable:
    """No guest is made, since nothing is stored. Visitors who share an address differ by cookie."""
    if player := current_player(request):
        return player.pk
    return address_key(request), request.COOKIES.get(settings.CSRF_COOKIE_NAME)


def _proposal(proposal: Proposal, detail: str) -> Response:
    return Response(serializers.ProposalSerializer(asdict(proposal) | {"detail": detail}).data)
