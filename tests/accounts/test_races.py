"""Requests that really overlap, each on its own thread and database connection."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier, Event

import httpx
import pytest
from allauth.account.forms import SignupForm
from django.contrib.admin.models import ADDITION, LogEntry
from django.db import connection, transaction
from django.http import HttpResponse
from django.urls import include, path

from accounts import arrivals, deletion, merge
from accounts.adapter import AccountAdapter
from accounts.api import views
from accounts.api.serializers import DeletionSerializer
from accounts.forms import ChangeEmailForm
from accounts.guests import ensure_player
from accounts.models import User
from accounts.signals import guest_merging
from tests.accounts.visitors import EMAIL, ME, PASSWORD, RESET, Browser, link_in
from tests.support.waiting import wait_until

pytestmark = pytest.mark.django_db(transaction=True)
needs_row_locks = pytest.mark.skipif(
    connection.vendor != "postgresql", reason="SQLite runs one write at a time"
)

PATIENCE = 60
inserted, may_commit = Event(), Event()


def slow_write(request):
    player = ensure_player(request)
    with transaction.atomic():
        LogEntry.objects.create(user=player, action_flag=ADDITION)
        inserted.set()
        assert may_commit.wait(PATIENCE)
    return HttpResponse()


urlpatterns = [path("slow-write/", slow_write), path("", include("shakaserver.urls"))]


def together(*calls):
    def run(call):
        try:
            return call()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


@pytest.fixture
def meet_at(monkeypatch):
    """Holds calls to a function until so many have arrived."""

    def meet_at(owner, name, parties=2):
        barrier, function = Barrier(parties), getattr(owner, name)

        def wait_then_call(*args, **kwargs):
            barrier.wait(PATIENCE)
            return function(*args, **kwargs)

        monkeypatch.setattr(owner, name, wait_then_call)

    return meet_at


def test_simultaneous_first_writes_from_one_cookie_jar_make_one_guest(server_url, meet_at):
    chosen = {"theme": "dark", "pointer_style": "cycle", "hide_timer": True}
    meet_at(arrivals, "admit", len(chosen))
    with httpx.Client(base_url=server_url, timeout=PATIENCE) as jar:
        jar.headers["X-CSRFToken"] = jar.get("/").cookies["csrftoken"]
        responses = together(
            *(
                lambda pair=pair: jar.patch(ME, json={"preferences": dict([pair])})
                for pair in chosen.items()
            )
        )
        assert [response.status_code for response in responses] == [200] * len(chosen)
        assert jar.get(ME).json()["name"] == User.objects.get().display_name
    assert User.objects.get().chosen_preferences == chosen


def test_simultaneous_first_writes_from_two_browsers_make_two_guests(meet_at):
    meet_at(arrivals, "admit")
    together(lambda: Browser().prefer(theme="dark"), lambda: Browser().prefer(theme="dark"))
    assert User.objects.count() == 2


def test_a_sign_in_sent_twice_merges_once(guest, ada, merges, meet_at):
    meet_at(merge, "merge_guest")
    twin = guest.twin()
    together(guest.sign_in, twin.sign_in)
    assert len(merges) == 1
    assert guest.me() == twin.me()
    assert (guest.me()["name"], guest.me()["preferences"]["theme"]) == ("Ada", "dark")


def test_simultaneous_sign_ups_from_one_browser_make_one_account(guest, merges, meet_at):
    meet_at(SignupForm, "try_save")
    twin = guest.twin()
    together(*(lambda each=each: each.sign_up("Ada", "ada@example.org") for each in (guest, twin)))
    assert (len(merges), User.objects.count()) == (1, 1)
    assert guest.me() == twin.me()
    assert (guest.me()["name"], guest.me()["preferences"]["theme"]) == ("Ada", "dark")


def test_simultaneous_password_changes_both_stay_signed_in(member, meet_at, mailoutbox):
    meet_at(AccountAdapter, "set_password")
    twin = member.twin()
    together(member.choose_password, twin.choose_password)
    assert (member.me()["name"], twin.me()["name"], len(mailoutbox)) == ("Ada", "Ada", 1)


def test_of_two_simultaneous_new_passwords_the_lost_one_is_told(member, visitor, meet_at):
    visitor.sign_in()
    meet_at(AccountAdapter, "set_password")
    pages = together(
        lambda: member.choose_password(follow=True),
        lambda: visitor.choose_password(new="a third password", follow=True),
    )
    assert sorted("This password was not saved" in page.text for page in pages) == [False, True]


def test_simultaneous_resets_from_one_link_both_sign_in(guest, ada, meet_at, mailoutbox):
    guest.submit(RESET, email=ada.email)
    form, twin = guest.get(link_in(mailoutbox[0])).url, guest.twin()
    meet_at(AccountAdapter, "set_password")
    together(lambda: guest.choose_password(form), lambda: twin.choose_password(form))
    assert (guest.me()["name"], twin.me()["name"]) == ("Ada", "Ada")


def test_simultaneous_changes_and_confirmations_mail_each_address_once(
    member, confirmed, meet_at, mailoutbox
):
    member.give_password()
    tabs = member, member.twin()
    meet_at(ChangeEmailForm, "save")
    together(*(lambda t=t: t.submit(EMAIL, email="new@example.org", action_add="") for t in tabs))
    meet_at(AccountAdapter, "confirm_email")
    together(*(lambda tab=tab: tab.submit(link_in(mailoutbox[0])) for tab in tabs))
    # The old address hears once of the request, and once of the change.
    assert [mail.to for mail in mailoutbox] == [["new@example.org"], *[["ada@example.org"]] * 2]
    assert User.objects.get().email == "new@example.org"


def test_a_deletion_that_its_repeat_overtakes_still_succeeds(member, monkeypatch):
    validate = DeletionSerializer.validate

    def delete_first(serializer, attrs):
        deletion.delete_player(User.objects.get())
        return validate(serializer, attrs)

    monkeypatch.setattr(DeletionSerializer, "validate", delete_first)
    assert member.write("post", f"{ME}delete/", {"password": PASSWORD}).status_code == 204


def test_a_deletion_that_a_sign_in_overtakes_does_not_claim_success(guest, ada, monkeypatch):
    deleter = guest.twin()

    def sign_in_first(_, attrs):
        together(guest.sign_in)
        return attrs

    monkeypatch.setattr(DeletionSerializer, "validate", sign_in_first)
    assert deleter.write("post", f"{ME}delete/", {}).json()["code"] == "player_changed"


def test_the_loser_of_a_race_for_a_name_is_told_so(meet_at):
    meet_at(SignupForm, "try_save")
    responses = together(lambda: Browser().sign_up("Ada"), lambda: Browser().sign_up("ADA"))
    refused, accepted = sorted(responses, key=lambda response: response.status_code)
    assert (refused.status_code, accepted.status_code) == (200, 302)
    assert "That name is taken." in refused.text


def test_a_write_that_a_sign_in_overtakes_is_told_to_come_again(guest, ada, monkeypatch):
    writer, update_settings = guest.twin(), views.update_settings
    writer.raise_request_exception = False

    def sign_in_first(*args, **kwargs):
        together(guest.sign_in)
        return update_settings(*args, **kwargs)

    with monkeypatch.context() as patch:
        patch.setattr(views, "update_settings", sign_in_first)
        response = writer.prefer(hide_timer=True)
    assert (response.status_code, response.json()["code"]) == (503, "player_changed")
    assert guest.prefer(hide_timer=True).json()["name"] == "Ada"


def someone_waits_for_a_lock():
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_locks WHERE NOT granted"
            " AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"
        )
        return cursor.fetchone()


@needs_row_locks
@pytest.mark.urls(__name__)
def test_a_row_committed_during_a_merge_is_refused_rather_than_lost(guest, ada, listen):
    writer = guest.twin()
    writer.raise_request_exception = guest.raise_request_exception = False

    def let_the_write_commit(**_):
        may_commit.set()
        wait_until(someone_waits_for_a_lock)

    listen(guest_merging, let_the_write_commit)
    written, signed_in = together(
        lambda: writer.submit("/slow-write/"), lambda: inserted.wait(PATIENCE) and guest.sign_in()
    )
    assert (written.status_code, signed_in.status_code) == (503, 302)
    assert guest.submit("/slow-write/").status_code == 200
    assert LogEntry.objects.get().user == ada
