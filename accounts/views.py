"""The allauth pages that need more than the adapter can give them."""

from allauth.account import views as allauth
from django.db import IntegrityError
from django.forms import Form
from django.http import HttpResponse

from accounts.errors import MailError

RESET_NOT_SENT = (
    "We could not send the email, because the mail server failed. "
    "Try again later, or tell whoever runs this site."
)


class SignupView(allauth.SignupView):  # type: ignore[misc]
    def form_valid(self, form: Form) -> HttpResponse:
        response: HttpResponse
        try:
            response = super().form_valid(form)
        except IntegrityError:
            # Somebody took the name or address after it was checked. Checking again says which.
            form.full_clean()
            if form.is_valid():
                raise
            response = self.form_invalid(form)
        return response


class PasswordResetView(allauth.PasswordResetView):  # type: ignore[misc]
    def form_valid(self, form: Form) -> HttpResponse:
        response: HttpResponse
        try:
            response = super().form_valid(form)
        except MailError:
            form.add_error(None, RESET_NOT_SENT)
            response = self.form_invalid(form)
        return response
