from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from allauth.core import ratelimit
from django.contrib.admin.forms import AdminAuthenticationForm
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse

from accounts.emails import email_status
from accounts.merge import adopt_guest
from accounts.models import User


class AdminLoginForm(AdminAuthenticationForm):
    """Gives the admin's sign-in the limits and the guest merge of the players' own."""

    request: HttpRequest

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        login = self.fields["username"]
        login.label = "Name or email"
        del login.widget.attrs["maxlength"]

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        adapter = get_adapter(self.request)
        if not ratelimit.consume(self.request, action="login"):
            raise adapter.validation_error("rate_limited")
        user = adapter.authenticate(self.request, **self.cleaned_data)
        if user is None:
            raise self.get_invalid_login_error()
        self.confirm_login_allowed(user)
        # The admin has no later hook that runs before the guest's session is destroyed.
        adopt_guest(self.request, user)
        self.user_cache = user
        return self.cleaned_data


class ChangeEmailForm(allauth.AddEmailForm):  # type: ignore[misc]
    def clean_email(self) -> str:
        # allauth lets another account's address through to hide it, but Sign up tells anyway.
        email: str = super().clean_email()
        others = User.objects.exclude(pk=self.user.pk)
        if (
            others.filter(email__iexact=email).exists()
            or others.filter(emailaddress__email=email).exists()
        ):
            raise get_adapter().validation_error("email_taken")
        return email

    def save(self, request: HttpRequest) -> EmailAddress:
        email, adapter = self.cleaned_data["email"], get_adapter(request)
        with transaction.atomic():
            # Without the lock, a simultaneous repeat would replace the row that the link names.
            user = User.objects.select_for_update(no_key=True).get(pk=self.user.pk)
            confirmed, replaced = email_status(user)
            if replaced == email:
                return EmailAddress.objects.get_new(user)
            address = EmailAddress.objects.add_new_email(
                request, user, email, send_verification=False
            )
        adapter.send_link(request, address)
        # allauth tells only a confirmed address, and only when it is too late to cancel.
        if confirmed:
            context = {
                "to_email": email,
                "reset_url": request.build_absolute_uri(reverse("account_reset_password")),
                "cancel_url": request.build_absolute_uri(reverse("account_email")),
            }
            template = "account/email/email_change_asked"
            adapter.send_notification_mail(template, user, context, email=confirmed)
        elif replaced:
            adapter.send_notification_mail("account/email/email_changed", user, email=replaced)
        return address


class ResetPasswordForm(allauth.ResetPasswordForm):  # type: ignore[misc]
    """Mails a link for one account at most, and only to its confirmed address if it has one."""

    users: list[User]

    def clean_email(self) -> str:
        email: str = super().clean_email()
        address = email.lower()
        users = [user for user in self.users if email_status(user)[0] in ("", address)]
        self.users = sorted(users, key=lambda user: (user.email != address, user.pk))[:1]
        return email
