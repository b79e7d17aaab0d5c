"""Two real sites on one host name, visited with one cookie jar, as a browser would."""

import re
from pathlib import Path

import pytest
from websockets.sync.client import connect

from tests import factories
from tests.support.cookies import SESSION_COOKIE
from tests.support.players import PASSWORD, Player
from tests.support.servers import embedded, manage

ME = "/api/v1/me/"
ROOM = {"kind": "coop", "genre": "tapa", "size": "6x6", "difficulty": "easy"}
FOREIGN = "f" * 32


@pytest.fixture(scope="module")
def neighbour(tmp_path_factory):
    with embedded(tmp_path_factory.mktemp("neighbour")) as server:
        yield server


@pytest.fixture
def here(server_url):
    return Player(server_url)


@pytest.fixture
def there(here, neighbour):
    return Player(neighbour.url, jar=here.http.cookies.jar)


def become_guest(player):
    player.post("rooms/", ROOM).raise_for_status()
    return player.get("me/").json()


def sign_up(player, name):
    assert player.send_form("/accounts/signup/", username=name, password1=PASSWORD).is_redirect


def form_token(player, path):
    page = player.http.get(path).text
    return re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page)[1]


def with_shared_cookie(player):
    """A client whose session is in `sessionid`, where Shaka 0.1 put it."""
    client = factories.client_for(player)
    client.cookies["sessionid"] = client.cookies.pop(SESSION_COOKIE).value
    return client


def test_a_guest_keeps_their_progress_whatever_they_do_on_another_site(here, there):
    guest_here, guest_there = become_guest(here), become_guest(there)
    assert (here.get("me/").json(), there.get("me/").json()) == (guest_here, guest_there)

    sign_up(there, "grace")
    assert there.send_form("/accounts/logout/").is_redirect

    assert become_guest(here) == guest_here


def test_open_forms_survive_a_sign_in_on_another_site(here, there):
    earlier = form_token(here, "/accounts/signup/")
    sign_up(there, "edsger")
    theirs = here.http.cookies["csrftoken"]
    later = form_token(here, "/accounts/login/")

    assert here.http.cookies["csrftoken"] == theirs
    for token in (earlier, later, theirs):
        sent = here.http.post("/accounts/login/", data={"csrfmiddlewaretoken": token})
        assert sent.status_code == 200


def test_a_form_from_before_a_sign_in_on_the_same_site_is_refused(here):
    token, before = form_token(here, "/accounts/login/"), here.http.cookies["csrftoken"]

    sign_up(here, "ada")

    assert here.http.cookies["csrftoken"] != before
    sent = here.http.post("/accounts/logout/", data={"csrfmiddlewaretoken": token})
    assert sent.status_code == 403


def test_a_message_waits_for_the_site_that_left_it(here, there):
    become_guest(here)
    here.post("me/delete/", {}).raise_for_status()

    assert "is deleted" not in there.http.get("/").text
    assert "is deleted" in here.http.get("/").text


def test_a_guest_outlasts_a_backup_restored_elsewhere_under_the_same_key(neighbour, tmp_path):
    guest = Player(neighbour.url)
    before = become_guest(guest)
    key = Path(neighbour.env["SHAKA_DATA_DIR"], "secret-key").read_text()
    moved = embedded(tmp_path / "data", SECRET_KEY=key)
    manage(neighbour.env, "backup", tmp_path / "backup")
    manage(moved.env, "restore", tmp_path / "backup")

    with moved:
        assert Player(moved.url, jar=guest.http.cookies.jar).get("me/").json() == before


def test_another_sites_sessionid_is_never_changed_or_copied(here):
    here.http.cookies.set("sessionid", FOREIGN, domain="127.0.0.1")
    assert not here.get("me/").cookies

    become_guest(here)
    sign_up(here, "ada")
    assert here.get("me/").json()["name"] == "ada"
    here.send_form("/accounts/logout/")

    assert here.http.cookies["sessionid"] == FOREIGN
    assert SESSION_COOKIE not in here.http.cookies


@pytest.mark.parametrize("make", [factories.make_guest, factories.make_player])
def test_an_old_sessionid_signs_in_and_is_copied_before_another_site_takes_it(db, make):
    client = with_shared_cookie(make())
    client.get(ME)  # An account's first visit renews its session, which sets the cookie anyway.
    del client.cookies[SESSION_COOKIE]

    first = client.get(ME)
    client.cookies["sessionid"] = FOREIGN

    assert first.json()["name"]
    assert client.get(ME).json() == first.json()
    copy = first.cookies[SESSION_COOKIE]
    assert (copy["httponly"], copy["samesite"], copy["max-age"]) == (True, "Lax", 90 * 86400)


def test_signing_out_ends_the_session_of_an_old_sessionid(player):
    client = with_shared_cookie(player)

    client.post("/accounts/logout/")

    assert player.username not in client.get(ME).text


@pytest.mark.parametrize("cookie", ["sessionid={}", f"sessionid={FOREIGN}; {SESSION_COOKIE}={{}}"])
def test_a_socket_finds_its_session_under_either_name(server_url, cookie):
    client = factories.client_for(factories.make_guest())
    code = client.post("/api/v1/rooms/", ROOM).json()["code"]
    headers = {"Cookie": cookie.format(client.cookies[SESSION_COOKIE].value)}
    address = f"{server_url.replace('http', 'ws')}/ws/rooms/{code}/"

    with connect(address, origin=server_url, additional_headers=headers) as socket:
        assert code in socket.recv(30)
