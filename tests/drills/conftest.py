import pytest

from tests.factories import client_for, make_player


@pytest.fixture
def player(db):
    return make_player("ada")


@pytest.fixture
def ada(player):
    return client_for(player)
