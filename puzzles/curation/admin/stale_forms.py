"""Catches desk forms that are sent twice, or from a page that is out of date.

A form carries a `PageVisit`, saying when its page was shown. That lets the desk carry out a form
once however often it is sent, and notice what has changed since. An action that raises
`UnconfirmedError` is rolled back, and the curator is asked.
"""

import hashlib
import secrets
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Self

from django.contrib import messages
from django.contrib.admin.models import ADDITION, CHANGE, DELETION, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.core import signing
from django.db import transaction
from django.db.models import Max, Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from puzzles.curation.confirmation import Confirmed, Harm, Question, confirm
from puzzles.curation.models import Receipt

VISIT = "visit"
CONFIRMED = "confirmed"
CHANGES_NAMED = 8


@dataclass(frozen=True)
class PageVisit:
    """One showing of a page: its time, and the newest entry that the log had then."""

    nonce: str
    last_entry: int
    shown_at: datetime

    @classmethod
    def now(cls) -> Self:
        last_entry = LogEntry.objects.aggregate(last=Max("pk"))["last"] or 0
        return cls(secrets.token_hex(8), last_entry, timezone.now())

    @classmethod
    def posted(cls, request: HttpRequest) -> Self | None:
        """A script's form may name no page, and then acts on things as they are."""
        if VISIT not in request.POST:
            return None
        nonce, last_entry, shown_at = signing.loads(request.POST[VISIT], salt=VISIT)
        return cls(nonce, last_entry, datetime.fromisoformat(shown_at))

    @property
    def token(self) -> str:
        return signing.dumps([self.nonce, self.last_entry, self.shown_at.isoformat()], salt=VISIT)


class DeskRequest(HttpRequest):
    """A request that has passed through `DeskAdmin.guard`."""

    visit: PageVisit
    way_back: str
    """Where a curator goes who declines a warning."""
    question: Question


def shown_at(request: HttpRequest) -> datetime:
    """When the curator saw what they are acting on."""
    visit = PageVisit.posted(request)
    return visit.shown_at if visit else timezone.now()


def confirmed(request: HttpRequest) -> Confirmed:
    """The keys of the harms that were shown and accepted. An empty answer accepts any."""
    answer = (request.POST if request.method == "POST" else request.GET).get(CONFIRMED)
    return answer is not None and (answer.split() or True)


def confirm_changes(request: HttpRequest, objects: Iterable[Model]) -> None:
    """Ask first if any of these has been changed at the desk since the page was shown.

    Call this after the write, whose row locks wait for another curator's commit.
    """
    if (visit := PageVisit.posted(request)) is None:
        return
    touched = {
        (ContentType.objects.get_for_model(each, for_concrete_model=False).pk, str(each.pk))
        for each in objects
    }
    since = LogEntry.objects.filter(
        pk__gt=visit.last_entry, action_flag__in=[ADDITION, CHANGE, DELETION]
    )
    changes = [
        entry
        for entry in since.select_related("user").order_by("pk")
        if (entry.content_type_id, entry.object_id) in touched
    ]
    if changes:
        confirm([_harm_of_overruling(changes)], confirmed(request))


@transaction.atomic
def once(request: HttpRequest, action: Callable[[], HttpResponse]) -> HttpResponse:
    """Carry out a form, or lead to where it led if it has been carried out already."""
    if PageVisit.posted(request) is None:
        return action()
    # A simultaneous repeat waits on the receipt's key until this transaction ends.
    receipt, is_new = Receipt.objects.get_or_create(pk=_digest(request))
    if not is_new:
        messages.info(request, "That form was sent twice, and handled once.")
        return redirect(receipt.location)
    response = action()
    if "Location" in response:
        receipt.location = response["Location"]
        receipt.save()
    else:
        receipt.delete()
    return response


def _digest(request: HttpRequest) -> str:
    """The same for two sendings of one form, whether or not a warning came between them."""
    ignored = (CONFIRMED, "csrfmiddlewaretoken")
    fields = sorted(field for field in request.POST.lists() if field[0] not in ignored)
    digest = hashlib.sha256(ascii((request.get_full_path(), fields)).encode())
    for name in request.FILES:
        for file in request.FILES.getlist(name):
            digest.update(file.read())
            file.seek(0)
    return digest.hexdigest()


def _harm_of_overruling(changes: list[LogEntry]) -> Harm:
    lines = [
        f"{entry.user} changed “{entry.object_repr}”. The Log says: {entry.get_change_message()}"
        for entry in changes[-CHANGES_NAMED:]
    ]
    if len(changes) > CHANGES_NAMED:
        lines.append(f"The Log has {len(changes) - CHANGES_NAMED:,} more.")
    text = "Your page was out of date. Going ahead may undo what was done after you opened it."
    return Harm(f"changed-{changes[-1].pk}", text, tuple(lines))
