import pytest

from accounts.models import User
from tests.accounts.visitors import NEW_PASSWORD, PASSWORD, RESET, Browser, link_in


@pytest.mark.parametrize("login", ["ada", " ADA ", "Ada@Example.ORG"])
def test_a_name_or_email_signs_in_whatever_its_case(visitor, login):
    Browser().sign_up("Ada", "ADA@example.org")
    visitor.sign_in(login)
    assert visitor.me()["name"] == "Ada"


def test_signing_up_needs_no_email(db):
    assert [Browser().sign_up(name).status_code for name in ("Ada", "Grace")] == [302, 302]


@pytest.mark.parametrize(
    ("name", "email", "cause"),
    [
        ("aDa", "", "That name is taken."),
        ("Grace", "ADA@example.org", "Another account uses that email address."),
        ("Brave Otter", "", "Use only the letters"),
        ("\N{CYRILLIC CAPITAL LETTER A}da", "", "Use only the letters"),
        ("ada@example.org", "", "Use only the letters"),
        ("a" * 41, "", "at most 40 characters"),
    ],
)
def test_a_refused_sign_up_names_the_cause_and_keeps_the_guest(guest, ada, name, email, cause):
    assert cause in guest.sign_up(name, email).text
    assert guest.me()["is_guest"]


def test_a_guest_cannot_sign_in(guest, visitor):
    user = User.objects.get()
    for login in (user.username, user.display_name):
        assert visitor.sign_in(login, user.password).status_code == 200
    assert visitor.me()["name"] is None


def test_wrong_passwords_share_one_limit_across_pages_addresses_and_hosts(clock, root, settings):
    settings.ACCOUNT_RATE_LIMITS = {"login_failed": "3/5m/key"}
    Browser("192.0.2.2").sign_in("root", "wrong")
    Browser("192.0.2.3").sign_in("ROOT", "wrong", headers={"Host": "localhost:81"})
    Browser("192.0.2.4").sign_in_to_admin("Root", "wrong")
    assert "Too many failed" in Browser().sign_in("Root").text
    assert "Too many failed" in Browser().sign_in_to_admin("Root").text
    clock.shift(301)
    assert Browser().sign_in_to_admin("Root").status_code == 302


def test_the_admins_sign_in_counts_against_the_limit_for_an_address(clock, root, settings):
    settings.ACCOUNT_RATE_LIMITS = {"login": "1/m/ip"}
    assert Browser().sign_in("Root").status_code == 302
    assert "too many requests" in Browser().sign_in_to_admin("Root").text


def test_a_classroom_can_play_and_mistype_from_one_address(clock, ada):
    for number in range(35):
        pupil = Browser()
        assert pupil.prefer(theme="dark").status_code == 200
        pupil.sign_in(f"pupil{number}", headers={"X-Requested-With": "XMLHttpRequest"})
    assert Browser().sign_in().status_code == 302


def test_changing_the_password_signs_out_other_devices_only(member, visitor):
    visitor.sign_in()
    member.submit(
        "/accounts/password/change/",
        oldpassword=PASSWORD,
        password1=NEW_PASSWORD,
        password2=NEW_PASSWORD,
    )
    assert (member.me()["signed_in"], visitor.me()["signed_in"]) == (True, False)
    assert visitor.sign_in(password=NEW_PASSWORD).status_code == 302


def test_a_reset_link_sets_the_password_once_and_merges_the_guest(guest, ada, mailoutbox):
    guest.submit(RESET, email="ADA@example.org")
    link = link_in(mailoutbox[0])
    guest.submit(guest.get(link).url, password1=NEW_PASSWORD, password2=NEW_PASSWORD)
    assert (guest.me()["name"], guest.me()["preferences"]["theme"]) == ("Ada", "dark")
    assert Browser().get(link, follow=True).context["token_fail"]
    assert Browser().sign_in(password=NEW_PASSWORD).status_code == 302


def test_a_reset_for_an_empty_address_finds_no_guest(guest, mailoutbox):
    assert guest.submit(RESET, email="").status_code == 200
    assert mailoutbox == []


@pytest.mark.usefixtures("_broken_mail")
def test_a_reset_says_when_mail_cannot_be_sent(visitor, ada):
    assert "the mail server failed" in visitor.submit(RESET, email=ada.email).text


@pytest.mark.usefixtures("_broken_mail")
def test_a_sign_up_succeeds_when_mail_cannot_be_sent_and_says_so(guest):
    guest.sign_up("Ada", "ada@example.org")
    page = guest.get("/accounts/email/")
    assert "the mail server failed" in page.text
    assert [message.level_tag for message in page.context["messages"]].count("info") == 0
    assert guest.me()["signed_in"]


@pytest.mark.parametrize("login", ["Ada", "ada@example.org"])
def test_a_reset_lifts_the_limit_on_wrong_passwords(visitor, ada, mailoutbox, settings, login):
    settings.ACCOUNT_RATE_LIMITS = {"login_failed": "1/5m/key"}
    visitor.sign_in(login, "wrong")
    assert "Too many failed" in visitor.sign_in(login).text
    visitor.submit(RESET, email=ada.email)
    visitor.choose_password(visitor.get(link_in(mailoutbox[0])).url)
    assert Browser().sign_in(login, NEW_PASSWORD).status_code == 302


def test_right_passwords_do_not_count_as_wrong_ones(ada, settings):
    settings.ACCOUNT_RATE_LIMITS = {"login_failed": "1/5m/key"}
    assert [Browser().sign_in().status_code for _ in range(2)] == [302, 302]
