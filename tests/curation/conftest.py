import pytest

from tests.curation.helpers import desk_for, make_curator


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
