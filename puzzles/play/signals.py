"""News for higher apps."""

from django.dispatch import Signal

# Sent with `attempt` whenever its own player reads it or writes to it, once it has begun.
attempt_opened = Signal()

# Sent with `attempt`, whose board is up to date, and the new `moves` in order. This and
# `board_solved` are sent inside the transaction, with the board's row locked.
moves_stored = Signal()

# Sent once for a board, with the `attempt` that submitted it.
board_solved = Signal()

# Sent with `guest` and `user` as their merge begins, before any board is locked or attempt moved.
# A receiver may return sentences for the player, as one of `guest_merging` may.
attempts_merging = Signal()
