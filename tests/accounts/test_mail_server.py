"""Mail through a real SMTP server on loopback, which wants TLS and a password."""

import os
import runpy
import ssl
from contextlib import ExitStack
from email import message_from_bytes, policy
from importlib.util import find_spec
from types import SimpleNamespace
from urllib.parse import quote

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from accounts.adapter import CONFIRMATION_NOT_SENT
from accounts.models import User
from tests.accounts.visitors import NEW_PASSWORD, RESET, Browser, link_in
from tests.support.processes import environment, free_port

pytestmark = [
    pytest.mark.django_db(transaction=True),
    # aiosmtpd counts only STARTTLS as TLS, and warns of a port that has it from the first byte.
    pytest.mark.filterwarnings("ignore:Requiring AUTH while not requiring TLS"),
    pytest.mark.filterwarnings("ignore:Session.login_data is deprecated"),
]

LOGIN, MAIL_PASSWORD = "shaka@example.org", "p@ss/word:#1"
ADDRESS = "ada@example.org"
SCHEMES = ["smtp+tls", "smtp+ssl"]


class Inbox:
    def __init__(self):
        self.mails, self.logins = [], []

    def authenticate(self, server, session, envelope, mechanism, given):
        self.logins.append(given.login.decode())
        is_right = (given.login.decode(), given.password.decode()) == (LOGIN, MAIL_PASSWORD)
        return AuthResult(success=is_right, handled=False)

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        assert server.transport.get_extra_info("ssl_object")
        message = message_from_bytes(envelope.content, policy=policy.default)
        body = message.get_content()
        self.mails.append(SimpleNamespace(to=envelope.rcpt_tos, headers=message, body=body))
        return "250 OK"


@pytest.fixture
def mail_server(settings, monkeypatch, tmp_path):
    """Starts a server, and gives the site the settings that its EMAIL_URL makes."""
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))

    def use(url):
        with monkeypatch.context() as patch:
            patch.setattr(os, "environ", environment(SHAKA_DATA_DIR=tmp_path, EMAIL_URL=url))
            loaded = runpy.run_path(find_spec("shakaserver.settings").origin)
        for name in filter(lambda name: name.startswith("EMAIL_"), loaded):
            setattr(settings, name, loaded[name])

    def start(scheme, password=MAIL_PASSWORD, issuer=authority, name="127.0.0.1", has_tls=True):
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        issuer.issue_cert(name).configure_cert(context)
        tls = {
            "smtp+tls": {"tls_context": context, "require_starttls": True},
            "smtp+ssl": {"ssl_context": context},
        }
        inbox, port = Inbox(), free_port()
        server = Controller(
            inbox,
            hostname="127.0.0.1",
            port=port,
            server_hostname="mail.example.org",
            authenticator=inbox.authenticate,
            auth_required=True,
            auth_require_tls=False,
            ready_timeout=30,
            **tls[scheme] if has_tls else {},
        )
        server.start()
        stack.callback(server.stop)
        use(f"{scheme}://{quote(LOGIN, safe='')}:{quote(password, safe='')}@127.0.0.1:{port}")
        return inbox

    with ExitStack() as stack:
        yield start


@pytest.mark.parametrize("scheme", SCHEMES)
def test_an_address_is_confirmed_and_a_password_reset_by_the_links_that_arrive(mail_server, scheme):
    inbox, browser = mail_server(scheme), Browser()

    browser.sign_up(email=ADDRESS)
    browser.submit(link_in(inbox.mails[0]))
    assert User.objects.get().emailaddress_set.get().verified

    forgetful = Browser()
    forgetful.submit(RESET, email=ADDRESS)
    forgetful.choose_password(forgetful.get(link_in(inbox.mails[1])).url)
    assert User.objects.get().check_password(NEW_PASSWORD)
    assert [mail.to for mail in inbox.mails] == [[ADDRESS]] * 3


@pytest.mark.parametrize(("language", "word"), [("ja", "パスワード"), ("tr", "ı")])
def test_mail_arrives_whole_in_its_readers_language(mail_server, ada, language, word):
    inbox = mail_server("smtp+tls")

    Browser().submit(RESET, {"Accept-Language": language}, email=ADDRESS)

    [mail] = inbox.mails
    assert word in mail.headers["Subject"]
    assert word in mail.body
    assert Browser().get(link_in(mail)).status_code == 302


@pytest.mark.parametrize(
    ("scheme", "fault", "cause"),
    [
        *((scheme, {"issuer": trustme.CA()}, "CERTIFICATE_VERIFY_FAILED") for scheme in SCHEMES),
        *((scheme, {"name": "other.example.org"}, "mismatch") for scheme in SCHEMES),
        ("smtp+tls", {"has_tls": False}, "STARTTLS"),
    ],
)
def test_an_unproven_server_is_not_told_the_password(mail_server, caplog, scheme, fault, cause):
    inbox = mail_server(scheme, **fault)

    page = Browser().sign_up(email=ADDRESS, follow=True)

    assert str(CONFIRMATION_NOT_SENT) in page.text
    assert (inbox.logins, inbox.mails) == ([], [])
    assert cause in logged(caplog)


def test_a_wrong_password_is_named_in_the_log_and_the_sign_up_stands(mail_server, caplog):
    inbox = mail_server("smtp+tls", password="mistyped")

    Browser().sign_up(email=ADDRESS)

    assert (User.objects.get().email, inbox.mails) == (ADDRESS, [])
    assert "SMTPAuthenticationError" in logged(caplog)


def logged(caplog):
    [record] = [record for record in caplog.records if record.name == "accounts.adapter"]
    return record.getMessage()
