"""Reading the frames that a client sends, and limiting how many it may."""

import json
from time import monotonic
from typing import Any
from weakref import WeakValueDictionary

from django.utils.translation import gettext as _
from rest_framework import status
from rest_framework.exceptions import APIException, ParseError

from puzzles.engine.board import Size

MAX_FRAME_BYTES = 64 * 1024
MAX_SOCKETS_EACH = 20


class Allowance:
    """A token bucket."""

    def __init__(self, per_second: float, burst: int) -> None:
        self._per_second, self._burst = per_second, burst
        self._tokens, self._counted_at = float(burst), monotonic()

    def spend(self, tokens: float = 1) -> bool:
        now = monotonic()
        self._tokens = min(self._tokens + (now - self._counted_at) * self._per_second, self._burst)
        self._counted_at = now
        if self._tokens < tokens:
            return False
        self._tokens -= tokens
        return True


class Limits:
    def __init__(self) -> None:
        self.frames = Allowance(per_second=30, burst=90)
        self.reactions = Allowance(per_second=1, burst=5)
        # A client that goes on after this many refusals is cut off.
        self.refusals = Allowance(per_second=1, burst=100)


class PlayerLimits:
    """What all of a player's sockets in this process share, so that more of them gain nothing."""

    def __init__(self) -> None:
        self.sockets = 0
        self.work = Allowance(per_second=60, burst=400)


_player_limits = WeakValueDictionary[int, PlayerLimits]()


def limits_of(player_id: int) -> PlayerLimits:
    return _player_limits.setdefault(player_id, PlayerLimits())


Frame = dict[str, Any]

REACTIONS = ("wave", "nice", "thinking", "oops", "party")


class BadFrameError(ParseError):
    default_code = "bad_frame"


class FrameTooLargeError(APIException):
    status_code = status.HTTP_413_REQUEST_ENTITY_TOO_LARGE
    default_code = "too_large"


def read_frame(text: str | None) -> Frame:
    if text is None:
        raise BadFrameError(_("Send JSON in a text frame."))
    if len(text.encode()) > MAX_FRAME_BYTES:
        detail = _("A frame holds at most %(size)d KiB. Send this over HTTP.")
        raise FrameTooLargeError(detail % {"size": MAX_FRAME_BYTES // 1024})
    try:
        frame = json.loads(text)
    except (ValueError, RecursionError):
        raise BadFrameError(_("This frame is not JSON.")) from None
    if not isinstance(frame, dict) or not isinstance(frame.get("type"), str):
        raise BadFrameError(_('A frame is an object with a "type".'))
    if "ref" in frame and type(frame["ref"]) is not int:
        raise BadFrameError(_('A "ref" is a whole number.'))
    return frame


def work_of(frame: Frame, length: int) -> float:
    """A frame's cost against `PlayerLimits.work`. Storing moves takes time by their length."""
    return 3 + length / 256 if frame["type"] == "moves" else 1


def read_cell(frame: Frame, size: Size) -> list[int] | None:
    cell = frame.get("cell")
    if cell is None:
        return None
    if not isinstance(cell, list) or list(map(type, cell)) != [int, int]:
        raise BadFrameError(_('A "cell" is [row, col] or null.'))
    if not (0 <= cell[0] < size.rows and 0 <= cell[1] < size.cols):
        raise BadFrameError(_("That cell is outside the %(size)s board.") % {"size": size.label})
    return cell


def read_reaction(frame: Frame) -> str:
    reaction = frame.get("reaction")
    if not isinstance(reaction, str) or reaction not in REACTIONS:
        detail = _('A "reaction" is one of %(reactions)s.')
        raise BadFrameError(detail % {"reactions": ", ".join(REACTIONS)})
    return reaction
