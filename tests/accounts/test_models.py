import pytest
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.db import IntegrityError

from accounts.guest_names import ADJECTIVES, ANIMALS, guest_name
from accounts.models import User
from accounts.names import validate_name
from tests.accounts.visitors import PASSWORD


@pytest.mark.parametrize(("name", "email"), [("aDA", ""), ("Grace", "ADA@example.org")])
def test_the_database_refuses_a_name_or_email_that_differs_only_in_case(ada, name, email):
    with pytest.raises(IntegrityError):
        User.objects.bulk_create([User(username=name, email=email)])


@pytest.mark.parametrize(
    "change",
    [{"password": "md5$a$b"}, {"email": "a@example.org"}, {"is_staff": True}],
    ids=lambda change: next(iter(change)),
)
def test_the_database_refuses_a_guest_any_way_to_sign_in(db, change):
    User.objects.create_guest()
    with pytest.raises(IntegrityError):
        User.objects.update(**change)


def test_no_account_can_take_either_name_of_a_guest(db):
    guest = User.objects.create_guest()
    for name in (guest.username, guest.display_name):
        with pytest.raises(ValidationError):
            validate_name(name)


def test_guests_go_through_every_name_before_one_repeats():
    pairs = len(ADJECTIVES) * len(ANIMALS)
    assert len({guest_name(number) for number in range(pairs)}) == pairs


def create_superuser(name, email):
    call_command("createsuperuser", interactive=False, username=name, email=email, verbosity=0)


@pytest.mark.parametrize("login", ["rOOT", "root@example.ORG"])
def test_an_account_from_createsuperuser_signs_in_like_any_other(visitor, monkeypatch, login):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)
    create_superuser("Root", "Root@Example.org")
    visitor.sign_in(login)
    assert visitor.get("/admin/").status_code == 200


@pytest.mark.parametrize(
    ("name", "email", "cause"),
    [("ADA", "", "already taken"), ("Root", "ADA@example.org", "Another account uses")],
)
def test_createsuperuser_says_what_is_taken(ada, name, email, cause):
    with pytest.raises(CommandError, match=cause):
        create_superuser(name, email)
