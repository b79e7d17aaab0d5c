import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from django.contrib import messages
from django.db import transaction
from django.forms import BaseForm
from django.http import HttpRequest

from accounts.errors import MailError
from accounts.merging import adopt_guest
from accounts.models import EMAIL_TAKEN, NAME_TAKEN, User

logger = logging.getLogger(__name__)

CONFIRMATION_SENT = "account/messages/email_confirmation_sent.txt"
CONFIRMATION_NOT_SENT = (
    "We could not send the email that confirms your address, because the mail server failed. "
    "You can ask for it again in your settings."
)


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_taken": NAME_TAKEN,
        "email_taken": EMAIL_TAKEN,
        "username_password_mismatch": "That name and password do not match an account.",
        "email_password_mismatch": "That email address and password do not match an account.",
    }

    def login(self, request: HttpRequest, user: User) -> None:
        # Logging in destroys the guest's session, so a merge that failed after it would
        # strand their progress.
        adopt_guest(request, user)
        super().login(request, user)

    def save_user(
        self, request: HttpRequest, user: User, form: BaseForm, commit: bool = True
    ) -> User:
        # The savepoint lets the sign-up view carry on after losing a race for the name.
        with transaction.atomic():
            super().save_user(request, user, form, commit)
        return user

    def set_password(self, user: User, password: str) -> None:
        user.set_password(password)
        user.save(update_fields=["password"])

    def confirm_email(self, request: HttpRequest, email_address: EmailAddress) -> bool:
        # allauth sees a clash only with confirmed addresses, the database with all of them.
        others = User.objects.exclude(pk=email_address.user_id)
        if others.filter(email__iexact=email_address.email).exists():
            messages.error(request, EMAIL_TAKEN)
            return False
        return bool(super().confirm_email(request, email_address))

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as error:
            logger.error("Mail could not be sent. Check EMAIL_URL. %r", error)
            raise MailError from error

    def send_confirmation_mail(
        self, request: HttpRequest, emailconfirmation: Any, signup: bool
    ) -> None:
        # An account works without a confirmed address, so this must not stop a sign-up.
        try:
            super().send_confirmation_mail(request, emailconfirmation, signup)
        except MailError:
            vars(request)["_confirmation_failed"] = True

    def add_message(
        self,
        request: HttpRequest,
        level: int,
        message_template: str | None = None,
        *args: Any,
        **kwargs: Any,
    ) -> None:
        if message_template == CONFIRMATION_SENT and "_confirmation_failed" in vars(request):
            messages.warning(request, CONFIRMATION_NOT_SENT)
        else:
            super().add_message(request, level, message_template, *args, **kwargs)

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: str) -> str:
        # allauth's key includes the Host header, which gives each host and port its own allowance.
        return (credentials.get("email") or credentials.get("username", "")).lower()
