import json
from datetime import timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from accounts.deletion import delete_idle_guests, delete_player
from accounts.merge import merge_guest
from accounts.models import User
from puzzles.clubs import errors, roster
from puzzles.clubs.models import Club, Membership
from tests.clubs.classroom import Classroom, refusal
from tests.concurrency import at_once
from tests.factories import client_for, make_guest, make_player

CLUBS = "/api/v1/clubs/"


@pytest.fixture
def room(db):
    return Classroom()


def test_an_account_makes_a_club_once_however_often_it_asks(api):
    wish = {"name": " 5年B組 ", "id": uuid4()}
    first, again = (api.post(CLUBS, wish).json() for _ in range(2))

    assert first == again
    assert (first["name"], first["you"]["is_organiser"]) == ("5年B組", True)
    assert [club["code"] for club in api.get(CLUBS).json()["clubs"]] == [first["code"]]
    assert client_for(make_player()).post(CLUBS, wish).json()["code"] != first["code"]


def test_a_club_takes_an_account_and_a_name(api):
    for nobody in (None, make_guest()):
        assert refusal(client_for(nobody).post(CLUBS, {"name": "A"})) == (403, "account_needed")
    for name in (" ", "a" * 61, "a\u202e"):
        assert refusal(api.post(CLUBS, {"name": name})) == (400, "invalid")


def test_a_class_joins_from_one_address_within_the_default_limits(room):
    pupils = [f"Öğrenci {number:02}" for number in range(35)]
    for name in pupils:
        club = room.join_as(client_for(None), display_name=name).json()

    assert room.names() == pupils
    assert (club["invite"], club["you"]["is_guest"]) == (None, True)


def test_an_invite_works_typed_or_pasted_and_a_repeat_adds_nobody(room):
    pupil, club = client_for(None), room.club
    for invite in (" ".join(club.invite_in_fours).upper(), f"http://x/clubs/join/{club.invite}/ "):
        assert room.join_as(pupil, invite=invite, display_name="Ada").status_code == 200

    assert room.names() == ["Ada"]


def test_outsiders_get_404_and_members_get_403(room):
    pupil = room.admit()
    member = f"members/{pupil.pk}/"
    actions = [("patch", ""), ("post", "invite/"), ("post", "close/"), ("get", "report/")]
    actions += [("patch", member), ("delete", member), ("post", f"{member}seat-link/")]
    reading = ["", "tables/tapa/", "tables/tapa/month/"]

    for player, status in [(None, 404), (Classroom().teacher, 404), (pupil.user, 403)]:
        client = client_for(player)
        answers = [getattr(client, verb)(room.api + path) for verb, path in actions]
        answers += [client.get(room.page + path) for path in (member, "invite/")]
        assert {answer.status_code for answer in answers} == {status}
        answers = [client.get(room.api + path) for path in reading]
        answers += [client.get(room.page + path) for path in [*reading, "members/", "settings/"]]
        assert {answer.status_code for answer in answers} == {404 if status == 404 else 200}
        assert not any(room.club.invite in answer.text for answer in answers)


def test_an_organiser_cannot_reach_into_another_club(room):
    stranger = Classroom().admit()

    assert room.change(stranger, name="Mine").status_code == 404
    assert room.seat_link(stranger)["code"] == "not_found"
    room.desk.delete(f"{room.api}members/{stranger.pk}/")
    stranger.refresh_from_db()


def test_a_removed_member_stays_out_until_the_invite_is_renewed(room):
    pupil = room.admit()
    client = client_for(pupil.user)
    for _ in range(2):
        assert room.desk.delete(f"{room.api}members/{pupil.pk}/").status_code == 204

    assert client.get(room.api).status_code == 404
    assert refusal(room.join_as(client)) == (403, "removed")
    renewed = room.desk.post(f"{room.api}invite/").json()["invite"]
    assert room.join_as(client).status_code == 404
    assert room.join_as(client, invite=renewed).status_code == 200


def test_signing_up_does_not_undo_a_removal(room, player, api):
    pupil = room.admit()
    roster.remove_member(room.teacher, room.club.code, pupil.pk)
    merge_guest(pupil.user_id, player)

    assert refusal(room.join_as(api)) == (403, "removed")


def test_renaming_a_member_changes_only_what_the_club_sees(room):
    pupil = room.admit("xX_Ada_Xx")

    room.change(pupil, name="Ada L.")
    assert room.names() == ["Ada L."]
    room.change(pupil, name="")
    assert room.names() == ["xX_Ada_Xx"]


def test_an_open_club_always_has_an_organiser_with_an_account(room, player):
    colleague = room.admit(player=player)

    assert refusal(room.change(room.admit(), is_organiser=True)) == (403, "account_needed")
    assert refusal(room.change(room.seat, is_organiser=False)) == (409, "last_organiser")
    assert refusal(room.desk.post(f"{room.api}leave/")) == (409, "last_organiser")
    room.change(colleague, is_organiser=True)
    assert room.desk.post(f"{room.api}leave/").status_code == 204
    assert client_for(player).get(room.api).json()["invite"] == room.club.invite


def test_a_closed_club_is_read_until_its_last_member_leaves(room):
    pupil = client_for(room.admit().user)
    closings = [room.desk.post(f"{room.api}close/").json()["closed_at"] for _ in range(2)]

    assert refusal(room.join_as(client_for(None))) == (409, "club_closed")
    assert User.objects.count() == 2
    room.desk.post(f"{room.api}leave/")
    assert closings == [pupil.get(room.api).json()["closed_at"]] * 2
    pupil.post(f"{room.api}leave/")
    assert not Club.objects.exists()


@pytest.mark.parametrize(
    ("limit", "code"), [("MOST_MEMBERS", "club_full"), ("MOST_JOINED", "too_many_clubs")]
)
def test_joining_past_a_limit_is_refused_with_the_limit(room, monkeypatch, limit, code):
    elsewhere = client_for(Classroom().admit().user)
    monkeypatch.setattr(roster, limit, 1)

    response = room.join_as(elsewhere)

    assert refusal(response) == (409, code)
    assert str(getattr(errors, limit)) in response.json()["detail"]


def test_only_open_clubs_count_towards_an_organisers_limit(room, monkeypatch):
    monkeypatch.setattr(roster, "MOST_ORGANISED", 1)

    assert refusal(room.desk.post(CLUBS, {"name": "6B"})) == (409, "too_many_clubs")
    room.desk.post(f"{room.api}close/")
    assert room.desk.post(CLUBS, {"name": "6B"}).status_code == 201


@pytest.mark.parametrize("own_name", ["", "Puzzler"])
def test_a_pupil_who_signs_up_keeps_their_seat_and_its_name(room, own_name):
    pupil, account = room.admit("たなか"), make_player(chosen_name=own_name)
    merge_guest(pupil.user_id, account)

    you = client_for(account).get(room.api).json()["you"]
    assert (you["id"], you["name"], you["is_guest"]) == (pupil.pk, "たなか", False)


def test_an_organiser_who_tried_the_invite_as_a_guest_stays_an_organiser(room):
    merge_guest(room.admit("Test").user_id, room.teacher)

    assert list(room.club.memberships.all()) == [room.seat]


def test_the_export_lists_clubs_without_their_invites(room):
    pupil = room.admit()
    room.change(pupil, name="Ada")

    export = b"".join(client_for(pupil.user).get("/api/v1/me/export/"))

    assert [(club["name"], club["given_name"]) for club in json.loads(export)["clubs"]] == [
        ("5B", "Ada")
    ]
    assert room.club.invite not in export.decode()


def test_deleting_the_last_organiser_closes_the_club_as_they_were_warned(room, player):
    colleague, pupil = room.admit(player=player), room.admit()
    room.change(colleague, is_organiser=True)
    assert "will close" not in room.desk.get("/settings/").text

    delete_player(player)
    assert Club.objects.get().closed_at is None
    assert "will close" in room.desk.get("/settings/").text
    User.objects.filter(pk=room.teacher.pk).delete()
    assert client_for(pupil.user).get(room.api).json()["closed_at"]
    delete_player(pupil.user)
    assert not Club.objects.exists()


def test_an_idle_guest_with_a_seat_is_kept(room):
    pupil, _ = room.admit(), make_guest()
    User.objects.update(last_seen=timezone.now() - timedelta(days=365))

    assert delete_idle_guests() == 1
    assert User.objects.get(is_guest=True) == pupil.user


def test_people_acting_at_once_neither_overfill_nor_orphan_a_club(transactional_db, monkeypatch):
    room = Classroom()
    colleague = room.admit(player=make_player())
    room.change(colleague, is_organiser=True)
    monkeypatch.setattr(roster, "MOST_MEMBERS", 3)

    joins = at_once(room.join_as, [client_for(make_guest()) for _ in range(3)])
    organisers = [room.desk, client_for(colleague.user)]
    leavings = at_once(lambda client: client.post(f"{room.api}leave/"), organisers)

    assert sorted(response.status_code for response in joins) == [200, 409, 409]
    assert sorted(response.status_code for response in leavings) == [204, 409]
    assert Membership.objects.count() == 2
