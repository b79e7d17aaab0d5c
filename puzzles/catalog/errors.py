from django.utils.translation import gettext_lazy as _
from rest_framework import status
from rest_framework.exceptions import APIException, ParseError

from puzzles.catalog.models import Pool
from puzzles.engine.errors import PuzzleError
from shakaserver.lib.api_errors import as_refusal


class PoolEmptyError(APIException):
    status_code = status.HTTP_503_SERVICE_UNAVAILABLE
    default_code = "pool_filling"

    def __init__(self, pool: Pool, technique: str | None = None) -> None:
        kind = {
            "genre": pool.rules.title,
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
        self.extra = {"stock": pool.puzzles.in_stock().count(), "target": pool.target}


class PuzzleWithdrawnError(APIException):
    status_code = status.HTTP_410_GONE
    default_code = "withdrawn"
    default_detail = _("This puzzle has been withdrawn.")


@as_refusal.register
def refuse_invalid_puzzle(error: PuzzleError) -> APIException:
    return ParseError(str(error), code="invalid_puzzle")
