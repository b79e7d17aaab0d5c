from datetime import UTC, datetime
from smtplib import SMTPAuthenticationError

import pytest
import time_machine
from django.core.mail import EmailMessage

from accounts.models import User
from accounts.signals import guest_merging
from tests.accounts.visitors import PASSWORD, Browser


@pytest.fixture
def visitor(db):
    return Browser()


@pytest.fixture
def guest(db):
    browser = Browser()
    assert browser.prefer(theme="dark").status_code == 200
    return browser


@pytest.fixture
def ada(db):
    return User.objects.create_user("Ada", "ada@example.org", PASSWORD)


@pytest.fixture
def root(db):
    return User.objects.create_superuser("Root", "Root@Example.org", PASSWORD)


@pytest.fixture
def member(ada):
    browser = Browser()
    assert browser.sign_in().status_code == 302
    return browser


@pytest.fixture
def clock():
    """Stopped at the top of an hour, where every rate limit's window begins."""
    with time_machine.travel(datetime(2030, 1, 1, tzinfo=UTC), tick=False) as traveller:
        yield traveller


@pytest.fixture
def listen():
    """Connects a receiver to a signal for the length of the test."""
    connected = []

    def connect(signal, receiver):
        signal.connect(receiver)
        connected.append((signal, receiver))

    yield connect
    for signal, receiver in connected:
        signal.disconnect(receiver)


@pytest.fixture
def merges(listen):
    seen = []
    listen(guest_merging, lambda guest, user, **_: seen.append((guest.pk, user.username)))
    return seen


@pytest.fixture
def set_rates(settings):
    def set_rates(**rates):
        rates = settings.REST_FRAMEWORK["DEFAULT_THROTTLE_RATES"] | rates
        settings.REST_FRAMEWORK = settings.REST_FRAMEWORK | {"DEFAULT_THROTTLE_RATES": rates}

    return set_rates


@pytest.fixture
def confirmed(ada):
    return ada.emailaddress_set.create(email=ada.email, verified=True, primary=True)


@pytest.fixture(params=[ConnectionRefusedError(), SMTPAuthenticationError(535, b"no")], ids=repr)
def _broken_mail(request, monkeypatch):
    def fail(*_):
        raise request.param

    monkeypatch.setattr(EmailMessage, "send", fail)
