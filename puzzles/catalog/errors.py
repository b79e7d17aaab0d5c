from rest_framework import status
from rest_framework.exceptions import APIException, ParseError

from puzzles.catalog.models import Pool
from puzzles.engine.errors import PuzzleError
from shakaserver.lib.api_errors import as_refusal


class PoolEmptyError(APIException):
    status_code = status.HTTP_503_SERVICE_UNAVAILABLE
    default_code = "pool_filling"

    def __init__(self, pool: Pool, technique: str | None = None) -> None:
        if pool.can_grow:
            super().__init__(f"New {pool} puzzles are being made. Try again in a moment.")
        else:
            super().__init__(f"There is no {pool} puzzle to give out for now.", "pool_stopped")
        self.pool = pool
        self.technique = technique
        self.wait = 1 if pool.can_grow else 60
        self.extra = {"stock": pool.puzzles.in_stock().count(), "target": pool.target}


class PuzzleWithdrawnError(APIException):
    status_code = status.HTTP_410_GONE
    default_code = "withdrawn"
    default_detail = "This puzzle has been withdrawn."


@as_refusal.register
def refuse_invalid_puzzle(error: PuzzleError) -> APIException:
    return ParseError(str(error), code="invalid_puzzle")
