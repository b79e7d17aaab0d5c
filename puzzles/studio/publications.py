"""A player's list of puzzles: adding one that has passed its check, and taking one back."""

from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from rest_framework.exceptions import NotFound

from accounts.models import User
from puzzles.catalog.models import Puzzle, ShareLink
from puzzles.engine.symmetry import grid_fingerprint
from puzzles.formats.links import write_url
from puzzles.play.fairness import note_solutions_seen
from puzzles.studio.drafts import lock_setter
from puzzles.studio.errors import (
    AlreadyPublishedError,
    NotWithdrawableError,
    TooManyPublicationsError,
)
from puzzles.studio.models import Draft, OwnPuzzle, Publication, Review
from puzzles.studio.models.publications import PublicationQuerySet
from shakaserver.lib.downloads import paged

MOST_PUBLISHED = 500
MOST_BROUGHT = 100


def publications_of(player: User | None) -> PublicationQuerySet:
    """The latest comes first."""
    own = Publication.objects.filter(setter=player) if player else Publication.objects.none()
    return own.select_related("puzzle", "link").order_by("-created_at", "-pk")


def publication_or_404(player: User | None, code: str) -> Publication:
    if (publication := publications_of(player).with_code(code).first()) is None:
        raise NotFound(_("You have no puzzle with this code."))
    return publication


def lock_publication(setter: User, code: str) -> Publication:
    """Read a publication after any decision that a curator is making on it."""
    lock_setter(setter)
    list(Publication.objects.select_for_update().filter(setter=setter, link__in=_links(code)))
    return publication_or_404(setter, code)


def ensure_publishable(setter: User, draft: Draft) -> None:
    own = publications_of(setter)
    if own.standing().filter(puzzle__fingerprint=grid_fingerprint(draft.rules, draft.clues)):
        raise AlreadyPublishedError
    if own.filter(brought=False).count() >= MOST_PUBLISHED:
        # Translators: the number is a fixed limit, of several hundred.
        message = _("A player can keep %(most)d published puzzles. Delete one first.")
        raise TooManyPublicationsError(message % {"most": MOST_PUBLISHED})


def record(own: OwnPuzzle, puzzle: Puzzle) -> ShareLink | None:
    """List a puzzle that has passed its check, and return its link. The player is locked."""
    return _publish(own, own.draft_id, puzzle) if own.draft_id else _bring(own, puzzle)


@transaction.atomic
def withdraw(setter: User, code: str) -> Publication:
    """Close a puzzle's link, and take it out of the review queue. A repeat changes nothing."""
    publication = lock_publication(setter, code)
    if publication.brought:
        raise NotWithdrawableError(_("Others who brought this puzzle may have the same link."))
    if publication.review == Review.ACCEPTED:
        raise NotWithdrawableError(
            _("The curators have accepted this puzzle. To have it removed, report it from a game.")
        )
    _links(code).update(withdrawn=True)
    Publication.objects.waiting().filter(pk=publication.pk).update(review="")
    return publication_or_404(setter, code)


@transaction.atomic
def remove(setter: User, code: str) -> None:
    lock_publication(setter, code).delete()


def erase_link(publication: Publication) -> None:
    """A deleted publication takes its words with it. An accepted puzzle has its own copy."""
    if not publication.brought:
        closed = {} if publication.review == Review.ACCEPTED else {"withdrawn": True}
        ShareLink.objects.filter(publications=publication).update(title="", credit="", **closed)


def merge_publications(guest: User, user: User) -> None:
    """No limit applies, and a grid that both published keeps both of its links."""
    guest.own_puzzles.update(player=user)
    listed = user.publications.values("puzzle")
    guest.publications.filter(brought=True, link=None, puzzle__in=listed).delete()
    guest.publications.filter(link__in=user.publications.values("link")).delete()
    guest.publications.update(setter=user)


def export_publications(player: User) -> dict[str, Any]:
    own = paged(player.publications.select_related("puzzle", "link"))
    return {"publications": map(_exported, own)}


def _exported(publication: Publication) -> dict[str, Any]:
    facts = ("created_at", "brought", "withdrawn", "review", "reply")
    return {
        "puzzle": write_url(publication.puzzle.rules, publication.puzzle.clues),
        **publication.caption._asdict(),
        **{name: getattr(publication, name) for name in facts},
    }


def _links(code: str) -> QuerySet[ShareLink]:
    return ShareLink.objects.filter(code=code)


def _publish(own: OwnPuzzle, draft_id: UUID, puzzle: Puzzle) -> ShareLink | None:
    setter = own.player
    # Two tabs may have queued the same draft.
    publication = publications_of(setter).standing().filter(puzzle=puzzle).first()
    if publication is None:
        link = puzzle.links.create(title=own.title, credit=own.credit)
        publication = setter.publications.create(puzzle=puzzle, link=link)
        note_solutions_seen(setter, [puzzle])
    # A draft whose clues were changed during the check is a new puzzle, so it stays.
    if (draft := setter.drafts.filter(pk=draft_id).first()) and draft.clues == own.clues:
        draft.delete()
    return publication.link


def _bring(own: OwnPuzzle, puzzle: Puzzle) -> ShareLink | None:
    """All who paste a puzzle share one copy, so a player's words go on a link instead."""
    link = None
    if (own.title and not puzzle.title) or (own.credit and not puzzle.credit):
        words = {"title": own.title, "credit": own.credit}
        shared = puzzle.links.filter(withdrawn=False).exclude(publications__brought=False)
        link = shared.filter(**words).first() or puzzle.links.create(**words)
    brought = publications_of(own.player).filter(brought=True)
    brought.get_or_create(setter=own.player, puzzle=puzzle, link=link, brought=True)
    Publication.objects.filter(pk__in=brought.values("pk")[MOST_BROUGHT:]).delete()
    return link
