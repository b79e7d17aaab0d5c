"""The one live event: a contest has changed. It may be lost, so its listeners also read unasked."""

from functools import partial
from uuid import UUID

from django.db import transaction

from shakaserver.lib.channel_layers import publish


def contest_group(contest_id: UUID) -> str:
    return f"contest.{contest_id.hex}"


def announce(contest_id: UUID) -> None:
    transaction.on_commit(partial(publish, contest_group(contest_id), {"type": "contest.changed"}))
