import pytest

from tests.factories import make_attempt


@pytest.fixture
def attempt(player):
    return make_attempt(player)
