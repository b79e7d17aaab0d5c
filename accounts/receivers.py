from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.guests import mark_seen
from accounts.models import User


@receiver(user_logged_in)
def count_sign_in_as_visit(request: HttpRequest, user: User, **kwargs: Any) -> None:
    mark_seen(request.session, user)
