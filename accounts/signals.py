from django.dispatch import Signal

# Sent with `guest` and `user`, inside the merge's transaction, before the guest is deleted.
guest_merging = Signal()

# Sent with `user`. Each receiver returns a dict of JSON sections for the player's export.
export_requested = Signal()
