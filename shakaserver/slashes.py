from django.http import HttpResponsePermanentRedirect
from django.middleware.common import CommonMiddleware


class _Redirect(HttpResponsePermanentRedirect):
    status_code = 308


class AppendSlashMiddleware(CommonMiddleware):
    """After Django's 301 a client repeats a POST as a GET, and takes its 200 for a saved move."""

    response_redirect_class = _Redirect
