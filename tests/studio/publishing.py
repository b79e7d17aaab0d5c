from uuid import uuid4

from puzzles.studio import own_puzzles
from puzzles.studio.models import Draft
from tests.curation.helpers import unstored
from tests.factories import client_for


def make_draft(setter, grid=None):
    return Draft.objects.create(owner=setter, genre="tapa", grid=grid or unstored().grid)


def ask_to_publish(api, draft, **words):
    request = {"draft": draft.pk, "version": 1, "title": "Leaves", "credit": "Ada"}
    return api.post("/api/v1/publish/", request | words)


def verdict_on(setter, grid=None, **words):
    api, check = client_for(setter), uuid4()
    assert ask_to_publish(api, make_draft(setter, grid), id=check, **words).status_code == 202
    own_puzzles.check_next()
    return api.get(f"/api/v1/own-puzzles/{check}/").json()


def publish(setter, grid=None, **words):
    """Return the share code."""
    verdict = verdict_on(setter, grid, **words)
    assert verdict["state"] == "ready"
    return verdict["code"]


def do(setter, code, verb):
    return client_for(setter).post(f"/api/v1/publications/{code}/{verb}/")


def listed(setter):
    return client_for(setter).get("/api/v1/publications/").json()["publications"]


def begin(player, code):
    return client_for(player).post("/api/v1/attempts/", {"mode": "puzzle", "puzzle": code})
