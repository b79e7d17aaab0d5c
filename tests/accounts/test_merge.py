import pytest
from django.db import OperationalError

from accounts.merge import merge_guest
from accounts.models import User
from accounts.preferences import update_settings
from accounts.signals import guest_merging
from tests.accounts.visitors import ME
from tests.support.cookies import SESSION_COOKIE


@pytest.mark.parametrize(
    ("way_in", "name"), [("sign_up", "Grace"), ("sign_in", "Root"), ("sign_in_to_admin", "Root")]
)
def test_every_way_in_merges_the_guest(guest, root, merges, way_in, name):
    guest_id = User.objects.get(is_guest=True).pk
    assert getattr(guest, way_in)(name).status_code == 302
    assert merges == [(guest_id, name)]
    assert not User.objects.filter(is_guest=True).exists()
    me = guest.me()
    assert (me["name"], me["signed_in"], me["preferences"]["theme"]) == (name, True, "dark")


def test_the_accounts_choices_win_and_the_guests_fill_the_gaps(guest, ada):
    update_settings(ada, preferences={"theme": "system"})
    guest.write("patch", ME, {"on_leaderboards": False, "preferences": {"hide_timer": True}})
    guest.sign_in()
    me = guest.me()
    assert (me["preferences"]["theme"], me["preferences"]["hide_timer"]) == ("system", True)
    assert not me["on_leaderboards"]


def test_a_refused_sign_in_merges_nothing(guest, ada, merges):
    guest.sign_in(password="wrong")
    guest.sign_in_to_admin()
    User.objects.filter(pk=ada.pk).update(is_active=False)
    guest.sign_in()
    assert merges == []
    assert guest.me()["is_guest"]


def test_a_merge_that_fails_leaves_the_guest_playing(guest, ada, listen):
    def fail(**_):
        raise RuntimeError

    listen(guest_merging, fail)
    with pytest.raises(RuntimeError):
        guest.sign_in()
    ada.refresh_from_db()
    assert ada.chosen_preferences == {}
    assert guest.prefer(hide_timer=True).json()["is_guest"]


def test_a_merge_that_loses_a_deadlock_is_run_again(guest, ada, listen):
    failures = [OperationalError("deadlock detected")]

    def fail_once(**_):
        if failures:
            raise failures.pop()

    listen(guest_merging, fail_once)
    guest.sign_in()
    assert guest.me()["preferences"]["theme"] == "dark"
    assert list(User.objects.all()) == [ada]


def test_an_account_is_never_merged_away(ada, root, merges):
    merge_guest(ada.pk, root)
    assert (merges, User.objects.count()) == ([], 2)


def test_a_write_with_the_cookies_from_before_a_sign_in_is_told_to_come_again(guest, ada):
    late = guest.twin()
    guest.sign_in()
    response = late.prefer(hide_timer=True)
    assert (response.status_code, response.json()["code"]) == (503, "player_changed")
    assert response["Retry-After"] == "1"
    assert list(User.objects.all()) == [ada]
    assert SESSION_COOKIE not in response.cookies


def test_a_read_with_the_cookies_from_before_a_sign_in_does_not_sign_the_player_out(guest, ada):
    late = guest.twin()
    guest.sign_in()
    assert SESSION_COOKIE not in late.get(ME).cookies


def test_signing_out_leaves_a_visitor_who_can_play_at_once(guest, ada):
    guest.sign_in()
    assert guest.submit("/accounts/logout/").cookies[SESSION_COOKIE].value == ""
    assert guest.me()["name"] is None
    assert guest.prefer(hide_timer=True).json()["preferences"]["theme"] == "system"
