from typing import Any

from allauth.account.adapter import get_adapter
from allauth.core import ratelimit
from django.contrib.admin.forms import AdminAuthenticationForm
from django.http import HttpRequest

from accounts.merging import adopt_guest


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
