"""Each of these is sent inside the change's transaction, with the club's row locked."""

from django.dispatch import Signal

# Sent with `membership`, which is now the new holder's, and `previous`, the user who held it.
# The new holder may have been in the club already, and then has given up that other seat.
seat_moved = Signal()

# Sent with `membership`, just before it is deleted, when a member leaves or is removed.
member_removed = Signal()

# Sent with `club`, once its `closed_at` is stored.
club_closed = Signal()
