import pytest

from puzzles.genres import genre_names
from tests.factories import client_for, make_attempt, make_player


@pytest.fixture(params=genre_names())
def genre_name(request):
    return request.param


@pytest.fixture
def player(db):
    return make_player()


@pytest.fixture
def api(player):
    return client_for(player)


@pytest.fixture
def attempt(player):
    return make_attempt(player)
