from datetime import UTC, datetime

import pytest

from tests.factories import client_for, make_player


@pytest.fixture
def player(db):
    return make_player("ada")


@pytest.fixture
def ada(player):
    return client_for(player)


@pytest.fixture
def mid_march(time_machine):
    time_machine.move_to(datetime(2027, 3, 17, 18, 30, tzinfo=UTC), tick=False)
