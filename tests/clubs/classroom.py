"""A club with an organiser, and ways to put people in it."""

from accounts.models import User
from puzzles.clubs import roster
from tests.factories import client_for, make_guest


class Classroom:
    def __init__(self, name="5B"):
        self.teacher = User.objects.create_user(f"teacher{User.objects.count()}")
        self.seat = roster.create_club(self.teacher, name)
        self.club = self.seat.club
        self.api = f"/api/v1/clubs/{self.club.code}/"
        self.page = f"/clubs/{self.club.code}/"
        self.desk = client_for(self.teacher)

    def admit(self, name=None, player=None):
        return roster.join(player or make_guest(), self.club.invite, name)

    def join_as(self, client, **fields):
        return client.post("/api/v1/clubs/join/", {"invite": self.club.invite} | fields)

    def names(self):
        return [member["name"] for member in self.desk.get(self.api).json()["members"][1:]]

    def change(self, member, **fields):
        return self.desk.patch(f"{self.api}members/{member.pk}/", fields)

    def seat_link(self, member):
        return self.desk.post(f"{self.api}members/{member.pk}/seat-link/").json()


def refusal(response):
    return response.status_code, response.json()["code"]
