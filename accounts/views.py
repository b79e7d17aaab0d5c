"""The allauth pages that need more than the adapter can give them.

A form may come twice, after a double tap or a lost reply. The repeat ends as the first did.
"""

from typing import Any

from allauth.account import app_settings
from allauth.account import views as allauth
from allauth.account.adapter import get_adapter
from allauth.account.forms import LoginForm
from allauth.account.models import EmailAddress
from allauth.core import ratelimit
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core import signing
from django.db import IntegrityError
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.decorators import method_decorator
from django.utils.translation import gettext_lazy as _
from django.views.decorators.debug import sensitive_post_parameters

from accounts.arrivals import browser_key
from accounts.emails import email_status
from accounts.errors import MailError, OutdatedPasswordError
from accounts.forms import ChangeEmailForm, ResetPasswordForm
from accounts.models import User

RESET_NOT_SENT = _(
    "We could not send the email, because the mail server failed. "
    "Try again later, or tell whoever runs this site."
)
NOTHING_TO_CONFIRM = _("No link was sent, because that address is not waiting to be confirmed.")
ALREADY_CONFIRMED = _("That address is confirmed.")
SIGN_IN_TO_CONFIRM = _("Sign in to confirm your new address.")
PASSWORD_IN_PLACE = _("Your new password is in place.")
PASSWORD_OUTDATED = _("This password was not saved, because another was set a moment before it.")
ALREADY_SIGNED_IN = _("You are already signed in as %(name)s.")
SIGN_IN_FORMS = {
    "account_login",
    "account_signup",
    "account_reset_password_from_key",
    "admin:login",
}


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

    def form_invalid(self, form: Form) -> HttpResponse:
        is_taken = form.has_error("username", "username_taken")
        name = form.data["username"].strip() if is_taken else form.cleaned_data.get("username", "")
        made_here = User.objects.filter(
            username__iexact=name, signup_browser=browser_key(self.request)
        )
        if made_here.exists() and (
            response := _sign_in_again(self.request, self.get_success_url())
        ):
            return response
        refusal: HttpResponse = super().form_invalid(form)
        return refusal


class PasswordResetView(allauth.PasswordResetView):  # type: ignore[misc]
    form_class = ResetPasswordForm

    def form_valid(self, form: Form) -> HttpResponse:
        response: HttpResponse
        try:
            response = super().form_valid(form)
        except MailError:
            form.add_error(None, RESET_NOT_SENT)
            response = self.form_invalid(form)
        return response


class NewPasswordMixin:
    """Knows a repeat by its new password, for its session, old password and link are used up."""

    @method_decorator(sensitive_post_parameters())
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        response: HttpResponse
        try:
            response = super().dispatch(request, *args, **kwargs)  # type: ignore[misc]
        except OutdatedPasswordError:
            if repeat := _finish_password_repeat(request):
                return repeat
            messages.error(request, PASSWORD_OUTDATED)
            return redirect(request.get_full_path())
        if request.method == "POST" and self.was_used_up():
            return _finish_password_repeat(request) or response
        return response

    def was_used_up(self) -> bool:
        raise NotImplementedError


class PasswordChangeView(NewPasswordMixin, allauth.PasswordChangeView):  # type: ignore[misc]
    old_password_failed = False

    def form_invalid(self, form: Form) -> HttpResponse:
        self.old_password_failed = list(form.errors) == ["oldpassword"]
        response: HttpResponse = super().form_invalid(form)
        return response

    def was_used_up(self) -> bool:
        return self.old_password_failed or not self.request.user.is_authenticated


class PasswordResetFromKeyView(NewPasswordMixin, allauth.PasswordResetFromKeyView):  # type: ignore[misc]
    def was_used_up(self) -> bool:
        return self.reset_user is None


class EmailView(allauth.EmailView):  # type: ignore[misc]
    form_class = ChangeEmailForm

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        pending = EmailAddress.objects.get_new(request.user)
        is_pending = pending and request.POST.get("email", "").strip().lower() == pending.email
        if "action_send" in request.POST:
            if is_pending:
                get_adapter(request).send_link(request, pending)
            else:
                messages.warning(request, NOTHING_TO_CONFIRM)
        elif not ("action_add" in request.POST and is_pending):
            response: HttpResponse = super().post(request, *args, **kwargs)
            return response
        return redirect(self.success_url)


class ConfirmEmailView(allauth.ConfirmEmailView):  # type: ignore[misc]
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        address = _address_of_link(kwargs["key"])
        if address and address.verified:
            messages.success(request, ALREADY_CONFIRMED)
            return redirect(settings.LOGIN_REDIRECT_URL)
        # Whoever gets the link for a mistyped address must not be able to replace the real one.
        if address and request.user != address.user and email_status(address.user)[0]:
            if request.user.is_authenticated:
                self.logout()
            messages.info(request, SIGN_IN_TO_CONFIRM)
            return redirect_to_login(request.path)
        try:
            response: HttpResponse = super().dispatch(request, *args, **kwargs)
        except Http404:
            # allauth answers only a POST with 404. A GET says what became of the link.
            return redirect(request.path)
        return response


def pass_stale_sign_in(request: HttpRequest) -> HttpResponse | None:
    """Answer a sign-in form whose CSRF token has lapsed because its browser has signed in."""
    match = request.resolver_match
    if match and match.view_name in SIGN_IN_FORMS and isinstance(request.user, User):
        messages.info(request, ALREADY_SIGNED_IN % {"name": request.user.name})
        return redirect(request.get_full_path())
    return None


def _sign_in_again(request: HttpRequest, next_url: str | None) -> HttpResponse | None:
    """Sign in with a form's name and new password, under all the limits of the sign-in page."""
    fields = {"login": request.POST.get("username"), "password": request.POST.get("password1")}
    form = LoginForm(fields, request=request)
    if all(fields.values()) and ratelimit.consume(request, action="login") and form.is_valid():
        response: HttpResponse = form.login(request, redirect_url=next_url)
        return response
    return None


def _finish_password_repeat(request: HttpRequest) -> HttpResponse | None:
    response = _sign_in_again(request, None)
    if response and request.user.is_authenticated:
        messages.success(request, PASSWORD_IN_PLACE)
    return response


def _address_of_link(key: str) -> EmailAddress | None:
    """The address that a confirmation link is for. allauth finds only unconfirmed ones."""
    try:
        address_id = signing.loads(key, salt=app_settings.SALT)
    except signing.BadSignature:
        return None
    return EmailAddress.objects.filter(pk=address_id).select_related("user").first()
