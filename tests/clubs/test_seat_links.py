from datetime import timedelta

import pytest
from django.utils import timezone

from tests.clubs.classroom import Classroom, refusal
from tests.concurrency import at_once
from tests.factories import client_for, make_guest


@pytest.fixture
def room(db):
    return Classroom()


def take(client, link):
    return client.post("/api/v1/clubs/seat/", {"seat": link["seat"]})


def test_a_link_moves_the_seat_once_and_signs_nobody_in(room, player, api):
    pupil, device = room.admit("Yürekli", player), client_for(None)
    link = room.seat_link(pupil)

    assert "Yürekli" in device.get(link["url"]).text
    for _ in range(2):
        you = take(device, link).json()["you"]
        assert (you["id"], you["name"]) == (pupil.pk, "Yürekli")
    assert device.get("/api/v1/me/").json()["is_guest"]
    assert device.get(link["url"]).url == room.page
    assert api.get(room.api).status_code == take(api, link).status_code == 404


def test_a_pupil_who_joined_again_gives_up_the_second_seat(room):
    link, again = room.seat_link(room.admit("Ada")), client_for(room.admit("Ada again").user)

    assert "will be given up" in again.get(link["url"]).text
    take(again, link)
    assert room.names() == ["Ada"]


def test_a_link_dies_when_replaced_or_after_a_week(room, time_machine):
    pupil = room.admit()
    replaced, link = room.seat_link(pupil), room.seat_link(pupil)

    assert take(client_for(None), replaced).status_code == 404
    time_machine.move_to(timezone.now() + timedelta(days=7, seconds=1))
    assert take(client_for(None), link).status_code == 404
    assert client_for(None).get(link["url"]).status_code == 404


def test_no_link_gives_or_takes_an_organisers_seat(room, player):
    colleague = room.admit(player=player)
    link = room.seat_link(colleague)

    assert refusal(take(room.desk, link)) == (409, "organisers_seat")
    room.change(colleague, is_organiser=True)
    assert take(client_for(None), link).status_code == 404
    assert room.seat_link(colleague)["code"] == "organisers_seat"


def test_of_two_who_open_a_link_at_once_one_gets_the_seat(transactional_db):
    room = Classroom()
    link = room.seat_link(room.admit())

    answers = at_once(
        lambda client: take(client, link), map(client_for, [make_guest(), make_guest()])
    )

    assert sorted(answer.status_code for answer in answers) == [200, 404]


def test_a_namesake_is_told_of_seat_links_if_they_ask_and_is_numbered(room):
    room.admit("Ada")
    device = client_for(None)

    warned = room.join_as(device, display_name="ada", allow_namesake=False)
    assert refusal(warned) == (409, "name_taken")
    assert "seat link" in warned.json()["detail"]
    assert "#1 ·" not in room.desk.get(f"{room.page}members/").text
    assert room.join_as(device, display_name="Ada").status_code == 200
    assert room.join_as(device, display_name="Ada", allow_namesake=False).status_code == 200
    for client in (room.desk, device):
        assert "#2 · Joined" in client.get(f"{room.page}members/").text
