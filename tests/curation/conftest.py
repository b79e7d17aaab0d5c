import pytest

from puzzles.genres import genre_names
from tests.curation.helpers import desk_for, make_curator
from tests.factories import client_for, make_player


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
def curator(db):
    return make_curator()


@pytest.fixture
def desk(curator):
    return desk_for(curator)


@pytest.fixture
def worker(eager_tasks, django_capture_on_commit_callbacks):
    """A `with` block at whose end the queued tasks run, and those that they queue."""
    return lambda: django_capture_on_commit_callbacks(execute=True)
