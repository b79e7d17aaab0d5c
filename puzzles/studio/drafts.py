"""Saving, deleting and exporting drafts. A save names the version that it was made from."""

from typing import Any
from uuid import UUID

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from rest_framework.exceptions import NotFound

from accounts.errors import PlayerChanged
from accounts.models import User
from puzzles.engine.board import Grid
from puzzles.engine.genre import Genre
from puzzles.engine.setting.symmetry import Symmetry
from puzzles.play.errors import ConflictError
from puzzles.studio.models.drafts import MOST_DRAFTS, Draft
from shakaserver.lib.downloads import paged

NO_SUCH_DRAFT = _("This draft has been deleted, or is someone else’s.")
EXPORTED = ("id", "genre", "grid", "title", "symmetry", "created_at", "updated_at")


class DraftChangedError(ConflictError):
    default_code = "draft_changed"
    default_detail = _("This draft has been changed in another tab or on another device.")


class TooManyDraftsError(ConflictError):
    default_code = "too_many_drafts"

    def __init__(self) -> None:
        detail = ngettext(
            "A player can keep %(count)d draft. Delete one first.",
            "A player can keep %(count)d drafts. Delete one first.",
            MOST_DRAFTS,
        )
        super().__init__(detail % {"count": MOST_DRAFTS})


def drafts_of(player: User | None) -> QuerySet[Draft]:
    """The last that was changed comes first."""
    return player.drafts.order_by("-updated_at") if player else Draft.objects.none()


def draft_or_404(player: User | None, draft_id: UUID) -> Draft:
    if (draft := drafts_of(player).filter(pk=draft_id).first()) is None:
        raise NotFound(NO_SUCH_DRAFT)
    return draft


def lock_setter(player: User) -> None:
    """The player's row orders their requests, the counts behind their limits, and a merge."""
    if not User.objects.select_for_update(no_key=True).filter(pk=player.pk).first():
        raise PlayerChanged


@transaction.atomic
def save_draft(
    owner: User,
    draft_id: UUID,
    genre: Genre,
    grid: Grid,
    title: str = "",
    symmetry: Symmetry = Symmetry.NONE,
    version: int = 0,
) -> Draft:
    """Version 0 makes the draft. A save that changes nothing succeeds, so it can be repeated."""
    lock_setter(owner)
    content = {
        "genre": genre.name,
        "grid": [list(row) for row in grid],
        "title": title,
        "symmetry": symmetry.value,
    }
    if version == 0 and not owner.drafts.filter(pk=draft_id).exists():
        return _create(owner, draft_id, content)
    draft = draft_or_404(owner, draft_id)
    if all(getattr(draft, name) == value for name, value in content.items()):
        return draft
    if draft.version != version:
        raise DraftChangedError
    owner.drafts.filter(pk=draft_id).update(
        **content, version=version + 1, updated_at=timezone.now()
    )
    return draft_or_404(owner, draft_id)


def delete_draft(player: User | None, draft_id: UUID) -> None:
    drafts_of(player).filter(pk=draft_id).delete()


def merge_drafts(guest: User, user: User) -> None:
    """No limit applies, so no draft is lost."""
    guest.drafts.update(owner=user)


def export_drafts(player: User) -> dict[str, Any]:
    drafts = paged(player.drafts.all())
    return {"drafts": ({name: getattr(draft, name) for name in EXPORTED} for draft in drafts)}


def _create(owner: User, draft_id: UUID, content: dict[str, Any]) -> Draft:
    if owner.drafts.count() >= MOST_DRAFTS:
        raise TooManyDraftsError
    try:
        with transaction.atomic():
            return owner.drafts.create(id=draft_id, **content)
    except IntegrityError:
        raise NotFound(NO_SUCH_DRAFT) from None
