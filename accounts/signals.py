from collections.abc import Iterable
from typing import Any

from django.dispatch import Signal

# Sent with `guest` and `user`, inside the merge's transaction, before the guest is deleted.
# A receiver may return a list of sentences, which the player is shown once.
guest_merging = Signal()

# Sent with `user`. Each receiver returns a dict of JSON sections for the player's export.
# A section that can grow long is an iterator, such as `shakaserver.lib.downloads.paged` gives.
export_requested = Signal()

# Sent before idle guests are deleted. Each receiver returns a subquery of the ids to keep.
guests_expiring = Signal()


def notices_in(answers: Iterable[tuple[Any, Any]]) -> list[str]:
    """The sentences that the receivers of a merge's signal returned."""
    return [notice for _, notices in answers for notice in notices or ()]
