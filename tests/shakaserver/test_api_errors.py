import pytest
from django.db import OperationalError, connection
from django.http import Http404
from django.test import Client
from rest_framework import exceptions

from puzzles.engine.errors import GridError
from shakaserver.lib.api_errors import handle

ATTEMPTS = "/api/v1/attempts/"


def post(client, body, content_type="application/json"):
    response = client.post(ATTEMPTS, body, content_type=content_type)
    return response.status_code, response.json()


def refuse_query(*_):
    raise OperationalError("connection refused")


@pytest.mark.parametrize(
    ("error", "status", "code", "detail"),
    [
        (GridError("row 2 is short"), 400, "invalid_puzzle", "row 2 is short"),
        (Http404(), 404, "not_found", "Not found."),
        (exceptions.PermissionDenied("Locked.", "locked"), 403, "locked", "Locked."),
    ],
)
def test_an_error_has_a_sentence_and_a_code(error, status, code, detail):
    response = handle(error, {})

    assert (response.status_code, response.data) == (status, {"detail": detail, "code": code})


def test_a_serializers_error_names_the_path_of_its_field():
    errors = {"moves": [{}, {"id": ["Must be a valid UUID."]}]}

    assert handle(exceptions.ValidationError(errors), {}).data == {
        "detail": "moves.1.id: Must be a valid UUID.",
        "code": "invalid",
        "errors": errors,
    }


def test_an_error_can_add_a_wait_and_keys_of_its_own():
    error = exceptions.APIException("Filling.")
    error.wait, error.extra = 1.2, {"stock": 0}

    response = handle(error, {})

    assert (response["Retry-After"], response.data["stock"]) == ("2", 0)


def test_a_bug_is_left_for_django_to_log():
    assert handle(KeyError("bug"), {}) is None


@pytest.mark.parametrize("method", ["get", "post"])
def test_an_unknown_api_path_answers_in_json(client, db, method):
    response = getattr(client, method)("/api/v1/nothing/")

    assert (response.status_code, response.json()["code"]) == (404, "not_found")


def test_a_write_without_its_last_slash_is_sent_on_as_a_write(client, db):
    response = client.post(ATTEMPTS[:-1], {}, content_type="application/json", follow=True)

    assert response.redirect_chain == [(ATTEMPTS, 308)]
    assert (response.status_code, response.json()["code"]) == (400, "invalid")


def test_a_write_without_its_csrf_token_is_told_so(db):
    status, body = post(Client(enforce_csrf_checks=True), "{}")

    assert (status, body["code"]) == (403, "csrf_failed")


def test_an_oversized_body_is_refused_with_the_limit(client, settings):
    status, body = post(client, " " * (settings.MAX_BODY_BYTES + 1))

    assert (status, body["code"]) == (413, "body_too_large")
    assert "1024 KiB" in body["detail"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"genre": "a\\u0000"}', "NUL"),
        ('{"\\u0000": 1}', "NUL"),
        ('{"genre": ["\\ud800"]}', "surrogate"),
        ("[" * 21 + "]" * 21, "nested"),
        ("[" * 100_000, "nested"),
        ('{"level": ' + "9" * 5000 + "}", "digits"),
        ('{"level": NaN}', "JSON"),
        (b"\xff", "utf-8"),
    ],
    ids=range(8),
)
def test_json_that_would_break_further_in_is_a_400(client, db, text, cause):
    status, body = post(client, text)

    assert status == 400
    assert cause in body["detail"]


def test_json_is_read_as_utf_8_whatever_charset_is_claimed(client, db):
    response = client.generic("POST", ATTEMPTS, b"{}", "application/json; charset=zlib")

    assert (response.status_code, response.json()["code"]) == (400, "invalid")


@pytest.mark.parametrize("path", ["/api/v1/levels/%00/", "/api/v1/attempts/?a=%00", "/p/%00/"])
def test_a_nul_in_an_address_is_a_400(client, path):
    assert client.get(path).status_code == 400


@pytest.mark.parametrize("path", ["/", "/admin/", "/api/v1/me/"])
def test_a_database_outage_is_a_503_with_a_wait(db, path):
    client = Client(raise_request_exception=False)
    client.cookies["sessionid"] = "a" * 32

    with connection.execute_wrapper(refuse_query):
        response = client.get(path)

    assert (response.status_code, response["Retry-After"]) == (503, "2")


def test_every_operation_of_the_schema_describes_its_errors(client, db):
    paths = client.get("/api/v1/schema/").json()["paths"]
    operations = [operation for path in paths.values() for operation in path.values()]

    assert operations
    assert all({"400", "403", "404", "429", "503"} < set(op["responses"]) for op in operations)
