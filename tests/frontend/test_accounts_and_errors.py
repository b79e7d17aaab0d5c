import re

import pytest
from django.template.loader import render_to_string
from django.test import Client

from tests.factories import PASSWORD
from tests.frontend.pages import words


@pytest.mark.parametrize("status", [400, 403, 404, 429, 500, 503])
def test_an_error_page_needs_neither_a_request_nor_the_database(status):
    page = render_to_string(f"{status}.html")
    assert "css/tokens.css" in page
    assert re.search(r"<h1>\w.+</h1>", page)


def test_a_wrong_address_gets_the_styled_page(client, db):
    response = client.get("/nowhere/")
    assert response.status_code == 404
    assert "There is no page at this address" in words(response)


def test_a_stale_form_says_what_to_do(db):
    response = Client(enforce_csrf_checks=True).post("/accounts/login/")
    assert response.status_code == 403
    assert "reload the page" in words(response)


def test_too_many_tries_get_the_styled_page(client, db, settings):
    settings.ACCOUNT_RATE_LIMITS = {"reset_password": "1/h/ip"}
    for _ in range(2):
        response = client.post("/accounts/password/reset/", {"email": "bo@example.com"})
    assert response.status_code == 429
    assert "too many tries" in words(response)


def test_the_reset_mail_greets_the_player_and_its_link_works(client, player, mailoutbox):
    client.post("/accounts/password/reset/", {"email": player.email})
    [mail] = mailoutbox
    assert mail.subject == "[Shaka] Reset your password"
    assert mail.body.startswith("Hello ada,")
    assert "Choose a password" in words(client.get(link_in(mail), follow=True))


def test_the_confirmation_mail_has_a_link_that_works(client, db, mailoutbox):
    fields = {"username": "bo", "email": "bo@example.com", "password1": PASSWORD}
    client.post("/accounts/signup/", fields)
    [mail] = mailoutbox
    assert mail.subject == "[Shaka] Confirm your email address"
    assert "bo@example.com" in words(client.get(link_in(mail)))


def test_a_wrong_password_is_explained_on_the_sign_in_page(client, player):
    text = words(client.post("/accounts/login/", {"login": "ada", "password": "wrong"}))
    assert "do not match an account" in text
    assert "Username or email" in text


def test_the_email_page_changes_the_address_and_says_so(ada):
    assert 'name="action_add"' in ada.get("/accounts/email/").text
    ada.post("/accounts/reauthenticate/", {"password": PASSWORD}, format="multipart")
    change = {"email": "new@example.com", "action_add": ""}
    text = words(ada.post("/accounts/email/", change, format="multipart", follow=True))
    assert "Confirmation email sent to new@example.com" in text
    assert "new@example.com Not confirmed yet" in text


def test_mail_is_plain_text_and_so_is_not_escaped(client, db, mailoutbox):
    client.post("/accounts/password/reset/", {"email": "o'neil@example.com"})
    assert "for o'neil@example.com," in mailoutbox[0].body


def link_in(mail):
    return re.search(r"^http://\S+$", mail.body, re.MULTILINE)[0]
