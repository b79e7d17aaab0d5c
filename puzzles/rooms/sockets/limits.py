"""How much one socket may send."""

from time import monotonic

MAX_FRAME_BYTES = 64 * 1024


class Allowance:
    """A token bucket."""

    def __init__(self, per_second: float, burst: int) -> None:
        self._per_second, self._burst = per_second, burst
        self._tokens, self._counted_at = float(burst), monotonic()

    def spend(self) -> bool:
        now = monotonic()
        self._tokens = min(self._tokens + (now - self._counted_at) * self._per_second, self._burst)
        self._counted_at = now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True


class Limits:
    def __init__(self) -> None:
        self.frames = Allowance(per_second=30, burst=90)
        self.reactions = Allowance(per_second=1, burst=5)
        # A client that goes on after this many refusals is cut off.
        self.refusals = Allowance(per_second=1, burst=100)
