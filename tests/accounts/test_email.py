import pytest

from accounts.emails import email_status
from accounts.models import User
from tests.accounts.visitors import EMAIL, NEW_PASSWORD, RESET, Browser, link_in

# Notices are mailed after the commit.
pytestmark = pytest.mark.django_db(transaction=True)

OLD, NEW = "ada@example.org", "new@example.org"


def status():
    return email_status(User.objects.get(username="Ada"))


def reset_links(email, mailoutbox):
    mailoutbox.clear()
    Browser().submit(RESET, email=email)
    return [mail for mail in mailoutbox if "/password/reset/key/" in mail.body]


def send_again(browser, email=NEW):
    return browser.submit(EMAIL, follow=True, email=email, action_send="").text


def test_a_change_of_address_waits_for_the_password(member, confirmed, mailoutbox):
    asked = member.submit(EMAIL, email=NEW, action_add="")
    assert "Enter your password" in member.get(asked.url).text
    member.submit(asked.url, password="wrong")
    assert (status(), mailoutbox) == ((OLD, ""), [])
    member.give_password()
    assert (status(), [mail.to for mail in mailoutbox]) == ((OLD, NEW), [[NEW], [OLD]])


def test_a_confirmed_address_hears_of_a_change_in_time_to_cancel_it(member, confirmed, mailoutbox):
    member.change_email(NEW)
    [notice] = [mail for mail in mailoutbox if mail.to == [OLD]]
    assert f"to {NEW}. Nothing changes until" in notice.body
    assert f"http://testserver{RESET}\n" in notice.body
    assert f"http://testserver{EMAIL}\n" in notice.body


def test_a_confirmed_change_replaces_the_old_address_and_tells_it(member, confirmed, mailoutbox):
    member.change_email(NEW)
    member.submit(link_in(mailoutbox[0]))
    assert status() == (NEW, "")
    assert mailoutbox[-1].to == [OLD]
    assert f"from {OLD} to {NEW}" in mailoutbox[-1].body


def test_an_unconfirmed_address_is_told_of_a_change_but_not_the_new_one(member, mailoutbox):
    member.change_email(NEW)
    [notice] = [mail for mail in mailoutbox if mail.to == [OLD]]
    assert "now has another" in notice.body
    assert NEW not in notice.body


def test_only_the_confirmed_address_resets_while_there_is_one(member, confirmed, mailoutbox):
    member.change_email(NEW)
    assert reset_links(NEW, mailoutbox) == []
    assert len(reset_links(OLD, mailoutbox)) == 1


def test_an_unconfirmed_address_resets_when_it_is_the_only_one(member, mailoutbox):
    member.change_email(NEW)
    assert len(reset_links(NEW, mailoutbox)) == 1


def test_the_owner_of_a_mistyped_address_cannot_confirm_it(member, confirmed, mailoutbox):
    member.change_email(NEW)
    link, stranger = link_in(mailoutbox[0]), Browser()
    assert stranger.submit(link).url.startswith("/accounts/login/?next=")
    stranger.sign_up("Grace")
    assert stranger.submit(link).url.startswith("/accounts/login/?next=")
    assert status() == (OLD, NEW)


def test_another_accounts_address_is_refused_and_gets_no_mail(member, root, mailoutbox):
    assert "Another account uses" in member.change_email("ROOT@example.org").text
    assert (status(), mailoutbox) == (("", OLD), [])


def test_an_address_stored_for_two_accounts_resets_only_its_holder(ada, root, mailoutbox):
    ada.emailaddress_set.create(email=root.email)
    [mail] = reset_links(root.email, mailoutbox)
    assert mail.body.startswith("Hello Root,")


def test_an_address_taken_before_its_confirmation_is_refused(member, confirmed, mailoutbox):
    member.change_email(NEW)
    User.objects.create_user("Grace", NEW)
    assert "Another account uses" in member.submit(link_in(mailoutbox[0]), follow=True).text
    assert status() == (OLD, NEW)


def test_settings_shows_an_unconfirmed_address(member):
    member.change_email(NEW)
    page = member.get("/settings/").text
    assert f"{NEW} is not confirmed yet." in page
    assert "None yet" not in page


def test_a_link_asked_for_too_soon_is_refused_aloud(clock, member, confirmed, mailoutbox):
    member.change_email(NEW)
    assert "No new link was sent" in send_again(member)
    assert [mail.to for mail in mailoutbox].count([NEW]) == 1
    clock.shift(181)
    assert f"sent to {NEW}" in send_again(member)
    assert [mail.to for mail in mailoutbox].count([NEW]) == 2


@pytest.mark.usefixtures("_broken_mail")
def test_a_link_that_failed_does_not_count_as_sent(member):
    assert "the mail server failed" in member.change_email(NEW).text
    assert "the mail server failed" in send_again(member)


@pytest.mark.usefixtures("_broken_mail")
def test_a_password_changes_though_its_notice_cannot_be_sent(member):
    assert member.choose_password().status_code == 302
    assert Browser().sign_in(password=NEW_PASSWORD).status_code == 302


def test_an_old_page_cannot_cancel_or_resend_a_change_confirmed_since(member, confirmed):
    member.give_password()
    page = member.submit(EMAIL, follow=True, email=OLD, action_remove="")
    assert "can no longer be cancelled" in page.text
    assert "No link was sent" in send_again(member, OLD)
    assert status() == (OLD, "")


def test_a_change_can_be_cancelled(member, confirmed, mailoutbox):
    member.change_email(NEW)
    member.submit(EMAIL, email=NEW, action_remove="")
    assert status() == (OLD, "")
    assert "This link has expired" in member.submit(link_in(mailoutbox[0]), follow=True).text
