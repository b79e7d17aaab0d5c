"""The studio's editor."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext_lazy as _
from rest_framework import serializers

from accounts.guests import current_player
from frontend.views.decorators import page
from puzzles.catalog.api.fields import GenreField
from puzzles.engine.board import GRADES, MAX_SIDE, MIN_SIDE, OPEN
from puzzles.engine.setting.analyst import has_analyst
from puzzles.engine.setting.symmetry import Symmetry
from puzzles.genres import all_genres
from puzzles.studio.api.draft_serializers import DraftSerializer
from puzzles.studio.drafts import drafts_of
from puzzles.studio.models.drafts import LONGEST_TITLE, Draft

BLANK_SIDE = 8
RECENT_DRAFTS = 5
SYMMETRIES = {
    Symmetry.NONE: _("No symmetry"),
    Symmetry.HALF_TURN: _("Half turn"),
    Symmetry.QUARTER_TURN: _("Quarter turn"),
    Symmetry.LEFT_RIGHT: _("Left and right"),
    Symmetry.TOP_BOTTOM: _("Top and bottom"),
    Symmetry.DIAGONAL: _("Diagonal"),
}


class BlankBoardSerializer(serializers.Serializer[Any]):
    genre = GenreField(required=False)
    rows = serializers.IntegerField(min_value=MIN_SIDE, max_value=MAX_SIDE, default=BLANK_SIDE)
    cols = serializers.IntegerField(min_value=MIN_SIDE, max_value=MAX_SIDE, default=BLANK_SIDE)


@page
def editor(
    request: HttpRequest, draft_id: UUID | None = None, to_play: bool = False
) -> HttpResponse:
    """Without an id it shows a blank board, which is stored at its first change.

    With `to_play`, it opens by asking for a puzzle to read and play.
    """
    own = drafts_of(current_player(request))
    genres = [genre for genre in all_genres() if has_analyst(genre)]
    wish = BlankBoardSerializer(data=request.GET)
    is_wish_valid = wish.is_valid()
    if draft_id:
        draft = get_object_or_404(own, pk=draft_id)
    else:
        blank = wish.validated_data
        grid = [[OPEN] * blank.get("cols", BLANK_SIDE)] * blank.get("rows", BLANK_SIDE)
        draft = Draft(genre=blank.get("genre", genres[0]).name, grid=grid, version=0)
    context = {
        "draft": draft,
        "draft_id": draft.pk,
        "draft_data": DraftSerializer(draft).data,
        "is_wish_refused": not is_wish_valid,
        "recent": own.exclude(pk=draft.pk)[:RECENT_DRAFTS],
        "to_play": to_play,
        "genres": genres,
        "grades": GRADES,
        "symmetries": SYMMETRIES,
        "limits": {"least": MIN_SIDE, "most": MAX_SIDE, "title": LONGEST_TITLE},
    }
    return render(request, "studio/editor.html", context, status=200 if is_wish_valid else 400)
