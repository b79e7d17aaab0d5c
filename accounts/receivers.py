from typing import Any

from allauth.account.signals import password_reset
from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.adapter import forget_wrong_passwords
from accounts.emails import email_status
from accounts.guests import mark_seen
from accounts.models import User


@receiver(user_logged_in)
def count_sign_in_as_visit(request: HttpRequest, user: User, **kwargs: Any) -> None:
    mark_seen(request.session, user)


@receiver(password_reset)
def lift_limit_after_reset(request: HttpRequest, user: User, **kwargs: Any) -> None:
    for login in filter(None, [user.username, *email_status(user)]):
        forget_wrong_passwords(request, login)
