import json
import re

import pytest

from accounts.models import User

pytestmark = pytest.mark.django_db


def draft_in(response):
    return json.loads(re.search(r'<script id="draft"[^>]*>(.*?)</script>', response.text)[1])


def test_a_blank_board_of_any_size_stores_nothing(client):
    draft = draft_in(client.get("/studio/?genre=tapa&rows=2&cols=50"))
    assert (draft["genre"], draft["grid"], draft["version"]) == ("tapa", [["."] * 50] * 2, 0)
    assert not User.objects.exists()


@pytest.mark.parametrize("query", ["rows=51", "cols=1", "rows=many", "genre=sudoku"])
def test_an_impossible_board_is_refused_with_the_limits(client, query):
    response = client.get(f"/studio/?{query}")
    assert response.status_code == 400
    assert "sides from 2 to 50" in response.text
    assert draft_in(response)["size"] == "8x8"
