"""Tells a device that its seat has moved. If the cache forgets, it gets an outsider's 404."""

from datetime import timedelta

from django.core.cache import cache
from django.http import Http404
from django.utils.translation import gettext as _

from accounts.models import User

REMEMBERED = timedelta(days=30)


class SeatMovedError(Http404):
    pass


def note_move(club_id: int, previous: User) -> None:
    cache.set(_key(club_id, previous), True, REMEMBERED.total_seconds())


def forget_move(club_id: int, user: User) -> None:
    cache.delete(_key(club_id, user))


def refuse_if_moved(club_id: int | None, user: User | None) -> None:
    """For a player who has just been found to have no seat in the club."""
    if club_id and user and cache.get(_key(club_id, user)):
        raise SeatMovedError(
            _(
                "A seat link has moved your seat in this club to another device, with its contest "
                "boards as they were last saved. Carry on there. If that was not you, ask an "
                "organiser for a new seat link."
            )
        )


def _key(club_id: int, user: User) -> str:
    return f"seat-moved:{club_id}:{user.pk}"
