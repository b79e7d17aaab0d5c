import json

import pytest
from django.contrib.admin.models import LogEntry

from accounts.merge import merge_guest
from accounts.models import User
from puzzles.rooms.models import Rating
from tests.factories import PASSWORD, client_for, make_guest, make_player
from tests.rooms.helpers import make_room

pytestmark = pytest.mark.django_db

ME = "/api/v1/me/"


def choose(client, name):
    return client.patch(ME, json.dumps({"display_name": name}), content_type="application/json")


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("たなか", "たなか"),
        ("C\u0327ag\u0306r\u0131", "\u00c7a\u011fr\u0131"),
        ("  田中\u3000 太郎 ", "田中 太郎"),
        ("علی\u200cرضی", "علی\u200cرضی"),
        ("👩\u200d🚀", "👩\u200d🚀"),
        ("u\u0308" * 40, "ü" * 40),
        (" ", ""),
    ],
)
def test_a_visitor_may_choose_a_name_in_any_script(typed, stored):
    client = client_for(None)

    assert choose(client, typed).status_code == 200
    me = client.get(ME).json()
    assert (me["display_name"], me["name"]) == (stored, User.objects.get().name)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *((f"a{char}b", f"U+{ord(char):04X}") for char in "\x1b\n\u202e\u2066\u200f\u200b"),
        ("\u3164\u200d", "can be seen"),
        ("a" + "\u0489\u200d" * 7, "accents"),
        ("a" * 41, "at most 40"),
    ],
    ids=ascii,
)
def test_a_bad_name_is_refused_with_its_cause(typed, cause):
    response = choose(client_for(None), typed)

    assert response.status_code == 400
    assert cause in response.json()["detail"]
    assert not User.objects.exists()


def test_a_display_name_signs_nobody_in():
    make_player(chosen_name="tanaka")
    client = client_for(None)
    client.post("/accounts/login/", {"login": "tanaka", "password": PASSWORD}, format="multipart")

    assert not client.get(ME).json()["signed_in"]


@pytest.mark.parametrize(("own", "kept"), [("", "たなか"), ("Ada", "Ada")])
def test_an_account_without_a_display_name_takes_its_guests(own, kept):
    guest, account = make_guest(), make_player(chosen_name=own)
    choose(client_for(guest), "たなか")
    merge_guest(guest.pk, account)

    export = client_for(account).get(f"{ME}export/")
    assert json.loads(b"".join(export))["account"]["display_name"] == kept


def test_a_room_gives_both_names():
    host = make_player("noa", chosen_name="נועה")

    room = client_for(host).get(f"/api/v1/rooms/{make_room('race', host)}/").json()

    assert (room["you"]["name"], room["you"]["display_name"]) == ("noa", "נועה")


def test_the_ladder_shows_whose_a_borrowed_name_is():
    mallory = make_player("mallory", chosen_name="<b>ada")
    Rating.objects.create(player=mallory, genre="tapa", mu=25, sigma=1, points=1)

    page = client_for(None).get("/ladder/tapa/").text

    assert '<bdi>&lt;b&gt;ada</bdi> <small class="account-name">@mallory</small>' in page


@pytest.mark.parametrize(("model", "make"), [("user", make_player), ("guest", make_guest)])
def test_staff_reset_a_name_if_they_have_the_right(model, make):
    rude = make()
    choose(client_for(rude), "Rude")
    form = {"action": "reset_display_names", "_selected_action": rude.pk}

    for is_superuser, left in [(False, "Rude"), (True, "")]:
        staff = client_for(make_player(is_staff=True, is_superuser=is_superuser))
        staff.post(f"/admin/accounts/{model}/", form, format="multipart")
        assert User.objects.get(pk=rude.pk).chosen_name == left
    assert "Rude" in LogEntry.objects.get().change_message
