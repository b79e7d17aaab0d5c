"""Gives every API error one shape: a sentence in `detail` and a slug in `code`."""

import logging
import math
from collections.abc import Iterator
from functools import singledispatch
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import InterfaceError, OperationalError
from django.http import Http404
from django.utils.translation import gettext_lazy as _
from rest_framework import exceptions
from rest_framework.response import Response
from rest_framework.settings import api_settings
from rest_framework.views import exception_handler

from shakaserver.lib import full_disk

logger = logging.getLogger(__name__)

INVALID = _("The request is not valid.")


class DatabaseUnavailable(exceptions.APIException):
    status_code = 503
    default_detail = _("The database is not answering. Try again in a moment.")
    default_code = "database_unavailable"
    wait = 2


class CannotStore(DatabaseUnavailable):
    default_detail = _("The server cannot store anything at present. Try again in a moment.")


def as_outage(error: BaseException | None) -> DatabaseUnavailable | None:
    """Looks through wrappers too: Django reports a failed session save as a bad request."""
    while error is not None:
        cause = str(error).partition("\n")[0]
        if full_disk.is_refused_write(error):
            logger.warning("The database refused a write. Is its disk full? It said: %s", cause)
            full_disk.note_refused_write()
            return CannotStore()
        if isinstance(error, OperationalError | InterfaceError):
            logger.warning("The database is not answering: %s", cause)
            return DatabaseUnavailable()
        error = error.__cause__ or error.__context__
    return None


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    refusal = as_refusal(error)
    response = exception_handler(refusal, context) if refusal else None
    if refusal and response:
        response.data = body_of(refusal)
        for name, value in headers_of(refusal).items():
            response[name] = value
    return response


def body_of(refusal: exceptions.APIException) -> dict[str, Any]:
    detail = refusal.detail
    body: dict[str, Any] = {"detail": next(_sentences(detail), str(INVALID))}
    if isinstance(refusal, exceptions.ValidationError):
        errors = detail if isinstance(detail, dict) else {api_settings.NON_FIELD_ERRORS_KEY: detail}
        body |= {"code": refusal.default_code, "errors": errors}
    elif body["detail"].startswith("CSRF Failed"):
        body["code"] = "csrf_failed"
    else:
        body["code"] = getattr(detail, "code", None) or refusal.default_code
    return body | getattr(refusal, "extra", {})


def headers_of(refusal: exceptions.APIException) -> dict[str, str]:
    wait = getattr(refusal, "wait", None)
    return {} if wait is None else {"Retry-After": str(max(1, math.ceil(wait)))}


@singledispatch
def as_refusal(error: Exception) -> exceptions.APIException | None:
    """The API's answer to an error, or None for a bug. An app may register its own errors."""
    if isinstance(error, exceptions.APIException):
        return error
    if isinstance(error, Http404):
        return exceptions.NotFound(str(error) or None)
    if isinstance(error, PermissionDenied):
        return exceptions.PermissionDenied(str(error) or None)
    return as_outage(error)


def _sentences(detail: object, path: tuple[str, ...] = ()) -> Iterator[str]:
    """Each message in a serializer's nested errors, led by the path of its field."""
    if isinstance(detail, dict):
        for key, inner in detail.items():
            whole = key == api_settings.NON_FIELD_ERRORS_KEY
            yield from _sentences(inner, path if whole else (*path, str(key)))
    elif isinstance(detail, list):
        for index, inner in enumerate(detail):
            yield from _sentences(inner, path if isinstance(inner, str) else (*path, str(index)))
    else:
        yield f"{'.'.join(path)}: {detail}" if path else str(detail)
