"""Forms sent again. A twin holds the cookies of a browser that never got the first reply."""

import pytest

from accounts.models import User
from tests.accounts.visitors import ME, NEW_PASSWORD, PASSWORD, RESET, Browser, link_in


def name_and_theme(browser):
    me = browser.me()
    return me["name"], me["preferences"]["theme"]


def test_a_sign_up_whose_reply_was_lost_signs_in_with_the_guests_progress(guest, mailoutbox):
    twin = guest.twin()
    guest.sign_up("Ada", "ada@example.org")
    fields = {"username": "Ada", "email": "ada@example.org", "password1": PASSWORD}
    assert twin.submit("/accounts/signup/", next="/settings/", **fields).url == "/settings/"
    assert name_and_theme(twin) == ("Ada", "dark")
    assert (User.objects.count(), len(mailoutbox)) == (1, 1)


def test_another_browser_with_the_same_name_and_password_is_a_stranger(guest, visitor):
    guest.sign_up()
    assert "That name is taken." in visitor.sign_up().text
    assert visitor.me()["name"] is None


@pytest.mark.parametrize("limit", [{"login_failed": "1/5m/key"}, {"login": "1/m/ip"}], ids=str)
def test_a_repeated_sign_up_is_under_the_limits_of_signing_in(guest, settings, limit):
    settings.ACCOUNT_RATE_LIMITS = limit
    twin = guest.twin()
    guest.sign_up()
    guess = twin.submit("/accounts/signup/", username="Ada", password1=NEW_PASSWORD)
    assert "That name is taken." in guess.text
    assert "That name is taken." in twin.sign_up().text
    assert twin.me()["name"] is None


def test_a_sign_in_whose_reply_was_lost_signs_in_with_the_guests_progress(guest, ada):
    twin = guest.twin()
    guest.sign_in()
    twin.sign_in()
    assert name_and_theme(twin) == ("Ada", "dark")


@pytest.mark.parametrize("path", ["/accounts/signup/", "/accounts/login/", "/admin/login/"])
def test_a_form_from_before_a_sign_in_says_who_is_signed_in(visitor, root, path):
    old_token = visitor.cookies["csrftoken"].value
    visitor.sign_in("Root")
    page = visitor.submit(path, {"X-CSRFToken": old_token}, follow=True)
    assert "You are already signed in as Root." in page.text


def test_a_sign_out_sent_twice_signs_out(member):
    twin = member.twin()
    assert [each.submit("/accounts/logout/").url for each in (member, twin)] == ["/", "/"]
    assert twin.me()["name"] is None


@pytest.mark.parametrize("kept_cookies", [False, True])
def test_a_password_change_sent_twice_ends_signed_in(member, kept_cookies):
    again = member if kept_cookies else member.twin()
    member.choose_password()
    assert "Your new password is in place." in again.choose_password(follow=True).text
    assert again.me()["signed_in"]


def test_a_different_password_from_a_signed_out_page_asks_for_a_sign_in(member):
    twin = member.twin()
    member.choose_password()
    assert twin.choose_password(new="a third password").url.startswith("/accounts/login/")
    assert twin.me()["name"] is None


def test_a_password_form_is_under_the_limit_on_wrong_passwords(visitor, ada, settings):
    settings.ACCOUNT_RATE_LIMITS = {"login_failed": "1/5m/key"}
    visitor.choose_password(new="a wrong guess")
    visitor.choose_password(new=PASSWORD)
    assert visitor.me()["name"] is None
    assert "Too many failed" in visitor.sign_in().text


def test_a_reset_whose_reply_was_lost_signs_in_but_sets_no_other_password(guest, ada, mailoutbox):
    guest.submit(RESET, email=ada.email)
    form = guest.get(link_in(mailoutbox[0])).url
    assert 'name="username" value="Ada"' in guest.get(form).text
    twin = guest.twin()
    guest.choose_password(form)
    assert twin.choose_password(form, "a third password").context["token_fail"]
    assert "Your new password is in place." in twin.choose_password(form, follow=True).text
    assert name_and_theme(twin) == ("Ada", "dark")


def test_a_confirmation_link_used_twice_says_that_the_address_is_confirmed(visitor, mailoutbox):
    Browser().sign_up("Ada", "ada@example.org")
    link = link_in(mailoutbox[0])
    assert "You have confirmed" in visitor.submit(link, follow=True).text
    assert "That address is confirmed." in visitor.submit(link, follow=True).text
    assert "That address is confirmed." in visitor.get(link, follow=True).text


def test_a_change_of_address_sent_twice_mails_one_link_that_works(member, confirmed, mailoutbox):
    member.change_email("new@example.org")
    assert "Not confirmed yet" in member.change_email("new@example.org").text
    [mail] = mailoutbox
    assert "You have confirmed" in member.submit(link_in(mail), follow=True).text


@pytest.mark.parametrize("who", ["guest", "member"])
def test_a_deletion_sent_twice_by_a_page_succeeds_twice(request, who):
    browser = request.getfixturevalue(who)
    twin = browser.twin()
    twin.stay_on_page()
    answers = [
        each.write("post", f"{ME}delete/", {"password": PASSWORD}) for each in (browser, twin)
    ]
    assert [answer.status_code for answer in answers] == [204, 204]
    assert not User.objects.exists()
