"""News for higher apps. Both are sent inside the transaction, with the board's row locked."""

from django.dispatch import Signal

# Sent with `attempt`, whose board is up to date, and the new `moves` in order.
moves_stored = Signal()

# Sent once for a board, with the `attempt` that submitted it.
board_solved = Signal()
