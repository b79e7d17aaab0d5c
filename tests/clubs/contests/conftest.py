from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from tests.clubs.contests.helpers import School


@pytest.fixture
def wait():
    """Stop the clock, and give a function that moves it on by some minutes."""
    with time_machine.travel(timezone.now().replace(microsecond=0), tick=False) as clock:
        yield lambda minutes: clock.shift(timedelta(minutes=minutes))


@pytest.fixture
def school(db, wait):
    return School()


@pytest.fixture
def ada(school):
    return school.enrol("Ada")


@pytest.fixture
def ben(school):
    return school.enrol("Ben")
