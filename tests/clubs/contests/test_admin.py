from puzzles.clubs.models import Club, Contest
from tests.curation.helpers import desk_for, make_curator
from tests.factories import make_player

CLUBS, CONTESTS = "/admin/clubs/club/", "/admin/clubs/contest/"


def operator():
    return desk_for(make_player(is_staff=True, is_superuser=True))


def act(client, address, action, row):
    """Choose an action, and give the function that accepts its warning."""
    form = {"action": action, "_selected_action": row.pk}
    keys = client.post(address, form).context["keys"]
    return lambda: client.post(address, form | {"confirmed": " ".join(keys)}, follow=True)


def test_an_operator_finds_a_club_and_closes_it_after_a_warning(school):
    Club.objects.create(name="Other")
    pupil, client = school.enrol("Ada", make_player()), operator()
    running, coming = school.hold(), school.hold(opens=5)

    def found(term):
        return [
            (c.name, c.members) for c in client.get(CLUBS, {"q": term}).context["cl"].result_list
        ]

    for term in ("class", school.club.code, school.teacher.user.username):
        assert found(term) == [("Class 5", 2)]
    assert found(pupil.user.username) == []
    assert school.club.invite not in client.get(CLUBS).text

    accept = act(client, f"{CLUBS}?q=class", "close", school.club)
    assert not Club.objects.exclude(closed_at=None).exists()
    assert "Closed 1 club." in accept().text
    assert Club.objects.exclude(closed_at=None).get() == school.club
    assert [pupil.report(each)["state"] for each in (running, coming)] == ["open", "cancelled"]


def test_an_operator_cancels_a_contest_and_a_curator_cannot(school, ada):
    contest, curator = school.hold(), desk_for(make_curator())
    assert [curator.get(address).status_code for address in (CLUBS, CONTESTS)] == [403, 403]
    accept = act(operator(), f"{CONTESTS}?q=class", "cancel", Contest.objects.get())
    assert ada.report(contest)["state"] == "open"
    assert "Cancelled 1 contest." in accept().text
    assert ada.report(contest)["state"] == "cancelled"
