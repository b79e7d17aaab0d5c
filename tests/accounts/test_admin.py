import pytest

from accounts.models import User
from tests.accounts.visitors import PASSWORD, Browser

ACCOUNTS, GUESTS = "/admin/accounts/user/", "/admin/accounts/guest/"


@pytest.fixture
def staff(root):
    browser = Browser()
    assert browser.sign_in_to_admin("ROOT@example.org").status_code == 302
    return browser


def test_guests_are_listed_apart_from_accounts(staff, root):
    guest = User.objects.create_guest()
    assert list(staff.get(ACCOUNTS).context["cl"].result_list) == [root]
    assert list(staff.get(GUESTS).context["cl"].result_list) == [guest]


def test_a_guest_can_be_seen_and_deleted_but_not_edited(staff, guest):
    user = User.objects.get(is_guest=True)
    assert user.display_name in staff.get(f"{GUESTS}{user.pk}/change/").text
    assert staff.submit(f"{GUESTS}{user.pk}/change/").status_code == 403
    assert staff.get(f"{ACCOUNTS}{user.pk}/password/").status_code == 404
    staff.submit(f"{GUESTS}{user.pk}/delete/", post="yes")
    assert guest.me()["name"] is None


def test_staff_can_add_an_account(staff, visitor):
    staff.submit(f"{ACCOUNTS}add/", username="Ada", password1=PASSWORD, password2=PASSWORD)
    assert visitor.sign_in().status_code == 302


def test_staff_are_told_when_a_name_or_email_is_taken(staff, ada):
    page = staff.submit(f"{ACCOUNTS}{ada.pk}/change/", username="rOOT", email="ROOT@example.org")
    assert "That name is taken." in page.text
    assert "Another account uses that email address." in page.text


def test_an_email_that_staff_replace_no_longer_signs_in(staff, visitor):
    Browser().sign_up("Ada", "old@example.org")
    page = f"{ACCOUNTS}{User.objects.get(username='Ada').pk}/change/"
    staff.submit(page, username="Ada", email="new@example.org", is_active="on")
    assert visitor.sign_in("old@example.org").status_code == 200
    assert visitor.sign_in("new@example.org").status_code == 302
