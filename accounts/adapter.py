import logging
from contextlib import suppress
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from allauth.core import ratelimit
from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.forms import BaseForm
from django.http import HttpRequest
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from accounts.arrivals import browser_key
from accounts.errors import MailError, OutdatedPasswordError
from accounts.languages import chosen_language
from accounts.merge import adopt_guest
from accounts.models import EMAIL_TAKEN, NAME_TAKEN, User

logger = logging.getLogger(__name__)

CONFIRMATION_FAILED = "accounts.confirmation_failed"
CONFIRMATION_SENT = "account/messages/email_confirmation_sent.txt"
CONFIRMATION_NOT_SENT = _(
    "We could not send the email that confirms your address, because the mail server failed. "
    "You can ask for it again in your settings."
)
LINK_TOO_SOON = _(
    "No new link was sent, because that address got one in the last three minutes. "
    "Look among your spam, or ask again after that."
)


class HostlessRequest(HttpRequest):
    """A request for counting wrong passwords, which allauth counts apart for each host and port."""

    def __init__(self, request: HttpRequest) -> None:
        super().__init__()
        self.method, self.META = request.method, request.META

    def get_host(self) -> str:
        return ""


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_taken": NAME_TAKEN,
        "email_taken": EMAIL_TAKEN,
        "duplicate_email": _("That is already your address."),
        "username_password_mismatch": _("That name and password do not match an account."),
        "email_password_mismatch": _("That email address and password do not match an account."),
    }

    def pre_authenticate(self, request: HttpRequest, **credentials: str) -> None:
        super().pre_authenticate(HostlessRequest(request), **credentials)

    def login(self, request: HttpRequest, user: User) -> None:
        # Logging in destroys the guest's session, so a merge that failed after it would
        # strand their progress.
        adopt_guest(request, user)
        super().login(request, user)

    def save_user(
        self, request: HttpRequest, user: User, form: BaseForm, commit: bool = True
    ) -> User:
        user.signup_browser = browser_key(request)
        if request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME):
            user.chosen_preferences["language"] = translation.get_language()
        # The savepoint lets the sign-up view carry on after losing a race for the name.
        with transaction.atomic():
            super().save_user(request, user, form, commit)
        return user

    def set_password(self, user: User, password: str) -> None:
        # A second hash of the same password would sign out the session that holds the first.
        unchanged = User.objects.filter(pk=user.pk, password=user.password)
        user.set_password(password)
        if not unchanged.update(password=user.password):
            raise OutdatedPasswordError

    def can_delete_email(self, email_address: EmailAddress) -> bool:
        # "Cancel the change" on an old page must not remove an address confirmed since.
        return not email_address.verified and super().can_delete_email(email_address)

    @transaction.atomic
    def confirm_email(self, request: HttpRequest, email_address: EmailAddress) -> bool:
        # The lock makes the second of two simultaneous confirmations find the work done.
        pending = EmailAddress.objects.select_for_update().filter(verified=False)
        if not pending.filter(pk=email_address.pk).first():
            return False
        # allauth sees a clash only with confirmed addresses, the database with all of them.
        others = User.objects.exclude(pk=email_address.user_id)
        if others.filter(email__iexact=email_address.email).exists():
            messages.error(request, EMAIL_TAKEN)
            return False
        return bool(super().confirm_email(request, email_address))

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        # Whoever caused the mail may be a stranger, who reads another language.
        reader = context.get("user") or User.objects.filter(email__iexact=email).first()
        try:
            with translation.override(chosen_language(reader) or translation.get_language()):
                super().send_mail(template_prefix, email, context)
        except OSError as error:
            logger.error("Mail could not be sent. Check EMAIL_URL. %r", error)
            raise MailError from error

    def send_notification_mail(self, *args: Any, **kwargs: Any) -> None:
        # A notice reports a change that is made, so it can neither hold that up nor fail it.
        send = super().send_notification_mail

        def try_to_send() -> None:
            with suppress(MailError):
                send(*args, **kwargs)

        transaction.on_commit(try_to_send)

    def send_confirmation_mail(
        self, request: HttpRequest, emailconfirmation: Any, signup: bool
    ) -> None:
        # An account works without a confirmed address, so this must not stop a sign-up.
        try:
            super().send_confirmation_mail(request, emailconfirmation, signup)
        except MailError:
            request.META[CONFIRMATION_FAILED] = True
            address = emailconfirmation.email_address.email
            ratelimit.clear(request, action="confirm_email", key=address)

    def send_link(self, request: HttpRequest, address: EmailAddress) -> None:
        """Mail a confirmation link, or say why not. allauth's own limit says nothing."""
        if ratelimit.consume(request, action="confirm_email", key=address.email):
            address.send_confirmation(request)
            self.add_message(request, messages.INFO, CONFIRMATION_SENT, {"email": address.email})
        else:
            messages.warning(request, LINK_TOO_SOON)

    def add_message(
        self,
        request: HttpRequest,
        level: int,
        message_template: str | None = None,
        *args: Any,
        **kwargs: Any,
    ) -> None:
        if message_template == CONFIRMATION_SENT and CONFIRMATION_FAILED in request.META:
            messages.warning(request, CONFIRMATION_NOT_SENT)
        else:
            super().add_message(request, level, message_template, *args, **kwargs)


def forget_wrong_passwords(request: HttpRequest, login: str) -> None:
    """Lift the limit on a name or address, which is counted under an empty host."""
    ratelimit.clear(request, action="login_failed", key=f":{login.lower()}")
