"""schemathesis sends seeded valid and invalid requests to every operation of the API."""

import os
from http import HTTPStatus

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.specs.openapi import checks

from puzzles.catalog.clock import today
from puzzles.genres import genre_names
from tests.factories import stock
from tests.support.players import PASSWORD, Player, solution_of

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "20"))

CONFORMANCE = [
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]


@pytest.fixture
def player(server_url):
    for genre in genre_names():
        stock(genre, count=4)
    player = Player(server_url)
    # With a password, the fuzzer cannot delete its own account by chance.
    player.send_form("/accounts/signup/", username="fuzzer", password1=PASSWORD)
    return player


@pytest.fixture
def known(player):
    """Real values for the parts of paths, since made-up ones never get past a 404."""
    solved, unsolved = player.start(), player.start("tapa")
    player.submit(solved, solution_of(solved)).raise_for_status()
    kind = {"genre": "shakashaka", "size": "7x7", "difficulty": "easy"}
    rooms = [player.post("rooms/", {**kind, "kind": "coop"}).json()["code"] for _ in range(2)]
    Player(str(player.http.base_url)).post(f"rooms/{rooms[0]}/join/")
    player.post(f"rooms/{rooms[0]}/start/").raise_for_status()
    club = player.post("clubs/", {"name": "Fuzzers"}).json()
    return {
        "id": [solved["id"], unsolved["id"]],
        "code": [*rooms, club["code"]],
        "member": [club["you"]["id"]],
        "genre": genre_names(),
        "date": [str(today())],
    }


def fuzz(operation, player, known):
    @settings(
        max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
    )
    @given(
        case=st.one_of(operation.as_strategy(generation_mode=mode) for mode in GenerationMode),
        pick=st.integers(0, 3),
    )
    def send(case, pick):
        for name in case.path_parameters or ():
            if pick and name in known:
                case.path_parameters[name] = known[name][pick % len(known[name])]
        cookies = dict(player.http.cookies)
        response = case.call(cookies=cookies, headers={"X-CSRFToken": cookies["csrftoken"]})
        assert response.status_code != HTTPStatus.INTERNAL_SERVER_ERROR, case.as_curl_command()
        case.validate_response(response, checks=CONFORMANCE)

    send()


def test_no_request_causes_a_500_or_an_answer_outside_the_schema(server_url, player, known):
    schema = schemathesis.openapi.from_url(f"{server_url}/api/v1/schema/")
    operations = [result.ok() for result in schema.get_all_operations()]

    # Reading comes first, while the games and rooms are still as they were set up.
    for operation in sorted(operations, key=lambda operation: operation.method.upper() != "GET"):
        fuzz(operation, player, known)

    assert player.get("me/").json()["name"] == "fuzzer"
