"""Clients that behave as a browser does: they keep cookies and send the CSRF token."""

import re
from copy import deepcopy

from django.test import Client
from django.utils.crypto import get_random_string

PASSWORD = "tilted rectangles"
NEW_PASSWORD = "four white corners"
ME = "/api/v1/me/"
EMAIL = "/accounts/email/"
RESET = "/accounts/password/reset/"


def link_in(mail):
    return re.search(r"http://testserver(/accounts/\S+)", mail.body)[1]


class Browser(Client):
    def __init__(self, address="192.0.2.1"):
        super().__init__(enforce_csrf_checks=True, REMOTE_ADDR=address)
        self.cookies["csrftoken"] = get_random_string(32)

    def twin(self):
        """The cookies as they are now, as a request already on its way would carry them."""
        twin = Browser(self.defaults["REMOTE_ADDR"])
        twin.cookies = deepcopy(self.cookies)
        return twin

    def write(self, method, path, body):
        return getattr(self, method)(
            path, body, content_type="application/json", headers=self._csrf_header()
        )

    def submit(self, path, headers=None, follow=False, **fields):
        return self.post(path, fields, follow=follow, headers=self._csrf_header() | (headers or {}))

    def me(self):
        return self.get(ME).json()

    def prefer(self, **preferences):
        return self.write("patch", ME, {"preferences": preferences})

    def sign_up(self, name="Ada", email="", follow=False):
        return self.submit(
            "/accounts/signup/", follow=follow, username=name, email=email, password1=PASSWORD
        )

    def sign_in(self, login="Ada", password=PASSWORD, headers=None):
        return self.submit("/accounts/login/", headers, login=login, password=password)

    def sign_in_to_admin(self, login="Ada", password=PASSWORD):
        return self.submit("/admin/login/", username=login, password=password, next="/admin/")

    def choose_password(self, path="/accounts/password/change/", new=NEW_PASSWORD, follow=False):
        fields = {"username": "Ada", "oldpassword": PASSWORD, "password1": new, "password2": new}
        return self.submit(path, follow=follow, **fields)

    def give_password(self):
        return self.submit(f"/accounts/reauthenticate/?next={EMAIL}", password=PASSWORD)

    def change_email(self, email):
        self.give_password()
        return self.submit(EMAIL, follow=True, email=email, action_add="")

    def stay_on_page(self):
        """From now on, name the present player in every request, as an open page does."""
        self.defaults["HTTP_X_PLAYER_ID"] = self.get(ME)["X-Player-Id"]

    def _csrf_header(self):
        return {"X-CSRFToken": self.cookies["csrftoken"].value}
