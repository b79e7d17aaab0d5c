from django.utils.translation import gettext_lazy as _
from rest_framework import status
from rest_framework.exceptions import APIException, ErrorDetail, ParseError

from puzzles.catalog.models import Pool, Slot
from puzzles.catalog.series import Series
from puzzles.engine.errors import PuzzleError
from shakaserver.lib.api_errors import as_refusal
from shakaserver.lib.sentences import sentence


class PoolEmptyError(APIException):
    status_code = status.HTTP_503_SERVICE_UNAVAILABLE
    default_code = "pool_filling"

    def __init__(self, pool: Pool, technique: str | None = None) -> None:
        kind = {
            "genre": sentence(pool.rules.title),
            "size": pool.size.label,
            "difficulty": pool.get_difficulty_display(),
        }
        if pool.can_grow:
            # Translators: as in "New Tapa 10×10 easy puzzles".
            message = _(
                "New %(genre)s %(size)s %(difficulty)s puzzles are being made. "
                "Try again in a moment."
            )
        else:
            message = _("There is no %(genre)s %(size)s %(difficulty)s puzzle to give out for now.")
        super().__init__(message % kind, "pool_filling" if pool.can_grow else "pool_stopped")
        self.pool = pool
        self.technique = technique
        self.wait = 1 if pool.can_grow else 60
        self.extra: dict[str, object] = {
            "stock": pool.puzzles.in_stock().count(),
            "target": pool.target,
        }


class SeriesNotReadyError(PoolEmptyError):
    """A challenge or a giant has no board yet. Its pool needs no target to make one."""

    def __init__(self, pool: Pool, slot: Slot) -> None:
        super().__init__(pool)
        self.slot = slot
        self.is_coming = not (pool.paused or pool.retired or pool.needs_approval)
        if not self.is_coming:
            message = _("This %(genre)s puzzle is not ready yet. Try again later.")
        elif slot.series == Series.GIANT:
            message = _(
                "This week’s %(genre)s giant is being made, which can take several minutes."
            )
        else:
            message = _("Today’s %(genre)s challenge is being made, which can take a few minutes.")
        code = "pool_filling" if self.is_coming else "pool_stopped"
        self.detail = ErrorDetail(message % {"genre": sentence(pool.rules.title)}, code)
        self.extra["series"] = slot.series
        self.wait = 2 if self.is_coming else 60


class PuzzleWithdrawnError(APIException):
    status_code = status.HTTP_410_GONE
    default_code = "withdrawn"
    default_detail = _("This puzzle has been withdrawn.")


@as_refusal.register
def refuse_invalid_puzzle(error: PuzzleError) -> APIException:
    return ParseError(sentence(error.sentence), code="invalid_puzzle")
