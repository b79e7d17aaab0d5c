"""Requests that name the player whom their page was drawn for."""

import pytest

from accounts.models import User
from tests.accounts.visitors import ME, PASSWORD, Browser


def outcome(response):
    return response.status_code, response.json()["code"]


def test_a_page_signed_out_by_a_new_password_neither_saves_nor_deletes(member, ada, visitor):
    member.stay_on_page()
    visitor.sign_in()
    visitor.choose_password()
    assert outcome(member.prefer(theme="dark")) == (409, "signed_out")
    assert outcome(member.write("post", f"{ME}delete/", {})) == (409, "signed_out")
    assert outcome(member.get(ME)) == (409, "signed_out")
    assert list(User.objects.all()) == [ada]


def test_an_accounts_page_leaves_a_later_guest_alone(member):
    member.stay_on_page()
    member.submit("/accounts/logout/")
    other_tab = member.twin()
    other_tab.prefer(theme="light")
    member.cookies = other_tab.cookies
    assert outcome(member.write("post", f"{ME}delete/", {})) == (409, "signed_out")
    assert other_tab.me()["is_guest"]


def test_an_old_sign_out_page_leaves_a_later_guest_alone(member):
    member.submit("/accounts/logout/")
    member.prefer(theme="dark")
    member.submit("/accounts/logout/")
    assert member.me()["is_guest"]


def test_a_page_works_again_once_its_player_signs_back_in(member):
    member.stay_on_page()
    member.submit("/accounts/logout/")
    member.sign_in()
    assert member.prefer(theme="dark").status_code == 200


def test_a_guests_page_follows_the_guest_into_an_account_and_no_further(guest, ada, root):
    guest.stay_on_page()
    guest.sign_in()
    assert guest.prefer(hide_timer=True).json()["name"] == "Ada"
    guest.submit("/accounts/logout/")
    deletion = guest.write("post", f"{ME}delete/", {"password": PASSWORD})
    assert outcome(deletion) == (409, "signed_out")
    guest.sign_in("Root")
    assert outcome(guest.prefer(hide_timer=True)) == (409, "other_player")


def test_a_read_that_crosses_a_sign_in_is_not_taken_for_a_sign_out(guest, ada):
    late = guest.twin()
    late.stay_on_page()
    guest.sign_in()
    assert outcome(late.get(ME)) == (503, "player_changed")


def test_a_first_write_names_its_new_guest(visitor):
    assert visitor.prefer(theme="dark")["X-Player-Id"] == str(User.objects.get().pk)


@pytest.mark.parametrize("text", ["ada", "-1", "9" * 30])
def test_a_malformed_player_id_is_refused_by_name(db, text):
    response = Browser().get(ME, headers={"X-Player-Id": text})
    assert response.status_code == 400
    assert "X-Player-Id" in response.json()["detail"]
